"""A check or a saving throw that the whole table makes. The field names are part of the database format."""

from msgspec import Struct

from bot.dnd.defences import UNTYPED
from bot.dnd.judging import Attempt, SaveAttempt

MAX_ANSWERS = 40


class Peril(Struct, frozen=True):
    """Damage that was rolled once for everyone."""

    dice: str
    amount: int
    half: bool  # a success halves it, where otherwise it would avoid it
    by_type: dict[str, int] = {}
    magical: bool = False

    def attempt(self, *, passed: bool) -> Attempt:
        save = SaveAttempt(None, None, "half" if self.half else "none", passed)
        return Attempt("", amounts=self.by_type or {UNTYPED: self.amount}, save=save, magical=self.magical)


class CheckAnswer(Struct, frozen=True):
    user: int
    name: str
    total: int
    dice: str
    faces: tuple[int, ...]  # the first few
    natural: int | None
    rules: tuple[str, ...] = ()  # those that changed the roll
    fails_anyway: bool = False  # as a paralyzed creature's Dex save does
    taken_back: bool = False  # its damage


class Check(Struct, frozen=True):
    id: int  # of the interaction that called for it
    name: str
    by: int | None
    dc: int | None
    peril: Peril | None
    answers: tuple[CheckAnswer, ...] = ()

    def passed(self, answer: CheckAnswer) -> bool | None:
        return None if self.dc is None else answer.total >= self.dc and not answer.fails_anyway
