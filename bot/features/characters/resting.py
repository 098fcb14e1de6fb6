"""A party's rest, the hit dice that its players spend in it, and taking either back."""

from typing import Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd import rests
from bot.dnd.status import SetHp, Status, changed
from bot.engine.notation import labelled, recall
from bot.errors import Refusal
from bot.features.characters import own_characters, party, store
from bot.features.characters.store import Character
from bot.table import history
from bot.table.request import Request, caller
from bot.text import quoted

Length: TypeAlias = Literal["short", "long"]
Key = TypeVar("Key", int, str)


class RestStep(Struct, frozen=True):
    """What the rest itself, or one hit die, did to one character."""

    id: int  # the interaction
    character: int
    length: Length
    time: int
    before: Status
    after: Status
    hit_die: tuple[int, int] | None = None  # its sides, and the total with the Constitution modifier


class Rest(Struct, frozen=True):
    id: int
    party: list[Character]
    steps: list[RestStep]  # oldest first; none once it is undone


def begin(db: Db, request: Request, length: Length) -> Rest:
    if own := store.played(db, request.channel, request.user):
        store.join_party(db, own)
    if not (members := store.party(db, request.channel)):
        raise Refusal(f"Nobody plays a character in this channel. {own_characters.HOW_TO_START}")
    party.require_a_say(db, request, members)
    if all(character.away for character in members):
        raise Refusal("Everyone is marked as away. `/party` brings them back.")
    db.execute("DELETE FROM rest_steps WHERE channel_id = ?", (request.channel,))
    rested = rests.after_long_rest if length == "long" else rests.after_short_rest
    book = own_characters.book(db, request)
    for character in members:
        if not character.away:
            after = rested(character.creature, character.status, book)
            step = RestStep(request.id, character.id, length, request.time, character.status, after)
            _take(db, character, request.id, step)
    return _rest(db, request, request.id)


def spend_hit_die(db: Db, request: Request, rest_id: int) -> Rest:
    """The largest that is left goes first."""
    steps, character = _open_rest(db, request, rest_id).steps, own_characters.played(db, request)
    creature, status, name = character.creature, character.status, quoted(character.name)
    if not any(step.character == character.id for step in steps):
        raise Refusal(f"{name} was not in that rest. `/rest short` begins another.")
    if not (dice := rests.hit_dice_left(creature, status)):
        raise Refusal(f"I do not know {name}'s hit dice. Add a line such as `Hit dice 5d10` with Edit.")
    if status.dead or status.hp == status.max_hp:
        raise Refusal(f"{name} is dead." if status.dead else f"{name} has no wounds to heal.")
    if not (sides := next((sides for sides, left in dice.items() if left), None)):
        raise Refusal(f"{name} has no hit dice left. A long rest brings them back.")
    modifier = creature.modifier("con")
    [part] = labelled(list(recall(f"d{sides}{modifier:+}" if modifier else f"d{sides}")), "Hit die")
    [roll] = history.roll_and_store(db, request, caller(db, request), [part.expression]).rolls
    after = rests.after_hit_die(status, sides, roll.total)
    _take(
        db,
        character,
        rest_id,
        RestStep(request.id, character.id, "short", request.time, status, after, (sides, roll.total)),
    )
    return _rest(db, request, rest_id)


def undo(db: Db, request: Request, rest_id: int, step_id: int) -> Rest:
    """Takes back the newest hit die, or with none the rest itself."""
    rest = _open_rest(db, request, rest_id)
    party.require_a_say(db, request, rest.party)
    if rest.steps[-1].id != step_id:
        raise Refusal("Someone has just spent or taken back a hit die. Look at the card again.")
    for step in rest.steps:
        if step.id == step_id and (character := store.by_id(db, request.channel, step.character)):
            store.set_status(db, character, _without(step, character.status))
    db.execute("DELETE FROM rest_steps WHERE channel_id = ? AND step_id = ?", (request.channel, step_id))
    return _rest(db, request, rest_id)


def _without(step: RestStep, now: Status) -> Status:
    """Wounds taken and slots spent since that step stay."""
    if now == step.after:
        return step.before
    most = now.max_hp + step.before.max_hp - step.after.max_hp
    hp = min(max(now.hp + step.before.hp - step.after.hp, 0), most)
    return replace(
        changed(now, SetHp(hp, most)) if most > 0 else now,
        spent=_spent_again(step.before.spent, step.after.spent, now.spent),
        spent_slots=_spent_again(step.before.spent_slots, step.after.spent_slots, now.spent_slots),
    )


def _spent_again(before: dict[Key, int], after: dict[Key, int], now: dict[Key, int]) -> dict[Key, int]:
    counts = {key: now.get(key, 0) + before.get(key, 0) - after.get(key, 0) for key in before | now}
    return {key: count for key, count in counts.items() if count > 0}


def _take(db: Db, character: Character, rest_id: int, step: RestStep) -> None:
    store.set_status(db, character, step.after)
    db.execute(
        "INSERT INTO rest_steps (channel_id, rest_id, step_id, character_id, step) VALUES (?, ?, ?, ?, ?)",
        (character.channel, rest_id, step.id, character.id, msgspec.json.encode(step).decode()),
    )


def _rest(db: Db, request: Request, rest_id: int) -> Rest:
    rows = db.execute(
        "SELECT step FROM rest_steps WHERE channel_id = ? AND rest_id = ? ORDER BY step_id",
        (request.channel, rest_id),
    )
    return Rest(
        rest_id, party.members(db, request), [msgspec.json.decode(step, type=RestStep) for (step,) in rows]
    )


def _open_rest(db: Db, request: Request, rest_id: int) -> Rest:
    rest = _rest(db, request, rest_id)
    if not rest.steps or request.time - rest.steps[0].time > request.idle_limit:
        raise Refusal("That rest is over. `/rest` begins another.")
    return rest
