from collections.abc import Sequence
from typing import ClassVar

from bot.engine.systems.game_form import GameForm, amount_slot, dc_slot, named_slot
from bot.engine.systems.system import Faces, Grade, System, counted
from bot.engine.tree import Dice, GameResult, Handful, SuccessCount, numbered_die

_D10 = numbered_die(10)
_SUCCESS = 6
_PLAIN_WIN = range(_SUCCESS, 10)


class Vampire(System, frozen=True):
    dice: int
    hunger: int = 0
    dc: int = 1

    title = "Vampire 5"
    form = GameForm(
        "v5",
        "vtm5?(?= )|vtm",
        "v5 DICE [hunger N] [dc N]",
        "v5 6 hunger 2 dc 3",
        (
            amount_slot("dice", "the number of dice", 1, 40, "d(?:10)?| dice"),
            named_slot("hunger", 0, 5),
            dc_slot(100, "difficulty|diff"),
        ),
        rule_words="willpower$|wp|surge|rouse|frenzy|remorse|re-?roll|take half|speciali?ty",
    )
    grades: ClassVar = {
        "bestial failure": Grade.DIRE,
        "failure": Grade.BAD,
        "success": Grade.GOOD,
        "messy critical": Grade.MIXED,
        "critical": Grade.GREAT,
    }

    def handfuls(self) -> tuple[Handful, ...]:
        hungry = min(self.hunger, self.dice)
        return (
            Handful(
                "",
                Dice(self.dice - hungry, _D10, counting=SuccessCount(_SUCCESS)),
                (range(1, _SUCCESS), _PLAIN_WIN),
            ),
            Handful(
                "hunger",
                Dice(hungry, _D10, counting=SuccessCount(_SUCCESS)),
                (range(2, _SUCCESS), _PLAIN_WIN),
            ),
        )

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        regular, hunger = kept
        faces = [*regular, *hunger]
        pairs = faces.count(10) // 2
        total = sum([face >= _SUCCESS for face in faces]) + 2 * pairs
        if total < self.dc:
            return GameResult(total, "bestial failure" if 1 in hunger else "failure")
        if not pairs:
            return GameResult(total, "success")
        return GameResult(total, "messy critical" if 10 in hunger else "critical")

    def score(self, verdict: GameResult) -> str:
        return counted(verdict.total, "success", "successes")

    def heading(self, verdict: GameResult) -> str | None:
        return "total failure" if verdict.outcome == "failure" and not verdict.total else verdict.outcome

    def remark(self, kept: Sequence[Faces]) -> str:
        if self.verdict(kept) == GameResult(0, "bestial failure"):
            return "a total failure, with a 1 on a hunger die"
        paired = sum(faces.count(10) for faces in kept) > 1
        return f"needing {self.dc}" + (" · each pair of tens adds two" if paired else "")
