"""Asking what only the table knows, on a card that is edited as the answers come, and overruling."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.features.fights.actions.recorder import Changed
from bot.features.fights.actions.rulings import Overruled, OverrulingOffers
from bot.features.fights.cards.change_lines import all_lines
from bot.features.fights.cards.fight_buttons import AskAgain, Undo, overrule_button, with_next_steps
from bot.features.fights.cards.fighters import bold_name
from bot.features.fights.cards.summary_cards import victory_card
from bot.features.fights.rules.fight_state import Effect, Fighter, PendingRuling
from bot.features.fights.rules.overruling import Overruling
from bot.text import listed
from bot.ui.card import (
    BUTTONS_IN_A_ROW,
    MAX_BUTTON_LABEL,
    MAX_MENU_ENTRIES,
    Button,
    Card,
    Colour,
    Field,
    Form,
    Menu,
    MenuEntry,
    cut,
    lines,
)
from bot.ui.markdown import escape
from bot.ui.taps import Tap

_ASKED_AT_ONCE = 12  # buttons
_OVERRULINGS_AS_BUTTONS = 15
_OVERRULING_MENUS = 8
_QUESTIONS = {
    "armour": "I do not know the armour class of {who}. Tap what happened.",
    "save": "Waiting for the {save} of {who}. Roll it here, or tap what happened.",
    "check": "{who} must make a {save} ({reason}). Roll it here, or tap what happened.",
    "rider": "The attack did not land on {who}. Does the rest of that roll still count?",
    "purpose": "What does that roll do to {who}?",
}
_FOR_ALL = {"armour": "were hit", "save": "failed", "check": "failed", "rider": "take it"}


class GiveAnswer(Tap, tag="fight-rule"):
    effect: int
    fighter: int | None  # None for all that are left
    answer: int


class UndoAnswer(Tap, tag="fight-undo-answer"):
    effect: int


class RollSaves(Tap, tag="fight-saves"):
    effect: int


class RollOwnSave(Tap, tag="fight-own-save"):
    effect: int


class RollSavesWith(Tap, tag="fight-saves-bonus"):
    effect: int
    own: bool = False  # otherwise they are the monsters'


class RollSavesAs(Tap, tag="fight-saves-as"):
    """The answer to whether the form's bonus was a score."""

    effect: int
    own: bool
    bonus: int


class ChooseOverruling(Tap, tag="fight-overrule-by"):
    effect: int
    key: int | None  # None for a menu, whose entry says it
    menu: int = 0


def with_sequels(card: Card, changed: Changed) -> list[Card]:
    """The card, then the question that it has left, and then the fight's summary if that is won."""
    if not changed.asks:
        return with_victory(card, changed)
    return [_without_settle(card, changed.effect), *with_victory(new_question_card(changed), changed)]


def with_victory(card: Card, changed: Changed) -> list[Card]:
    return [card, card.followed_by(victory_card(changed.victory))] if changed.victory else [card]


def new_question_card(changed: Changed) -> Card:
    """It follows a card that has told all the rest."""
    return question_card(replace(changed, changes=[], judgements={}, saves=[], remarks=[]))


def question_card(changed: Changed) -> Card:
    fight, effect = changed.state.fight, changed.effect
    waiting = [(each, fighter) for each in effect.next_questions if (fighter := fight.fighter(each.fighter))]
    waiting.sort(key=lambda pair: pair[1].id)
    said = [
        f"{escape(saver.name)} {'saves' if save.passed else 'fails'}"
        for save in changed.saves
        if (saver := fight.fighter(save.saver)) and save.passed is not None
    ]
    card = Card(all_lines(changed) or "Nothing is left to settle.", Colour.QUIET, speech=listed(said) or None)
    if waiting:
        first = waiting[0][0]
        alike = [pair for pair in waiting if (pair[0].about, pair[0].reason) == (first.about, first.reason)]
        text = lines(all_lines(changed), f"❔ {_question(first, [fighter for _, fighter in alike])}")
        card = replace(
            card, text=text, colour=Colour.GOLD, rows=tuple(_answer_rows(effect, alike, len(waiting)))
        )
    undo = [Button("Undo", Undo(effect.id))]
    if any(each.given for each in effect.rulings):
        undo = [Button("Undo", UndoAnswer(effect.id)), Button("Undo all", Undo(effect.id))]
    return _without_settle(with_next_steps(card, changed.state, *undo, *overrule_button(changed)), effect)


def _without_settle(card: Card, effect: Effect) -> Card:
    """The question is in sight, so no button needs to bring it back."""
    rows = (row for row in card.rows if not isinstance(row, Menu))
    return replace(
        card, rows=tuple(tuple(each for each in row if each.tap != AskAgain(effect.id)) for row in rows)
    )


def monsters_form(effect: int) -> Form:
    return Form("Saving throws", RollSavesWith(effect), (Field("The monsters' bonus to this save", "+2"),))


def overruled_line(overruled: Overruled) -> str:
    result = overruled.result
    by = result.by if isinstance(result, Changed) else result.changed.by
    return f"⚖️ {escape(by)} rules: {escape(_label(overruled.fighter, overruled.overruling))}."


def overruling_card(offered: OverrulingOffers) -> Card:
    """It is private, since it tells how much Legendary Resistance a monster has left."""
    labels = {
        each.key: _label(fighter, each)
        + (f" ({offered.resistances_left[fighter.id]} left)" if each.legendary else "")
        for fighter, each in offered.offers
    }
    choices = [(cut(label, MAX_BUTTON_LABEL), key) for key, label in labels.items()]
    buttons = tuple(
        Button(label, ChooseOverruling(offered.effect, key))
        for label, key in choices[:_OVERRULINGS_AS_BUTTONS]
    )
    entries = [MenuEntry(label, str(key)) for label, key in choices[len(buttons) :]]
    menus = [
        Menu(
            "More…",
            ChooseOverruling(offered.effect, None, start),
            tuple(entries[start : start + MAX_MENU_ENTRIES]),
        )
        for start in range(0, len(entries), MAX_MENU_ENTRIES)
    ]
    return Card(
        "Tap what is so instead. The table is told.", Colour.QUIET, rows=(buttons, *menus[:_OVERRULING_MENUS])
    )


def _label(fighter: Fighter, overruling: Overruling) -> str:
    return overruling.label if overruling.roll_without else f"{fighter.name}: {overruling.label}"


def _question(first: PendingRuling, fighters: list[Fighter]) -> str:
    save = f"{(first.ability or '').title()} saving throw".lstrip()
    text = _QUESTIONS[first.about].format(
        who=listed([bold_name(each) for each in fighters]),
        save=save if first.dc is None else f"DC\u00a0{first.dc} {save}",
        reason=escape(first.reason),
    )
    return text if first.dc is not None else text.replace("Roll it here, or tap", "Tap")


def _answer_rows(
    effect: Effect, alike: list[tuple[PendingRuling, Fighter]], waiting: int
) -> Iterator[tuple[Button, ...]]:
    first = alike[0][0]
    if first.about == "purpose":
        yield tuple(
            Button(each.label, GiveAnswer(effect.id, None, at)) for at, each in enumerate(first.answers)
        )
        return
    widest = max(len(question.answers) for question, _ in alike)
    for question, fighter in alike[: 1 if widest > BUTTONS_IN_A_ROW else min(_ASKED_AT_ONCE // widest, 4)]:
        name = f"{cut(fighter.name, 40)}: " if waiting > 1 else ""
        yield tuple(
            Button(name + each.label, GiveAnswer(effect.id, fighter.id, at), "success" if at else "danger")
            for at, each in enumerate(question.answers)
        )
    yield tuple(_for_all(effect, alike, waiting))


def _for_all(effect: Effect, alike: list[tuple[PendingRuling, Fighter]], waiting: int) -> Iterator[Button]:
    savers = [fighter for question, fighter in alike if question.dc is not None]
    if any(each.player for each in savers):
        yield Button("Roll my save", RollOwnSave(effect.id), "primary")
    if any(each.monster for each in savers):
        yield Button("Roll saves", RollSaves(effect.id), "primary")
    if len(alike) == waiting > 1:
        who = "The rest" if any(each.given for each in effect.rulings) else "All"
        yield Button(f"{who} {_FOR_ALL[alike[0][0].about]}", GiveAnswer(effect.id, None, 0))
