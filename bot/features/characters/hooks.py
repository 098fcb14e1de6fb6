"""What characters add to the names in a roll, to its reply, and to `/forget`."""

from functools import partial

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.dnd.spells import casting_of
from bot.engine.notation import Casting, Names
from bot.engine.notation.names import Rolls, Spells
from bot.engine.rolled import Roll
from bot.features.characters import own_characters, playing, rolls, store
from bot.features.characters.cards.panel_cards import with_cost
from bot.table.hooks import Addition, Hooks
from bot.table.request import Request
from bot.table.stored.saved_rolls import SavedRoll
from bot.text import name_key


def _names(db: Db, request: Request) -> Names:
    return Names(
        rolls=partial(_rolls, db, request),
        bonuses=partial(_bonuses, db, request),
        spells=partial(_spells, db, request),
        caster=partial(_caster, db, request),
    )


def _rolls(db: Db, request: Request) -> Rolls:
    return {key: roll.parts for key, roll in _by_name(db, request).items()}


def _bonuses(db: Db, request: Request) -> dict[str, int]:
    return {key: roll.bonus for key, roll in _by_name(db, request).items() if roll.bonus is not None}


def _spells(db: Db, request: Request) -> Spells:
    if not (creature := _creature(db, request)):
        return {}
    book = own_characters.book(db, request)
    spells = (spell for spell in creature.spells if spell.dice or spell.kind == "reminder")
    return {name_key(spell.name): partial(rolls.cast, creature, spell, book) for spell in spells}


def _caster(db: Db, request: Request) -> Casting | None:
    creature = _creature(db, request)
    return casting_of(creature) if creature else None


def _offered_rolls(db: Db, request: Request) -> list[SavedRoll]:
    if not (creature := _creature(db, request)):
        return []
    spells = {spell.name: spell.dice for spell in creature.spells if spell.dice}
    own = {roll.name: roll.dice for roll in rolls.every_roll(creature)}
    return [SavedRoll(name, dice) for name, dice in (own | spells).items()]


def _add_to_roll(db: Db, request: Request, rolled: list[Roll]) -> Addition | None:
    cost = playing.spend_for_roll(db, request, rolled)
    return partial(with_cost, cost) if cost else None


def _by_name(db: Db, request: Request) -> dict[str, rolls.NamedRoll]:
    creature = _creature(db, request)
    return rolls.by_name(creature) if creature else {}


def _creature(db: Db, request: Request) -> Creature | None:
    character = store.played(db, request.channel, request.user)
    return character.creature if character else None


HOOKS = Hooks(
    names=_names,
    offered_rolls=_offered_rolls,
    add_to_roll=_add_to_roll,
    erase_user=store.erase_user,
    erase_channel=store.erase_channel,
    copy_of_user=store.copy_of_user,
)
