"""Autocomplete. Choosing an entry never changes what was meant, so one that would be cut is not offered."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from bot.engine.bounds import span
from bot.engine.notation import written
from bot.engine.notation.events.examples import event_completions
from bot.engine.systems import SYSTEMS
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.table.people import GUEST
from bot.table.recent import DiceOffers
from bot.table.stored.players import Player
from bot.table.stored.saved_rolls import SavedRoll
from bot.table.stored.session_rows import Session
from bot.text import name_key
from bot.ui.card import cut, length
from bot.ui.markdown import mention
from bot.ui.numbers import stretch

Choice: TypeAlias = tuple[str, str]  # what is shown, and what is sent
Meaning: TypeAlias = Literal["shows the help", "rolled at the table"]  # of text that is not dice

MAX_CHOICES = 25
MAX_CHOICE = 100
_SAVED_BEFORE_RECENT = 17
_LONGEST_READING = 44
_EXAMPLES = (
    ("Attack", "TO-HIT for DAMAGE", "d20+7 for 2d6+4"),
    *((system.title, system.form.shape, system.form.example) for system in SYSTEMS),
)
# After an edit, Discord's client may send what an entry shows instead of its value. So an entry shows
# something that can be sent, then this mark and a note, which `without_note` takes off again.
_NOTE = " ⟶ "
# People type that arrow too, so a note is known by its shape. What is typed after a closed one is kept.
_RANGE = r"(?:any total|-?\d+(?: to -?\d+| or less| or more)?)"
_MEANINGS = "|".join(get_args(Meaning))
_SHOWN_NOTE = re.compile(rf"{_NOTE}(?:🕘|[⭐⚠🎲][^⟶]*|{_MEANINGS}|[^⟶]+ \({_RANGE}(?:, {_RANGE})*\))")
_SHOWN_SESSION = re.compile(rf"(Session \d+){_NOTE}")


def dice_choices(typed: str, offers: DiceOffers, meaning: Meaning | None) -> list[Choice]:
    """`meaning` is what the text means to this command, if it is not dice."""
    if length(typed) > MAX_CHOICE:
        return []
    note = meaning or _understood(offers.understood, _room(typed))
    first = [(_noted(typed, note), typed)] if typed.strip() else []
    own = [choice for choice in matching(typed, saved_choices(offers.saved)) if choice[1] != typed]
    lately = [
        choice
        for choice in matching(typed, ((_noted(dice, "🕘"), dice) for dice in offers.recent))
        if choice[1] != typed
    ]
    return _offered([*first, *own[:_SAVED_BEFORE_RECENT], *lately, *own[_SAVED_BEFORE_RECENT:]])


def example_choices(typed: str) -> list[Choice]:
    """Of an attack and of each other game, if a word of its name is being typed."""
    key = " " + name_key(typed.strip())
    return [
        (_noted(example, f"🎲 {title}: {shape}"), example)
        for title, shape, example in _EXAMPLES
        if key in name_key(f" {example.split()[0]} {title}") and typed != example
    ]


def question_choices(typed: str, for_odds: bool) -> list[Choice]:
    return _offered((text, text) for text in event_completions(typed, for_odds=for_odds))


def saved_choices(saved: list[SavedRoll]) -> list[Choice]:
    return [(_noted(roll.name, f"⭐ {roll.reading}"), roll.name) for roll in saved]


def player_choices(players: list[Player]) -> list[Choice]:
    return [
        (player.name, mention(player.user)) if player.user else (player.name + GUEST,) * 2
        for player in players
        if player.name
    ]


def session_choices(sessions: list[Session]) -> list[Choice]:
    return [(_noted(f"Session {each.number}", each.name), str(each.number)) for each in sessions]


def matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    key = name_key(typed.strip())
    return _offered(choice for choice in choices if key in name_key(choice[0]))


def _offered(choices: Iterable[Choice]) -> list[Choice]:
    return [(shown, sent) for shown, sent in choices if length(sent) <= MAX_CHOICE][:MAX_CHOICES]


def without_note(text: str) -> str:
    if _NOTE not in text:
        return text
    session = _SHOWN_SESSION.match(text)
    return session[1] if session else _SHOWN_NOTE.sub("", text)


def _room(value: str) -> int:
    return MAX_CHOICE - length(value + _NOTE)


def _noted(value: str, note: str | None) -> str:
    room = _room(value)
    return value + _NOTE + cut(note.replace("⟶", "→"), room) if note and room > 1 else value


def _understood(understood: list[Part] | Refusal, room: int) -> str | None:
    if isinstance(understood, Refusal):
        offers = " or ".join(understood.suggestions[:2])
        return "⚠ " + (f"Did you mean {offers}?" if offers else str(understood).replace("`", ""))
    ranges = f" ({', '.join(stretch(*span(part.expression.total)) for part in understood[:3])})"
    room -= len(ranges)  # which are never cut, as they mark the note's end
    return cut(written(understood), min(room, _LONGEST_READING)) + ranges if room > 1 else None
