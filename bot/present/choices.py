"""Autocomplete. Choosing an entry never changes what was meant, so one that would be cut is not offered."""

from collections.abc import Iterable
from typing import TypeAlias

from bot.engine.bounds import span
from bot.engine.notation import written
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.present.card import cut, length
from bot.present.markdown import mention
from bot.present.numbers import stretch
from bot.storage.players import Player
from bot.storage.saved import SavedRoll
from bot.storage.sessions import Session
from bot.text import name_key

Choice: TypeAlias = tuple[str, str]  # what is shown, and what is sent

MAX_CHOICES = 25
MAX_CHOICE = 100
_SAVED_BEFORE_RECENT = 17


def dice_choices(
    typed: str, understood: list[Part] | Refusal | str, saved: list[SavedRoll], recent: list[str]
) -> list[Choice]:
    """`understood` is how the text was read, what is wrong with it, or what else it means to this command."""
    if length(typed) > MAX_CHOICE:
        return []
    first = [(_reading(typed.strip(), understood), typed)] if typed.strip() else []
    own = [choice for choice in matching(typed, saved_choices(saved)) if choice[1] != typed]
    lately = [
        choice for choice in matching(typed, ((f"🕘 {dice}", dice) for dice in recent)) if choice[1] != typed
    ]
    return _offered([*first, *own[:_SAVED_BEFORE_RECENT], *lately, *own[_SAVED_BEFORE_RECENT:]])


def saved_choices(saved: list[SavedRoll]) -> list[Choice]:
    return [(f"⭐ {roll.name}: {roll.dice}", roll.name) for roll in saved]


def player_choices(players: list[Player]) -> list[Choice]:
    return [
        (player.name, mention(player.user)) if player.user else (f"{player.name} (guest)", player.name)
        for player in players
        if player.name
    ]


def session_choices(sessions: list[Session]) -> list[Choice]:
    return [
        (f"Session {each.number}" + (f": {each.name}" if each.name else ""), str(each.number))
        for each in sessions
    ]


def matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    key = name_key(typed.strip())
    return _offered(choice for choice in choices if key in name_key(choice[0]))


def _offered(choices: Iterable[Choice]) -> list[Choice]:
    return [(cut(shown, MAX_CHOICE), sent) for shown, sent in choices if length(sent) <= MAX_CHOICE][
        :MAX_CHOICES
    ]


def _reading(typed: str, understood: list[Part] | Refusal | str) -> str:
    typed = cut(typed, 30)
    if isinstance(understood, Refusal):
        offers = " or ".join(understood.suggestions[:2])
        return f"{typed} ⚠ " + (f"Did you mean {offers}?" if offers else str(understood).replace("`", ""))
    if isinstance(understood, str):
        return f"{typed} → {understood}"
    ranges = ", ".join(stretch(*span(part.expression.total)) for part in understood[:3])
    reading = cut(written(understood), 44)
    return f"{typed if reading == typed else f'{typed} → {reading}'} ({ranges})"
