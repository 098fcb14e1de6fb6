"""Replies about a person's saved rolls."""

from bot.engine.notation import Tip
from bot.table.saved import Added
from bot.table.stored.saved_rolls import SavedRoll
from bot.ui.card import MAX_TEXT, Card, Colour, length, lines
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.numbers import count

COMES_SECOND = "⚠️ Your character has a roll of that name, which comes first wherever you play it."


def saved_card(added: Added) -> Card:
    roll = added.roll
    return Card(
        lines(
            f"⭐ Saved **{escape(roll.name)}** as {code(roll.reading, 600)}",
            f"It was {code(added.replaced.reading, 600)}" if added.replaced else None,
            *map(tip_line, added.tips),
            COMES_SECOND if added.comes_second else None,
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
            "or paste many at once into `/saved import`.",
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
