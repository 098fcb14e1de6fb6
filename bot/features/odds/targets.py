"""Finds the `target` of a question about odds, and never gives anyone a number that is hidden from them."""

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.creature import Action, Creature
from bot.dnd.scene import Matchup, Scene, unhurt
from bot.dnd.spells import find_spell
from bot.engine.notation import Tip
from bot.features.characters import rolls, store
from bot.features.monsters import library
from bot.features.odds.against_target import Deed, deeds_in
from bot.table import hooks
from bot.table.dice import read_dice
from bot.table.request import Request


class TargetQuestion(Struct, frozen=True):
    deeds: list[Deed]
    tips: tuple[Tip, ...]
    matchup: Matchup
    hidden: bool  # its answer would tell the table a monster's numbers


def read_question(db: Db, request: Request, dice: str, name: str) -> TargetQuestion:
    """A fighter whose numbers the caller may see comes first, then their own monsters, then the books'."""
    read = read_dice(db, request, dice, for_odds=True, with_tips=True)
    character, book = store.played(db, request.channel, request.user), library.book_of(db, request.channel)

    def action_named(key: str) -> Action | None:
        own = rolls.action_named(character.creature, key) if character else None
        return own or (spell.without_dice if (spell := find_spell(key, book)) else None)

    if matchup := hooks.matchup(db, request, name):
        hidden = matchup.scene[matchup.target].monster
    else:
        monster = library.finder(db, request)(name)
        actor = unhurt(0, character.creature if character else Creature(request.name))
        matchup, hidden = (
            Matchup(Scene((actor, unhurt(1, monster, monster=True)), book), 0, 1),
            not monster.book,
        )
    return TargetQuestion(deeds_in(read, action_named), read.tips, matchup, hidden)
