"""The grammar of an event, in words that `tidied` has made plain.

event     = condition [stretch | "before" condition]
condition = all {"or" all}
all       = ["no"] clause {"and" ["no"] clause}
stretch   = [bound N "times"] "in" N "rolls" | N "in a row" ["in" N "rolls"]

The clauses are the rows of `_clause_table`. What depends on the dice is left to `meaning`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec import Struct

from bot.engine.events import Clause
from bot.engine.notation.events import clauses
from bot.engine.notation.events.clauses import Bound, alike, counted, total_is
from bot.engine.notation.scanner import SIGN, SIGNS

_N = r"(-?[0-9]{1,15})"
_COUNT = r"([0-9]{1,15})"
_BOUND = "(at least|at most|exactly|over|under)"
_HOW_MANY = rf"(?:{_BOUND} )?{_COUNT}(?: or (more|less))?"
_CLAUSE_END = r"(?= and | or (?!more|less)|, |$)"
_JOINT = re.compile(r" (and|or) |(?:^(and|or) )|, ")
_DENIAL = re.compile("no ")
_NOR = re.compile(rf"(?: or|,) (-?[0-9]+s?){_CLAUSE_END}")
_OFTEN = re.compile(rf"(?:^|,? )(?:(?:{_HOW_MANY} times|(no)) )?(?:in|over) {_COUNT} rolls$")
IN_A_ROW = re.compile(
    rf"(?:^|,? )(?:(?:at least )?{_COUNT}(?: or more)? (?:times |rolls )?)?in row(?:,? in {_COUNT} rolls)?$"
)


class NotAnEvent(Exception):
    """The words do not fit the grammar, so they are a label or are asked about."""


class BareNumber(Struct, frozen=True):
    """It may be a face or a total. `sixes` and `any six` lean towards a face."""

    value: int
    leans_to_face: bool = False


class Several(Struct, frozen=True):
    """`at least two sixes` counts dice. `three doubles` can only count rolls."""

    bound: Bound | None
    number: int
    what: Clause | BareNumber


_Said: TypeAlias = Clause | BareNumber | Several | list[Clause]  # a list is of alternatives


class Term(Struct, frozen=True):
    joint: str
    said: _Said
    is_denied: bool
    words: str


@cache
def _clause_table() -> list[tuple[re.Pattern[str], Callable[..., _Said]]]:
    """Each row's function is given its pattern's groups, with the numbers as numbers."""
    table: dict[str, Callable[..., _Said]] = {
        # Matching faces
        "(exactly )?(?:doubles?|pairs?)|(?:any|at least 1) (?:double|pair)s?|1 pair": lambda only: alike(
            2, bool(only)
        ),
        "(exactly )?triples?|(?:any|at least 1) triples?": lambda only: alike(3, bool(only)),
        rf"(?:at least |any |(exactly ))?{_COUNT}(?: or more)? of kind": lambda only, n: alike(n, bool(only)),
        "(?:at least )?2 pairs?": lambda: clauses.TWO_PAIR,
        "full house": lambda: clauses.FULL_HOUSE,
        "all same|yahtzee": lambda: clauses.ALL_THE_SAME,
        "all different": lambda: clauses.ALL_DIFFERENT,
        "straight": lambda: clauses.STRAIGHT,
        "small straight": lambda: clauses.SMALL_STRAIGHT,
        "large straight": lambda: clauses.LARGE_STRAIGHT,
        # One face
        rf"(?![02-9][0-9]* [0-9]+(?![0-9s])){_HOW_MANY} {_N}s?": lambda *said: _several(
            said, BareNumber(said[3], True)
        ),
        rf"any {_N}s?|{_N}s": lambda one, many: BareNumber(many if one is None else one, True),
        rf"all {_N}s?": clauses.all_showing,
        rf"(double|triple) {_N}s?": lambda size, face: counted(face, number=2 if size == "double" else 3),
        "snake eyes": lambda: clauses.SNAKE_EYES,
        "boxcars": lambda: clauses.BOXCARS,
        rf"(?:any )?nat {_N}s?": clauses.natural,
        r"shows (-?[0-9]{1,15}(?:,? -?[0-9]{1,15})*)": lambda faces: clauses.showing(_numbers(faces)),
        # The total
        _N: BareNumber,
        rf"(?:total|exactly|total exactly) {_N}": lambda n: total_is("=", n),
        rf"(?:total )?{_N} or (more|less)": lambda n, way: total_is(">=" if way == "more" else "<=", n),
        rf"(?:total )?(?:at least|vs|dc|vs dc) {_N}": lambda n: total_is(">=", n),
        rf"(?:total )?at most {_N}": lambda n: total_is("<=", n),
        rf"(?:total )?(over|under) {_N}": lambda way, n: total_is(">" if way == "over" else "<", n),
        rf"(?:total )?between {_N} (?:and|to) {_N}": lambda *ends: clauses.total_between(*sorted(ends)),
        r"(?:total )?==? (-?[0-9]{1,15}(?:, -?[0-9]{1,15})+)": lambda each: _any_total(_numbers(each)),
        rf"(?:total )?({SIGN}) {_N}": lambda sign, n: total_is(SIGNS[sign], n),
        "(?:total )?even(?: total| number)?": lambda: clauses.EVEN,
        "(?:total )?odd(?: total| number)?": lambda: clauses.ODD,
        # Rolls that are counted
        rf"{_HOW_MANY} (double|triple)s?": lambda *said: _several(said, alike(2 + (said[3] == "triple"))),
        rf"{_HOW_MANY} nat {_N}s?": lambda *said: _several(said, clauses.natural(said[3])),
    }
    return [(re.compile(f"(?:{pattern}){_CLAUSE_END}"), meaning) for pattern, meaning in table.items()]


class EventWords(Struct, frozen=True):
    """Words that fit the grammar. What some of them mean depends on the dice."""

    words: str
    terms: list[Term]
    rivals: list[Term]
    stretch: re.Match[str] | None

    @property
    def is_one_number(self) -> bool:
        if len(self.terms) != 1 or self.rivals or self.stretch:
            return False
        [term] = self.terms
        return isinstance(term.said, BareNumber) and not (term.joint or term.is_denied or "any" in term.words)


def match_event(words: str) -> EventWords | None:
    stretch = (
        IN_A_ROW.search(words) or _OFTEN.search(words) if " in " in f" {words}" or "rolls" in words else None
    )
    first, before, second = f" {words[: stretch.start() if stretch else None]}".partition(" before ")
    try:
        terms, rivals = _terms(first.strip()), _terms(second)
    except NotAnEvent:
        return None
    if before and (stretch or not rivals or rivals[0].joint):
        return None
    return EventWords(words, terms, rivals, stretch)


def _terms(words: str) -> list[Term]:
    terms, at = list[Term](), 0
    while at < len(words):
        joint = ""
        if found := _JOINT.match(words, at):
            joint, at = found[1] or found[2] or "or", found.end()
            if found[0] == ", " and not re.fullmatch(r"(?:(?! and ).)* or .*", words[at - 1 :]):
                raise NotAnEvent  # a comma stands for `or` only in a list that ends with one
        if denial := _DENIAL.match(words, at):
            at = denial.end()
        said, text = _clause(words, at)
        terms.append(Term(joint, said, bool(denial), text))
        at += len(text)
        # `no 7 or 11` is neither of them.
        while denial and isinstance(said, BareNumber) and (more := _NOR.match(words, at)):
            other = BareNumber(int(more[1].rstrip("s")), said.leans_to_face)
            terms.append(Term("and", other, True, more[1]))
            at = more.end()
    return terms


def _clause(words: str, at: int) -> tuple[_Said, str]:
    for pattern, meaning in _clause_table():
        if found := pattern.match(words, at):
            groups = (int(g) if g and g.removeprefix("-").isdecimal() else g for g in found.groups())
            return meaning(*groups), found[0]
    raise NotAnEvent


def _several(how_many: Sequence[Any], what: Clause | BareNumber) -> Several:
    return Several(*bounded(*how_many[:3]), what)


def bounded(bound: str | None, number: int, beyond: str | None) -> tuple[Bound | None, int]:
    if (bound and beyond) or (bound == "under" and not number):
        raise NotAnEvent
    if bound in ("at least", "over") or beyond == "more":
        return "at least", number + (bound == "over")
    if bound in ("at most", "under") or beyond == "less":
        return "at most", number - (bound == "under")
    return "exactly" if bound or not number else None, number


def _numbers(listed: object) -> list[int]:
    return [int(each) for each in str(listed).replace(",", "").split()]


def _any_total(totals: Iterable[int]) -> list[Clause]:
    return [total_is("=", total) for total in sorted(set(totals))]
