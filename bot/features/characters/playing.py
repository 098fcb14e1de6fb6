"""Rolling as a character with no target, and keeping count of its slots and uses."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd import spending
from bot.dnd.creature import Action, Creature
from bot.dnd.status import Healing, Status, changed
from bot.dnd.volleys import with_extra_attacks
from bot.engine.notation import NameUsed, adjusted
from bot.engine.rolled import Roll
from bot.errors import Refusal
from bot.features.characters import rolls, roster, store
from bot.features.characters.store import Character
from bot.features.rolling import actions as rolling
from bot.table.hooks import Move
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.recent import public_rolls
from bot.text import name_key

_LATEST_ROLLS = 60


class Sheet(Struct, frozen=True):
    character: Character
    recent: list[str]  # the `name_key` of each label that its player has lately rolled here, newest first


class Used(Struct, frozen=True):
    """What a roll by a character's name cost it."""

    character: Character  # afterwards
    spent: tuple[Action, ...] = ()
    shortages: tuple[str, ...] = ()
    healed: bool = False


def sheet(db: Db, request: Request, character_id: int | None = None) -> Sheet:
    character = roster.own(db, request, character_id) if character_id else roster.played(db, request)
    here = (player for player in players.of_user(db, request.user) if player.channel == request.channel)
    latest = [roll for player in here for roll in public_rolls(db, player.id, _LATEST_ROLLS, 0)]
    latest.sort(key=lambda roll: roll.interaction_id, reverse=True)
    return Sheet(character, list(dict.fromkeys(name_key(roll.label) for roll in latest if roll.label)))


def roll_tapped(
    db: Db, request: Request, character_id: int, key: str, edge: int
) -> tuple[rolling.Rolled | Move, Sheet]:
    """A weapon makes all the attacks of an action, and a spell takes the lowest slot that is left."""
    character = roster.played(db, request)
    if character.id != character_id:
        raise Refusal("You now play another character here. `/character show` has its rolls.")
    creature, roll, level = character.creature, rolls.by_name(character.creature).get(key), None
    if (action := creature.action(key)) and action.dice:
        level = next(iter(spending.slots_for(creature, character.status, action)), None)
        whole = with_extra_attacks(creature, action.at_level(level or 0))
        roll = rolls.NamedRoll(action.name, whole.dice or action.dice)
    if not roll:
        raise Refusal("Your character no longer has that roll. `/character show` has those that it has.")
    parts = roll.parts()
    with suppress(Refusal):  # damage and healing have no d20 to roll twice
        parts = adjusted(parts, advantage=edge > 0, disadvantage=edge < 0)
    request.receipt.named = (NameUsed(key, level),)
    return rolling.roll_parts(db, request, parts), sheet(db, request, character_id)


def spend_for_roll(db: Db, request: Request, rolled: list[Roll]) -> Used | None:
    """None unless the roll was asked for by the name of something that the caller's character has."""
    if not request.receipt.named or not (character := store.played(db, request.channel, request.user)):
        return None
    creature, status = character.creature, character.status
    own_names = rolls.by_name(creature)
    named = [each for each in request.receipt.named if each.key in own_names or creature.action(each.key)]
    if not named:
        return None
    spent, shortages, healed = [], [], False
    for name in named:
        if not (action := rolls.action_named(creature, name.key)):
            continue
        action = action.at_level(name.level or usual_level(creature, action))
        if shortage := spending.shortage(creature, status, action):
            shortages.append(shortage)
        elif costs := spending.costs(creature, status, action):
            spent.append(action)
            for cost in costs:
                status = changed(status, cost)
            if action.on_self and action.kind == "healing" and len(rolled) == 1 and status.max_hp:
                status, healed = changed(status, Healing(max(rolled[0].total, 0))), True
    store.set_status(db, character, status)
    return Used(replace(character, status=status), tuple(spent), tuple(shortages), healed)


def usual_level(creature: Creature, spell: Action) -> int:
    """Its own, but a warlock's only slots may be higher."""
    return next(iter(spending.slots_for(creature, Status(), spell)), 0)


def count(db: Db, request: Request, character_id: int, what: int | str, *, spend: bool) -> Sheet:
    """Spends a slot of this level or a use of this action by hand, or gives one back."""
    character = roster.own(db, request, character_id)
    creature, status, step = character.creature, character.status, 1 if spend else -1
    if isinstance(what, int) and 1 <= what <= len(creature.slots):
        spent = min(max(status.spent_slots.get(what, 0) + step, 0), creature.slots[what - 1])
        status = replace(status, spent_slots=status.spent_slots | {what: spent})
    elif action := creature.action(str(what)):
        spent = min(max(status.spent.get(action.name, 0) + step, 0), action.uses or 1)
        status = replace(status, spent=status.spent | {action.name: spent})
    store.set_status(db, character, status)
    return sheet(db, request, character_id)
