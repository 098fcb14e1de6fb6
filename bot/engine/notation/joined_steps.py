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
from bot.engine.notation.keywords import adjusted, is_check, rolls_a_d20
from bot.engine.notation.labels import is_name
from bot.engine.notation.named import name_at
from bot.engine.notation.scanner import WORD_END, WORD_START, Scanner
from bot.engine.notation.spelling import written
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
from bot.text import MAX_LABEL, one_line

_ONCE = r"once(?: (?:per|a) turn)?(?![^\W\d]):?"
_AND_AHEAD = re.compile(r"(?:\[[^\[\];]*\]|[^&;#\[])*& *")
_JOINT = re.compile(rf" *([^\W\d_][^&;#]*?)??[ ,]*(&|{WORD_START}{_ONCE}) *")
_LAST_NAME = re.compile(r" *([^\W\d_][^&;#]*?) *(?=$|[;#])")
_KEYWORDS = re.compile(rf"(?:{KEYWORD}{WORD_END} *)*")
_NOTHING = re.compile(r"$|[;#]")
_AC = re.compile(rf"{WORD_START}(?:vs\.?(?: +ac)?|ac):? *([0-9]+)")
_EDGE = re.compile(rf"{WORD_START}(adv|dis)(?:adv)?(?:antage)?{WORD_END}")
_TRAILING_AC, _TRAILING_EDGE = (re.compile(rf"{each.pattern}(?!.*\b(?:for|dc)\b)") for each in (_AC, _EDGE))
_NOT_IN_A_NAME = str.maketrans("[];`", "(),'")
_ONCE_FORM = "`once` adds damage to a turn's first hit, as in `2#d20+7 for d6+4 once 3d6`."
_TURN_FORM = "`&` joins the attacks of a turn, as in `2#d20+7 for d6+4 & d20+7 for d8+4`."


def read_turn(scan: Scanner) -> ParsedRoll:
    """Or the one step, where nothing is joined to it."""
    start = scan.at
    reader = StepReader(scan)
    step = reader.read()
    if scan.at == len(scan.text):
        return step
    end = scan.at
    if "once" in scan.text or ("&" in scan.text and _may_join(scan, step)):
        scan.at = start
        if turn := _TurnReader(scan).read():
            return turn
        scan.at = end
    give_back_type(scan, reader.terms)
    return step


def _may_join(scan: Scanner, first: ParsedRoll) -> bool:
    ahead = scan.peek(_AND_AHEAD)
    return bool(ahead and (isinstance(first.part.expression.total, Turn) or _roll_at(scan, ahead.end())))


def _roll_at(scan: Scanner, at: int) -> bool:
    if repeat := REPEAT.match(scan.text, at):
        at = repeat.end()
    keywords = _KEYWORDS.match(scan.text, at)
    at = keywords.end() if keywords else at
    return bool(
        strikes.DAMAGE.match(scan.text, at)
        or BONUS_TO_HIT.match(scan.text, at)
        or name_at(scan, at, spells=True)
    )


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
            if isinstance(steps[-1].part.expression.total, Turn) and _NOTHING.match(scan.text, joint.end()):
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
        name = one_line(self._scan.typed[slice(*words.span(1))], MAX_LABEL)
        return ParsedRoll(
            replace(step.part, expression=replace(step.part.expression, label=name)), noted=True
        )

    def _joined(self, steps: list[ParsedRoll]) -> Turn:
        scan, parts = self._scan, [step.part for step in steps]
        turns = [part.expression.total for part in parts if isinstance(part.expression.total, Turn)]
        if not turns or not all(map(_deals_damage, parts)):
            offers = [self._with_ands("; "), *([] if turns else [self._with_ands("+")])]
            raise scan.refusal(f"{_TURN_FORM} Separate rolls have `;` between them.", self._ands[0], offers)
        onces = [turn.once for turn in turns if turn.once]
        if len(onces) > 1:
            raise scan.refusal("A turn has only one `once`.", self._ands[0])
        return Turn(tuple(strike for part in parts for strike in _strikes(part)), onces[0] if onces else None)

    def _for_all(self, turn: Turn, last_start: int) -> Part:
        """What is typed after the last attack may be meant for the whole turn."""
        scan, part = self._scan, Part(Expression(turn))
        if scan.stored:
            return part
        earlier, last = scan.text[self._start : last_start], scan.text[last_start : scan.at]
        if (target := _TRAILING_AC.search(last)) and not _AC.search(earlier):
            part = Part(against(part.expression, ac=int(target[1])))
        if (edge := _TRAILING_EDGE.search(last)) and not _EDGE.search(earlier):
            better, every = edge[1] == "adv", [part]
            with suppress(Refusal):  # no d20 to roll twice
                every = adjusted([part], advantage=better, disadvantage=not better)
            if every != [part]:
                why = f"`{edge[1]}` could be for every attack, or the last attack alone."
                offers = scan.rewritten(self._start, scan.at, written(every), written([part]))
                raise scan.refusal(why, last_start + edge.start(), offers)
        return part

    def _with_ands(self, joint: str) -> str:
        typed = self._scan.typed
        return "".join(joint if place in self._ands else char for place, char in enumerate(typed))

    def _with_once(self, step: ParsedRoll) -> ParsedRoll:
        scan, expression = self._scan, step.part.expression
        turn = expression.total
        if not isinstance(turn, Turn) or not rolls_a_d20(expression):
            raise scan.refusal(f"{_ONCE_FORM} {ATTACK_FORM}")
        if turn.once:
            raise scan.refusal("A turn has only one `once`.")
        terms = Terms(scan)
        terms.in_attack = True
        expression = replace(expression, total=replace(turn, once=strikes.read_damage(scan, terms)))
        expression = with_asides(strikes.read_adjustments(scan, terms, expression), terms)
        if terms.notes:
            notes = dict.fromkeys(filter(None, (expression.label, *terms.notes)))
            expression = replace(expression, label=one_line(", ".join(notes), MAX_LABEL) or None)
        give_back_type(scan, terms)
        return ParsedRoll(replace(step.part, expression=expression), step.noted or bool(terms.notes))


def _deals_damage(part: Part) -> bool:
    total = part.expression.total
    return isinstance(total, Turn) or not (
        isinstance(total, SystemRoll) or part.expression.test or is_check(total)
    )


def _strikes(part: Part) -> list[Strike]:
    total, name = part.expression.total, (part.expression.label or "").translate(_NOT_IN_A_NAME) or None
    if not isinstance(total, Turn):
        rest, _, last = (name or "").rpartition(": ")  # a saved `d4+1 force` is labelled "missile: force"
        if (
            rest
            and last.lower() in DAMAGE_TYPES
            and not any(isinstance(term, Typed) for term in (total, *children(total)))
        ):
            return [SureHit(Typed(total, last.lower()), part.times, rest)]
        return [SureHit(total, part.times, name)]
    return [replace(strike, name=strike.name or name) for strike in total.strikes]
