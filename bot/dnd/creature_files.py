"""A file that holds a creature: a character sheet as a PDF, or text."""

import re

from bot.dnd.creature import Book, Creature
from bot.errors import Refusal

MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_SECONDS = 10.0  # the largest real sheet takes under one
TOO_LARGE = "That file is over the limit of 10 MB."
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def read_creature_file(data: bytes, book: Book) -> Creature:
    """A PDF may take any amount of time and memory, so one is read only in a process with caps."""
    from charset_normalizer import from_bytes

    from bot.dnd.reading import read_creature
    from bot.dnd.sheets import read_pdf_sheet

    if len(data) > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE)
    if is_pdf(data):
        return read_pdf_sheet(data, book)
    if data.startswith(_PICTURES):
        raise Refusal("That file is a picture, and I cannot read a scan or a screenshot.")
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal("That file is neither a PDF nor text.")
    if _JSON.match(text):
        raise Refusal("That file is JSON, which from Foundry or D&D Beyond holds none of a sheet's totals.")
    return read_creature(text, book)
