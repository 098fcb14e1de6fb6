"""Settles what the words of an event mean for the dice that they are about."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.bounds import extent
from bot.engine.events import TOTAL, Before, Clause, Condition, InARow, Often, Stretch
from bot.engine.kept_dice import can_show, lots, most_kept
from bot.engine.notation.events import clauses
from bot.engine.notation.events.clauses import Bound, counted, denied, total_is
from bot.engine.notation.events.phrases import (
    IN_A_ROW,
    BareNumber,
    EventWords,
    NotAnEvent,
    Several,
    Term,
    bounded,
)
from bot.engine.tree import Dice, Node, pools

_MOST_ALTERNATIVES = 50


class AmbiguousWords(Exception):
    """The words could mean several things, which are given in plainer words."""

    def __init__(self, why: str, meanings: Iterable[str]) -> None:
        super().__init__(why)
        self.meanings = list(meanings)


def meaning_of(said: EventWords, dice: Node, test: Condition) -> tuple[Condition, Stretch | None] | None:
    """`test` is that of the dice, from which the words go on. Raises AmbiguousWords."""
    try:
        return _Reader(said, dice, test).read()
    except NotAnEvent:
        return None


class _Reader:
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
        if stretch.re is IN_A_ROW:
            if not stretch[1]:
                raise NotAnEvent
            return condition, InARow(int(stretch[2] or stretch[1]), int(stretch[1]))
        bound, times, beyond, never, rolls = stretch.groups()
        if times:
            return condition, self._often(int(rolls), *bounded(bound, int(times), beyond), f"{times} times")
        if not never and clauses.reads_as_never(condition):
            return tuple((denied(clause),) for clause in condition[0]), Often(int(rolls), 0, 0)
        return condition, Often(int(rolls), 0, 0) if never else Often(int(rolls))

    def _counted_rolls(self) -> tuple[Condition, Stretch] | None:
        """`three doubles in a row`, and `at least two sixes in 10 rolls` of one die."""
        stretch = self._said.stretch
        if not stretch or self._test or len(self._terms) != 1:
            return None
        [term] = self._terms
        if not isinstance(several := term.said, Several) or term.is_denied or term.joint:
            return None
        what = several.what
        if stretch.re is IN_A_ROW:
            if stretch[1] or several.bound not in (None, "at least"):
                return None
            run = InARow(int(stretch[2] or several.number), several.number)
            if isinstance(what, BareNumber) and self._is_face(what.value) and self._most_dice() > 1:
                words = f"{what.value} {several.number} {stretch[0].strip(', ')}"
                raise AmbiguousWords(_face_or_total(what.value), [f"total {words}", f"any {words}"])
            return ((self._settled(what),),), run
        if stretch[2] or stretch[4]:
            return None
        if isinstance(what, BareNumber) and self._is_face(what.value) and self._most_dice() > 1:
            return None
        return ((self._settled(what),),), self._often(
            int(stretch[5]), several.bound, several.number, term.words
        )

    def _often(self, rolls: int, bound: Bound | None, times: int, words: str) -> Often:
        if bound is None and times < rolls:
            raise self._at_least_or_exactly(words)
        return Often(rolls, *clauses.ends(bound or "at least", times))

    def _condition(self, terms: list[Term], test: Condition) -> Condition:
        """`and` binds first, but what the dice were tested for stays together, as does `=6,8`."""
        if bool(test) != (not terms or bool(terms[0].joint)):
            raise NotAnEvent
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
                raise NotAnEvent
        return tuple(done + growing)

    def _settled(self, said: Clause | BareNumber | Several, words: str = "") -> Clause:
        if isinstance(said, Clause):
            return said
        if isinstance(said, BareNumber):
            return self._number(said, words)
        if (said.bound, said.number) == ("at least", 1):
            return self._settled(said.what)
        if isinstance(said.what, Clause):
            raise NotAnEvent
        if said.bound is None and said.number < self._most_dice():
            raise self._at_least_or_exactly(words)
        return counted(said.what.value, said.bound or "at least", said.number)

    def _number(self, number: BareNumber, words: str) -> Clause:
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
        yield from (each.value for each in said if isinstance(each, BareNumber) and not each.leans_to_face)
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
        def spelled(terms: list[Term]) -> str:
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
