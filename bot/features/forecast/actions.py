"""Gathers who is to fight: the channel's party, a list of monsters, or the fight that is running."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import Action
from bot.dnd.encounters import Encounter, Finder, read_encounter
from bot.dnd.monsters import monster_names
from bot.dnd.scene import Combatant, unhurt
from bot.engine.notation import recall_total
from bot.engine.tree import Attack, Turn
from bot.errors import Refusal, Remedy
from bot.features.characters import store as characters
from bot.features.characters.store import Character
from bot.features.fights.actions import entering
from bot.features.fights.actions import store as fights
from bot.features.forecast import stock_party
from bot.features.forecast.lineup import Lineup, Tactics, check_playable, fresh_lineup
from bot.features.forecast.report import ForecastQuestion
from bot.features.forecast.taps import unpack
from bot.features.monsters import library
from bot.features.monsters import store as own_monsters
from bot.table.request import Request
from bot.table.stored import saved_rolls

_EXAMPLE = "3 goblins, ogre"


def of_list(db: Db, request: Request, monsters: str, party: str | None, tactics: Tactics) -> ForecastQuestion:
    return _question(db, request, library.take_list(db, request, monsters), party, tactics)


def of_button(
    db: Db, request: Request, monsters: str, party: str | None, tactics: Tactics, varied: int | None = None
) -> ForecastQuestion:
    return replace(_question(db, request, _found_again(db, request, monsters), party, tactics), varied=varied)


def of_running_fight(db: Db, request: Request, party: str | None, tactics: Tactics) -> ForecastQuestion:
    state = fights.load(db, request.channel)
    if party or not state or not any(each.monster for each in state.fight.order):
        raise Refusal(
            f"Name the monsters, as in `/forecast monsters: {_EXAMPLE}`. "
            "With no `monsters` and no `party`, I play on from a fight that is running here.",
            remedies=[Remedy(f"Try {_EXAMPLE}", {"monsters": _EXAMPLE})],
        )
    if all(each.monster for each in state.fight.order):
        raise Refusal("No player is in this fight yet. Once they tap Join, I can play it on.")
    fight, asking = state.fight, fights.person(db, request)
    if not all(asking.may_see(each) for each in fight.order if each.monster):
        raise Refusal(
            "A forecast of this fight would give away its monsters' numbers, so it is for the GM and whoever "
            f"entered them. For a fight of your own choosing, name some: `/forecast monsters: {_EXAMPLE}`."
        )
    scene = fights.scene(db, request, state)
    players = (
        _armed(db, scene[each.id], each.player if each.own else None)
        for each in fight.order
        if not each.monster
    )
    monsters = (_unnumbered(each) for each in scene.combatants if each.monster)
    order = tuple(each.id for each in fight.order)
    out = {each.id for each in fight.order if each.out}
    lineup = Lineup(
        tuple(players),
        tuple(monsters),
        scene.book,
        tactics,
        order,
        fight.turn,
        fight.round,
        turn_begun=True,
        initiative={each.id: each.total for each in fight.order},
    ).without(out)
    check_playable(lineup)
    counts = Counter(each.creature.name for each in lineup.monsters)
    return ForecastQuestion(lineup, tuple((number, name) for name, number in counts.items()))


def start_fight(db: Db, request: Request, monsters: str) -> entering.Entered:
    state = fights.load(db, request.channel)
    if state and any(each.monster and not each.out for each in state.fight.order):
        raise Refusal(
            "A fight with monsters is on already, so nothing changed. Clear it first, or bring more in with "
            "`/fight add`."
        )
    encounter = [(count, creature) for count, creature in _found_again(db, request, monsters) if count]
    return entering.enter_creatures(db, request, encounter, _present(db, request))


def _question(
    db: Db, request: Request, monsters: Encounter, party: str | None, tactics: Tactics
) -> ForecastQuestion:
    present = [] if party else _present(db, request)
    members = [
        _armed(db, Combatant(0, each.creature, each.status), each.user)
        for each in present
        if not each.status.dead
    ]
    groups = stock_party.read_groups(party) if party else [] if present else [stock_party.ASSUMED]
    members += [unhurt(0, creature) for creature in stock_party.creatures_of(groups)]
    lineup = fresh_lineup(members, monsters, library.book_of(db, request.channel), tactics)
    check_playable(lineup)
    return ForecastQuestion(
        lineup,
        tuple((count, creature.name) for count, creature in monsters),
        stock=",".join(group.written for group in groups) or None,
        assumed=not party and not present,
    )


def _present(db: Db, request: Request) -> list[Character]:
    """The party, with the caller's own character even if nothing has happened to it here yet."""
    party, own = characters.party(db, request.channel), characters.played(db, request.channel, request.user)
    return [each for each in (*party, *([own] if own and not own.in_party else [])) if not each.away]


def _found_again(db: Db, request: Request, packed: str) -> Encounter:
    in_books = monster_names(library.book_of(db, request.channel), other_book_too=True)
    find, names = library.finder(db, request), (*in_books, *own_monsters.names(db, request.user))
    if not (monsters := unpack(packed, names, _recent_lists(db, request.user, find))):
        raise Refusal("I no longer have those monsters, so nothing changed. Ask `/forecast` again.")
    return [(count, find(name)) for count, name in monsters]


def _recent_lists(db: Db, user: int, find: Finder) -> Iterator[list[str]]:
    for text in own_monsters.recent_lists(db, user):
        with suppress(Refusal):  # one of its monsters has been removed
            yield [creature.name for _, creature in read_encounter(text, find)]


def _armed(db: Db, player: Combatant, user: int | None) -> Combatant:
    """Someone who has no character attacks with their saved rolls."""
    if player.creature.actions or player.creature.spells or not user:
        return player
    attacks = tuple(
        Action(roll.name, roll.dice)
        for roll in saved_rolls.of_user(db, user).values()
        if isinstance(turn := recall_total(roll.dice), Turn) and isinstance(turn.strikes[0], Attack)
    )
    return replace(player, creature=replace(player.creature, actions=attacks))


def _unnumbered(monster: Combatant) -> Combatant:
    name = re.sub(r"(?<=\S) [0-9]+$", "", monster.creature.name)
    return replace(monster, creature=replace(monster.creature, name=name))
