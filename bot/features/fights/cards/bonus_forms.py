"""Asking once for a person's bonus."""

from bot.features.fights.actions.bonuses import Bonus
from bot.ui.card import Field, Form, cut
from bot.ui.markdown import code, escape_around_code
from bot.ui.taps import Tap

_MAX_TITLE = 45


def bonus_form(name: str, tap: Tap, *more: Field) -> Form:
    return Form(cut(name, _MAX_TITLE), tap, (Field("Your bonus, which I will remember", "+3"), *more))


def bonus_note(bonus: Bonus | None) -> str | None:
    if bonus and bonus.not_saved:
        return f"-# That bonus was not saved. {escape_around_code(bonus.not_saved)}"
    return (
        f"-# Saved as {code(bonus.saved_as)}, so next time is one tap." if bonus and bonus.saved_as else None
    )
