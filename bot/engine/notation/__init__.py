"""The dice language. Every character is understood, is part of a label, or the input is refused."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import TypeAlias

from msgspec import Struct

from bot.engine import stat_blocks
from bot.engine.limits import MAX_CHARACTERS, check_dice
from bot.engine.notation.causes import with_its_cause
from bot.engine.notation.grammar import labelled, read_command
from bot.engine.notation.keywords import adjusted
from bot.engine.notation.named import name_at
from bot.engine.notation.names import Casting, Lookup, Names, NameUsed
from bot.engine.notation.scanner import Scanner
from bot.engine.notation.secrecy import SecretMeant, secret_after_paste, secret_named
from bot.engine.notation.spelling import reading, written
from bot.engine.tree import Expression, Node, Part, Turn
from bot.errors import Refusal

__all__ = [
    "Casting",
    "DiceRead",
    "NameUsed",
    "Names",
    "SecretMeant",
    "Tip",
    "adjusted",
    "labelled",
    "parse",
    "read_dice",
    "reading",
    "recall",
    "recall_total",
    "secret_named",
    "written",
]

_MakeScanner: TypeAlias = Callable[[str], Scanner]

_ROLLS = "For example `2d6+3`, `d20+5 adv` or `4d6kh3 strength`."
_QUESTIONS = "For example `2d6+3`, `d20+5 vs 15` or `4d6 at least one six`."
_MOST_OFFERS = 5
_MOST_TIPS = 3
_MOST_ATTEMPTS = 20


class Tip(Struct, frozen=True):
    """For a roll that another bot's users would mean otherwise. The suggestion is the whole command."""

    text: str
    suggestion: str


class DiceRead(Struct, frozen=True):
    parts: list[Part]
    tips: tuple[Tip, ...] = ()
    named: tuple[NameUsed, ...] = ()  # the saved rolls and spells that were typed

    def one(self) -> Expression:
        if len(self.parts) > 1 or self.parts[0].times > 1:
            raise Refusal("Give one roll here, with no repeat and no `;`.")
        return self.parts[0].expression


def read_dice(
    text: str, sources: Sequence[Names] = (), *, for_odds: bool = False, with_tips: bool = False
) -> DiceRead:
    """The one door for typed dice. For a caller that will not show tips, a tip is raised as a question."""
    scanner = partial(Scanner, names=Lookup(sources), for_odds=for_odds)
    try:
        parts, scan = _checked(_as_notation(text), scanner)
    except Refusal as refusal:
        refusal.suggestions = _usable(refusal.suggestions, text, scanner)
        refusal.example = _QUESTIONS if for_odds else _ROLLS
        raise
    tips = _tips(scan, written(parts), scanner) if scan.tips else ()
    if tips and not with_tips:
        raise Refusal(tips[0].text, suggestions=[written(parts), *(tip.suggestion for tip in tips)])
    return DiceRead(parts, tips, tuple(scan.named.values()))


def parse(text: str) -> Expression:
    """One expression. Raises Refusal, a ValueError, for anything else."""
    return read_dice(text, with_tips=True).one()


@lru_cache(maxsize=512)
def recall(text: str) -> tuple[Part, ...]:
    """Reads back what `reading` or `written` wrote, whatever its length, and with no question."""
    return tuple(read_command(Scanner(text, stored=True)))


def recall_total(text: str) -> Node:
    """Reads back the reading of a total, which in `15 >= d20` has no dice."""
    return recall(text)[0].expression.total


def _as_notation(text: str) -> str:
    if not stat_blocks.is_paste(text):
        return text
    if secret := secret_after_paste(Scanner(text)):
        raise secret
    return stat_blocks.to_notation(text) or text


def _checked(text: str, scanner: _MakeScanner) -> tuple[list[Part], Scanner]:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The limit is {MAX_CHARACTERS} characters.")
    scan = scanner(text)
    try:
        parts = read_command(scan)
    except Refusal as refusal:
        raise with_its_cause(scan, refusal) from None
    check_dice(parts)
    return parts, scan


def _tips(scan: Scanner, rolled: str, scanner: _MakeScanner) -> tuple[Tip, ...]:
    return tuple(
        Tip(why, suggestion)
        for other, why in islice(scan.tips.items(), _MOST_TIPS)
        for suggestion, _ in islice(_rollable([other], scan.typed, scanner), 1)
        if suggestion != rolled
    )


def _usable(offers: Iterable[str], typed: str, scanner: _MakeScanner) -> tuple[str, ...]:
    """In canonical form, but a spell or a saved attack keeps its name, as in `sword+d4 to hit`."""
    shown: dict[str, str] = {}
    for canonical, offer in _rollable(list(offers), typed, scanner):
        named = name_at(scan := scanner(offer), 0, spells=True)
        is_spell = named and (named.used.level or named.used.key not in scan.names.rolls)
        is_attack = named and isinstance(named.parts[0].expression.total, Turn)
        shown.setdefault(canonical, offer if is_spell or is_attack else canonical)
    return tuple(shown.values())[:_MOST_OFFERS]


def _rollable(waiting: list[str], typed: str, scanner: _MakeScanner) -> Iterator[tuple[str, str]]:
    """The offers that roll, each after its canonical form. One that is unclear gives way to its own."""
    tried: set[str] = set()
    while waiting and len(tried) < _MOST_ATTEMPTS:
        if (offer := " ".join(waiting.pop(0).split()).replace(" ;", ";")) in tried:
            continue
        tried.add(offer)
        try:
            parts = _checked(offer, scanner)[0]
            if _checked(canonical := written(parts), scanner)[0] == parts:
                yield canonical, offer
        except Refusal as refusal:
            waiting[:0] = [each for each in refusal.suggestions if not _made_up_label(offer, each, typed)]


def _made_up_label(offer: str, next_offer: str, typed: str) -> bool:
    """Whether it only puts `#` before what an earlier offer inserted, as in `d20 # bardic + d6`."""
    label = next_offer.partition(" # ")[2].partition(";")[0].strip()
    return " # " not in offer and label not in " ".join(typed.split())
