"""Reads arithmetic over dice, and gathers the keywords, [notes] and saved rolls that stand among it.

damage  = sum [type] {("+" | "-") sum [type]}
sum     = product {("+" | "-" | "plus" | "minus") product}
product = operand {("*" | "/" | "x") operand}
operand = {"+" | "-"} (pool | number | saved name | bracket) {keyword | "[" note "]"}
bracket = "(" sum ")" | ("min" | "max") "(" sum {"," sum} ")" | "{" sum {"," sum} "}" keep
"""

import re

from bot.engine.limits import MAX_BRACKETS, check_length
from bot.engine.notation import doubts
from bot.engine.notation.asides import KEYWORD, TYPE, is_note
from bot.engine.notation.keywords import joined, untyped
from bot.engine.notation.modifiers import FOREIGN_POOL, POOL, keep_named, read_pool
from bot.engine.notation.named import name_at, take_name
from bot.engine.notation.scanner import DIE, OPERAND, WORD_END, Scanner
from bot.engine.notation.spelling import reading
from bot.engine.rewriting import add
from bot.engine.stat_blocks.paste import ABILITY
from bot.engine.tree import (
    Extreme,
    Group,
    Negate,
    Node,
    Number,
    Part,
    Product,
    Quotient,
    SystemRoll,
    Turn,
    Typed,
)

PLUS = rf" *(?:([-+])|(plus|minus) +(?={OPERAND}))"
STARTS_OPERAND = rf"[-+]? *{OPERAND}"

_TERM_TO_HIT = r"( *)([-+])( *)([^-+;#& ]+) +to[ -]hit"
_MAY_BE_ASIDE = r"[ ,]*(?:adv|dis|crit|\[|with |w/|at )"
_ASIDE = rf" *(?:(?:with +|w/ *|at +)?({KEYWORD}){WORD_END}|\[(#?)([^\[\];]*)\])"
_CRIT_RANGE = (
    r" *,? *crit(?:ical)?s?(?: +range)?:? *(?:(>=|=>|≥|>) *|on +(?:an? +)?)?([0-9]+)(?![0-9d])"
    r"(?: *(?:-|to|or|,)(?: *19,? *(?:or)?)? *20(?![0-9d])|\+(?! *d?[0-9])| or (?:more|higher|better))?"
)
_TIMES = rf" *([*/]|x(?= *{OPERAND}))"
_NUMBER = r"[0-9]+(?![0-9]*\.[0-9])"
_OPEN = r"(?:(min|max) *)?\(|[\[{]"
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_GROUP_KEEP = r" *(?:([kdp][hl]?)([0-9]+)|([kdp][hl]|k)(?![a-z]))"
_ANY_ENGLISH_DIE = rf"(?<![a-z])(?=d){DIE}"


class Terms:
    def __init__(self, scan: Scanner, keywords: list[str] | None = None) -> None:
        self._scan = scan
        self.keywords = keywords or []
        self.crit_from: int | None = None
        self.crit_at: int | None = None  # where `crit` or its range stands
        self.notes: list[str] = []
        self.named: list[Part] = []  # the saved rolls that were used
        self.has_dice = False
        self.in_attack = False  # so `crit>=19` is a range, and not `crit` and a test
        self.type_at: tuple[int, int] | None = None  # of the last damage type that was read
        self._typed = False
        self._depth = 0

    def sum(self, first: Node | None = None) -> Node:
        start = self._scan.at
        terms = self._added([first or self._product(start)], start)
        return add(terms) if len(terms) > 1 else terms[0]

    def damage(self, *, extra: bool = False) -> Node:
        """A sum that may have damage types. `extra` damage begins with its sign."""
        scan, runs = self._scan, list[Node]()
        self._typed = True
        while True:
            start = scan.at
            run = joined(self._added([] if runs or extra else [self._product(start)], start))
            if not (ended := scan.take(TYPE)):
                runs.append(self.with_saved_types(run))
                break
            self.type_at = ended.span()
            runs.append(Typed(run, kind) if (kind := ended[1] or ended[2]) else run)
            self.asides()
            if not scan.peek(PLUS) or scan.peek(_TERM_TO_HIT):
                break
        self._typed = False
        return joined(runs)

    def extra(self) -> Node:
        """What is added to something else, from its sign on."""
        return joined(self._added([], self._scan.at))

    def with_saved_types(self, node: Node) -> Node:
        """A saved roll keeps its damage types while it stands alone. Arithmetic takes them off."""
        saved = (part.expression.total for part in self.named)
        return next((total for total in saved if untyped(total) == node), node)

    def asides(self) -> None:
        scan = self._scan
        while scan.peek(_MAY_BE_ASIDE) and not (self._typed and not self._depth and scan.peek(TYPE)):
            found = scan.peek(_CRIT_RANGE)
            if found and (self.in_attack or doubts.follows_a_d20(scan, self.named)):
                self._take_crit_range(found)
            elif not (found := scan.peek(_ASIDE)) or not (found[1] or found[2] or is_note(found[3])):
                return
            elif found[1]:
                self.keywords.append(found[1])
                self.crit_at = found.start(1) if found[1] == "crit" else self.crit_at
                if found[1] == "crit" and scan.peek(PLUS, found.end()):
                    doubts.ask_about_crit(scan, found.span(1), in_attack=self.in_attack)
            else:
                self.notes.append(scan.as_typed(found, 3))
            scan.at = found.end()

    def _take_crit_range(self, found: re.Match[str]) -> None:
        self.crit_at = found.start() + found[0].index("crit")
        if self.crit_from is not None:
            raise self._scan.refusal("That is a second critical range.", self.crit_at)
        self.crit_from = int(found[2]) + (found[1] == ">")
        if not 2 <= self.crit_from <= 20 or self._scan.text.startswith("-", found.end()):
            raise self._scan.refusal("A critical range runs up to 20, as in `crit 19-20`.", self.crit_at)

    def _added(self, terms: list[Node], start: int) -> list[Node]:
        scan = self._scan
        while plus := scan.peek(PLUS):
            if terms and self._typed and (term_to_hit := scan.peek(_TERM_TO_HIT)):
                doubts.ask_about_last_term(scan, term_to_hit)
                break
            scan.at = plus.end()
            term = self._product(start, is_bonus=bool(terms))
            terms.append(term if plus[1] == "+" or plus[2] == "plus" else _negate(term))
        return terms

    def _product(self, start: int, *, is_bonus: bool = False) -> Node:
        """`start` is that of the sum which it is in."""
        scan = self._scan
        node = self._signed()
        while not scan.term_ends() and (times := scan.peek(_TIMES)):
            if not scan.stored:
                doubts.ask_about_shorthand(scan, node)
                if not self._depth:
                    doubts.ask_about_times(scan, start, node, is_bonus=is_bonus, in_attack=self.in_attack)
            scan.at = times.end()
            node = (Quotient if times[1] == "/" else Product)(node, self._signed())
        return node

    def _signed(self) -> Node:
        scan = self._scan
        signs = scan.take("[-+ ]+")
        node = self._operand()
        if not scan.term_ends():
            self.asides()
        return _negate(node) if signs and signs[0].count("-") % 2 else node

    def _operand(self) -> Node:
        scan = self._scan
        if pool := scan.take(POOL) or self._foreign_pool():
            self.has_dice = True
            return read_pool(scan, pool)
        if number := scan.take(_NUMBER):
            return Number(scan.number(number[0]))
        if opened := scan.take(_OPEN):
            return self._bracket(opened)
        return self._saved_roll()

    def _foreign_pool(self) -> re.Match[str] | None:
        scan = self._scan
        if not (found := scan.peek(FOREIGN_POOL)) or name_at(scan, scan.at):
            return None
        letter = scan.text[found.end(1)]
        if letter in "kt" and (self.named or re.search(_ANY_ENGLISH_DIE, scan.text)):
            return None  # a modifier that has strayed, as in 2d20+5k1
        if letter == "k" and int(found[1] or 1) >= int(found[2]):
            why = "`k` is a die in Polish, and in roll-and-keep games keeps d10s."
            raise scan.ask(why, found.end(1), found.start(2), "d", "d10!!k")
        return scan.take(FOREIGN_POOL)

    def _saved_roll(self) -> Node:
        scan = self._scan
        if not (named := name_at(scan, scan.at, spells=True)):
            raise doubts.no_operand(scan)
        if self._adds_only_its_bonus(named.used.key):
            take_name(scan, named)
            bonus = scan.names.bonuses[named.used.key]
            return Number(bonus) if bonus >= 0 else _negate(Number(-bonus))
        parts = named.parts
        if len(parts) > 1:
            raise scan.refusal("That saved roll is several rolls, so it can only stand alone.")
        if isinstance(parts[0].expression.total, Turn | SystemRoll):
            raise doubts.not_a_number(scan, named.end)
        take_name(scan, named)
        self.has_dice = True
        self.named.append(parts[0])
        check_length("".join(reading(part.expression) for part in self.named))
        return untyped(parts[0].expression.total)

    def _adds_only_its_bonus(self, key: str) -> bool:
        """`d4+stealth` is Guidance on the whole check, but nobody adds a check to a d20, or to damage."""
        before = self._scan.text[: self._scan.at].rstrip()
        if not (self.has_dice and before.endswith(("+", "-")) and key in self._scan.names.bonuses):
            return False
        return bool(re.fullmatch(ABILITY, key) or "d20" in before.rpartition(";")[2] or self.named)

    def _bracket(self, opened: re.Match[str]) -> Node:
        scan, kind = self._scan, opened[0][-1]
        self._depth += 1
        if self._depth > MAX_BRACKETS:
            raise scan.refusal(f"The limit is {MAX_BRACKETS} levels of brackets.", opened.start())
        options = [self.sum()]
        while (opened[1] or kind == "{") and scan.take(" *,"):
            options.append(self.sum())
        if not scan.take(rf" *\{_CLOSING[kind]}"):
            offers = [_CLOSING[kind]] if scan.peek(" *(?:;|$)") else []
            raise scan.ask("A closing bracket is missing here.", scan.at, scan.at, *offers)
        self._depth -= 1
        if kind == "{":
            return self._group(options, opened.start())
        if not opened[1]:
            return options[0]
        if len(options) < 2:
            message = f"`{opened[1]}` picks among two or more, as in `{opened[1]}(1,d4-2)`."
            raise scan.refusal(message, opened.start())
        return Extreme("min" if opened[1] == "min" else "max", tuple(options))

    def _group(self, options: list[Node], start: int) -> Group:
        scan = self._scan
        if len(options) < 2 or not (found := scan.take(_GROUP_KEEP)):
            offers = scan.rewritten(scan.at, scan.at, "kh1", "kl1") if len(options) > 1 else []
            raise scan.refusal("Braces keep some of several totals, as in `{2d6,d12}kh1`.", start, offers)
        keep = keep_named(found[1] or found[3], int(found[2] or 1))
        if not 1 <= keep.count <= len(options) - keep.drop:
            raise scan.refusal(f"Keep from 1 to all {len(options)} of those totals.", found.start())
        return Group(tuple(options), keep)


def _negate(node: Node) -> Node:
    return node.operand if isinstance(node, Negate) else Negate(node)
