"""`/saved import`: its form, and the report of what was saved."""

from collections.abc import Iterator

from bot.features.rolling.importing import Imported, Unread
from bot.features.rolling.saved_cards import COMES_SECOND, tip_line
from bot.table.saved import Added
from bot.text import listed
from bot.ui.card import MAX_TEXT, Button, Card, Colour, Field, Form, cut, first_that_fits, lines
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.numbers import count
from bot.ui.taps import Tap

_EXAMPLE_SHEET = "Initiative +2\nPerception +5\nDex save +4\nLongsword: d20+5 for d8+3 slashing"


class ImportSheet(Tap, tag="import"):
    pass


class MendSheet(Tap, tag="mend"):
    held: int  # the interaction whose lines were not read


class UndoImport(Tap, tag="import-undo"):
    held: int  # the interaction that imported them


def import_form(text: str | None = None) -> Form:
    field = Field("One roll to a line", _EXAMPLE_SHEET, text and cut(text, MAX_TEXT), long=True)
    return Form("Import saved rolls", ImportSheet(), (field,))


def imported_card(imported: Imported, interaction: int) -> Card:
    colour = Colour.PLAIN if not imported.unread else Colour.GOLD if imported.added else Colour.BAD
    buttons = []
    if imported.unread:
        label = "Fix that line" if len(imported.unread) == 1 else "Fix those lines"
        buttons.append(Button(label, MendSheet(interaction)))
    if imported.added:
        buttons.append(Button("Undo", UndoImport(interaction)))
    return Card(first_that_fits(_reports(imported)), colour, tuple(buttons))


def undone_card(changed_since: list[str]) -> Card:
    but = f", but for {escape(listed(changed_since))}, which you changed afterwards" if changed_since else ""
    return Card(f"↩️ Your saved rolls are as they were before that import{but}.", Colour.QUIET)


def _reports(imported: Imported) -> Iterator[str]:
    """From the fullest down. What was not read comes first, and is the last to be cut."""
    added, unread = imported.added, imported.unread
    heading = f"⭐ Saved {count(len(added), 'roll')}" if added else "Nothing was saved"
    heading = f"### {heading}" + (f", {count(len(unread), 'line')} not read" if unread else "")
    replaced = sum(bool(each.replaced) for each in added)
    summary = f"-# `/saved list` shows them. {replaced} took the place of an older one." if added else None
    faults = [_fault(each) for each in unread]
    yield lines(heading, *faults, *map(_added_lines, added))
    yield lines(heading, *faults, summary)
    for shown in reversed(range(len(faults))):
        yield lines(heading, *faults[:shown], f"and {len(faults) - shown} more", summary)


def _added_lines(added: Added) -> str:
    was = (
        f", was {code(added.replaced.reading)}"
        if added.replaced and added.replaced.reading != added.roll.reading
        else ""
    )
    return lines(
        f"**{escape(added.roll.name)}** {code(added.roll.reading, 200)}{was}",
        *map(tip_line, added.tips),
        COMES_SECOND if added.comes_second else None,
    )


def _fault(unread: Unread) -> str:
    offers = " or ".join(code(offer) for offer in unread.suggestions[:3])
    why = escape_around_code(cut(unread.why, 300)) + (f" Try {offers}." if offers else "")
    return f"⚠️ {code(unread.text, 60)}\n-# {why}"
