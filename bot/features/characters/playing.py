"""Rolling as a character with no target, and keeping count of its slots and uses."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd import spending
from bot.dnd.creature import Action
from bot.dnd.spells import casting_of
from bot.dnd.status import Healing, changed
from bot.dnd.volleys import with_extra_attacks
from bot.engine.notation import NameUsed, adjusted
from bot.engine.rolled import Roll
from bot.errors import Refusal
from bot.features.characters import own_characters, party, rolls, store
from bot.features.characters.store import Character
from bot.features.rolling import actions as rolling
from bot.table.hooks import Move
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.recent_rolls import public_rolls
from bot.text import name_key

_LATEST_ROLLS = 60
_LABEL_PARTS = re.compile(r"[():]|, level")  # as in "healing (Cure Wounds, level 2)"


class RollPanel(Struct, frozen=True):
    character: Character
    recent: list[str]  # the `name_key` of each name that its player has lately rolled here, newest first


class RollCost(Struct, frozen=True):
    """What a roll by a character's name cost it."""

    character: Character  # afterwards
    spent: tuple[Action, ...] = ()
    shortages: tuple[str, ...] = ()
    healed: bool = False


def panel(db: Db, request: Request, character_id: int | None = None) -> RollPanel:
    character = (
        own_characters.own(db, request, character_id) if character_id else own_characters.played(db, request)
    )
    here = (player for player in players.of_user(db, request.user) if player.channel == request.channel)
    latest = [roll for player in here for roll in public_rolls(db, player.id, _LATEST_ROLLS, 0)]
    latest.sort(key=lambda roll: roll.interaction_id, reverse=True)
    names = (name.strip() for roll in latest for name in _LABEL_PARTS.split(name_key(roll.label or "")))
    return RollPanel(party.as_shown(db, request, character), list(dict.fromkeys(names)))


def roll_tapped(
    db: Db, request: Request, character_id: int, key: str, edge: int
) -> tuple[rolling.Rolled | Move, RollPanel]:
    """A weapon makes all the attacks of an action, and a spell takes the lowest slot that is left."""
    character = own_characters.played(db, request)
    if character.id != character_id:
        raise Refusal("You now play another character here. `/character show` has its rolls.")
    creature, action = character.creature, character.creature.action(key)
    slot = next(iter(spending.slots_for(creature, character.status, action)), None) if action else None
    if action and action.dice and action in creature.spells:
        casting = replace(casting_of(creature), level=slot if slot != action.level else None)
        parts = rolls.cast(creature, action, own_characters.book(db, request), casting)
    elif action and (dice := with_extra_attacks(creature, action.at_level(slot or 0)).dice):
        parts = rolls.NamedRoll(action.name, dice).parts()
    elif roll := rolls.by_name(creature).get(key):
        parts = roll.parts()
    else:
        raise Refusal("Your character no longer has that roll. `/character show` has those that it has.")
    with suppress(Refusal):  # damage and healing have no d20 to roll twice
        parts = adjusted(parts, advantage=edge > 0, disadvantage=edge < 0)
    request.receipt.named = (NameUsed(key, slot),)
    return rolling.roll_parts(db, request, parts), panel(db, request, character_id)


def spend_for_roll(db: Db, request: Request, rolled: list[Roll]) -> RollCost | None:
    """None unless the roll was asked for by the name of something that the caller's character has."""
    if not request.receipt.named or not (character := store.played(db, request.channel, request.user)):
        return None
    creature, status = character.creature, character.status
    actions = [(rolls.action_named(creature, name.key), name.level) for name in request.receipt.named]
    is_own = any(name.key in rolls.by_name(creature) for name in request.receipt.named)
    if not is_own and not any(action for action, _ in actions):
        return None
    spent, shortages = [], []
    for named, level in actions:
        if not named:
            continue
        action = named.at_level(level or rolls.usual_level(creature, named) or 0)
        if shortage := spending.shortage(creature, status, action):
            shortages.append(shortage)
        elif costs := spending.costs(creature, status, action):
            spent.append(action)
            for change in costs:
                status = changed(status, change)
            if action.on_self and action.kind == "healing" and len(rolled) == 1 and status.max_hp:
                status = changed(status, Healing(max(rolled[0].total, 0)))
                request.receipt.applied = True
    store.set_status(db, character, status)
    return RollCost(
        replace(character, status=status), tuple(spent), tuple(shortages), request.receipt.applied
    )


def count(db: Db, request: Request, character_id: int, what: int | str, *, spend: bool) -> RollPanel:
    """Spends a slot of this level or a use of this action by hand, or gives one back."""
    character = own_characters.own(db, request, character_id)
    creature, status, step = character.creature, character.status, 1 if spend else -1
    if isinstance(what, int) and 1 <= what <= len(creature.slots):
        spent = min(max(status.spent_slots.get(what, 0) + step, 0), creature.slots[what - 1])
        status = replace(status, spent_slots=status.spent_slots | {what: spent})
    elif action := creature.action(str(what)):
        spent = min(max(status.spent.get(action.name, 0) + step, 0), action.uses or 1)
        status = replace(status, spent=status.spent | {action.name: spent})
    store.set_status(db, character, status)
    return panel(db, request, character_id)
