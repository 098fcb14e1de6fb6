"""The squares of the US and the London board, which differ only in name, and how players ask for them."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from bot.errors import Refusal
from bot.text import listed, one_line, quoted

Edition: TypeAlias = Literal["US", "London"]

SQUARES = 40  # numbered from Go
JUST_VISITING, GO_TO_JAIL = 10, 30
IN_JAIL = 40  # on the board it shares a corner with Just Visiting
CHANCE, COMMUNITY_CHEST = (7, 22, 36), (2, 17, 33)
RAILROADS, UTILITIES = (5, 15, 25, 35), (12, 28)
COLOURS = {
    "brown": (1, 3),
    "light blue": (6, 8, 9),
    "pink": (11, 13, 14),
    "orange": (16, 18, 19),
    "red": (21, 23, 24),
    "yellow": (26, 27, 29),
    "green": (31, 32, 34),
    "dark blue": (37, 39),
}

_US_AND_LONDON = (
    ("Go", "Go"),
    ("Mediterranean Avenue", "Old Kent Road"),
    ("First Community Chest", "First Community Chest"),
    ("Baltic Avenue", "Whitechapel Road"),
    ("Income Tax", "Income Tax"),
    ("Reading Railroad", "King's Cross Station"),
    ("Oriental Avenue", "The Angel Islington"),
    ("First Chance", "First Chance"),
    ("Vermont Avenue", "Euston Road"),
    ("Connecticut Avenue", "Pentonville Road"),
    ("Just Visiting", "Just Visiting"),
    ("St. Charles Place", "Pall Mall"),
    ("Electric Company", "Electric Company"),
    ("States Avenue", "Whitehall"),
    ("Virginia Avenue", "Northumberland Avenue"),
    ("Pennsylvania Railroad", "Marylebone Station"),
    ("St. James Place", "Bow Street"),
    ("Second Community Chest", "Second Community Chest"),
    ("Tennessee Avenue", "Marlborough Street"),
    ("New York Avenue", "Vine Street"),
    ("Free Parking", "Free Parking"),
    ("Kentucky Avenue", "Strand"),
    ("Second Chance", "Second Chance"),
    ("Indiana Avenue", "Fleet Street"),
    ("Illinois Avenue", "Trafalgar Square"),
    ("B&O Railroad", "Fenchurch Street Station"),
    ("Atlantic Avenue", "Leicester Square"),
    ("Ventnor Avenue", "Coventry Street"),
    ("Water Works", "Water Works"),
    ("Marvin Gardens", "Piccadilly"),
    ("Go to Jail", "Go to Jail"),
    ("Pacific Avenue", "Regent Street"),
    ("North Carolina Avenue", "Oxford Street"),
    ("Third Community Chest", "Third Community Chest"),
    ("Pennsylvania Avenue", "Bond Street"),
    ("Short Line", "Liverpool Street Station"),
    ("Third Chance", "Third Chance"),
    ("Park Place", "Park Lane"),
    ("Luxury Tax", "Super Tax"),
    ("Boardwalk", "Mayfair"),
    ("In Jail", "In Jail"),
)
_EDITIONS: tuple[Edition, ...] = ("US", "London")
_SPELLINGS = (
    {"street": "st", "saint": "st", "ave": "avenue", "av": "avenue", "rd": "road", "sq": "square"}
    | {"pl": "place", "rr": "railroad", "railway": "railroad", "railways": "railroads", "magenta": "pink"}
    | {"1st": "first", "2nd": "second", "3rd": "third", "utility": "utilities"}
    | dict.fromkeys(("the", "my", "great"), "")
)
_B_AND_O = re.compile(r"\bb\.? ?(?:&|and|n) ?o\b\.?", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;+&/，、]|\b(?:and|or)\b", re.IGNORECASE)
_MOST_WORDS = 12


class Place(NamedTuple):
    """A square or a set of them. It has an edition if only one board calls it that."""

    name: str
    squares: tuple[int, ...]
    edition: Edition | None = None


def name_of(square: int, edition: Edition) -> str:
    return _US_AND_LONDON[square][_EDITIONS.index(edition)]


def sets(edition: Edition) -> dict[str, tuple[int, ...]]:
    return {**COLOURS, "railroads" if edition == "US" else "stations": RAILROADS, "utilities": UTILITIES}


def edition_of(places: Iterable[Place]) -> Edition:
    """A square's name says more than `stations` does."""
    telling = (place.edition for place in sorted(places, key=lambda place: len(place.squares) > 1))
    return next(filter(None, telling), "US")


def read_start(typed: str) -> Place:
    return _one(typed, _squares(), "from", typed)


def read_targets(typed: str) -> list[Place]:
    typed = _B_AND_O.sub("BO", typed)
    pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(typed) if _key(piece)]
    found = (_in_a_row(piece) or [_one(piece, _places(), "to", typed)] for piece in pieces or [typed])
    return list(dict.fromkeys(place for places in found for place in places))


def completions(typed: str, *, several: bool) -> list[str]:
    """With `several`, of the name after the last comma."""
    before, comma, last = typed.rpartition(",") if several else ("", "", typed)
    places = _places() if several else _squares()
    found = [place for place in places if _starts_words(_key(last), _key(place.name))]
    found.sort(key=lambda place: not _key(place.name).startswith(_key(last)))
    return [f"{before}{comma} {place.name}".strip() for place in found]


@cache
def _squares() -> list[Place]:
    """Whoever is sent to jail is in it."""
    places = []
    for square, (us, london) in enumerate(_US_AND_LONDON):
        stop = (IN_JAIL if square == GO_TO_JAIL else square,)
        places += (
            [Place(us, stop)] if us == london else [Place(us, stop, "US"), Place(london, stop, "London")]
        )
    return sorted(places, key=lambda place: (place.name != "In Jail", place.edition == "London"))


@cache
def _places() -> list[Place]:
    return [
        *(Place(colour, squares) for colour, squares in COLOURS.items()),
        Place("railroads", RAILROADS, "US"),
        Place("stations", RAILROADS, "London"),
        Place("utilities", UTILITIES),
        *_squares(),
        Place("Chance", CHANCE),
        Place("Community Chest", COMMUNITY_CHEST),
    ]


def _one(name: str, places: list[Place], option: str, whole: str) -> Place:
    found = _matches(_key(name), places)
    if len({place.squares for place in found}) == 1:
        return found[0] if len(found) == 1 else found[0]._replace(edition=None)
    said = quoted(one_line(name, 40))
    if found:
        why = f"{said} could be {listed([place.name for place in found], 5).replace(' and ', ' or ')}."
    else:
        by_key = {_key(place.name).removesuffix(" avenue"): place for place in places}
        found = [by_key[key] for key in get_close_matches(_key(name)[:40], by_key, cutoff=0.7)]
        why = f"{said} is not one square of the US or the London board, such as `Pacific` or `Mayfair`."
    refusal = Refusal(why, suggestions=[whole.replace(name, place.name, 1) for place in found[:5]])
    refusal.option = option
    raise refusal


def _in_a_row(piece: str) -> list[Place] | None:
    """Names with nothing but spaces between them, as in `Park Place Boardwalk`."""
    words = _key(piece).split()
    if len(words) > _MOST_WORDS or _matches(" ".join(words), _places()):
        return None
    places = []
    while words:
        lengths = range(len(words), 0, -1)
        found = ((n, _matches(" ".join(words[:n]), _places(), in_part=False)) for n in lengths)
        length, named = next(((n, named) for n, named in found if named), (0, []))
        if len(named) != 1:
            return None
        places.append(named[0])
        words = words[length:]
    return places


def _matches(key: str, places: list[Place], *, in_part: bool = True) -> list[Place]:
    """By the whole name, or else by whole words of it, or else by their beginnings."""

    def ever_looser() -> Iterator[list[Place]]:
        keys = [(_key(place.name), place) for place in places]
        spellings = {key.replace(" ", "") + ending for ending in ("", "s")} | {
            key.replace(" ", "").removesuffix("s")
        }
        yield [place for own, place in keys if own.replace(" ", "") in spellings]
        yield [place for own, place in keys if f" {key} " in f" {own} "]
        yield [place for own, place in keys if in_part and _starts_words(key, own)]

    return next(filter(None, ever_looser()), []) if key else []


def _starts_words(key: str, name: str) -> bool:
    remaining = iter(name.split())
    return all(any(word.startswith(start) for word in remaining) for start in key.split())


def _key(name: str) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", _B_AND_O.sub("bo", name)).casefold())
    return " ".join(filter(None, (_SPELLINGS.get(word, word) for word in words)))
