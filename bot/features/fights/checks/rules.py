"""A check or a saving throw that the whole table makes. The field names are part of the database format."""

from msgspec import Struct

MAX_ANSWERS = 40


class Peril(Struct, frozen=True):
    """Damage that was rolled once for everyone."""

    dice: str
    amount: int
    half: bool  # a success halves it, where otherwise it would avoid it


class Answer(Struct, frozen=True):
    user: int
    name: str
    total: int
    dice: str
    faces: tuple[int, ...]  # the first few
    natural: int | None


class Check(Struct, frozen=True):
    id: int  # of the interaction that called for it
    name: str
    by: int | None
    dc: int | None
    peril: Peril | None
    answers: tuple[Answer, ...] = ()

    def passed(self, answer: Answer) -> bool | None:
        return None if self.dc is None else answer.total >= self.dc

    def damage(self, answer: Answer) -> int:
        if not self.peril:
            return 0
        return self.peril.amount if not self.passed(answer) else self.peril.amount // 2 * self.peril.half
