"""A channel's party: who is in it, and who is away."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.characters import own_characters, store
from bot.features.characters.store import Character
from bot.table.request import Request, has_a_say


def members(db: Db, request: Request) -> list[Character]:
    return [as_shown(db, request, character) for character in store.party(db, request.channel)]


def as_shown(db: Db, request: Request, character: Character) -> Character:
    """Without the conditions that have run out in a fight that is still on."""
    clocks = [each.has_run_out for each in request.hooks if each.has_run_out]
    conditions = tuple(
        each
        for each in character.status.conditions
        if not (each.ends and any(has_run_out(db, request.channel, each) for has_run_out in clocks))
    )
    return replace(character, status=replace(character.status, conditions=conditions))


def join(db: Db, request: Request) -> list[Character]:
    character = own_characters.played(db, request)
    if character.in_party and not character.away:
        raise Refusal("You are in the party already. `/character use` changes whom you play.")
    store.join_party(db, character)
    store.set_away(db, character, False)
    return members(db, request)


def mark_away(db: Db, request: Request, character_id: int, away: bool) -> list[Character]:
    party = members(db, request)
    require_a_say(db, request, party)
    for character in party:
        if character.id == character_id:
            store.set_away(db, character, away)
    return members(db, request)


def require_a_say(db: Db, request: Request, party: list[Character]) -> None:
    if not has_a_say(db, request, [character.user for character in party]):
        raise Refusal("That is for the party's players, the channel's GM, and whoever has Manage Channels.")
