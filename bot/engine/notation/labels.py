"""Reads what follows the dice as a label, unless it looks as if it was meant to change the roll."""

import re

from bot.engine.notation import secrecy
from bot.engine.notation.doubts import ATTACK_FORM
from bot.engine.notation.keywords import is_check
from bot.engine.notation.named import name_at
from bot.engine.notation.notes import (
    DAMAGE_TYPE,
    KEYWORD,
    STRAY_ARITHMETIC,
    STRAY_DICE,
    STRAY_KEYWORD,
    has_words,
)
from bot.engine.notation.pools import ONE_MODIFIER
from bot.engine.notation.rule_words import names_a_rule, rules_named
from bot.engine.notation.scanner import DIE, SIGN, WORD_END, WORD_START, Scanner
from bot.engine.notation.spelling import written
from bot.engine.tree import Part, SystemRoll, Turn
from bot.errors import Refusal
from bot.text import quoted

_TAIL = re.compile(r"([^;#]*)[^;]*")
_STARTS_WITH_NUMBER = re.compile(r"[\W_]*\d")
_ADDED_DICE = re.compile(rf"[-+] *[0-9]*{DIE}\S*")
_DAMAGE = re.compile(rf"{WORD_START}for +[0-9]*{DIE}.*")
_SAYS_DAMAGE = re.compile(rf"{WORD_START}(?:damage|dmg|{DAMAGE_TYPE}){WORD_END}")
_LISTED_DICE = re.compile(rf"(?: *,(?: *and)?| +and) *(?=[0-9]*{DIE})")
_DICE_AFTER_WORDS = re.compile(rf"(?<=[^\W\d])[ ,:]+(?:and +)?(?=[0-9]*{DIE})")
_OR_MORE = re.compile(r"([0-9]+)(?:\+| or (?:more|higher|better))(?= |$)")
# Without a number, only those that are not also a word or an initial.
_MODIFIER = re.compile(
    rf"{WORD_START}((?=[a-z]{{1,3}}(?:{SIGN}|[0-9]))(?>{ONE_MODIFIER})+"
    rf"|[kd][hl](?: [0-9]+)?|(?:[ekr]|r[or]) [0-9]+|e(?= *$)){WORD_END}"
)
_ANY_MODIFIERS = re.compile(rf"(?:{ONE_MODIFIER})++{WORD_END}")
# Other bots' modifiers that have no spelling here, alone or among those that have.
_UNKNOWN = rf"(?:adv|b|c|c[sf]|d[sf]|dis|h|i|k|km|m[st]?|ra|i?rg|sf|tl|uo?|xo){SIGN}?[0-9]+"
_UNKNOWN_MODIFIER = re.compile(
    rf"{WORD_START}(?:((?=[a-z]{{1,3}}(?:{SIGN}|[0-9]))(?>{ONE_MODIFIER})++)[a-z]{{1,3}}[0-9a-z<>=]*"
    rf"|(?![cmu][0-9]+{WORD_END}){_UNKNOWN}(?:[a-z]{{1,3}}[0-9]*)*){WORD_END}"
)
_UNFINISHED = re.compile(
    rf"{WORD_START}(?:between|(?<![a-z] )not|count|keep|drop|re-?roll|explode)(?:ing)? +"
    r"(?:(?:on|under|below|over|above) +)?(?:[0-9]+|successes|hits|ones|sixes)"
    rf"|{WORD_START}(?<![a-z] )(?:plus|minus) +\w+"
)
_MORE_OF_A_TEST = re.compile(
    rf"(?:or|and|to|but|not)(?: +not)? +(?:[0-9]+|doubles|more|less|higher|lower){WORD_END}"
)
_MORE_OF_AN_ATTACK = re.compile(rf"{WORD_START}(?:to[ -]hit|target:|(?:vs\.?|[ad]c) *$|once *$)")
_JOINT = re.compile(r"(?:[,+*/&]|(?<![^\W\d])-|-(?= )|\b(?:plus|minus|then)\b) *")
# A label of letters alone skips the checks unless it has one of these, so a new check adds its words here.
_SUSPECT_WORD = re.compile(
    rf"\b(?:df|(?:{KEYWORD}|[kd][hl]|e|or|and|but|not|count|counting|then|plus|minus|once|vs|[ad]c)\b"
    r"|to +(?:hit|[dmlh]))"
)
_TEST = re.compile(f"{SIGN} *(?=[0-9])")
_AND = re.compile(r"and +")
_EMPTY_BRACKETS = re.compile(r"\( *\)|\[ *\]")


def read_label(scan: Scanner, start: int, part: Part | None) -> str:
    """Reads to the next semicolon or the end. `part` stands before it from `start`, unless several do."""
    return _Tail(scan, start, part).label()


def is_only_words(text: str) -> bool:
    """Most labels are letters alone, which few of the checks could object to."""
    plain = text.replace(" ", "").isalpha() and not _SUSPECT_WORD.search(text)
    return plain and not names_a_rule(text) and not secrecy.secret_in(text)


class _Tail:
    def __init__(self, scan: Scanner, part_start: int, part: Part | None) -> None:
        self._scan, self._part_start, self._part = scan, part_start, part
        self._dice_end = len(scan.text[: scan.at].rstrip())
        scan.skip_spaces()
        tail = scan.take(_TAIL)
        assert tail
        self._start, self._end = tail.span()
        self._unmarked = tail[1].rstrip()  # all before any "#"
        self._unmarked_end = self._start + len(self._unmarked)
        self._words_start = self._start + self._unmarked.startswith(("!", ",", ":"))

    def label(self) -> str:
        if not self._unmarked:
            return self._scan.typed[self._start + 1 : self._end]
        if self._start > self._dice_end and is_only_words(self._unmarked):
            return self._scan.typed[self._start : self._end]
        if secrecy.secret_in(self._unmarked):
            raise secrecy.secret_meant(self._scan) or self._not_counted(self._unmarked, self._start)
        checks = (self._cut_short, self._saved_name, self._rule_word, self._bad_start, self._hidden_change)
        for check in checks:
            if refusal := check():
                raise refusal
        if not has_words(self._unmarked):
            raise self._scan.refusal("I don't know what this means.", self._start)
        return self._scan.typed[self._words_start : self._end]

    def _cut_short(self) -> Refusal | None:
        if not self._part:
            return None
        expression, text = self._part.expression, self._scan.text
        if expression.test and (more := _MORE_OF_A_TEST.match(text, self._words_start, self._unmarked_end)):
            forms = "A test can be a set, `2d6 = 6 or 8`, or a range, `2d6 between 6 and 9`."
            return self._refusal(f"`{more[0]}` would not be part of the test. {forms}", more.start())
        if isinstance(expression.total, SystemRoll) and names_a_rule(self._unmarked):
            return self._not_counted(self._unmarked, self._start)
        if not isinstance(expression.total, Turn):
            return None
        if sign := _TEST.match(text, self._start):
            why = "An armour class follows `vs`. For the chance of so much damage, give `/odds` an `hp`."
            return self._scan.refusal(why, self._start, self._scan.rewritten(*sign.span(), " vs "))
        if more := self._search(_MORE_OF_AN_ATTACK):
            why = "Choose a target with the `target` option." if "target" in more[0] else ATTACK_FORM
            return self._refusal(f"`{more[0].strip()}` would only be a label here. {why}", more.start())
        return None

    def _rule_word(self) -> Refusal | None:
        if not self._part:
            return None
        typed = self._scan.typed
        for found, meanings in rules_named(self._scan.text, self._start, self._unmarked_end, self._part):
            if _STARTS_WITH_NUMBER.match(self._scan.text, self._start, found.start()):
                break  # as in `[+2 bless]`, where the number is at fault
            rest = typed[self._words_start : found.start()] + typed[found.end() : self._end]
            label = _EMPTY_BRACKETS.sub("", rest).strip(" ,+")
            label = label if has_words(label) else f"# {self._part.expression.label or ''}"
            rolls = [written([meaning]) for meaning in meanings]
            offers = self._scan.rewritten(self._part_start, self._end, *(f"{roll} {label}" for roll in rolls))
            return self._not_counted(found[1], found.start(1), *offers)
        return None

    def _saved_name(self) -> Refusal | None:
        """After a comma or an operator. With neither, as in `d20+4 perception`, it is a plain label."""
        scan, typed = self._scan, self._scan.typed
        joints = list(_JOINT.finditer(scan.text, self._start, self._unmarked_end))
        for joint in filter(None, [_AND.match(scan.text, self._start), *joints]):
            if named := name_at(scan, joint.end()):
                name, word = typed[joint.end() : named.end], joint[0].strip()
                sign = {"minus": "-"}.get(word, word if word in "-*/" else "+")
                label, after = typed[self._words_start : joint.start()], typed[named.end :]
                counted = f"{typed[: self._dice_end]}{sign}{name} {label}{after}"
                apart = scan.rewritten(*joint.span(), "; ")
                offers = [counted] if word in ("+", "-", "*", "/", "plus", "minus") else [*apart, counted]
                why = f"Your saved roll {quoted(name)} would be part of the label here, and not be rolled."
                return self._refusal(why, joint.end(), *offers)
        return None

    def _bad_start(self) -> Refusal | None:
        scan, start, text = self._scan, self._start, self._unmarked
        touches = start == self._dice_end
        if text[0] == "!" and (touches or not text[1:].lstrip()[:1].isalpha()):
            message = "`!` explodes the dice that it touches, and after a space starts a label."
            if text.startswith("!= "):
                return scan.refusal(f"There is no test for “not equal”. {message}", start)
            return self._refusal(message, start, *scan.rewritten(self._dice_end, start, ""))
        if text[0] in ")]}":
            return scan.refusal("This bracket closes nothing.", start)
        if dice := self._search(STRAY_DICE):
            message = "There are more dice here, with nothing to say how they count."
            message += f" {ATTACK_FORM}" if self._search(_DAMAGE) else ""
            return self._refusal(message, dice.start(), *self._ways_to_count_dice())
        if _STARTS_WITH_NUMBER.match(text) or text[0].isnumeric():
            closed_up = self._joined("") if scan.text[self._dice_end - 1].isalpha() else []
            offers = [*closed_up, *self._joined("+", " # ")] if text[0] in "0123456789" else []
            if least := _OR_MORE.match(scan.text, start):
                offers = scan.rewritten(*least.span(), f">= {least[1]}")
            return self._refusal(
                "This number has no sign before it. A label that starts with one needs `#`.", start, *offers
            )
        if touches and text[0] not in ",:[" and scan.text[start - 1] != "]" and not self._search(_MODIFIER):
            if (strayed := _ANY_MODIFIERS.match(scan.text, start)) and not strayed[0].isalpha():
                why = "A modifier comes straight after its dice."
                return scan.refusal(why, start, self._onto_pool(strayed, strayed[0]))
            if len(text) < 3 or self._search(_UNKNOWN_MODIFIER):
                return scan.refusal("I don't know this modifier.", start)
            return self._refusal("I don't know this modifier. A label needs a space before it.", start)
        return None

    def _ways_to_count_dice(self) -> list[str]:
        typed, text = self._scan.typed, self._scan.text
        attacks = bool(self._part and is_check(self._part.expression.total) and self._search(_SAYS_DAMAGE))
        if damage := self._search(_DAMAGE):
            return [self._moved(damage, typed[slice(*damage.span())])]
        if _LISTED_DICE.match(text, self._dice_end):
            before, listed, after = (
                typed[: self._dice_end],
                text[self._dice_end : self._unmarked_end],
                typed[self._unmarked_end :],
            )
            offers = [before + _LISTED_DICE.sub(joint, listed) + after for joint in ("; ", "+")]
        elif added := self._search(_ADDED_DICE):
            return [self._moved(added, added[0])]
        elif later := _DICE_AFTER_WORDS.search(text, self._start + 1, self._unmarked_end):
            return self._scan.rewritten(*later.span(), *[" for "] * attacks, " + ", "; ")
        else:
            offers = [] if self._start == self._dice_end else self._joined("+", "; ")
        return self._joined(" for ") + offers if attacks else offers

    def _hidden_change(self) -> Refusal | None:
        if found := self._search(STRAY_KEYWORD):
            offers = [self._moved(found, found[1])]
        elif found := self._search(_MODIFIER):
            offers = self._onto_pool(found, found[1].replace(" ", ""))
            if found[1][0] == "t" and found[1][1:].isdecimal():  # a target number in Dice Maiden
                offers.insert(0, self._moved(found, f">= {found[1][1:]}"))
        elif found := self._search(_UNKNOWN_MODIFIER):
            unknown = found[0].removeprefix(found[1] or "")
            offers = self._onto_pool(found, found[1]) if found[1] else []
            return self._refusal(
                f"I don't know the modifier `{unknown}`.", found.end() - len(unknown), *offers
            )
        elif found := self._search(STRAY_ARITHMETIC):
            offers = [self._moved(found, found[1])]
        elif found := self._search(_UNFINISHED):
            offers = []
        else:
            return None
        return self._not_counted(found[0], found.start(), *offers)

    def _search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self._scan.text, self._start, self._unmarked_end)

    def _joined(self, *joints: str) -> list[str]:
        return self._scan.rewritten(self._dice_end, self._words_start, *joints)

    def _onto_pool(self, found: re.Match[str], modifier: str) -> list[str]:
        place = self._scan.pool_end
        return [self._moved(found, modifier, place)] if place > self._part_start else []

    def _moved(self, found: re.Match[str], piece: str, place: int | None = None) -> str:
        """The input with this taken out of the label, and `piece` put at `place`, or else after the dice."""
        typed = self._scan.typed
        rest = _EMPTY_BRACKETS.sub("", typed[self._words_start : found.start()] + typed[found.end() :])
        if place is None:
            return f"{typed[: self._dice_end]} {piece} {rest}"
        return f"{typed[:place]}{piece}{typed[place : self._dice_end]} {rest}"

    def _not_counted(self, words: str, at: int, *offers: str) -> Refusal:
        return self._refusal(f"{quoted(words)} would be part of the label here, and not count.", at, *offers)

    def _refusal(self, message: str, at: int, *offers: str) -> Refusal:
        as_label = self._joined(" # ") if has_words(STRAY_DICE.sub("", self._unmarked)) else []
        return self._scan.refusal(message, at, [*offers, *as_label])
