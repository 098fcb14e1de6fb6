"""The card on which a table's check gathers its answers."""

from bot.dnd.creature import ABILITIES, SKILLS
from bot.features.fights.cards.bonus_forms import bonus_note
from bot.features.fights.cards.change_lines import changed_by, defences, fitted, other_lines
from bot.features.fights.cards.fight_buttons import Overrule, Undo, with_next_steps
from bot.features.fights.cards.fighters import dotted, health
from bot.features.fights.checks.actions import AnswerResult, OpenCheck
from bot.text import shorten
from bot.ui.card import MAX_TEXT, SPARE, Button, Card, first_that_fits, lines
from bot.ui.markdown import code, escape
from bot.ui.taps import Tap

_COMMONEST = ("perception", "stealth", "insight", "investigation", "athletics")
USUAL = tuple(
    dict.fromkeys(
        [
            *(skill.title() for skill in _COMMONEST),
            *(f"{ability.title()} save" for ability in ABILITIES),
            *(skill.title().replace("Of", "of") for skill in SKILLS),
        ]
    )
)
_MARKS = {True: "✅ ", False: "❌ ", None: ""}
_NATURALS = {20: " 🌟", 1: " 💀"}
_ROOM_FOR_NEWS = 400


class AnswerCheck(Tap, tag="check"):
    check: int
    edge: int  # 1 for advantage, -1 for disadvantage
    in_place: bool = True

    def carried(self) -> Tap:
        return AnswerCheck(self.check, self.edge, False)


class AnswerWithBonus(AnswerCheck, tag="check-bonus"):
    pass


class AnswerAs(Tap, tag="check-as"):
    """The answer to whether the form's bonus was a score."""

    check: int
    edge: int
    bonus: int


def check_card(opened: OpenCheck) -> Card:
    check = opened.check
    heading = f"### 🎲 {escape(check.name)}" + ("" if check.dc is None else f" · DC {check.dc}")
    results = sorted(opened.results, key=lambda each: -each.answer.total)
    news = fitted(list(other_lines(opened.changed)), _ROOM_FOR_NEWS) if opened.changed else None
    versions = (
        lines(heading, _peril(opened), *(_row(each, detail) for each in results), news, _footer(opened))
        for detail in (2, 1, 0)
    )
    rolls = (
        Button("Roll", AnswerCheck(check.id, 0), "success"),
        Button("Advantage", AnswerCheck(check.id, 1)),
        Button("Disadvantage", AnswerCheck(check.id, -1)),
    )
    own = (
        [Button("Undo", Undo(check.id)), Button("Overrule", Overrule(check.id))]
        if opened.can_be_undone
        else []
    )
    card = Card(first_that_fits(versions, MAX_TEXT - SPARE), rows=(rolls,))
    return with_next_steps(card, opened.fight, *own)


def _peril(opened: OpenCheck) -> str | None:
    if not (peril := opened.check.peril):
        return None
    kind = " and ".join(filter(None, peril.by_type)) or "damage"
    return f"**{peril.amount} {kind}**, or {opened.on_a_success or 'none'} on a success · {code(peril.dice)}"


def _row(result: AnswerResult, detail: int) -> str:
    answer, judgement = result.answer, result.judgement
    name = escape(answer.name if detail else shorten(answer.name, 12))
    row = f"{_MARKS[result.passed]}**{answer.total}** {name}{_NATURALS.get(answer.natural or 0, '')}"
    dice = dotted(f"{code(answer.dice)} [{', '.join(map(str, answer.faces))}]", changed_by(answer.rules))
    if not judgement:
        return dotted(row, dice if detail == 2 else None)
    taken = "damage taken back" if answer.taken_back else f"takes {judgement.amount or 'none'}"
    defended = defences(judgement) if detail and not answer.taken_back else None
    row = dotted(row, taken, defended, health(result.fighter) if result.fighter else None)
    return lines(row, f"-# {dice}" if detail == 2 else None)


def _footer(opened: OpenCheck) -> str:
    passed = sum(bool(each.passed) for each in opened.results)
    so_far = (
        f"{passed} of {len(opened.results)} succeeded. "
        if opened.results and opened.check.dc is not None
        else ""
    )
    return lines(f"-# {so_far}Everyone rolls once, with their own bonus.", bonus_note(opened.bonus))
