"""The text of a book's pages, as lines with none of what the PDF's extraction left in them."""

import re
from pathlib import Path

from bot.dnd.creature import Book

_FOLDERS = {"2014": "srd-5.1", "2024": "srd-5.2.1"}
_SPACE_IN_5_1 = "\t\r \xa0"  # on a line that has these, any ordinary space is only kerning
_PAGE_HEAD = re.compile(r"System ?Reference ?Document ?5\.[12][. \d]*|\d{1,3}")
_KERNED = re.compile(r"(?<=\d) (?=[,.)])|(?<=[a-z]) (?=[,.;:](?: |$))")


def page_lines(sources: Path, book: Book, pages: range) -> list[str]:
    folder = sources / "srdcheck" / "adapters" / _FOLDERS[book] / "sources" / "text"
    lines = []
    for page in pages:
        text = (folder / f"page-{page:03}.txt").read_bytes().decode()
        on_page = [_mended(line) for line in text.split("\n")]
        lines += [
            line
            for place, line in enumerate(on_page)
            if line and (place > 1 or not _PAGE_HEAD.fullmatch(line))
        ]
    return lines


def _mended(line: str) -> str:
    if _SPACE_IN_5_1 in line:
        line = " ".join(word.replace(" ", "") for word in line.split(_SPACE_IN_5_1))
    line = re.sub("-\xad‐‑?", "-", line).replace("’", "'")
    return _KERNED.sub("", " ".join(line.split()))
