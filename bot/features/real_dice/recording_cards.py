"""Replies to rolls of real dice that were typed."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.notation import reading
from bot.features.real_dice.die_test_cards import progress_line
from bot.features.real_dice.recording import Entry, Filed, Newcomers, Recorded
from bot.table.guest_cards import claim_buttons, namesake_note
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap


class Unrecord(Tap, tag="unrecord"):
    entry: int


class Refile(Tap, tag="refile"):
    entry: int
    in_order: bool
    player: int | None
    die_name: str | None


def recorded_card(recorded: Recorded) -> Card:
    entry, new = recorded.change.entry, recorded.new
    text = lines(
        f"✍️ Recorded {_described(entry)}",
        _faces(entry),
        *map(progress_line, recorded.change.tests),
        *newcomer_lines(new),
        f"-# {_so_far(recorded.change)} `/fairness` judges them, apart from the bot's dice.",
        namesake_note(recorded.namesake),
    )
    buttons = (Button("Undo", Unrecord(entry.id)), *_moves(entry, new), *claim_buttons(recorded.namesake))
    return Card(text, Colour.GOLD if new.near_die or new.near_player else Colour.PLAIN, buttons)


def unrecorded_card(change: Filed) -> Card:
    text = lines(
        f"↩️ Took back {_described(change.entry)}",
        _faces(change.entry),
        *map(progress_line, change.tests),
        f"-# {_so_far(change)}",
    )
    return Card(text, Colour.QUIET)


def newcomer_lines(new: Newcomers) -> Iterator[str]:
    if new.die:
        near = f" Did you mean **{escape(new.near_die)}**?" if new.near_die else ""
        yield f"🆕 **{escape(new.die)}** is a new die.{near}"
    if new.guest:
        near = f" Did you mean **{who(new.near_player)}**?" if new.near_player else ""
        yield f"🆕 **{escape(new.guest.name)}** is a new guest.{near}"


def _moves(entry: Entry, new: Newcomers) -> Iterator[Button]:
    if die := new.near_die:
        yield Button(f"Move to {die}", Refile(entry.id, entry.in_order, None, die), "primary")
    if player := new.near_player:
        yield Button(f"Move to {player.name}", Refile(entry.id, entry.in_order, player.id, None), "primary")


def _described(entry: Entry) -> str:
    rolls = f"**{count(len(entry.rolls), 'roll')}** of {code(reading(entry.rolls[0].expression))}"
    die = f" with **{escape(entry.die_name)}**" if entry.die_name else ""
    return f"{rolls} by **{who(entry.player)}**{die}"


def _faces(entry: Entry) -> str:
    each = [" ".join(str(face) for _, face in roll.faces()) for roll in entry.rolls]
    if not entry.in_order:
        return code(" ".join(f"{face}:{times}" for face, times in Counter(each).items()), 300)
    return code((", " if any(" " in roll for roll in each) else " ").join(each), 300)


def _so_far(change: Filed) -> str:
    entry, so_far = change.entry, change.so_far
    owner = escape(entry.die_name) or who(entry.player)
    return f"So far, {owner} has {count(so_far.rolls, 'real roll')} of {code(so_far.dice)}."
