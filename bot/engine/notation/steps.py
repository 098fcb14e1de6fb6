"""Reads one roll, up to its label or the `&` that joins it to another.

step = [repeat] {keyword} (sum [test] | damage [test] | attack | save | saved attack {adjustment} | system)
"""

from msgspec.structs import replace

from bot.engine import systems
from bot.engine.limits import MAX_REPEATS
from bot.engine.notation import doubts, strikes
from bot.engine.notation.asides import DAMAGE_TYPE, KEYWORD, TYPE
from bot.engine.notation.comparisons import read_test
from bot.engine.notation.keywords import apply_keywords, each_attack, is_check, relabelled, repeated
from bot.engine.notation.modifiers import POOL
from bot.engine.notation.named import name_at, take_name
from bot.engine.notation.rule_words import names_a_rule
from bot.engine.notation.scanner import DIE, OPERAND, WORD_END, Scanner
from bot.engine.notation.terms import PLUS, STARTS_OPERAND, Terms
from bot.engine.tree import (
    D6,
    D20,
    Attack,
    Dice,
    Expression,
    Keep,
    Node,
    Part,
    Save,
    SystemRoll,
    Test,
    Turn,
    Typed,
)
from bot.errors import Refusal

REPEAT = rf"([0-9]+)(?: *# *| *x *(?=[0-9]*{DIE}|[a-z]{{3}})| +(?=[0-9]+{DIE}))"
BONUS_TO_HIT = (
    r"[-+] *[0-9]+(?![0-9d])(?:(?!d20)[^;#&])*?(?:to[ -]hit|for)(?![a-z])"
    rf"[^;#&]*?(?:{DIE}|[0-9]{TYPE})"
)
_KEYWORD = rf" *({KEYWORD}){WORD_END}"
_TYPE_AND_MORE = rf"{TYPE}(?: +{KEYWORD})* *(?:[-+]|plus |minus ) *{OPERAND}"
# Anything but a label, roughly. It spares a plain roll the search for a test, an attack and a save.
_GOES_ON = (
    rf" *(?:[^\w;# ]|vs|[ad]c|between|to[ -]hit|for|(?:[a-z]+ +)?sav"
    rf"|(?:{DAMAGE_TYPE}|damage|dmg)(?! *$))"
)
_ABILITY_SCORE = Dice(4, D6, keep=Keep(3, highest=True, drop=False))


class ParsedRoll(Part, frozen=True):
    """A label that is `noted`, as in `d8[fire]`, is joined by any words after it. Any other gives way."""

    noted: bool = False


def read_repeat(scan: Scanner) -> int:
    if not (repeat := scan.take(REPEAT)):
        return 1
    if not 1 <= int(repeat[1]) <= MAX_REPEATS:
        raise scan.refusal(f"Repeat a roll from 1 to {MAX_REPEATS} times.", repeat.start())
    return int(repeat[1])


class StepReader:
    def __init__(self, scan: Scanner, *, in_turn: bool = False) -> None:
        self._scan = scan
        self._in_turn = in_turn
        self._leading: list[str] = []  # keywords
        self._start = scan.roll_start = scan.at
        self.terms = Terms(scan)

    def read(self) -> ParsedRoll:
        scan = self._scan
        if scan.peek(POOL):
            return self._arithmetic(None)
        times = read_repeat(scan)
        scan.roll_start = scan.at
        while keyword := scan.take(_KEYWORD):
            self._leading.append(keyword[1])
        scan.skip_spaces()
        self._rewind(scan.at)
        if not (step := self._whole_roll()):
            doubts.ask_about_the_start(scan)
            step = self._arithmetic(Dice(1, D20) if self._implies_d20() else None)
        return repeated(step, times)

    def _rewind(self, start: int) -> None:
        self._start = self._scan.at = start
        self.terms = Terms(self._scan, list(self._leading))

    def _whole_roll(self) -> ParsedRoll | None:
        """One that is not arithmetic, and that a word stands for. A saved name comes before any other."""
        scan = self._scan
        if named := name_at(scan, scan.at, spells=True):
            part, *others = named.parts
            if others or not isinstance(total := part.expression.total, Turn | SystemRoll):
                return None
            take_name(scan, named)
            if isinstance(total, Turn):
                return self._finish(strikes.read_after_name(scan, self.terms, part.expression), part.times)
            step = self._system(total.rule.reading(), part.expression.label)
            return step and repeated(step, part.times)
        if self._leading:
            return None
        if scan.take(f"stats{WORD_END}"):
            return ParsedRoll(Expression(_ABILITY_SCORE, label="stats"), times=6, noted=True)
        return self._system("", None)

    def _system(self, saved: str, label: str | None) -> ParsedRoll | None:
        """What follows the reading of a `saved` one may fill in more of its numbers."""
        scan, end = self._scan, self._scan.part_end()
        before = " ".join([saved, *self._leading]) if saved else ""
        try:
            found = systems.read(before + scan.text[scan.at : end])
        except Refusal as refusal:
            raise scan.ask(str(refusal), self._start, end, *refusal.suggestions) from None
        if not found:
            return None
        if found[1] < len(before):
            raise scan.refusal(f"That game's roll has no `{self._leading[-1]}`.", scan.roll_start)
        scan.at += found[1] - len(before)
        return ParsedRoll(Expression(SystemRoll(found[0]), label=label))

    def _implies_d20(self) -> bool:
        """`adv`, `adv+5`, `adv stealth` and `+7 to hit, d8` have no d20 of their own."""
        scan = self._scan
        if scan.peek(BONUS_TO_HIT):
            return True
        if not set(self._leading) - {"crit"} or name_at(scan, scan.at, spells=True):
            return False
        if scan.peek(PLUS) and "d20" not in scan.text[scan.at : scan.part_end()]:
            return True
        return not scan.peek(STARTS_OPERAND)

    def _arithmetic(self, first: Node | None) -> ParsedRoll:
        scan = self._scan
        self.terms.in_attack = bool(first and scan.peek(BONUS_TO_HIT))
        total = self.terms.sum(first)
        test = None
        if goes_on := not scan.term_ends() and (self._in_turn or scan.peek(_GOES_ON)):
            if not first and (save := self._save(total)):
                return self._strike(save)
            if not first and (scan.peek(_TYPE_AND_MORE) or (self._in_turn and scan.peek(TYPE))):
                self._rewind(self._start)
                total = self.terms.damage()
                if save := self._save(total):
                    return self._strike(save)
            total, test = read_test(scan, self.terms, total)
        terms = self.terms
        if terms.named:
            total, test = terms.with_saved_types(total), self._one_test(test)
        if not (first or terms.has_dice or scan.stored or (self._in_turn and terms.type_at)):
            raise self._no_dice()
        if goes_on and (attack := strikes.read_attack(scan, terms, total, test)):
            return self._strike(attack)
        return self._plain(total, test)

    def _plain(self, total: Node, test: Test | None) -> ParsedRoll:
        scan, terms = self._scan, self.terms
        if isinstance(total, Typed) and not self._in_turn:  # `8d6+4 fire` has always been a label
            terms.notes.append(total.damage_type)
            total, terms.type_at = total.operand, None
        expression = Expression(total, test)
        if terms.crit_at is not None or "crit" in terms.keywords:
            self._ask_about_crit(expression)
        if test and not (scan.stored or terms.named or terms.keywords):
            doubts.ask_about_test(scan, self._start, expression)
        if "--" in scan.text or "++" in scan.text:
            doubts.add_tip_on_doubled_sign(scan, self._start)
        return self._finish(expression, self._saved_repeats())

    def _save(self, total: Node) -> Save | None:
        """Reads the damage afresh, with its types, if a save follows. `d20+2 dex save` is the save itself."""
        scan, terms, end = self._scan, self.terms, self._scan.at
        if not scan.peek(strikes.SAVE_AHEAD) or (is_check(total) and not scan.stored):
            return None
        self._rewind(self._start)
        if save := strikes.read_save(scan, self.terms, self.terms.damage()):
            self._one_test(None, allowed=0)
            return save
        scan.at, self.terms = end, terms
        return None

    def _strike(self, strike: Attack | Save) -> ParsedRoll:
        times, names = self._saved_repeats(), [part.expression.label for part in self.terms.named]
        turn = relabelled(Part(Expression(Turn((strike,)))), *names).expression
        return repeated(self._finish(strikes.read_adjustments(self._scan, self.terms, turn), 1), times)

    def _finish(self, expression: Expression, times: int) -> ParsedRoll:
        terms = self.terms
        if terms.keywords or terms.crit_from:
            expression = with_asides(expression, terms)
        step = ParsedRoll(expression, times, noted=bool(terms.notes))
        if terms.notes or (terms.named and not expression.label):
            return relabelled(step, *(terms.notes or (part.expression.label for part in terms.named)))
        return step

    def _saved_repeats(self) -> int:
        named = self.terms.named
        if len(named) > 1 and any(part.times > 1 for part in named):
            raise self._scan.refusal("A saved roll that repeats cannot join another.", self._start)
        return named[0].times if named else 1

    def _one_test(self, test: Test | None, allowed: int = 1) -> Test | None:
        tests = [found for found in (test, *(part.expression.test for part in self.terms.named)) if found]
        if len(tests) > allowed:
            raise self._scan.refusal("With its saved rolls, that has more than one test.", self._start)
        return tests[0] if tests else None

    def _ask_about_crit(self, expression: Expression) -> None:
        scan, at = self._scan, self.terms.crit_at
        if self.terms.crit_from:
            why = "A critical range belongs to an attack with its damage: `d20+7 for 2d6+4 crit on 19`."
        elif is_check(expression.total):
            why = f"`crit` doubles damage dice, and here would add up two d20. {doubts.ATTACK_FORM}"
        else:
            return
        raise scan.refusal(why, at, [] if at is None else scan.rewritten(at, at, "# "))

    def _no_dice(self) -> Refusal:
        scan, start = self._scan, self._start
        typed = scan.text[start : scan.at].strip()
        meanings = ["d20"] if typed[0] in "+-" else ["d", "d20+"] if typed.isdecimal() else ["d20+"]
        offers = scan.rewritten(start, start, *meanings)
        if typed.isdecimal() and name_at(scan, scan.at + 1, spells=True):
            offers = scan.rewritten(scan.at, scan.at, "#")
        return scan.refusal("There are no dice in that.", start, offers)


def with_asides(expression: Expression, terms: Terms) -> Expression:
    if lowest := terms.crit_from:
        expression = each_attack(expression, lambda a: replace(a, crit_from=lowest), "A critical range")
    return apply_keywords(expression, terms.keywords)


def give_back_type(scan: Scanner, terms: Terms) -> None:
    """A type that runs on into the label starts it too, so that `for d10 fire bolt` is no mere "bolt"."""
    if not (terms.type_at and terms.type_at[1] == scan.at):
        return
    if (label := scan.peek(r" +[^\W\d_][^;#&]*")) and not names_a_rule(label[0]):
        word = scan.text[slice(*terms.type_at)].strip()
        scan.at = terms.type_at[0] if word.isalpha() and word not in ("damage", "dmg") else scan.at
