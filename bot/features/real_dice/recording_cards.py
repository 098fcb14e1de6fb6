"""Replies to rolls of real dice that were typed."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.notation import reading
from bot.features.real_dice.die_test_cards import carry_on_button, named_die, progress_line
from bot.features.real_dice.recording import (
    FiledEntry,
    Newcomers,
    RealRolls,
    Recorded,
    UndoneAnyway,
    UndoWarning,
)
from bot.table.guest_cards import claim_buttons, namesake_note
from bot.table.session_cards import session_name
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap


class Unrecord(Tap, tag="unrecord"):
    entry: int


class UnrecordAnyway(Tap, tag="unrecord-anyway"):
    entry: int


class Refile(Tap, tag="refile"):
    entry: int
    in_order: bool
    player: int | None
    die_name: str | None


def recorded_card(recorded: Recorded) -> Card:
    entry, new = recorded.filed.entry, recorded.new
    text = lines(
        f"✍️ Recorded {_described(entry)}",
        _faces(entry),
        *map(progress_line, recorded.filed.tests),
        *newcomer_lines(new),
        f"-# {_so_far(recorded.filed)} `/fairness` judges them, apart from the bot's dice.",
        namesake_note(recorded.namesake),
    )
    buttons = (Button("Undo", Unrecord(entry.id)), *_moves(entry, new), *claim_buttons(recorded.namesake))
    return Card(text, Colour.GOLD if new.near_die or new.near_player else Colour.PLAIN, buttons)


def unrecorded_card(filed: FiledEntry) -> Card:
    text = lines(
        f"↩️ Took back {_described(filed.entry)}",
        _faces(filed.entry),
        *map(progress_line, filed.tests),
        f"-# {_so_far(filed)}",
    )
    return Card(text, Colour.QUIET)


def undo_question(warning: UndoWarning) -> Card:
    text = lines(
        f"{session_name(warning.session)} is over, and this would change its recap."
        if warning.session
        else None,
        *(
            f"This would withdraw the verdict of the test of {named_die(t.name, t.dice)}."
            for t in warning.tests
        ),
        "Undo it only if it was entered by mistake.",
    )
    return Card(text, Colour.GOLD, (Button("Undo anyway", UnrecordAnyway(warning.entry), "danger"),))


def undone_anyway_card(undone: UndoneAnyway) -> Card:
    text = lines(
        unrecorded_card(undone.filed).text,
        *(
            f"🧪 The verdict on {named_die(test.name, test.dice)} is withdrawn: "
            f"its test has **{test.rolled:,} of {test.planned:,}** rolls."
            for test in undone.withdrawn
        ),
        f"That changes {session_name(undone.session)}. Its true recap follows." if undone.session else None,
    )
    return Card(
        text, Colour.QUIET, tuple(carry_on_button(test) for test in undone.withdrawn if test.running)[:5]
    )


def newcomer_lines(new: Newcomers) -> Iterator[str]:
    if new.die:
        near = f" Did you mean **{escape(new.near_die)}**?" if new.near_die else ""
        yield f"🆕 **{escape(new.die)}** is a new die.{near}"
    if new.guest:
        near = f" Did you mean **{who(new.near_player)}**?" if new.near_player else ""
        yield f"🆕 **{escape(new.guest.name)}** is a new guest.{near}"


def _moves(entry: RealRolls, new: Newcomers) -> Iterator[Button]:
    if die := new.near_die:
        yield Button(f"Move to {die}", Refile(entry.id, entry.in_order, None, die), "primary")
    if player := new.near_player:
        yield Button(f"Move to {player.name}", Refile(entry.id, entry.in_order, player.id, None), "primary")


def _described(entry: RealRolls) -> str:
    rolls = f"**{count(len(entry.rolls), 'roll')}** of {code(reading(entry.rolls[0].expression))}"
    die = f" with **{escape(entry.die_name)}**" if entry.die_name else ""
    by_total = "" if entry.rolls[0].pools else ", as totals"
    return f"{rolls} by **{who(entry.player)}**{die}{by_total}"


def _faces(entry: RealRolls) -> str:
    each = [" ".join(str(face) for _, face in roll.faces()) or str(roll.total) for roll in entry.rolls]
    if not entry.in_order:
        return code(" ".join(f"{face}:{times}" for face, times in Counter(each).items()), 300)
    return code((", " if any(" " in roll for roll in each) else " ").join(each), 300)


def _so_far(filed: FiledEntry) -> str:
    entry, so_far = filed.entry, filed.so_far
    owner = escape(entry.die_name) or who(entry.player)
    return f"So far, {owner} has {count(so_far.rolls, 'real roll')} of {code(so_far.dice)}."
