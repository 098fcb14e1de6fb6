"""Reads a roll with all that `&` and `once` join to it.

turn = step [name] {"&" step [name]} ["once" damage {adjustment}]
"""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.engine.attacks import against
from bot.engine.notation import strikes
from bot.engine.notation.asides import KEYWORD
from bot.engine.notation.doubts import ATTACK_FORM
from bot.engine.notation.keywords import apply_keywords, is_check, relabelled, rolls_a_d20
from bot.engine.notation.labels import is_name
from bot.engine.notation.named import name_at
from bot.engine.notation.scanner import WORD_END, WORD_START, Scanner
from bot.engine.notation.spelling import reading
from bot.engine.notation.steps import (
    BONUS_TO_HIT,
    REPEAT,
    ParsedRoll,
    StepReader,
    give_back_type,
    with_asides,
)
from bot.engine.notation.terms import Terms
from bot.engine.tree import DAMAGE_TYPES, Expression, Part, Strike, SureHit, SystemRoll, Turn, Typed, children
from bot.errors import Refusal

_ONCE = r"once(?: (?:per|a) turn)?(?![^\W\d]):?"
_JOINT = rf" *([^\W\d_][^&;#]*?)??[ ,]*(&|{WORD_START}{_ONCE}) *"
_LAST_NAME = r" *([^\W\d_][^&;#]*?) *(?=$|[;#])"
_BEFORE_DICE = rf"(?:{REPEAT})?(?:{KEYWORD}{WORD_END} *)*"
_AC = rf"{WORD_START}(?:vs\.?(?: +ac)?|ac):? *([0-9]+)"
_EDGE = rf"{WORD_START}(adv|dis)(?:adv)?(?:antage)?{WORD_END}"
_TRAILING = r"(?!.*\b(?:for|dc)\b)"
_NOT_IN_A_NAME = str.maketrans("[];`", "(),'")
_ONCE_FORM = "`once` adds damage to a turn's first hit, as in `2#d20+7 for d6+4 once 3d6`."
_TURN_FORM = "`&` joins the attacks of a turn, as in `2#d20+7 for d6+4 & d20+7 for d8+4`."


def read_turn(scan: Scanner) -> ParsedRoll:
    """Or the one step, where nothing is joined to it."""
    start = scan.at
    reader = StepReader(scan)
    step = reader.read()
    if (end := scan.at) == len(scan.text):
        return step
    if "once" in scan.text or "&" in scan.text:
        scan.at = start
        if turn := _TurnReader(scan).read():
            return turn
        scan.at = end
    give_back_type(scan, reader.terms)
    return step


def _roll_at(scan: Scanner, at: int) -> bool:
    at = before.end() if (before := scan.peek(_BEFORE_DICE, at)) else at
    return bool(scan.peek(f"{strikes.DAMAGE}|{BONUS_TO_HIT}", at) or name_at(scan, at, spells=True))


class _TurnReader:
    def __init__(self, scan: Scanner) -> None:
        self._scan = scan
        self._start = scan.at
        self._ands: list[int] = []
        self._named_in_words = False

    def read(self) -> ParsedRoll | None:
        scan, steps = self._scan, list[ParsedRoll]()
        while True:
            reader, last_start = StepReader(scan, in_turn=True), scan.at
            steps.append(reader.read())
            if not ((ahead := scan.peek(_JOINT)) and not ahead[1]):
                give_back_type(scan, reader.terms)
            joint = self._joint(steps)
            if joint != "&":
                break
        if len(steps) == 1 and not joint:
            return None
        if not joint and self._named_in_words and (last := scan.peek(_LAST_NAME)) and is_name(scan, last[1]):
            steps[-1] = self._named(steps[-1], last)
        step = steps[0] if len(steps) == 1 else ParsedRoll(self._for_all(self._joined(steps), last_start))
        return self._with_once(step) if joint else step

    def _joint(self, steps: list[ParsedRoll]) -> str | None:
        """Takes `&` or `once`, if a roll follows, and the words before it as the last step's name."""
        scan = self._scan
        if not (joint := scan.peek(_JOINT)) or (joint[1] and not is_name(scan, joint[1])):
            return None
        if not _roll_at(scan, joint.end()):
            if isinstance(steps[-1].expression.total, Turn) and scan.peek("$|[;#]", joint.end()):
                raise scan.refusal(_TURN_FORM if joint[2] == "&" else _ONCE_FORM, joint.start(2))
            return None
        if joint[1]:
            steps[-1] = self._named(steps[-1], joint)
        scan.at = joint.end()
        if joint[2] == "&":
            self._ands.append(joint.start(2))
        return joint[2]

    def _named(self, step: ParsedRoll, words: re.Match[str]) -> ParsedRoll:
        self._named_in_words = True
        self._scan.at = words.end(1)
        return relabelled(replace(step, noted=True), self._scan.as_typed(words, 1))

    def _joined(self, parts: list[ParsedRoll]) -> Turn:
        scan = self._scan
        turns = [part.expression.total for part in parts if isinstance(part.expression.total, Turn)]
        if not turns or not all(map(_deals_damage, parts)):
            offers = [self._with_ands("; "), *([] if turns else [self._with_ands("+")])]
            raise scan.refusal(f"{_TURN_FORM} Separate rolls have `;` between them.", self._ands[0], offers)
        onces = [turn.once for turn in turns if turn.once]
        if len(onces) > 1:
            raise scan.refusal("A turn has only one `once`.", self._ands[0])
        return Turn(tuple(strike for part in parts for strike in _strikes(part)), onces[0] if onces else None)

    def _for_all(self, turn: Turn, last_start: int) -> Expression:
        """What is typed after the last attack may be meant for the whole turn."""
        scan, whole = self._scan, Expression(turn)
        if scan.stored:
            return whole
        earlier, last = scan.text[self._start : last_start], scan.text[last_start : scan.at]
        if (target := re.search(_AC + _TRAILING, last)) and not re.search(_AC, earlier):
            whole = against(whole, ac=int(target[1]))
        edge = re.search(_EDGE + _TRAILING, last)
        if edge and not re.search(_EDGE, earlier) and rolls_a_d20(whole):
            every = whole
            with suppress(Refusal):  # an attack with no single d20
                every = apply_keywords(whole, [edge[1]])
            if every != whole:
                why = f"`{edge[1]}` could be for every attack, or the last attack alone."
                raise scan.ask(why, self._start, scan.at, reading(every), reading(whole))
        return whole

    def _with_ands(self, joint: str) -> str:
        typed = self._scan.typed
        return "".join(joint if place in self._ands else char for place, char in enumerate(typed))

    def _with_once(self, step: ParsedRoll) -> ParsedRoll:
        scan, expression = self._scan, step.expression
        turn = expression.total
        if not isinstance(turn, Turn) or not rolls_a_d20(expression):
            raise scan.refusal(f"{_ONCE_FORM} {ATTACK_FORM}")
        if turn.once:
            raise scan.refusal("A turn has only one `once`.")
        terms = Terms(scan)
        terms.in_attack = True
        expression = replace(expression, total=replace(turn, once=strikes.read_damage(scan, terms)))
        expression = with_asides(strikes.read_adjustments(scan, terms, expression), terms)
        give_back_type(scan, terms)
        step = ParsedRoll(expression, step.times, step.noted or bool(terms.notes))
        return relabelled(step, expression.label, *terms.notes)


def _deals_damage(part: Part) -> bool:
    total = part.expression.total
    is_no_damage = isinstance(total, SystemRoll) or part.expression.test or is_check(total)
    return isinstance(total, Turn) or not is_no_damage


def _strikes(part: Part) -> list[Strike]:
    total, name = part.expression.total, (part.expression.label or "").translate(_NOT_IN_A_NAME) or None
    if not isinstance(total, Turn):
        rest, _, last = (name or "").rpartition(": ")  # a saved `d4+1 force` is labelled "missile: force"
        is_typed = any(isinstance(term, Typed) for term in (total, *children(total)))
        if rest and last.lower() in DAMAGE_TYPES and not is_typed:
            return [SureHit(Typed(total, last.lower()), part.times, rest)]
        return [SureHit(total, part.times, name)]
    return [replace(strike, name=strike.name or name) for strike in total.strikes]
