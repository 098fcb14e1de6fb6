"""The grammar of an event, in words that `tidied` has made plain.

event     = condition [stretch | "before" condition]
condition = all {"or" all}
all       = ["no"] clause {"and" ["no"] clause}
stretch   = [bound N "times"] "in" N "rolls" | N "in a row" ["in" N "rolls"]

The clauses are the rows of `_clause_table`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bounds import extent
from bot.engine.events import TOTAL, Before, Clause, Condition, InARow, Often, Stretch
from bot.engine.kept_dice import can_show, lots, most_kept
from bot.engine.notation import event_clauses as clauses
from bot.engine.notation.event_clauses import Bound, alike, counted, denied, total_is
from bot.engine.notation.scanner import SIGN, SIGNS
from bot.engine.tree import Dice, Node, pools

_N = r"(-?[0-9]{1,15})"
_COUNT = r"([0-9]{1,15})"
_BOUND = "(at least|at most|exactly|over|under)"
_HOW_MANY = rf"(?:{_BOUND} )?{_COUNT}(?: or (more|less))?"
_CLAUSE_END = r"(?= and | or (?!more|less)|, |$)"
_JOINT = re.compile(r" (and|or) |(?:^(and|or) )|, ")
_MOST_ALTERNATIVES = 50
_DENIAL = re.compile("no ")
_NOR = re.compile(rf"(?: or|,) (-?[0-9]+s?){_CLAUSE_END}")
_OFTEN = re.compile(rf"(?:^|,? )(?:(?:{_HOW_MANY} times|(no)) )?(?:in|over) {_COUNT} rolls$")
_IN_A_ROW = re.compile(
    rf"(?:^|,? )(?:(?:at least )?{_COUNT}(?: or more)? (?:times |rolls )?)?in row(?:,? in {_COUNT} rolls)?$"
)


class AmbiguousWords(Exception):
    """The words could mean several things, which are given in plainer words."""

    def __init__(self, why: str, meanings: Iterable[str]) -> None:
        super().__init__(why)
        self.meanings = list(meanings)


class _NotAnEvent(Exception):
    pass


class _Number(Struct, frozen=True):
    """It may be a face or a total. `sixes` and `any six` lean towards a face."""

    value: int
    leans_to_face: bool = False


class _Several(Struct, frozen=True):
    """`at least two sixes` counts dice. `three doubles` can only count rolls."""

    bound: Bound | None
    number: int
    what: Clause | _Number


_Said: TypeAlias = Clause | _Number | _Several | list[Clause]  # a list is of alternatives


class _Term(Struct, frozen=True):
    joint: str
    said: _Said
    is_denied: bool
    words: str


@cache
def _clause_table() -> list[tuple[re.Pattern[str], Callable[..., _Said]]]:
    """Each row's function is given its pattern's groups, with the numbers as numbers."""
    table: dict[str, Callable[..., _Said]] = {
        # Matching faces
        "(exactly )?(?:doubles?|pairs?)|(?:any|at least 1) (?:double|pair)s?": lambda only: alike(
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
            said, _Number(said[3], True)
        ),
        rf"any {_N}s?|{_N}s": lambda one, many: _Number(many if one is None else one, True),
        rf"all {_N}s?": clauses.all_showing,
        rf"(double|triple) {_N}s?": lambda size, face: counted(face, number=2 if size == "double" else 3),
        "snake eyes": lambda: clauses.SNAKE_EYES,
        "boxcars": lambda: clauses.BOXCARS,
        rf"(?:any )?nat {_N}s?": clauses.natural,
        r"shows (-?[0-9]{1,15}(?:,? -?[0-9]{1,15})*)": lambda faces: clauses.showing(_numbers(faces)),
        # The total
        _N: _Number,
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
    terms: list[_Term]
    rivals: list[_Term]
    stretch: re.Match[str] | None

    @property
    def is_one_number(self) -> bool:
        if len(self.terms) != 1 or self.rivals or self.stretch:
            return False
        [term] = self.terms
        return isinstance(term.said, _Number) and not (term.joint or term.is_denied or "any" in term.words)

    def meaning(self, dice: Node, test: Condition = ()) -> tuple[Condition, Stretch | None] | None:
        """`test` is that of the dice, from which the words go on. Raises AmbiguousWords."""
        try:
            return _Reader(self, dice, test).read()
        except _NotAnEvent:
            return None


def match_event(words: str) -> EventWords | None:
    stretch = (
        _IN_A_ROW.search(words) or _OFTEN.search(words) if " in " in f" {words}" or "rolls" in words else None
    )
    first, before, second = f" {words[: stretch.start() if stretch else None]}".partition(" before ")
    try:
        terms, rivals = _terms(first.strip()), _terms(second)
    except _NotAnEvent:
        return None
    if before and (stretch or not rivals or rivals[0].joint):
        return None
    return EventWords(words, terms, rivals, stretch)


def _terms(words: str) -> list[_Term]:
    terms, at = list[_Term](), 0
    while at < len(words):
        joint = ""
        if found := _JOINT.match(words, at):
            joint, at = found[1] or found[2] or "or", found.end()
            if found[0] == ", " and not re.fullmatch(r"(?:(?! and ).)* or .*", words[at - 1 :]):
                raise _NotAnEvent  # a comma stands for `or` only in a list that ends with one
        if denial := _DENIAL.match(words, at):
            at = denial.end()
        said, text = _clause(words, at)
        terms.append(_Term(joint, said, bool(denial), text))
        at += len(text)
        # `no 7 or 11` is neither of them.
        while denial and isinstance(said, _Number) and (more := _NOR.match(words, at)):
            other = _Number(int(more[1].rstrip("s")), said.leans_to_face)
            terms.append(_Term("and", other, True, more[1]))
            at = more.end()
    return terms


def _clause(words: str, at: int) -> tuple[_Said, str]:
    for pattern, meaning in _clause_table():
        if found := pattern.match(words, at):
            groups = (int(g) if g and g.removeprefix("-").isdecimal() else g for g in found.groups())
            return meaning(*groups), found[0]
    raise _NotAnEvent


def _several(how_many: Sequence[Any], what: Clause | _Number) -> _Several:
    return _Several(*_bounded(*how_many[:3]), what)


def _bounded(bound: str | None, number: int, beyond: str | None) -> tuple[Bound | None, int]:
    if (bound and beyond) or (bound == "under" and not number):
        raise _NotAnEvent
    if bound in ("at least", "over") or beyond == "more":
        return "at least", number + (bound == "over")
    if bound in ("at most", "under") or beyond == "less":
        return "at most", number - (bound == "under")
    return "exactly" if bound or not number else None, number


def _numbers(listed: object) -> list[int]:
    return [int(each) for each in str(listed).replace(",", "").split()]


def _any_total(totals: Iterable[int]) -> list[Clause]:
    return [total_is("=", total) for total in sorted(set(totals))]


class _Reader:
    """Settles what the words mean for these dice."""

    def __init__(self, said: EventWords, dice: Node, test: Condition) -> None:
        self._said, self._dice, self._test = said, dice, test
        self._terms = [*said.terms, *said.rivals]

    def read(self) -> tuple[Condition, Stretch | None]:
        said = self._said
        if counted_rolls := self._counted_rolls():
            return counted_rolls
        condition = self._condition(said.terms, self._test)
        if said.rivals:
            return condition, Before(self._condition(said.rivals, ()))
        if not (stretch := said.stretch):
            return condition, None
        if stretch.re is _IN_A_ROW:
            if not stretch[1]:
                raise _NotAnEvent
            return condition, InARow(int(stretch[2] or stretch[1]), int(stretch[1]))
        bound, times, beyond, never, rolls = stretch.groups()
        if times:
            return condition, self._often(int(rolls), *_bounded(bound, int(times), beyond), f"{times} times")
        if not never and clauses.reads_as_never(condition):
            return tuple((denied(clause),) for clause in condition[0]), Often(int(rolls), 0, 0)
        return condition, Often(int(rolls), 0, 0) if never else Often(int(rolls))

    def _counted_rolls(self) -> tuple[Condition, Stretch] | None:
        """`three doubles in a row`, and `at least two sixes in 10 rolls` of one die."""
        stretch = self._said.stretch
        if not stretch or self._test or len(self._terms) != 1:
            return None
        [term] = self._terms
        if not isinstance(several := term.said, _Several) or term.is_denied or term.joint:
            return None
        what = several.what
        if stretch.re is _IN_A_ROW:
            if stretch[1] or several.bound not in (None, "at least"):
                return None
            run = InARow(int(stretch[2] or several.number), several.number)
            if isinstance(what, _Number) and self._is_face(what.value) and self._most_dice() > 1:
                words = f"{what.value} {several.number} {stretch[0].strip(', ')}"
                raise AmbiguousWords(_face_or_total(what.value), [f"total {words}", f"any {words}"])
            return ((self._settled(what),),), run
        if stretch[2] or stretch[4]:
            return None
        if isinstance(what, _Number) and self._is_face(what.value) and self._most_dice() > 1:
            return None
        return ((self._settled(what),),), self._often(
            int(stretch[5]), several.bound, several.number, term.words
        )

    def _often(self, rolls: int, bound: Bound | None, times: int, words: str) -> Often:
        if bound is None and times < rolls:
            raise self._at_least_or_exactly(words)
        return Often(rolls, *clauses.ends(bound or "at least", times))

    def _condition(self, terms: list[_Term], test: Condition) -> Condition:
        """`and` binds first, but what the dice were tested for stays together, as does `=6,8`."""
        if bool(test) != (not terms or bool(terms[0].joint)):
            raise _NotAnEvent
        done, growing = list[tuple[Clause, ...]](), list(test) or [()]
        for term in terms:
            if term.joint == "or":
                done, growing = done + growing, [()]
            options = term.said if isinstance(term.said, list) else [self._settled(term.said, term.words)]
            if term.is_denied:
                growing = [(*so_far, *map(denied, options)) for so_far in growing]
            else:
                growing = [(*so_far, option) for so_far in growing for option in options]
            if len(growing) > _MOST_ALTERNATIVES:
                raise _NotAnEvent
        return tuple(done + growing)

    def _settled(self, said: Clause | _Number | _Several, words: str = "") -> Clause:
        if isinstance(said, Clause):
            return said
        if isinstance(said, _Number):
            return self._number(said, words)
        if (said.bound, said.number) == ("at least", 1):
            return self._settled(said.what)
        if isinstance(said.what, Clause):
            raise _NotAnEvent
        if said.bound is None and said.number < self._most_dice():
            raise self._at_least_or_exactly(words)
        return counted(said.what.value, said.bound or "at least", said.number)

    def _number(self, number: _Number, words: str) -> Clause:
        value, face, total = number.value, counted(number.value), total_is("=", number.value)
        if number.leans_to_face:
            over_rolls = self._said.stretch or self._said.rivals
            if not self._is_face(value):
                return total if over_rolls else face
            alone = any(term.said is number and not term.is_denied for term in self._terms)
            if alone and not words.startswith("any") and self._most_dice() > 1:
                meanings = (
                    self._with(words, each) for each in (f"any {value}", f"all {value}s", total.words)
                )
                raise AmbiguousWords("That could be one die, all of them, or the total.", meanings)
            return face
        if not all(map(self._is_face, self._numbers_that_may_be_totals())) or self._total_is_the_face():
            return total
        low, high = extent(self._dice)
        if not low <= value <= high:
            return face
        raise AmbiguousWords(_face_or_total(value), map(self._with_each_number, ("total", "any")))

    def _numbers_that_may_be_totals(self) -> Iterable[int]:
        said = [term.said for term in self._terms]
        yield from (each.value for each in said if isinstance(each, _Number) and not each.leans_to_face)
        stated = [*(each for each in said if isinstance(each, Clause)), *(c for cs in self._test for c in cs)]
        for measure, *ends in (limit for clause in stated for limit in clause.limits):
            yield from (end for end in ends if measure == TOTAL and end is not None)

    def _is_face(self, value: int) -> bool:
        return any(can_show(pool, value) for pool in pools(self._dice))

    def _most_dice(self) -> int:
        return sum(map(most_kept, lots(self._dice)))

    def _total_is_the_face(self) -> bool:
        return isinstance(self._dice, Dice) and most_kept(self._dice) == 1 and not self._dice.counting

    def _at_least_or_exactly(self, words: str) -> AmbiguousWords:
        meanings = (self._with(words, f"{bound} {words}") for bound in ("at least", "exactly"))
        return AmbiguousWords("That could be at least so many, or exactly so many.", meanings)

    def _with(self, old: str, new: str) -> str:
        return f" {self._said.words} ".replace(f" {old} ", f" {new} ", 1).strip()

    def _with_each_number(self, word: str) -> str:
        def spelled(terms: list[_Term]) -> str:
            named = (
                replace(term, words=f"{word} {term.words}") if term.words.lstrip("-").isdecimal() else term
                for term in terms
            )
            return " ".join(f"{term.joint} {'no' if term.is_denied else ''} {term.words}" for term in named)

        said = self._said
        rest = f" before {spelled(said.rivals)}" if said.rivals else said.stretch[0] if said.stretch else ""
        return spelled(said.terms) + rest


def _face_or_total(value: int) -> str:
    return f"{value} could be the total, or the face of one die."
