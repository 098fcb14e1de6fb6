"""Private cards with the hit points, armour classes and slots that their reader may see."""

from collections.abc import Iterable

from bot.dnd.spending import legendary_actions_left, legendary_resistances_left, slots_left
from bot.features.fights.actions.remembered import UsualNumbers
from bot.features.fights.cards.fighters import afflictions, bold_name, dotted, health, points
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.features.fights.rules.rights import Person
from bot.text import listed
from bot.ui.card import Card, Colour, first_that_fits, length, lines
from bot.ui.markdown import code, escape

_PAGE = 3800


def status_cards(fight: Fight, viewer: Person) -> list[Card]:
    """As many as it takes to leave nothing out."""
    pages = [f"### 🔒 Round {fight.round}" if fight.begun else "### 🔒 Rolling initiative"]
    for fighter in fight.order:
        seen = numbers(fighter) if viewer.may_see(fighter) else health(fighter)
        mark = " 👈" if fight.begun and fighter.id == fight.current.id else ""
        row = dotted(f"`{fighter.total:>2}` {bold_name(fighter)}{mark}", seen, *afflictions(fight, fighter))
        if viewer.may_change(fighter):
            row = lines(row, _small_print(_actions(fighter), reserves(fighter)))
        if length(pages[-1]) + length(row) < _PAGE:
            pages[-1] += "\n" + row
        else:
            pages.append(row)
    return [Card(page, Colour.QUIET) for page in pages]


def numbers_card(heading: str, fighters: Iterable[Fighter], *, with_actions: bool = False) -> Card:
    """The reader may see all of these. Actions are given once for those that share them."""
    fighters = list(fighters)
    rows = [dotted(bold_name(each), numbers(each)) for each in fighters]
    last_of_a_kind = {_actions(each): place for place, each in enumerate(fighters) if with_actions}
    detailed = [
        lines(row, *(_small_print(actions) for actions, last in last_of_a_kind.items() if last == place))
        for place, row in enumerate(rows)
    ]
    versions = lines(heading, *detailed), lines(heading, *rows[:20], "-# `/fight status` has the rest.")
    return Card(first_that_fits(versions, _PAGE), Colour.QUIET)


def remembered_card(usual: UsualNumbers) -> Card:
    known = [f"{usual.max_hp} hit points"] if usual.max_hp else []
    if usual.ac is not None:
        known.append(f"AC {usual.ac}")
    return Card(f"You will enter this channel's fights with {listed(known)}.", Colour.GOOD)


def numbers(fighter: Fighter) -> str:
    hit_points = points(fighter.status) if fighter.monster and fighter.status.max_hp else health(fighter)
    return dotted(hit_points, None if fighter.creature.ac is None else f"AC {fighter.creature.ac}")


def reserves(fighter: Fighter) -> str:
    """What it has left to spend."""
    creature, status = fighter.creature, fighter.status
    slots = [f"{left}× level {level}" for level, left in slots_left(creature, status).items() if left]
    return dotted(
        f"Slots: {', '.join(slots) or 'none left'}" if creature.slots else None,
        f"Legendary actions: {legendary_actions_left(creature, status)}"
        if creature.legendary_actions
        else None,
        f"Legendary Resistance: {legendary_resistances_left(creature, status)}"
        if creature.legendary_resistances
        else None,
    )


def _actions(fighter: Fighter) -> str:
    shown = [escape(each.name) or code(each.dice or "", 40) for each in fighter.creature.actions]
    return f"Actions: {listed(list(dict.fromkeys(shown)), 6)}" if shown else ""


def _small_print(*parts: str) -> str:
    return f"-# {text}" if (text := dotted(*parts)) else ""
