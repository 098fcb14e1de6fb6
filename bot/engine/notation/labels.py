"""Reads what follows the dice as a label, unless its unmarked words may have been meant to count.

No number is ignored. A game knows its own rule words, and a game's name asks. The odds ask about any word
that they do not know. Other words are a label, but for a lone letter, a secret and the rules in `rule_words`.
"""

import re

from bot.engine import systems
from bot.engine.notation import known_words, secrecy
from bot.engine.notation.asides import STRAY_DICE, STRAY_KEYWORD, TYPE_WORD, has_words, is_note, is_plain
from bot.engine.notation.doubts import ATTACK_FORM
from bot.engine.notation.keywords import is_check
from bot.engine.notation.named import name_at
from bot.engine.notation.rule_words import meanings, names_a_rule, on_each_die
from bot.engine.notation.scanner import DIE, WORD_END, WORD_START, Scanner
from bot.engine.systems.system import System
from bot.engine.tree import Part, SystemRoll, Turn
from bot.errors import Refusal
from bot.text import quoted

_TAIL = r"((?:[0-9]#(?=[0-9]*d[0-9])|[^;#])*)[^;]*"
_BRACKETED = r"(?<!\[)\[([^\[\]]*)\]|\(([^()]*)\)"
_ADDED_DICE = rf"[-+] *[0-9]*{DIE}\S*|{WORD_START}for +[0-9]*{DIE}.*"
_BEFORE_DICE = rf"(?:[ ,:]+(?:(and|or|vs\.?|versus) +)?)(?=(?:[0-9]+#)?[0-9]*{DIE}|[-+][0-9]+ to hit)"
_SAYS_DAMAGE = rf"{WORD_START}{TYPE_WORD}"
_JOINT = r"(?:[,+*/&]|(?<![^\W\d])-|-(?= )|\b(?:plus|minus|then|and|or|vs|versus)\b\.?) *"
_SIGNS = {"+": "+", "plus": "+", "-": "-", "minus": "-", "*": "*", "/": "/"}
_NOT_NOW = {"no", "not", "without", "on", "if"}  # as in `no advantage` and `+7 on a crit`
_LETTERS = rf"(?<![^ ])(?:[kd][hl]{WORD_END}|(?:[a-z]|cs|ie|km|mt|n[rs]|ro|rr|s[adf]|u[lo])(?=$| !))"
_IF = r"(?:only )?(?:if|when|while|unless) "
_LAST_TERM = r"(?:[-+] *\w+ *| (?=[-+]\w))([-+] *\w+)$"  # set apart, or after a bonus: `d20+5 +2`
_MORE_OF_AN_ATTACK = rf"{WORD_START}(?:to[ -]hit|target:|(?:vs\.?|[ad]c) *$|once *$)"


def read_label(scan: Scanner, start: int, part: Part | None) -> str:
    """Reads to the next semicolon or the end. `part` stands before it from `start`, unless several do."""
    return _Tail(scan, start, part).label()


def is_name(scan: Scanner, words: str) -> bool:
    """Whether these words can only be the name of an attack in a turn."""
    if not is_plain(words) or names_a_rule(words) or any(known_words.loose_numbers(words, scan.names)):
        return False
    return not (scan.for_odds and known_words.unknown_word(words, scan.names))


def _blanked(bracket: re.Match[str]) -> str:
    """Round brackets hold arithmetic too, so `(adv)` and `(DC 12)` are not yet a label."""
    square, round_ = bracket.groups()
    is_label = is_note(square) if round_ is None else is_plain(round_) and not names_a_rule(round_)
    return " " * len(bracket[0]) if is_label else bracket[0]


class _Tail:
    def __init__(self, scan: Scanner, part_start: int, part: Part | None) -> None:
        self._scan, self._part_start = scan, part_start
        self._roll = part.expression if part else None
        self._times = part.times if part else 1
        self._dice_end = len(scan.text[: scan.at].rstrip())
        scan.skip_spaces()
        tail = scan.take(_TAIL)
        assert tail
        self._start, self._hash, self._end = tail.start(), tail.end(1), tail.end()
        self._unmarked = tail[1].rstrip()
        self._words_start = self._start + self._unmarked.startswith(("!", ",", ":"))
        # All but the unmarked words is blank, so that a place in them is a place in what was typed.
        self._words = (" " * self._start + re.sub(_BRACKETED, _blanked, self._unmarked)).rstrip()

    def label(self) -> str:
        scan = self._scan
        if not scan.stored and (secret := secrecy.secret_label(scan, self._hash, self._end)):
            raise secret
        if not self._unmarked:
            return scan.typed[self._start + 1 : self._end]
        if secrecy.secret_in(self._unmarked) and (secret := secrecy.secret_meant(scan)):
            raise secret
        for check in (self._saved_name, self._bad_start, self._game, self._more_dice, self._rule, self._rest):
            if refusal := check():
                raise refusal
        return scan.typed[self._words_start : self._end]

    def _saved_name(self) -> Refusal | None:
        """After a comma or an operator. With neither, as in `d20+4 perception`, it is a plain label."""
        scan, typed = self._scan, self._scan.typed
        for joint in re.finditer(_JOINT, self._words):
            word = joint[0].strip(". ")
            if not scan.for_odds and (word == "vs" or (word == "and" and joint.start() > self._start)):
                continue  # `d20 hide and seek`, or `d20 save vs fireball`
            if named := name_at(scan, joint.end(), spells=scan.for_odds):
                name, label = typed[joint.end() : named.end], typed[self._words_start : joint.start()]
                sign = _SIGNS.get(word, "+")
                counted = f"{typed[: self._dice_end]}{sign}{name} {label}{typed[named.end :]}"
                offers = [] if word in _SIGNS else scan.rewritten(*joint.span(), "; ")
                offers += [] if word in ("or", "vs", "versus") else [counted]
                why = f"{quoted(name)} would be part of the label here, and not be rolled."
                return self._refusal(why, joint.end(), *offers)
        return None

    def _bad_start(self) -> Refusal | None:
        scan, start, text = self._scan, self._start, self._unmarked
        if text.startswith("!="):
            return scan.refusal("There is no test for “not equal”.", start)
        if text[0] == "!" and (start == self._dice_end or not text[1:].lstrip()[:1].isalpha()):
            why = "`!` explodes the dice that it touches, and after a space starts a label."
            return self._refusal(why, start, *scan.rewritten(self._dice_end, start, ""))
        return scan.refusal("This bracket closes nothing.", start) if text[0] in ")]}" else None

    def _game(self) -> Refusal | None:
        total = self._roll and self._roll.total
        if isinstance(total, SystemRoll) and isinstance(total.rule, System):
            own = total.rule.form.rule_word_in(self._words)
            offers = self._instead(own, f" {own[0]}") if own and own[0] in total.rule.form.shape else []
            return own and self._not_counted(own, *offers)
        if not (game := known_words.game_named(self._words)) or "df" in self._scan.text[: self._start]:
            return None
        has_number = self._words[game.end() :].lstrip()[:1].isdecimal()  # as in `d100 coc 55`
        dice = "" if has_number else self._scan.typed[self._part_start : self._dice_end]
        offers = self._instead(game, f"{game[0]} {dice}") if systems.word_at(game[0], 0) else []
        why = f"{quoted(game[0])} names a game, whose rules these dice would not follow."
        return self._refusal(why, game.start(), *offers)

    def _more_dice(self) -> Refusal | None:
        scan, words = self._scan, self._words
        if not (dice := re.search(STRAY_DICE, words)):
            return None
        total = self._roll and self._roll.total
        joint, added = scan.search(_BEFORE_DICE, self._dice_end, len(words)), re.search(_ADDED_DICE, words)
        offers = []
        if isinstance(total, Turn) and (joined := words.find("&", 0, dice.start())) > 0:
            offers = scan.rewritten(self._start, joined, f"[{scan.typed[self._start : joined].strip()}] ")
        elif joint and joint[1] not in (None, "and"):
            offers = scan.rewritten(*joint.span(), "; ")
        elif added and not (joint and joint.end() <= added.start()):
            offers = self._instead(added, f" {added[0]}")
        elif joint:
            joints = ["; ", " + "] if joint.start() == self._dice_end and joint[0].strip() else [" + ", "; "]
            if isinstance(total, Turn):
                joints = ["; ", " & ", " + "]
            elif total and is_check(total) and not scan.text.startswith(("d20", "1d20"), joint.end()):
                # The odds of `d20+6; 3d8` would compare the two, which nobody asks for.
                joints = [" + "] if scan.for_odds else joints
                is_damage = joint.start() == self._dice_end or re.search(_SAYS_DAMAGE, words)
                joints.insert(0 if is_damage else 1, " for ")
            offers = scan.rewritten(*joint.span(), *joints)
        why = "There are more dice here, with nothing to say how they count."
        return self._refusal(f"{why} {ATTACK_FORM}" if " for " in words else why, dice.start(), *offers)

    def _rule(self) -> Refusal | None:
        scan, words = self._scan, self._words
        number = next(known_words.loose_numbers(words, scan.names), None)
        if number and number[0][0].isalpha():
            in_digits = scan.rewritten(*number.span(), known_words.in_digits(number[0]))
            return self._not_counted(number, *in_digits)
        if keyword := re.search(STRAY_KEYWORD, words):
            meant = [] if _NOT_NOW.intersection(words[: keyword.start()].split()[-2:]) else [f" {keyword[1]}"]
            return self._not_counted(keyword, *self._instead(keyword, *meant))
        if self._roll and (named := next(meanings(words, self._roll, number.end() if number else 0), None)):
            return self._not_counted(named[0], *self._instead(named[0], *named[1]))
        if not number:
            return None
        if number.start() == self._start:
            offers = self._joined("+", " level ", " # ") if words.split()[0].isdecimal() else []
            why = "This number has no sign before it. A label that starts with one needs `#`."
            return self._refusal(why, self._start, *offers)
        return self._refusal(f"The number in {quoted(self._unmarked)} would not count.", number.start())

    def _rest(self) -> Refusal | None:
        scan, start, text, words = self._scan, self._start, self._unmarked, self._words
        roll, touches = self._roll, start == self._dice_end
        if not has_words(text):
            return scan.refusal("I don't know what this means.", start)
        if touches and text[0] not in ",:[" and scan.text[start - 1] != "]":
            return self._refusal("I don't know this modifier. A label needs a space before it.", start)
        letter = re.search(_LETTERS, words)
        if letter and not known_words.is_numbered(words[: letter.start()].split()[-1:], scan.names):
            modified = on_each_die(roll, "{die}" + letter[0]) if roll else []
            return self._not_counted(letter, *self._instead(letter, *modified))
        if roll and isinstance(roll.total, Turn) and (more := re.search(_MORE_OF_AN_ATTACK, words)):
            why = "Choose a target with the `target` option." if "target" in more[0] else ATTACK_FORM
            return self._refusal(f"`{more[0].strip()}` would only be a label here. {why}", more.start())
        if re.match(_IF, text) and (term := scan.search(_LAST_TERM, self._part_start, self._dice_end)):
            why = f"{quoted(term[1])} would count, whether or not that is so."
            return self._refusal(why, start, *scan.rewritten(term.start(1), self._end, ""))
        if scan.for_odds and (word := known_words.unknown_word(words, scan.names)):
            why = f"I don't know {quoted(word[0])}, so the odds would leave it out."
            return self._refusal(why, word.start())
        return None

    def _joined(self, *joints: str) -> list[str]:
        return self._scan.rewritten(self._dice_end, self._words_start, *joints)

    def _instead(self, found: re.Match[str], *readings: str) -> list[str]:
        """The input without these words, and with each reading in place of the dice, or after them."""
        typed, dice = self._scan.typed, self._scan.typed[self._part_start : self._dice_end]
        rest = typed[self._words_start : found.start()] + typed[found.end() : self._end]
        rest = re.sub(r"\( *\)|\[ *\]", "", rest).strip(" ,+")
        label = rest or f"# {(self._roll and self._roll.label) or ''}"
        repeat = f"{self._times}#" if self._times > 1 else ""
        rolls = (f"{dice}{new} {rest}" if new[0] == " " else f"{repeat}{new} {label}" for new in readings)
        return self._scan.rewritten(self._part_start, self._end, *rolls)

    def _not_counted(self, found: re.Match[str], *offers: str) -> Refusal:
        words = quoted(self._scan.as_typed(found))
        return self._refusal(f"{words} would only be a label here, and not count.", found.start(), *offers)

    def _refusal(self, message: str, at: int, *offers: str) -> Refusal:
        as_label = self._joined(" # ") if has_words(re.sub(STRAY_DICE, "", self._unmarked)) else []
        return self._scan.refusal(message, at, [*offers, *as_label])
