"""Questions about arithmetic that could be worked out as it stands, but may not have been meant that way."""

import re
from difflib import get_close_matches

from bot.engine.notation.asides import KEYWORD
from bot.engine.notation.keywords import is_check
from bot.engine.notation.known_words import in_digits
from bot.engine.notation.scanner import DIE, WORD_END, WORD_START, Scanner
from bot.engine.notation.spelling import could_count_dice, reading
from bot.engine.tree import Comparison, Dice, Expression, Node, Number, Part, numbered_die
from bot.errors import Refusal
from bot.text import MAX_NAME, name_key, one_line, quoted

ATTACK_FORM = "An attack is written `d20+7 vs 15 for 2d6+4`, where `vs 15` may be left out."
SAVE_FORM = (
    "Damage against a save is written `8d6 save d20+2 dc 15 half`, or with `negates` for `half`. "
    "The target's `d20+2` may be left out."
)

_COUNT_APART = rf"[0-9]+( +)(?={DIE})|[0-9]+( *x? *)(?=\()"
_DIE_APART = r"[0-9]* *d +[0-9]+"
_SIGNED_DIE = r"([-+]) *d(%|[0-9]++)"
_D20 = r"[dwкд]20(?![0-9])"

_BY_A_NUMBER = r"( *)([x*/])( *)([0-9]+)(?![0-9d])"
_ENDS_IN_ASIDE = rf"{WORD_START}({KEYWORD})$|[^\W\d]\]$"
_COUNT = rf"(?<![\w!}}%])([0-9]*)(?={DIE})"
_MOST_LIKELY_REPEATS = 9  # 3d6 x10 is treasure

_THREAT_RANGE = r" */ *(?:(1[0-9]) *- *20(?![0-9d])(?: */? *[x*][2-4])?|(?:20 */ *)?[x*][2-4])"
_FURTHER_BONUSES = r"(?: */ *[-+]?[0-9]+(?![0-9d]))+"
_OTHER_DICE = r" */ *(([0-9]*d[0-9]+)(?: *[-+] *[0-9]+(?![0-9d]))?)"
_BONUS = r"[-+] *[0-9]+$"
_ITERATIVE_STEP = 5
_DOUBLED_SIGN = r"(?<![\w!])([0-9]+)d[0-9]+ *(--|\+\+) *([0-9]+)(?![0-9d])"

_LABEL_FIRST = rf"([(\[]?(?:[^-+*/;(]|-(?=[^\W\d]))*?(?:[)\]]:? *|[ :]+))([0-9]*{DIE}[^;]*)"
_NAME_LIKENESS = 0.8
_WORDS = r"[^\W\d_][^-+*/;#()\[\]{}<>=&,]*"


def ask_about_the_start(scan: Scanner) -> None:
    if apart := scan.peek(_COUNT_APART):
        gap = apart.span(1 if apart[1] else 2)
        offers = scan.rewritten(*gap, "" if apart[1] else "*", "#")
        if apart[2] == " ":  # a stat block gives the average first: 10 (2d6 + 3)
            offers = scan.rewritten(*apart.span(), "") + offers
        raise scan.refusal("That could be one total, or several separate rolls.", gap[0], offers)
    if not scan.stored and (signed := scan.peek(_SIGNED_DIE)):
        better, sides = signed[1] == "+", signed[2]
        edged = f"2d{sides}k{'h' if better else 'l'}1"
        if sides == "%":  # rolled under, so a bonus die keeps the lower tens
            edged = f"(2d10k{'l' if better else 'h'}1-1)*10+d10"
        why = f"A leading `{signed[1]}` is a sign here, but rolls twice in Dice Maiden."
        raise scan.ask(why, *signed.span(), f"{signed[1]}1d{sides}", edged)
    if apart := scan.peek(_DIE_APART):
        raise scan.ask("Write a die without spaces.", *apart.span(), apart[0].replace(" ", ""))


def follows_a_d20(scan: Scanner, named: list[Part]) -> bool:
    typed = scan.search(_D20, scan.roll_start, scan.at)
    return bool(typed) or any(is_check(part.expression.total) for part in named)


def ask_about_times(scan: Scanner, start: int, left: Node, *, is_bonus: bool, in_attack: bool) -> None:
    """Before `x2`, `*2` or `/2`, which may be about the whole sum, from `start`, and not `left`."""
    if not (found := scan.peek(_BY_A_NUMBER)):
        return
    before, sign, after, number = found.groups()
    typed, end = scan.typed, found.end()
    set_apart = before and not after
    if set_apart and typed[found.start(2)] == "×":
        sign = "x"
    whole = f"{typed[:start]}({typed[start : scan.at]}){sign.replace('x', '*')}{number}{typed[end:]}"
    repeat = f"{typed[: scan.roll_start]}{number}#{typed[scan.roll_start : scan.at]}{typed[end:]}"
    aside = scan.search(_ENDS_IN_ASIDE, start, scan.at)
    if aside and aside[1] == "crit" and sign == "x":
        dice = _multiplied_dice(scan.text[start : aside.start()], int(number))
        offers = scan.rewritten(start, end, dice, f"({typed[start : aside.start()]})*{number}")
        why = f"`crit x{number}` could multiply the dice alone, or the bonus too, or repeat the roll."
        raise scan.refusal(why, found.start(2), [*offers, repeat])
    if sign != "x":
        if aside and aside[1] and is_bonus:
            last = f"{typed[: aside.start()]}{typed[scan.at : end]} {aside[1]}{typed[end:]}"
            why = f"That `{sign}{number}` could be about the whole roll, or only its last term."
            raise scan.refusal(why, found.start(2), [whole, last])
        return
    picks = isinstance(left, Dice) and (left.keep or is_check(left))
    ends_in_bonus = is_bonus and isinstance(left, Number)
    is_few = 1 < int(number) <= _MOST_LIKELY_REPEATS
    unclear = (before or picks or ends_in_bonus) if is_few else set_apart and (picks or is_bonus or in_attack)
    if aside or unclear or (before and ends_in_bonus):
        raise scan.refusal("That `x` could repeat the roll, or multiply it.", found.start(2), [repeat, whole])


def ask_about_shorthand(scan: Scanner, left: Node) -> None:
    """Before a slash, with which d20 games list a critical range or the bonuses of further attacks."""
    if threat := scan.peek(_THREAT_RANGE):
        why = "That slash gives a weapon's critical hits in some games, but would divide here."
        why += f" Write the whole attack, as in `d20+7 for d8+3 crit {threat[1]}-20`." if threat[1] else ""
        raise scan.ask(why, *threat.span(), "")
    before = scan.text[scan.roll_start : scan.at]
    if (other := scan.peek(_OTHER_DICE)) and before.count("d") < 2 and "(" not in before:
        typed, why = scan.as_typed(other, 1), "That slash could list two ways to roll, or divide."
        offers = scan.rewritten(*other.span(), "") + scan.rewritten(scan.roll_start, other.end(), typed)
        raise scan.refusal(why, offers=offers + scan.rewritten(*other.span(2), f"({other[2]})"))
    first = scan.search(_BONUS, scan.roll_start, scan.at)
    if not (isinstance(left, Number) and first and (further := scan.peek(_FURTHER_BONUSES))):
        return
    bonuses = [int(bonus) for bonus in (first[0] + further[0]).replace(" ", "").split("/")]
    steps_down = bonuses[0] - bonuses[1] == _ITERATIVE_STEP
    if "+" in further[0] or (steps_down and follows_a_d20(scan, [])):
        dice, end = scan.typed[scan.roll_start : first.start()], scan.part_end()
        rolls = "; ".join(f"{dice}{bonus:+}{scan.typed[further.end() : end]}" for bonus in bonuses)
        why = "That slash lists further attacks in some games, but would divide here."
        raise scan.ask(why, scan.roll_start, end, rolls)


def ask_about_crit(scan: Scanner, crit: tuple[int, int], *, in_attack: bool) -> None:
    """What is added after it may be what only a critical hit brings."""
    start, (at, end), typed = scan.roll_start, crit, scan.typed
    offers = [f"{typed[:start]}crit {typed[start:at]}{typed[end:]}"]
    if in_attack:
        offers += scan.rewritten(at, at, "# ")
    else:
        offers += scan.rewritten(start, end, _multiplied_dice(scan.text[start:at], 2))
    raise scan.refusal("What is added after `crit` could count in more than one way.", at, offers)


def ask_about_test(scan: Scanner, start: int, roll: Expression) -> None:
    """Of the tested roll from `start` to here, where other bots or games would read the test otherwise."""
    pool, test, typed = roll.total, roll.test, scan.text[start : scan.at]
    if not (isinstance(pool, Dice) and isinstance(test, Comparison) and isinstance(test.target, Number)):
        return
    number, dice = test.target.value, reading(pool)
    if pool == Dice(1, numbered_die(100)) and "vs" in typed:
        why = "Here `vs` means at least, but most games roll a d100 under."
        raise scan.ask(why, start, scan.at, f"coc {number}", f"d100<={number}", f"d100>={number}")
    if could_count_dice(roll) and not typed.startswith("("):
        least = {">": [0, 1], "<": [1, 0], "<=": [1]}.get(test.sign, [0])  # Roll20 includes the number
        counts = [f"{dice}t{number + more}" for more in least if 1 < number + more <= pool.die.faces[-1]]
        how = f"`t{number}` counts those of {number} or more"
        if test.sign[0] == "<":
            counts = [] if pool.explode else [f"{pool.kept}-{count}" for count in counts]
            how = f"`{counts[-1]}` counts the low ones" if counts else how
        why = f"Count the dice, or test their total? {how}, and brackets add them up."
        raise scan.ask(why, start, scan.at, *counts, reading(roll))


def add_tip_on_doubled_sign(scan: Scanner, start: int) -> None:
    for doubled in re.compile(_DOUBLED_SIGN).finditer(scan.text, start, scan.at):
        count, signs, each = doubled.groups()
        [rollem] = scan.rewritten(doubled.start(2), doubled.end(), f"{signs[0]}{int(count) * int(each)}")
        scan.tips[rollem] = f"Here `{signs}{each}` adds {each} once. In Rollem it changes each die by {each}."


def _multiplied_dice(text: str, times: int) -> str:
    return re.sub(_COUNT, lambda count: str(int(count[1] or 1) * times), text)


def ask_about_last_term(scan: Scanner, found: re.Match[str]) -> None:
    """Damage loses a term to the `to hit` after it only if that is set apart: `for 2d6+4 +d4 to hit`."""
    before, sign, after, term = found.groups()
    if after or not before:
        as_label = scan.rewritten(found.end(4), found.end(4), " #")
        apart = scan.rewritten(found.start(), found.start(4), f" {sign}")
        why = f"That `{sign}{term}` could be part of the damage, or add to the roll to hit."
        raise scan.refusal(why, found.start(2), [*as_label, *apart])


def not_a_number(scan: Scanner, end: int) -> Refusal:
    """For a saved attack or system's roll, from here to `end`, that stands in arithmetic."""
    before = scan.text[: scan.at].rstrip()
    offers = scan.rewritten(len(before) - 1, scan.at, " & ", "; ") if before.endswith("+") else []
    name = quoted(scan.typed[scan.at : end])
    return scan.refusal(f"{name} is a whole roll, so it cannot be added.", offers=offers)


def no_operand(scan: Scanner) -> Refusal:
    before = scan.text[: scan.at].rstrip()
    operator = len(before) - 1
    if before.endswith("-") and (letter := scan.peek(f"([lh]){WORD_END}")):
        drop = f"d{letter[1]}1"
        return scan.ask(f"Here, dropping a die is written `{drop}`.", operator, letter.end(), drop)
    if not (words := scan.peek(_WORDS)):
        decimal = scan.text[scan.at : scan.at + 1].isdecimal()
        return scan.refusal("Use whole numbers only." if decimal else "Dice or a number should come here.")
    offers = []
    if (first := scan.peek(_LABEL_FIRST, scan.roll_start)) and first.end(1) > scan.at:
        label = scan.as_typed(first, 1).strip("()[]: ")
        offers = scan.rewritten(*first.span(), f"{scan.as_typed(first, 2)} {label}")
    elif scan.at > scan.roll_start and before.endswith(("+", "-")):
        offers = scan.rewritten(*words.span(), in_digits(words[0])) + scan.rewritten(operator, scan.at, " ")
    typed, names = words[0].split()[:3], [*{**scan.names.rolls, **scan.names.spells}]
    for start in (" ".join(typed[:count]) for count in range(len(typed), 0, -1)):
        if near := get_close_matches(name_key(start), names, 2, _NAME_LIKENESS):
            offers += scan.rewritten(scan.at, scan.at + len(start), *near)
            break
    word = one_line(scan.as_typed(words), MAX_NAME)
    return scan.refusal(f"{quoted(word)} is neither dice nor a name that I know.", offers=offers)
