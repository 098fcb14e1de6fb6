"""`/character show`: how a character stands, with its rolls to tap."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from bot.dnd import spending
from bot.dnd.creature import Action
from bot.features.characters import rolls
from bot.features.characters.cards import status_lines
from bot.features.characters.playing import RollCost, RollPanel
from bot.features.characters.rolls import NamedRoll
from bot.features.characters.store import Character
from bot.text import name_key
from bot.ui.card import (
    BUTTONS_IN_A_ROW,
    MAX_BUTTON_LABEL,
    MAX_MENU_ENTRIES,
    MAX_TEXT,
    Button,
    Card,
    Menu,
    MenuEntry,
    cut,
    length,
    lines,
)
from bot.ui.markdown import escape
from bot.ui.taps import Tap

_KEY_IN_A_BUTTON = 60  # bytes; a roll with a longer name goes in a menu
_MOST_SPELL_MENUS = 3
_MAX_ENTRY = 100


class ShowPanel(Tap, tag="character-show"):
    character: int


class SetEdge(Tap, tag="character-edge"):
    character: int
    edge: int  # 1 for advantage, and -1 for disadvantage
    place: int  # keeps the two buttons' ids apart


class RollButton(Tap, tag="character-roll"):
    character: int
    edge: int
    key: str


class RollMenu(Tap, tag="character-rolls"):
    character: int
    edge: int
    place: int


class CountMenu(Tap, tag="character-count"):
    character: int


class Edit(Tap, tag="character-edit"):
    character: int


def panel_card(panel: RollPanel, edge: int = 0) -> Card:
    character, creature = panel.character, panel.character.creature
    actions = rolls.actions(creature)
    with_dice = [spell for spell in creature.spells if spell.dice]
    spells = [NamedRoll(spell.name, spell.dice or "") for spell in with_dice]
    skills, others = rolls.skills(creature), [*rolls.saves(creature), *rolls.checks(creature)]
    cantrips = [roll for roll, spell in zip(spells, with_dice, strict=True) if not spell.level]
    first = _buttoned([*actions, *cantrips])
    has_a_button = {name_key(roll.name) for roll in first}
    by_key = {name_key(roll.name): roll for roll in (*others, *skills, *spells, *actions)}
    recent = _buttoned(by_key[key] for key in panel.recent if key in by_key.keys() - has_a_button)
    menus = [
        ("More actions", [roll for roll in actions if roll not in first]),
        *list(_spell_menus(character, spells))[:_MOST_SPELL_MENUS],
        ("Skill", skills),
        ("Save or ability check", others),
    ]
    rows: list[tuple[Button, ...] | Menu | None] = [
        # In order of name, so that a tap does not move the buttons.
        tuple(_button(character, roll, edge) for roll in sorted(recent, key=lambda roll: roll.name)),
        tuple(_button(character, roll, edge, "primary") for roll in first),
        *(_menu(RollMenu(character.id, edge, place), *menu) for place, menu in enumerate(menus)),
        _count_menu(character),
    ]
    buttons = (
        Button(
            "Advantage", SetEdge(character.id, int(edge != 1), 0), "success" if edge == 1 else "secondary"
        ),
        Button(
            "Disadvantage", SetEdge(character.id, -(edge != -1), 1), "danger" if edge == -1 else "secondary"
        ),
        Button("Edit", Edit(character.id)),
    )
    return Card(cut(_standing(character, edge), MAX_TEXT), rows=tuple(filter(None, rows)), buttons=buttons)


def counted(value: str) -> tuple[int | str, bool]:
    """From an entry of `CountMenu`: a slot's level or an action's name, and whether it is to be spent."""
    what = value[1:]
    return int(what) if what.isdecimal() else what, value.startswith("-")


def with_cost(cost: RollCost, card: Card) -> Card:
    """Says under a roll whose figures it had, and what it spent."""
    character = cost.character
    told = status_lines.dotted(
        f"As {escape(character.name)}",
        *(_left(character, action) for action in cost.spent),
        status_lines.hit_points(character.status) if cost.healed else None,
    )
    warnings = (f"⚠️ {escape(character.name)} {escape(shortage)}." for shortage in cost.shortages)
    text = lines(card.text, *warnings, f"-# {told}" if cost.spent or not cost.shortages else None)
    return replace(card, text=text) if length(text) <= card.room else card


def _left(character: Character, action: Action) -> str:
    if action.slot:
        left = spending.slots_left(character.creature, character.status)[action.slot]
        return f"spent a {status_lines.ordinal(action.slot)}-level slot, {left} left"
    return f"spent a use, {spending.uses_left(action, character.status)} left"


def _standing(character: Character, edge: int) -> str:
    creature, status = character.creature, character.status
    slots, hit_dice = status_lines.slots(creature, status), status_lines.hit_dice(creature, status)
    uses = (
        f"{escape(each.name)} {spending.uses_left(each, status)}/{each.uses or 1}"
        for each in _limited(character)
    )
    return lines(
        f"### {status_lines.title(creature).replace('**', '')}",
        status_lines.vitals(character),
        status_lines.conditions(status),
        slots and f"Slots: {slots}",
        status_lines.dotted(*uses),
        hit_dice and f"Hit dice left: {hit_dice}",
        f"-# The next roll has {'advantage' if edge > 0 else 'disadvantage'}." if edge else None,
    )


def _limited(character: Character) -> list[Action]:
    everything = (*character.creature.actions, *character.creature.spells)
    return [action for action in everything if action.uses or action.recharge]


def _buttoned(candidates: Iterable[NamedRoll]) -> list[NamedRoll]:
    """One for each name, since two buttons cannot share an id."""
    by_key = {name_key(roll.name): roll for roll in candidates}
    return [roll for key, roll in by_key.items() if len(key.encode()) <= _KEY_IN_A_BUTTON][:BUTTONS_IN_A_ROW]


def _button(
    character: Character, roll: NamedRoll, edge: int, style: Literal["primary", "secondary"] = "secondary"
) -> Button:
    return Button(
        cut(roll.name, MAX_BUTTON_LABEL), RollButton(character.id, edge, name_key(roll.name)), style
    )


def _spell_menus(character: Character, spells: list[NamedRoll]) -> Iterator[tuple[str, list[NamedRoll]]]:
    levels = {spell.name: spell.level or 0 for spell in character.creature.spells}
    ordered = sorted(spells, key=lambda roll: (levels[roll.name], roll.name))
    for start in range(0, len(ordered), MAX_MENU_ENTRIES):
        lowest = status_lines.ordinal(levels[ordered[start].name])
        yield (
            f"More spells, from {lowest} level" if start else "Spell",
            ordered[start : start + MAX_MENU_ENTRIES],
        )


def _menu(tap: RollMenu, prompt: str, offered: list[NamedRoll]) -> Menu | None:
    entries = {
        key: MenuEntry(cut(roll.name, _MAX_ENTRY), key, cut(roll.dice, _MAX_ENTRY))
        for roll in offered
        if length(key := name_key(roll.name)) <= _MAX_ENTRY
    }
    return Menu(prompt, tap, tuple(entries.values())[:MAX_MENU_ENTRIES]) if entries else None


def _count_menu(character: Character) -> Menu | None:
    creature, status = character.creature, character.status
    limits = [
        (f"a {status_lines.ordinal(level)}-level slot", str(level), left, creature.slots[level - 1])
        for level, left in spending.slots_left(creature, status).items()
    ]
    limits += [
        (action.name, action.name, spending.uses_left(action, status) or 0, action.uses or 1)
        for action in _limited(character)
        if length(action.name) < _MAX_ENTRY
    ]
    entries = [
        MenuEntry(cut(f"{verb} {name}", _MAX_ENTRY), sign + value, f"{left} of {most} left")
        for name, value, left, most in limits
        for verb, sign, possible in (("Spend", "-", left > 0), ("Regain", "+", left < most))
        if possible
    ]
    return (
        Menu("Spend or regain", CountMenu(character.id), tuple(entries[:MAX_MENU_ENTRIES]))
        if entries
        else None
    )
