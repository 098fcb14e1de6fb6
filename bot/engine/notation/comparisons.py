"""Reads the test of a total: against a target, a set or a range.

test = sign sum | ("vs" | "dc" | "ac") sum | "=" number {("," | "or") number} | "between" number "and" number
A second sign makes a range, as in `6<=2d6<=9`.
"""

import re

from bot.engine.notation.known_words import is_numbered
from bot.engine.notation.named import name_at
from bot.engine.notation.scanner import DIE, SIGN, SIGNS, WORD_END, Scanner
from bot.engine.notation.terms import STARTS_OPERAND, Terms
from bot.engine.tree import Between, Comparison, Negate, Node, Number, OneOf, Sign, Test

_WHOLE = rf"-?[0-9]+(?![0-9]|\.[0-9]|{DIE}|[a-z]{{2}})"
_WORD = r" *(?:vs\.?(?: *(?:dc|ac))?|dc|ac(?=:? *[0-9]))(?![^\W\d]):? *"
_BETWEEN = rf" *between +({_WHOLE}) *(?:and|to|&|-) *({_WHOLE})"
_SET = rf" *==? *({_WHOLE}(?: *(?:,? *or(?: *=)?|,) *{_WHOLE})+)"
_RANGE = rf" *==? *({_WHOLE}) *(?:to|\.\.) *({_WHOLE})"
_SHORTHAND = rf" *==? *(?:([0-9]+) *- *([0-9]+)|[0-9]+(?: */ *[0-9]+)+)(?![0-9]|{DIE}| *[-+*/])"
_SECOND_SIGN = rf" *(?:and *)?({SIGN}) *({_WHOLE})"
_OR_BEYOND = rf" +or +(?:(more|higher|better|above|over|greater|up)|less|lower|fewer|below|under){WORD_END}"
_A_FEW = rf"(?<=vs )[2-6] ([a-z]+s){WORD_END}"
_MIRRORED: dict[Sign, Sign] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


def read_test(scan: Scanner, terms: Terms, total: Node) -> tuple[Node, Test | None]:
    """The total too, since in `6<=2d6<=9` it is not what came first."""
    start = scan.at
    if listed := _listed(scan):
        terms.asides()
        return total, listed
    if not (test := _comparison(scan, terms)):
        return total, None
    if second := scan.take(_SECOND_SIGN):
        if (first := constant(total)) is not None:
            total, first_limit = test.target, (_MIRRORED[test.sign], first)
        elif (first := constant(test.target)) is not None:
            first_limit = (test.sign, first)
        else:
            raise scan.refusal("The ends of a range are numbers, as in `6<=2d6<=9`.", start)
        between = _within(scan, start, first_limit, (SIGNS[second[1]], scan.number(second[2])))
        terms.asides()
        return total, between
    if test.sign != "<" and test.sign != ">" and (beyond := scan.take(_OR_BEYOND)):
        test = Comparison(">=" if beyond[1] else "<=", test.target)
        terms.asides()
    return total, test


def constant(node: Node) -> int | None:
    if isinstance(node, Negate) and isinstance(node.operand, Number):
        return -node.operand.value
    return node.value if isinstance(node, Number) else None


def _listed(scan: Scanner) -> Test | None:
    start = scan.at
    if ends := scan.take(_BETWEEN) or scan.take(_RANGE):
        low, high = sorted(map(scan.number, ends.groups()))
        return Between(low, high)
    if listed := scan.take(_SET):
        totals = sorted({scan.number(digits) for digits in re.findall("-?[0-9]+", listed[1])})
        if len(totals) == 1:
            raise scan.refusal("That names the same total twice.", start)
        return OneOf(tuple(totals))
    if not scan.stored and (short := scan.peek(_SHORTHAND)):
        if not short[1]:
            why = "That slash would divide. List the totals with commas."
            raise scan.ask(why, *short.span(), short[0].replace("/", ","))
        if int(short[1]) < int(short[2]):
            why = "That dash would subtract. A range is written with `between`."
            raise scan.ask(why, *short.span(), f" between {short[1]} and {short[2]}")
    return None


def _comparison(scan: Scanner, terms: Terms) -> Comparison | None:
    if sign := scan.take(f" *({SIGN})"):
        return Comparison(SIGNS[sign[1]], terms.sum())
    before = scan.at
    is_test = scan.take(_WORD) and not _counts_creatures(scan)
    if is_test and (scan.peek(STARTS_OPERAND) or name_at(scan, scan.at)):
        return Comparison(">=", terms.sum())
    scan.at = before  # as in `d20 vs the troll`
    return None


def _counts_creatures(scan: Scanner) -> bool:
    return bool((few := scan.peek(_A_FEW)) and not scan.stored and is_numbered([few[1]], scan.names))


def _within(scan: Scanner, start: int, *limits: tuple[Sign, int]) -> Between:
    lows = [number + (sign == ">") for sign, number in limits if sign[0] == ">"]
    highs = [number - (sign == "<") for sign, number in limits if sign[0] == "<"]
    if not (lows and highs and lows[0] <= highs[0]):
        raise scan.refusal("A range has a lower and an upper end, as in `6<=2d6<=9`.", start)
    return Between(lows[0], highs[0])
