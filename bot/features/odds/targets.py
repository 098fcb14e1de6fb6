"""Finds the `target` of a question about odds, and never gives anyone a number that is hidden from them."""

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.creature import Action
from bot.dnd.scene import Matchup
from bot.dnd.spells import find_spell
from bot.engine.notation import Tip
from bot.errors import Refusal
from bot.features.characters import rolls, store
from bot.features.monsters import library
from bot.features.monsters.choices import name_choices
from bot.features.odds.against_target import Deed, deeds_in, lone_matchup
from bot.table import hooks
from bot.table.choices import MAX_CHOICES, Choice
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.text import quoted, shorten


class TargetQuestion(Struct, frozen=True):
    deeds: list[Deed]
    tips: tuple[Tip, ...]
    matchup: Matchup
    hidden: bool  # its answer would tell the table a monster's numbers


def read_question(db: Db, request: Request, dice: str, name: str) -> TargetQuestion:
    """A fighter whose numbers the caller may see comes first, then their own monsters, then the books'."""
    read = read_dice(db, request, dice, for_odds=True, with_tips=True)
    fighter = hooks.matchup(db, request, name)
    matchup = fighter or _with_monster(db, request, name)
    scene, character = matchup.scene, store.played(db, request.channel, request.user)

    def action_named(key: str) -> Action | None:
        own = rolls.action_named(character.creature, key) if character else None
        spell = find_spell(key, scene.book)
        return own or scene[matchup.actor].creature.action(key) or (spell.without_dice if spell else None)

    target = scene[matchup.target]
    hidden = target.monster and bool(fighter or not target.creature.book)
    return TargetQuestion(deeds_in(read, action_named), read.tips, matchup, hidden)


def target_choices(db: Db, request: Request, typed: str) -> list[Choice]:
    """Only names, so it gives nothing away."""
    fighters = [each for each in hooks.target_choices(db, request, typed) if "," not in each[1]]
    visible = [each for each in fighters if hooks.matchup(db, request, each[1])]
    return [*visible, *name_choices(db, request, typed)][:MAX_CHOICES]


def _with_monster(db: Db, request: Request, name: str) -> Matchup:
    try:
        monster = library.finder(db, request)(name)
    except Refusal as unknown:
        refusal = Refusal(
            f"{quoted(shorten(name, 60))} is no monster that I know, nor a fighter whose numbers "
            "you may see. You can give `ac`, `save` and `hp` instead.",
            suggestions=unknown.suggestions,
        )
        refusal.option = "target"
        raise refusal from None
    return lone_matchup(monster, library.book_of(db, request.channel))
