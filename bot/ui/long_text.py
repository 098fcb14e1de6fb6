"""A text that may be too long for one field of a form."""

from bot.errors import Refusal
from bot.ui.card import Field, length

_FIELD = 4000  # characters
_MOST_FIELDS = 5
_MORE = "More of it, if it is long"


def long_text_fields(label: str, example: str, text: str) -> tuple[Field, ...]:
    """Cut between lines, so that joining the fields gives the same text."""
    pieces: list[str] = []
    for line in text.split("\n"):
        if pieces and length(longer := f"{pieces[-1]}\n{line}") <= _FIELD:
            pieces[-1] = longer
        else:
            pieces.append(line)
    if len(pieces) > _MOST_FIELDS or max(map(length, pieces)) > _FIELD:
        raise Refusal("That is too long for a form to hold. Add a shorter one in its place.")
    if len(pieces) == 1 and not 0 < length(text) < _FIELD // 2:
        pieces.append("")  # room for a long paste
    more = (Field(_MORE, text=piece or None, required=False, long=True) for piece in pieces[1:])
    return (Field(label, example, pieces[0] or None, long=True), *more)
