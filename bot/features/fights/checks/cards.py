"""The card on which a table's check gathers its answers."""

from bot.features.fights.cards.bonus_forms import bonus_note
from bot.features.fights.cards.buttons import Undo, next_steps
from bot.features.fights.cards.fighters import health
from bot.features.fights.checks.actions import Standing
from bot.features.fights.checks.rules import Answer, Check
from bot.features.fights.rules.rights import character_of
from bot.text import shorten
from bot.ui.card import MAX_TEXT, SPARE, Button, Card, first_that_fits, lines
from bot.ui.markdown import code, escape
from bot.ui.taps import Tap

_SKILLS = "Perception Stealth Insight Investigation Athletics Acrobatics Survival Persuasion Deception"
_MORE_SKILLS = "Intimidation Arcana History Nature Religion Medicine Performance"
USUAL = (
    *_SKILLS.split(),
    *(f"{ability} save" for ability in ("Str", "Dex", "Con", "Int", "Wis", "Cha")),
    *_MORE_SKILLS.split(),
    "Sleight of Hand",
    "Animal Handling",
)
_MARKS = {True: "✅ ", False: "❌ ", None: ""}
_NATURALS = {20: " 🌟", 1: " 💀"}


class AnswerCheck(Tap, tag="check"):
    check: int
    edge: int  # 1 for advantage, -1 for disadvantage
    in_place: bool = True

    def carried(self) -> Tap:
        return AnswerCheck(self.check, self.edge, False)


class AnswerWithBonus(AnswerCheck, tag="check-bonus"):
    pass


def check_card(standing: Standing) -> Card:
    check, state = standing.check, standing.fight
    heading = f"### 🎲 {escape(check.name)}" + ("" if check.dc is None else f" · DC {check.dc}")
    answers = sorted(check.answers, key=lambda answer: -answer.total)
    versions = (
        lines(heading, _peril(check), *(_row(standing, each, detail) for each in answers), _footer(standing))
        for detail in (2, 1, 0)
    )
    rolls = (
        Button("Roll", AnswerCheck(check.id, 0), "success"),
        Button("Advantage", AnswerCheck(check.id, 1)),
        Button("Disadvantage", AnswerCheck(check.id, -1)),
    )
    undo = (Button("Undo", Undo(check.id)),) * bool(state and state.fight.effect(check.id))
    return Card(first_that_fits(versions, MAX_TEXT - SPARE), buttons=next_steps(state, *undo), rows=(rolls,))


def _peril(check: Check) -> str | None:
    if not (peril := check.peril):
        return None
    on_success = peril.amount // 2 if peril.half else "none"
    return f"**{peril.amount} damage**, or {on_success} on a success · {code(peril.dice)}"


def _row(standing: Standing, answer: Answer, detail: int) -> str:
    check = standing.check
    name = escape(answer.name if detail else shorten(answer.name, 12))
    parts = [
        f"{_MARKS[check.passed(answer)]}**{answer.total}** {name}{_NATURALS.get(answer.natural or 0, '')}"
    ]
    if check.peril:
        parts += [f"takes {check.damage(answer) or 'none'}", _health(standing, answer)]
    row = " · ".join(filter(None, parts))
    dice = f"{code(answer.dice)} [{', '.join(map(str, answer.faces))}]"
    return row if detail < 2 else f"{row}\n-# {dice}" if check.peril else f"{row} · {dice}"


def _health(standing: Standing, answer: Answer) -> str:
    fighter = character_of(standing.fight.fight, answer.user) if standing.fight else None
    return health(fighter) if fighter else ""


def _footer(standing: Standing) -> str:
    check = standing.check
    passed = sum(bool(check.passed(answer)) for answer in check.answers)
    so_far = f"{passed} of {len(check.answers)} succeeded. " * bool(check.answers and check.dc is not None)
    return lines(f"-# {so_far}Everyone rolls once, with their own bonus.", bonus_note(standing.bonus))
