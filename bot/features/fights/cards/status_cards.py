"""Private cards with the hit points and armour classes that their reader may see."""

from collections.abc import Iterable

from bot.engine.notation import recall
from bot.features.fights.actions.remembered import Character
from bot.features.fights.cards.fighters import afflictions, health, points
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.state import Fight, Fighter
from bot.text import listed
from bot.ui.card import Card, Colour, first_that_fits, length, lines
from bot.ui.markdown import code, escape

_PAGE = 3800


def status_cards(fight: Fight, viewer: Person) -> list[Card]:
    """As many as it takes to leave nothing out."""
    pages = [f"### 🔒 Round {fight.round}" if fight.begun else "### 🔒 Rolling initiative"]
    for fighter in fight.order:
        seen = numbers(fighter) if viewer.may_see(fighter) else health(fighter)
        mark = " 👈" * (fight.begun and fighter == fight.current)
        parts = [f"`{fighter.total:>2}` **{escape(fighter.name)}**{mark}", seen, *afflictions(fight, fighter)]
        row = lines(
            " · ".join(filter(None, parts)), _attacks(fighter) if viewer.may_change(fighter) else None
        )
        if length(pages[-1]) + length(row) < _PAGE:
            pages[-1] += "\n" + row
        else:
            pages.append(row)
    return [Card(page, Colour.QUIET) for page in pages]


def numbers_card(heading: str, fighters: Iterable[Fighter], *, with_attacks: bool = False) -> Card:
    """The reader may see all of these."""
    fighters = list(fighters)
    rows = [" · ".join(filter(None, (f"**{escape(each.name)}**", numbers(each)))) for each in fighters]
    attacks = _attacks(fighters[0]) if with_attacks else None
    versions = lines(heading, *rows, attacks), lines(heading, *rows[:20], "-# `/fight status` has the rest.")
    return Card(first_that_fits(versions, _PAGE), Colour.QUIET)


def remembered_card(character: Character) -> Card:
    known = [f"{character.max_hp} hit points"] * bool(character.max_hp)
    known += [f"AC {character.ac}"] * (character.ac is not None)
    return Card(f"You will enter this channel's fights with {listed(known)}.", Colour.GOOD)


def numbers(fighter: Fighter) -> str:
    hit_points = points(fighter.status) if fighter.monster and fighter.status.max_hp else health(fighter)
    return " · ".join(filter(None, (hit_points, None if fighter.ac is None else f"AC {fighter.ac}")))


def _attacks(fighter: Fighter) -> str | None:
    labels = (recall(dice)[0].expression.label for dice in fighter.attacks)
    shown = [
        escape(label) if label else code(dice, 40)
        for label, dice in zip(labels, fighter.attacks, strict=True)
    ]
    return f"-# Attacks: {listed(list(dict.fromkeys(shown)), 6)}" if shown else None
