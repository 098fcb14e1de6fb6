"""The books' monsters, by name. A book is indexed when first used, and a monster read when first wanted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from msgspec.structs import replace

from bot.dnd.books import DEFAULT_BOOK, lookup_key, own_book_first, read_book
from bot.dnd.creature import Book, Creature
from bot.errors import Refusal
from bot.text import quoted, shorten

_MOST_OFFERS = 5
_ENDING = re.compile(r"(?<=\w\w)[eisuy]+\b")


class NameIndex:
    """Finds a name in the plural too, and by a part that stands for the whole, as Succubus does."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._exact = {lookup_key(name): name for name in self.names}
        self._loose = {_stem(part): name for name in self.names for part in _parts(name)}
        self._loose |= {_stem(name): name for name in self.names}

    def find(self, typed: str) -> str | None:
        return self._exact.get(lookup_key(typed)) or self._loose.get(_stem(typed))


def find_monster(name: str, book: Book = DEFAULT_BOOK, other_names: Sequence[str] = ()) -> Creature:
    """From the other book, if only that has it. A near miss is refused, with the names it may have meant."""
    for each in own_book_first(book):
        if found := _index(each).find(name):
            return _monster(found, each)
    raise Refusal(
        f"I know no monster called {quoted(shorten(name, 60))}. `/monster add` takes one of your own.",
        suggestions=near_misses(name, [*other_names, *monster_names(book, other_book_too=True)]),
    )


def monster_names(book: Book, *, other_book_too: bool = False) -> list[str]:
    books = own_book_first(book) if other_book_too else [book]
    return list(dict.fromkeys(name for each in books for name in _index(each).names))


def near_misses(typed: str, names: Sequence[str]) -> list[str]:
    """Those that have all its words, and then those that are spelt much like it."""
    stems = {_stem(name): name for name in reversed(names)}
    wanted = _stem(typed[:100])
    with_its_words = [stem for stem in stems if wanted and set(wanted.split()) <= set(stem.split())]
    alike = get_close_matches(wanted, stems, _MOST_OFFERS, cutoff=0.72)
    return [stems[stem] for stem in dict.fromkeys([*sorted(with_its_words, key=len), *alike])][:_MOST_OFFERS]


@cache
def _blocks(book: Book) -> dict[str, str]:
    return {block.partition("\n")[0]: block for block in read_book("monsters", book).split("\n\n")}


@cache
def _index(book: Book) -> NameIndex:
    return NameIndex(_blocks(book))


@cache
def _monster(name: str, book: Book) -> Creature:
    from bot.dnd.reading import read_creature

    return replace(read_creature(_blocks(book)[name], book), book=book)


def _stem(name: str) -> str:
    """What the singular and the plural share, with the words in any order."""
    return " ".join(sorted(_ENDING.sub("", re.sub(r"ves\b", "f", lookup_key(name))).split()))


def _parts(name: str) -> Iterator[str]:
    yield from name.split("/")
    yield from (part for part in re.split(r"[()]", name) if part.strip() and " Form" not in name)
