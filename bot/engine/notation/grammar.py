"""The grammar of a command, by recursive descent.

command = part {";" part}
part    = [repeat] sum [test] [label]
sum     = product {("+" | "-") product}
product = operand {("*" | "/" | "x") operand}
operand = {"+" | "-"} (pool | number | "(" sum ")" | ("min" | "max") "(" sum {"," sum} ")" | saved name)

Keywords and [notes] may follow any operand.
"""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from bot.engine.limits import MAX_BRACKETS, MAX_CHARACTERS, MAX_REPEATS, check_length, check_repeats
from bot.engine.notation.keywords import KEYWORD, add, apply_keywords
from bot.engine.notation.labels import is_note, read_label
from bot.engine.notation.pools import POOL, read_pool
from bot.engine.notation.scanner import DIE, SIGN, SIGNS, WORD_END, Scanner
from bot.engine.notation.spelling import reading
from bot.engine.tree import (
    D20,
    Comparison,
    Dice,
    Expression,
    Extreme,
    Negate,
    Node,
    Number,
    Part,
    Product,
    Quotient,
)
from bot.errors import Refusal
from bot.text import MAX_LABEL, MAX_NAME, name_key, one_line

# By name_key. It is called only when a word stands where dice should, so most rolls never look it up.
SavedRolls: TypeAlias = Callable[[], Mapping[str, Callable[[], list[Part]]]]

_OPERAND = rf"(?:[0-9(\[]|{DIE}|m(?:in|ax) *\()"
_REPEAT = re.compile(rf"([0-9]+)(?: *# *| *x *(?=[0-9]*{DIE}|[a-z]{{3}})| +(?=[0-9]+{DIE}))")
_COUNT_APART = re.compile(rf"[0-9]+( +)(?={DIE})|[0-9]+( *x? *)(?=\()")
_DIE_APART = re.compile(r"[0-9]* *d +[0-9]+")
_SIGNED_D20 = re.compile(r"([-+]) *(?=d20(?![0-9]))")
_KEYWORD = re.compile(rf" *({KEYWORD}){WORD_END}")
_ASIDE = re.compile(rf" *(?:({KEYWORD}){WORD_END}|\[([^\[\];]*)\])")
_PLUS = re.compile(r" *([-+])")
_TIMES = re.compile(rf" *([*/]|x(?= *{_OPERAND}))")
_BONUS_TIMES = re.compile(r" *[0-9]+( +x) *([0-9]+)(?![0-9d])")
_SIGNS = re.compile(r"[-+ ]+")
_NUMBER = re.compile(r"[0-9]+(?![0-9]*\.[0-9])")
_OPEN = re.compile(r"(?:(min|max) *)?\(|\[")
_CLOSE = {"(": re.compile(r" *\)"), "[": re.compile(r" *\]")}
_COMMA = re.compile(" *,")
_SIGN_TEST = re.compile(rf" *({SIGN})")
_WORD_TEST = re.compile(r" *(?:vs\.?(?: *(?:dc|ac))?|dc)(?![^\W\d]):? *")
_STARTS_OPERAND = re.compile(rf"[-+]? *{_OPERAND}")
_NAME_END = re.compile(rf"(?<=\S){WORD_END}")
_DROP_LETTER = re.compile(rf"([lh]){WORD_END}")
_LABEL_FIRST = re.compile(rf"([^;]*?)[ :]+([0-9]*{DIE}[^;]*)")
_WORDS = re.compile(r"[^\W\d_][^-+*/;#()\[\]<>=]*")
_PART_END = re.compile(r" *(?:;|$)")
_SEPARATORS = re.compile(r"[ ;]*")
_TOO_SHORT_TO_OUTGROW = MAX_CHARACTERS // 4  # by spelling alone, as when d%k becomes d100kh1


def read_command(typed: str, saved: SavedRolls) -> list[Part]:
    scan = Scanner(typed)
    parts: list[Part] = []
    while scan.take(_SEPARATORS) and scan.at < len(scan.text):
        parts += _PartReader(scan, saved).read()
        check_repeats(parts)
    if not parts:
        raise Refusal("Say which dice to roll.")
    return parts


def read_total(text: str) -> Node:
    return _PartReader(Scanner(text), dict).sum()


class _PartReader:
    def __init__(self, scan: Scanner, saved: SavedRolls) -> None:
        self._scan = scan
        self._saved = saved
        self._keywords: list[str] = []
        self._notes: list[str] = []
        self._named: list[Part] = []  # the saved rolls that were used
        self._has_dice = False
        self._depth = 0
        self._start = scan.at

    def read(self) -> list[Part]:
        scan = self._scan
        times, first = 1, None
        if not scan.peek(POOL):
            times = self._repeat()
            while keyword := scan.take(_KEYWORD):
                self._keywords.append(keyword[1])
            scan.skip_spaces()
            self._start = scan.at
            if not self._keywords and (several := self._several_saved()):
                return several * times
            self._ask_about_the_start()
            first = Dice(1, D20) if self._implies_d20() else None
        total = self.sum(first)
        test = None if scan.term_ends() else self._test()
        dice_end = scan.at
        words = "" if scan.term_ends() else read_label(scan)
        expression = self._finish(total, test, words)
        if not (first or self._has_dice):
            typed = scan.text[self._start : dice_end].strip()
            meanings = ["d20"] if typed[0] in "+-" else ["d", "d20+"] if typed.isdecimal() else ["d20+"]
            raise scan.refusal("There are no dice in that.", self._start, self._before(*meanings))
        for part in self._named:
            if part.times > 1 and len(self._named) > 1:
                raise scan.refusal("A saved roll that repeats cannot be combined with another.", self._start)
            times *= part.times
        return [Part(expression, times)]

    def _finish(self, total: Node, test: Comparison | None, words: str) -> Expression:
        label = f"{', '.join(dict.fromkeys(self._notes))} {words}" if self._notes else words.strip()
        if self._named:
            saved = [part.expression for part in self._named]
            tests = [found for found in (test, *(expression.test for expression in saved)) if found]
            if len(tests) > 1:
                raise self._scan.refusal("With its saved rolls, that has more than one test.", self._start)
            test = tests[0] if tests else None
            label = label or ", ".join(dict.fromkeys(expression.label or "" for expression in saved))
        expression = Expression(total, test, (label and one_line(label, MAX_LABEL)) or None)
        if self._keywords:
            expression = apply_keywords(expression, self._keywords)
        if self._keywords or self._named or len(self._scan.text) > _TOO_SHORT_TO_OUTGROW:
            check_length(reading(expression))
        return expression

    def _before(self, *texts: str) -> list[str]:
        return self._scan.rewritten(self._start, self._start, *texts)

    def _repeat(self) -> int:
        if not (repeat := self._scan.take(_REPEAT)):
            return 1
        if not 1 <= int(repeat[1]) <= MAX_REPEATS:
            raise self._scan.refusal(f"Repeat a roll from 1 to {MAX_REPEATS} times.", repeat.start())
        return int(repeat[1])

    def _ask_about_the_start(self) -> None:
        scan = self._scan
        if apart := scan.peek(_COUNT_APART):
            gap = apart.span(1 if apart[1] else 2)
            offers = scan.rewritten(*gap, "" if apart[1] else "*", "#")
            if apart[2] == " ":  # a stat block gives the average first: 10 (2d6 + 3)
                offers = scan.rewritten(*apart.span(), "") + offers
            raise scan.refusal("That could be one total, or several separate rolls.", gap[0], offers)
        if signed := scan.peek(_SIGNED_D20):
            word, plain = ("adv", "") if signed[1] == "+" else ("dis", "-1")
            offers = scan.rewritten(*signed.span(), plain, f"{word} ")
            raise scan.refusal(
                f"A leading `{signed[1]}` is a sign here, but `{word}` in Dice Maiden.", offers=offers
            )
        if apart := scan.peek(_DIE_APART):
            offers = scan.rewritten(*apart.span(), apart[0].replace(" ", ""))
            raise scan.refusal("Write a die without spaces.", offers=offers)

    def _implies_d20(self) -> bool:
        """`adv`, `adv+5` and `adv stealth` have no dice of their own."""
        scan = self._scan
        if not set(self._keywords) - {"crit"} or self._saved_name():
            return False
        return bool(scan.peek(_PLUS) and "d20" not in scan.text[scan.at :].split(";")[0]) or not scan.peek(
            _STARTS_OPERAND
        )

    def _test(self) -> Comparison | None:
        scan = self._scan
        if sign := scan.take(_SIGN_TEST):
            return Comparison(SIGNS[sign[1]], self.sum())
        before = scan.at
        if scan.take(_WORD_TEST) and (scan.peek(_STARTS_OPERAND) or self._saved_name()):
            return Comparison(">=", self.sum())
        scan.at = before  # as in `d20 vs the troll`
        return None

    def sum(self, first: Node | None = None) -> Node:
        terms = [first or self._product()]
        while plus := self._scan.take(_PLUS):
            self._ask_about_times()
            term = self._product()
            terms.append(term if plus[1] == "+" else _negate(term))
        return add(terms) if len(terms) > 1 else terms[0]

    def _ask_about_times(self) -> None:
        scan = self._scan
        if times := scan.peek(_BONUS_TIMES):
            dice, before = scan.typed[self._start : times.start(1)], scan.typed[: self._start]
            rest = scan.typed[times.end() :]
            offers = [f"{before}{times[2]}#{dice}{rest}", f"{before}({dice})*{times[2]}{rest}"]
            raise scan.refusal("That `x` could repeat the roll, or multiply it.", times.end(1) - 1, offers)

    def _product(self) -> Node:
        node = self._signed()
        while not self._scan.term_ends() and (times := self._scan.take(_TIMES)):
            node = (Quotient if times[1] == "/" else Product)(node, self._signed())
        return node

    def _signed(self) -> Node:
        scan = self._scan
        signs = scan.take(_SIGNS)
        node = self._operand()
        while not scan.term_ends() and (aside := scan.peek(_ASIDE)) and (aside[1] or is_note(aside[2])):
            scan.at = aside.end()
            if aside[1]:
                self._keywords.append(aside[1])
            else:
                self._notes.append(scan.typed[aside.start(2) : aside.end(2)].strip())
        return _negate(node) if signs and signs[0].count("-") % 2 else node

    def _operand(self) -> Node:
        scan = self._scan
        if pool := scan.take(POOL):
            self._has_dice = True
            return read_pool(scan, pool)
        if number := scan.take(_NUMBER):
            return Number(scan.number(number[0]))
        if opened := scan.take(_OPEN):
            return self._bracket(opened)
        if not (named := self._saved_name()):
            raise self._no_operand()
        end, parts = named
        if len(parts) > 1:
            raise scan.refusal("That saved roll is several rolls, so it can only stand alone.")
        scan.at = end
        self._has_dice = True
        self._named.append(parts[0])
        check_length("".join(reading(part.expression) for part in self._named))
        return parts[0].expression.total

    def _bracket(self, opened: re.Match[str]) -> Node:
        scan = self._scan
        self._depth += 1
        if self._depth > MAX_BRACKETS:
            raise scan.refusal(f"The limit is {MAX_BRACKETS} levels of brackets.", opened.start())
        options = [self.sum()]
        while opened[1] and scan.take(_COMMA):
            options.append(self.sum())
        if not scan.take(_CLOSE[opened[0][-1]]):
            offers = scan.rewritten(scan.at, scan.at, ")") if scan.peek(_PART_END) else []
            raise scan.refusal("A closing bracket is missing here.", offers=offers)
        self._depth -= 1
        if not opened[1]:
            return options[0]
        if len(options) < 2:
            raise scan.refusal(
                f"`{opened[1]}` picks among two or more, as in `{opened[1]}(1,d4-2)`.", opened.start()
            )
        return Extreme("min" if opened[1] == "min" else "max", tuple(options))

    def _saved_name(self) -> tuple[int, list[Part]] | None:
        """The longest saved name that starts here: where it ends, and its rolls."""
        scan = self._scan
        if scan.peek(_STARTS_OPERAND) or not (saved := self._saved()):
            return None
        ends = [end.start() for end in _NAME_END.finditer(scan.text, scan.at + 1, scan.at + 3 * MAX_NAME)]
        for end in reversed(ends):
            name = " ".join(scan.typed[scan.at : end].split())
            if len(name) <= MAX_NAME and (parts := saved.get(name_key(name))):
                return end, parts()
        return None

    def _several_saved(self) -> list[Part] | None:
        """A saved `attack; damage`, standing alone or with a label."""
        scan, named = self._scan, self._saved_name()
        if not named or len(named[1]) == 1:
            return None
        before = scan.at
        scan.at, parts = named
        if any(scan.peek(pattern) for pattern in (_PLUS, _TIMES, _ASIDE, _SIGN_TEST)):
            scan.at = before
            return None
        return labelled(parts, read_label(scan))

    def _no_operand(self) -> Refusal:
        scan = self._scan
        operator = len(scan.text[: scan.at].rstrip()) - 1
        if scan.text[: scan.at].rstrip().endswith("-") and (letter := scan.peek(_DROP_LETTER)):
            offers = scan.rewritten(operator, letter.end(), f"d{letter[1]}1")
            return scan.refusal(f"Here, dropping a die is written `d{letter[1]}1`.", operator, offers)
        if not (words := scan.peek(_WORDS)):
            decimal = scan.text[scan.at : scan.at + 1].isdecimal()
            return scan.refusal(
                "Use whole numbers only." if decimal else "Dice or a number should come here."
            )
        offers = []
        if scan.at > self._start:
            offers = scan.rewritten(operator, scan.at, " ")
        elif swapped := scan.peek(_LABEL_FIRST):
            label, dice = (scan.typed[slice(*swapped.span(group))] for group in (1, 2))
            offers = scan.rewritten(*swapped.span(), f"{dice} {label}")
        word = one_line(scan.typed[words.start() : words.end()], MAX_NAME)
        return scan.refusal(f"`{word}` is neither dice nor one of your saved rolls.", offers=offers)


def labelled(parts: list[Part], label: str | None) -> list[Part]:
    """The same rolls, with this label before any that they have."""
    if not (label := one_line(label or "", MAX_LABEL)):
        return parts
    labels = (dict.fromkeys(filter(None, (label, part.expression.label))) for part in parts)
    return [
        Part(replace(part.expression, label=one_line(": ".join(both), MAX_LABEL)), part.times)
        for part, both in zip(parts, labels, strict=True)
    ]


def _negate(node: Node) -> Node:
    return node.operand if isinstance(node, Negate) else Negate(node)
