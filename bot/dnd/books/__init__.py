"""The names and figures of the two System Reference Documents. README.md has their credit and their form."""

import re
import unicodedata
from pathlib import Path
from typing import Literal

from bot.dnd.creature import Book

BOOKS: tuple[Book, ...] = ("2024", "2014")
DEFAULT_BOOK: Book = "2024"


def read_book(subject: Literal["monsters", "spells"], book: Book) -> str:
    """The text of one file, less the credit at its head."""
    text = Path(__file__).with_name(f"{subject}-{book}.txt").read_text(encoding="utf-8")
    return text.partition("\n\n")[2]


def own_book_first(book: Book) -> list[Book]:
    return sorted(BOOKS, key=lambda each: each != book)


def lookup_key(name: str) -> str:
    """A name less its capitals and punctuation, so that `will o wisp` finds the Will-o'-Wisp."""
    return " ".join(
        re.findall(r"[^\W_]+", re.sub("['’]s", "s", unicodedata.normalize("NFKC", name).casefold()))
    )
