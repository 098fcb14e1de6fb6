"""Puts names in the place of mentions, which show as an id where a client has not met that person."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot.text import EMOJI, MENTION
from bot.ui.card import MAX_BUTTON_LABEL, Button, Card, Menu, cut, length
from bot.ui.markdown import escape


def needs_names(card: Card) -> bool:
    return any("<" in text and (MENTION.search(text) or EMOJI.search(text)) for text in _texts(card))


def with_names(card: Card, names: Mapping[int, str]) -> Card:
    """The mention of whoever the card notifies stays."""
    shown = {user: f"@\u200b{escape(name)}" for user, name in names.items() if user != card.pings}
    text = MENTION.sub(lambda found: shown.get(int(found[1]), found[0]), card.text)

    def label(text: str) -> str:  # where Discord shows neither mentions nor emoji
        text = MENTION.sub(lambda found: "@" + names.get(int(found[1]), "someone"), text)
        return cut(EMOJI.sub(r":\1:", text), MAX_BUTTON_LABEL)

    def buttons(row: tuple[Button, ...]) -> tuple[Button, ...]:
        return tuple(replace(button, label=label(button.label)) for button in row)

    def menu(row: Menu) -> Menu:
        return replace(row, entries=tuple(replace(each, label=label(each.label)) for each in row.entries))

    return replace(
        card,
        text=text if length(text) <= card.room else card.text,
        buttons=buttons(card.buttons),
        rows=tuple(menu(row) if isinstance(row, Menu) else buttons(row) for row in card.rows),
    )


def _texts(card: Card) -> Iterator[str]:
    yield card.text
    for row in (*card.rows, card.buttons):
        yield from (each.label for each in (row.entries if isinstance(row, Menu) else row))
