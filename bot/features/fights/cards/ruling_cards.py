"""Asking what only the table knows. The card is edited in place as the answers come."""

from collections.abc import Iterator

from bot.features.fights.actions.rulings import Ruled
from bot.features.fights.cards.buttons import AskAgain, next_steps
from bot.features.fights.cards.change_cards import told, undo_button
from bot.features.fights.rules.state import Doubt, Effect, Fighter
from bot.text import listed
from bot.ui.card import BUTTONS_IN_A_ROW, Button, Card, Colour, Field, Form, cut, lines
from bot.ui.markdown import escape
from bot.ui.taps import Tap

_ASKED_AT_ONCE = 4
_SAVES_SHOWN = 12
_MARKS: dict[bool | None, str] = {True: "✅", False: "❌"}
_QUESTIONS = {
    "armour": "I do not know the armour class of {}. Tap what happened.",
    "save": "Waiting for the saving throw of {}. Tap what happened.",
    "rider": "The attack did not land on {}. Does the rest of that roll still count?",
}
_FOR_ALL = {"armour": "were hit", "save": "failed", "rider": "take it"}


class Rule(Tap, tag="fight-rule"):
    effect: int
    fighter: int | None  # None for all that are left
    ruling: int


class RollSaves(Tap, tag="fight-saves"):
    effect: int


class RollSavesWith(RollSaves, tag="fight-saves-bonus"):
    pass


def doubt_card(ruled: Ruled) -> Card:
    changed = ruled.changed
    fight, effect = changed.state.fight, changed.effect
    waiting = [(doubt, fighter) for doubt in effect.doubts if (fighter := fight.fighter(doubt.fighter))]
    waiting.sort(key=lambda pair: pair[1].id)
    saves = [f"{escape(who.name)}: {roll.total} {_MARKS[roll.success]}" for who, roll in ruled.saving_rolls]
    said = [f"{escape(who.name)} {'saves' if roll.success else 'fails'}" for who, roll in ruled.saving_rolls]
    text = lines(told(changed), f"-# Saves: {listed(saves, _SAVES_SHOWN)}" if saves else None)
    steps = next_steps(changed.state, *undo_button(changed))
    steps = tuple(each for each in steps if each.tap != AskAgain(effect.id))
    if not waiting:
        return Card(text or "Nothing is left to settle.", Colour.QUIET, steps, speech=listed(said) or None)
    about = waiting[0][0].about
    alike = [(doubt, fighter) for doubt, fighter in waiting if doubt.about == about]
    question = _QUESTIONS[about].format(listed([f"**{escape(fighter.name)}**" for _, fighter in alike]))
    wide = any(len(doubt.rulings) > BUTTONS_IN_A_ROW for doubt, _ in alike)
    rows = [
        _rulings(effect, *each, named=len(waiting) > 1) for each in alike[: 1 if wide else _ASKED_AT_ONCE]
    ]
    return Card(
        lines(text, f"❔ {question}"),
        Colour.GOLD,
        steps,
        rows=(*rows, tuple(_for_all(effect, waiting))),
        speech=listed(said) or None,
    )


def saves_form(effect: int) -> Form:
    return Form("Saving throws", RollSavesWith(effect), (Field("The monsters' bonus to this save", "+2"),))


def _rulings(effect: Effect, doubt: Doubt, fighter: Fighter, *, named: bool) -> tuple[Button, ...]:
    name = f"{cut(fighter.name, 40)}: " * named
    return tuple(
        Button(name + ruling.label, Rule(effect.id, fighter.id, place), "success" if place else "danger")
        for place, ruling in enumerate(doubt.rulings)
    )


def _for_all(effect: Effect, waiting: list[tuple[Doubt, Fighter]]) -> Iterator[Button]:
    if any(fighter.monster and doubt.dc is not None for doubt, fighter in waiting):
        yield Button("Roll saves", RollSaves(effect.id), "primary")
    if len(waiting) > 1 and len(kinds := {doubt.about for doubt, _ in waiting}) == 1:
        yield Button(
            f"{'The rest' if effect.marks else 'All'} {_FOR_ALL[kinds.pop()]}", Rule(effect.id, None, 0)
        )
