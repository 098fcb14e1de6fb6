"""Replies about a person's saved rolls."""

from collections.abc import Iterator

from bot.engine.notation import Tip
from bot.features.rolling.importing import Imported, Unread
from bot.table.saved import Added
from bot.table.stored.saved import SavedRoll
from bot.ui.card import MAX_TEXT, Button, Card, Colour, Field, Form, cut, first_that_fits, length, lines
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.numbers import count
from bot.ui.taps import Tap

_EXAMPLE_SHEET = "Initiative +2\nPerception +5\nDex save +4\nLongsword: d20+5 for d8+3 slashing"


class ImportSheet(Tap, tag="import"):
    pass


class MendSheet(Tap, tag="mend"):
    held: int  # the interaction whose lines were not read


def saved_card(added: Added) -> Card:
    roll = added.roll
    return Card(
        lines(
            f"⭐ Saved **{escape(roll.name)}** as {code(roll.reading, 600)}",
            f"It was {code(added.replaced.reading, 600)}" if added.replaced else None,
            *map(tip_line, added.tips),
            f"-# In any channel: {code(f'/roll {roll.name}')}",
        )
    )


def tip_line(tip: Tip) -> str:
    """For dice that are kept and not rolled, where a button could not roll the other reading instead."""
    return f"-# {escape_around_code(tip.text)} That would be {code(tip.suggestion)}."


def removed_card(roll: SavedRoll) -> Card:
    return Card(f"Removed **{escape(roll.name)}**, which was {code(roll.reading, 600)}", Colour.QUIET)


def saved_list_card(rolls: list[SavedRoll]) -> Card:
    if not rolls:
        return Card(
            "You have no saved rolls. Try `/saved add name: fireball dice: 8d6`, "
            "or paste a whole character into `/saved import`.",
            Colour.QUIET,
        )
    heading = f"### ⭐ {count(len(rolls), 'saved roll')}"
    text = lines(heading, *(f"**{escape(roll.name)}** {code(roll.reading, MAX_TEXT)}" for roll in rolls))
    if length(text) <= MAX_TEXT:
        return Card(text)
    listing = "\n".join(f"{roll.name}: {roll.reading}" for roll in rolls)
    return Card(
        lines(heading, "They are too long for a message, so they are in the file."),
        file=("saved.txt", listing.encode()),
    )


def import_form(text: str | None = None) -> Form:
    field = Field("One roll to a line", _EXAMPLE_SHEET, text and cut(text, MAX_TEXT), long=True)
    return Form("Import saved rolls", ImportSheet(), (field,))


def imported_card(imported: Imported, interaction: int) -> Card:
    colour = Colour.PLAIN if not imported.unread else Colour.GOLD if imported.added else Colour.BAD
    mend = Button(
        f"Fix {'that line' if len(imported.unread) == 1 else 'those lines'}", MendSheet(interaction)
    )
    return Card(first_that_fits(_reports(imported)), colour, (mend,) if imported.unread else ())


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
        f"**{escape(added.roll.name)}** {code(added.roll.reading, 200)}{was}", *map(tip_line, added.tips)
    )


def _fault(unread: Unread) -> str:
    offers = " or ".join(code(offer) for offer in unread.suggestions[:3])
    why = escape_around_code(cut(unread.why, 300)) + (f" Try {offers}." if offers else "")
    return f"⚠️ {code(unread.text, 60)}\n-# {why}"
