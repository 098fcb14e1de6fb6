"""Reads a question in a player's words, such as `what are the odds of at least one six with 3 dice?`

question = [opening] (dice event | event ("on" | "with") dice | event)

`phrases` has the event. Unless all the words fit, they are left to be a label or to be asked about.
"""

import re
from difflib import get_close_matches

from msgspec.structs import replace

from bot.engine.limits import MAX_DICE, MAX_SIDES
from bot.engine.notation.events import clauses
from bot.engine.notation.events.impossible import why_not
from bot.engine.notation.events.meaning import AmbiguousWords, meaning_of
from bot.engine.notation.events.phrases import EventWords, match_event
from bot.engine.notation.events.tidying import NUMBER, VOCABULARY, is_all_vocabulary, tidied
from bot.engine.notation.joined_steps import read_turn
from bot.engine.notation.keywords import apply_keywords, untyped
from bot.engine.notation.named import name_at
from bot.engine.notation.scanner import DIE, WORD_END, Scanner
from bot.engine.notation.spelling import reading
from bot.engine.notation.steps import ParsedRoll, read_repeat
from bot.engine.tree import (
    D6,
    D20,
    Dice,
    Event,
    Expression,
    OneOf,
    SystemRoll,
    Test,
    Turn,
    numbered_die,
)

# Every question has one of these, which spares a plain roll all the rest.
_MAY_BE_ASKED = (
    r"\b(?:doubles?|pairs?|triples?|kind|house|same|yahtzee|different|straight|least|most|exactly|any|all|eyes"
    r"|boxcars|nat(?:ural)?[0-9]*|shows?|showing|total|sum|over|under|above|below|than|even|odd|no|not|never"
    r"|or|and|but|rolls?|throws?|tries|row|before|dice|die|odds|chances?|probability|likely|(?:one|two|three"
    r"|four|five|sixe|[0-9]+'?)s)\b"
)
_OPENING = (
    r"(?:(?:what(?:['’]?s| is| are) +)?(?:(?:the|my) +)?(?:odds|chances?|probability|likelihood)"
    r"(?: +(?:of|for|to|(?:that +)?(?:i|we|you)))?"
    r"|how +likely(?: +(?:is it|am i|are we|are you|is|are))?(?: +to)?)"
    r":? +(?:(?:roll|throw|get)(?:ting|ing)? +)?"
)
_ARTICLE = rf"an? +(?={DIE})"
_BEFORE_THE_DICE = r",? +(?:on|with|using|of|in|from|(?:when|by) +(?:rolling|throwing)) +"
_DICE_START = rf"(?:an? +)?(?:[0-9]*{DIE}|[({{]|m(?:in|ax) *\()"
_COUNTED_DICE = (
    rf"(an? +pair of|an?|{NUMBER}) +(?:({NUMBER})[- ]sided +)?dic?e{WORD_END}"
    rf"|((?![0-9]){NUMBER}) +d([0-9]{{1,7}})s?{WORD_END}"
)
_EDGE = r"(?:^|,? )(?:with )?(adv|dis)(?:adv)?(?:antage)?(?= |$)"
_CRIT = r"\bcrit(?:ical)?(?: hit)?(?=s?\b)"  # with no dice beside it to double
_LAST_OF_A_SET = r"or +(-?[0-9]+) *$"
_IMPLIED_DICE = (
    ("double|snake eyes|boxcars", Dice(2, D6)),
    ("yahtzee", Dice(5, D6)),
    ("nat |adv|dis", Dice(1, D20)),
)


def read_question(scan: Scanner) -> ParsedRoll | None:
    """None, with the scanner where it was, unless all that is before any `#` is one question."""
    start = scan.at
    if not (scan.search(_MAY_BE_ASKED, start, len(scan.text)) or (scan.for_odds and " " in scan.text)):
        return None
    read_repeat(scan)
    scan.take("[^;#]*")
    end, scan.at = scan.at, start
    if not (scan.search(_MAY_BE_ASKED, start, end) or (scan.for_odds and " " in scan.text[start:end])):
        return None
    if step := _Question(scan, end).read():
        return step
    scan.at = start
    return None


class _Question:
    def __init__(self, scan: Scanner, end: int) -> None:
        self._scan, self._start, self._end = scan, scan.at, end
        self._words_start = scan.at
        self._opened = False

    def read(self) -> ParsedRoll | None:
        scan = self._scan
        if not name_at(scan, scan.at):
            self._opened = bool(scan.take(_OPENING))
        if not self._dice_at(scan.at) and (step := self._with_dice_last() or self._with_no_dice()):
            return step
        step = self._read_dice()
        if scan.at > self._end:  # a `#` inside brackets
            return None
        scan.skip_spaces()
        self._words_start = scan.at
        rest = scan.text[scan.at : self._end]
        if not rest.strip(" ?" if self._opened else " "):
            scan.at = self._end
            return step
        return self._with_event(step, tidied(rest)) or self._with_the_last_total_given_back(step, rest)

    def _with_the_last_total_given_back(self, step: ParsedRoll, rest: str) -> ParsedRoll | None:
        """In `2d6=7 or 10 or more`, the dice's own test took the 10."""
        expression, last = step.expression, self._scan.search(_LAST_OF_A_SET, 0, self._words_start)
        if not (last and isinstance(expression.test, OneOf)):
            return None
        others = OneOf(tuple(total for total in expression.test.totals if total != int(last[1])))
        shorter = replace(step, expression=replace(expression, test=others))
        return self._with_event(shorter, tidied(last[0] + rest))

    def _dice_at(self, at: int) -> bool:
        scan = self._scan
        return bool(scan.peek(_DICE_START, at) or scan.peek(_COUNTED_DICE, at) or name_at(scan, at))

    def _read_dice(self) -> ParsedRoll:
        scan = self._scan
        if not (counted := scan.take(_COUNTED_DICE)):
            scan.take(_ARTICLE)
            return read_turn(scan)
        count = 2 if "pair" in counted[0] else int(tidied(counted[1] or counted[3]) or 1)
        sides = int(tidied(counted[2] or counted[4] or "6"))
        if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
            raise scan.refusal(f"Roll 1 to {MAX_DICE:,} dice, of 1 to {MAX_SIDES:,} sides.", counted.start())
        return ParsedRoll(Expression(Dice(count, numbered_die(sides))))

    def _with_dice_last(self) -> ParsedRoll | None:
        scan = self._scan
        start = self._words_start = scan.at
        for joint in re.compile(_BEFORE_THE_DICE).finditer(scan.text, start, self._end):
            before = tidied(scan.text[start : joint.start()])
            if is_all_vocabulary(before) and self._dice_at(joint.end()):
                scan.at = joint.end()
                dice = self._read_dice()
                after = tidied(scan.text[scan.at : self._end])
                if step := self._with_event(dice, f"{before} {after}".strip()):
                    return step
                scan.at = start
        return None

    def _with_no_dice(self) -> ParsedRoll | None:
        scan, start = self._scan, self._scan.at
        times = read_repeat(scan)
        words = re.sub(_CRIT, "nat 20", tidied(scan.text[scan.at : self._end]))
        scan.at = start
        said = match_event(re.sub(_EDGE, "", words).strip())
        if not said or not said.terms or said.terms[0].joint:
            return None
        if dice := next((dice for phrase, dice in _IMPLIED_DICE if re.search(phrase, words)), None):
            return self._with_event(ParsedRoll(Expression(dice), times), words)
        if said.is_one_number and not self._opened:
            return None
        likely = ("5d6",) if re.search("house|straight|kind|2 pair", words) else ("2d6", "3d6", "d20")
        typed = scan.typed[start : self._end].rstrip("? ")
        offers = scan.rewritten(self._start, self._end, *(f"{dice} {typed} " for dice in likely))
        raise scan.refusal("Say which dice that is about.", start, offers)

    def _with_event(self, step: ParsedRoll, words: str) -> ParsedRoll | None:
        scan, expression = self._scan, step.expression
        if isinstance(expression.total, Turn | SystemRoll):
            return None
        if edge := re.search(_EDGE, words):
            words = (words[: edge.start()] + words[edge.end() :]).strip()
        words = words.removeprefix(", ") if expression.test else words.removeprefix(", ").removeprefix("and ")
        if not (said := match_event(words)):
            self._offer_the_near_miss(expression, words)
            return None
        # On a roll, `d20 5` has more likely lost its plus, and `2d6 double` may be about damage.
        is_asked = scan.for_odds or self._opened or self._words_start < scan.at
        if not words or (not is_asked and (said.is_one_number or words in ("double", "triple"))):
            return None
        expression = replace(expression, total=untyped(expression.total))
        if edge:
            expression = apply_keywords(expression, [edge[1]])
        if not (test := self._test(expression, said)):
            return None
        scan.at = self._end
        return replace(step, expression=replace(expression, test=test))

    def _test(self, expression: Expression, said: EventWords) -> Test | None:
        scan, total = self._scan, expression.total
        if isinstance(expression.test, Event) and expression.test.stretch:
            return None
        tested, target = clauses.as_condition(expression.test)
        try:
            meaning = meaning_of(said, total, tested)
        except AmbiguousWords as doubt:
            offers = self._offers(expression, doubt.meanings)
            raise scan.refusal(str(doubt), self._words_start, offers) from None
        if not meaning:
            return None
        event = Event(*meaning, target)
        if not scan.stored and (problem := why_not(total, event)):
            reason, instead = problem
            raise scan.refusal(reason, self._words_start, self._offers(expression, instead))
        return clauses.plain_test(*meaning) or event

    def _offers(self, dice: Expression, meanings: list[str]) -> list[str]:
        scan, label = self._scan, self._scan.typed[self._words_start : self._end].strip(" ,")
        if not scan.for_odds and self._start < self._words_start and not self._opened and label[:1].isalpha():
            meanings = [*meanings, f"# {label}"]
        return scan.rewritten(self._start, self._end, *(f"{reading(dice)} {each} " for each in meanings))

    def _offer_the_near_miss(self, dice: Expression, words: str) -> None:
        """`three of a knd`. On a roll, words that do not fit are a label."""
        if not self._scan.for_odds:
            return
        strange = [word for word in words.split() if not is_all_vocabulary(word)]
        for word in get_close_matches(strange[0], VOCABULARY, cutoff=0.8) if len(strange) == 1 else ():
            if match_event(mended := tidied(words.replace(strange[0], word))):
                offers = self._offers(dice, [mended])
                raise self._scan.refusal(f"I don't know the word `{strange[0]}`.", self._words_start, offers)
