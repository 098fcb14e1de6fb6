"""What characters add to the names in a roll, to its reply, and to `/forget`."""

from functools import partial

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.dnd.spells import casting_of
from bot.engine.notation import Casting, Names
from bot.engine.notation.names import Rolls, Spells
from bot.engine.rolled import Roll
from bot.features.characters import playing, rolls, roster, store
from bot.features.characters.cards.sheet import with_cost
from bot.table.hooks import Addition, Hooks
from bot.table.request import Request
from bot.table.stored.saved import SavedRoll
from bot.text import name_key


def _names(db: Db, request: Request) -> Names:
    def own_rolls() -> Rolls:
        creature = _creature(db, request)
        return {key: roll.parts for key, roll in rolls.by_name(creature).items()} if creature else {}

    def spells() -> Spells:
        if not (creature := _creature(db, request)):
            return {}
        book = roster.book(db, request)
        return {
            name_key(each.name): partial(rolls.cast, creature, each, book)
            for each in creature.spells
            if each.dice
        }

    def caster() -> Casting | None:
        creature = _creature(db, request)
        return casting_of(creature) if creature else None

    return Names(rolls=own_rolls, spells=spells, caster=caster)


def _offered_rolls(db: Db, request: Request) -> list[SavedRoll]:
    if not (creature := _creature(db, request)):
        return []
    spells = {spell.name: spell.dice for spell in creature.spells if spell.dice}
    own = {roll.name: roll.dice for roll in rolls.every_roll(creature)}
    return [SavedRoll(name, dice) for name, dice in (own | spells | own).items()]


def _add_to_roll(db: Db, request: Request, rolled: list[Roll]) -> Addition | None:
    used = playing.spend_for_roll(db, request, rolled)
    return partial(with_cost, used) if used else None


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
