"""Asking once for a bonus that is not known."""

from collections.abc import Callable

from bot.features.fights.actions.bonuses import Bonus, as_score
from bot.ui.card import Button, Card, Colour, Field, Form, cut
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.taps import Tap

ANSWERED = Card("✔️ Rolled.", Colour.QUIET)
_MAX_TITLE = 45


def bonus_form(name: str, tap: Tap, *more: Field, known: str | None = None) -> Form:
    return Form(cut(name, _MAX_TITLE), tap, (Field("Your bonus, such as +3", "+3", known), *more))


def score_question(typed: str, tap_for: Callable[[int], Tap]) -> Card | None:
    """None unless a bonus was typed as a bare number that could as well be an ability score."""
    if not (found := as_score(typed)):
        return None
    score, bonus = found
    buttons = (
        Button(f"A score: {bonus:+}", tap_for(bonus), "primary"),
        Button(f"A bonus: {score:+}", tap_for(score)),
    )
    return Card(
        f"Is {score} an ability score, or the bonus itself? Nothing is rolled yet.", Colour.GOLD, buttons
    )


def bonus_note(bonus: Bonus | None) -> str | None:
    if not bonus:
        return None
    if bonus.not_kept:
        return f"-# That bonus was not saved. {escape_around_code(bonus.not_kept)}"
    if bonus.kept_on:
        return f"-# {escape(bonus.kept_on)} now has that bonus, so next time is one tap."
    return f"-# Saved as {code(bonus.kept_as)}, so next time is one tap." if bonus.kept_as else None
