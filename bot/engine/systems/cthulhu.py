from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, Slot, amount_slot, named_slot
from bot.engine.systems.system import Faces, Grade, System
from bot.engine.tree import Dice, GameResult, Handful, numbered_die

_D10 = numbered_die(10)  # as on a real one, the tenth face is printed 0
_DIVISORS = {"regular": 1, "hard": 2, "extreme": 5}  # of the skill, for each level of success
_DIFFICULTY = Slot(
    "divisor",
    r"(regular|hard|extreme)(?: (?:difficulty|success))?(?![\w-])",
    lambda divisor: " hard" if divisor == _DIVISORS["hard"] else " extreme",
    tuple(_DIVISORS.values()),
    "Give `hard` or `extreme`.",
    _DIVISORS.__getitem__,
)


class Cthulhu(System, frozen=True):
    skill: int
    bonus: int = 0
    penalty: int = 0
    divisor: int = 1

    title = "Call of Cthulhu"
    form = GameForm(
        "coc",
        "coc7e?(?= +[0-9])|(?:call of )?cthulhu",
        "coc SKILL [hard or extreme] [bonus N] [penalty N]",
        "coc 55 bonus 1",
        (
            amount_slot("skill", "the skill", 1, 999, "%"),
            _DIFFICULTY,
            named_slot("bonus", 0, 5, 1),
            named_slot("penalty", 0, 5, 1),
        ),
        rule_words="push(?:ed|ing)?|hard|extreme|difficult|fifth|combined",
    )
    grades: ClassVar = {
        "fumble": Grade.DIRE,
        "failure": Grade.BAD,
        "regular success": Grade.GOOD,
        "hard success": Grade.GOOD,
        "extreme success": Grade.GREAT,
        "critical": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        extra = abs(self.bonus - self.penalty)  # they cancel one for one
        return Handful("tens", Dice(1 + extra, _D10)), Handful("units", Dice(1, _D10))

    def outcomes(self) -> tuple[str, ...]:
        too_low = [f"{level} success" for level, by in _DIVISORS.items() if by < self.divisor]
        return tuple(outcome for outcome in self.grades if outcome not in too_low)

    def printed(self, handful: Handful, face: int) -> str:
        return f"{face % 10}0" if handful.name == "tens" else str(face % 10)

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        tens, [units] = kept
        results = [ten % 10 * 10 + units % 10 or 100 for ten in tens]
        total = min(results) if self.bonus > self.penalty else max(results)
        if total == 1:
            return GameResult(total, "critical")
        if total >= (96 if self.skill // self.divisor < 50 else 100):
            return GameResult(total, "fumble")
        return GameResult(
            total, next((f"{level} success" for level, most in self._levels() if total <= most), "failure")
        )

    def remark(self, kept: Sequence[Faces]) -> str:
        levels = ", ".join(f"{level} to {most}" for level, most in self._levels() if most)
        if self.bonus == self.penalty:
            return levels
        return f"the {'lowest' if self.bonus > self.penalty else 'highest'} result counts · {levels}"

    def _levels(self) -> tuple[tuple[str, int], ...]:
        """Those that succeed, from the best, each with the most that reaches it."""
        return tuple(
            (level, self.skill // by) for level, by in reversed(_DIVISORS.items()) if by >= self.divisor
        )
