"""Mistakes that show only in the whole text. The grammar trips over them further on, and would blame that."""

import re
from collections.abc import Callable, Iterable

from bot.engine.notation import secrecy
from bot.engine.notation.doubts import ATTACK_FORM
from bot.engine.notation.named import LEVEL
from bot.engine.notation.scanner import DIE, SIGN, WORD_END, Scanner
from bot.errors import Refusal

_TERM_START = r"(?:^|(?<=[-+*/(,;#&])) *"
_USUAL_SIDES = ("100", "20", "12", "10", "8", "6", "4")
_AS_DIGITS = str.maketrans("oil", "011")
_BRACKETED = r"(?:[^();]|\([^();]*\))"
_FUNCTIONS = "The only functions are `min` and `max`. Division always rounds down."


def _digits(found: re.Match[str]) -> list[str]:
    return [f"{found[1].translate(_AS_DIGITS)}d{found[2].translate(_AS_DIGITS)}"]


def _rounded(found: re.Match[str]) -> list[str]:
    if found[1] == "floor":
        return [f"({found[2]})"]
    quotient = re.fullmatch(r"(\([^()]*\)|[^-+*/]+) */ *([0-9]{1,6}) *", found[2])
    rounded_up = found[1] == "ceil" and quotient
    return [f"(({rounded_up[1]}+{int(rounded_up[2]) - 1})/{rounded_up[2]})"] if rounded_up else []


def _counted(found: re.Match[str]) -> list[str]:
    count, die, sign, face = found.groups()
    return [f"{count}{die}t{face}" if sign == ">>" else f"({count}-{count}{die}t{int(face) + 1})"]


_CAUSES: tuple[tuple[str, str, Callable[[re.Match[str]], Iterable[str]]], ...] = (
    (
        rf"{_TERM_START}(?=[0-9d]*[oil])([il]|[0-9]+o*|)d([1il][0o]{{1,2}}|2[0o]|[1il]2|[468]){WORD_END}",
        "There is a letter here where a digit should be.",
        _digits,
    ),
    (
        rf"{_TERM_START}([0-9]*)(?:dd|[a-ce-z])({'|'.join(_USUAL_SIDES)}){WORD_END}",
        "A die is written with a `d`, as in `2d6`.",
        _digits,
    ),
    (
        rf"{_TERM_START}([0-9]+)d{WORD_END}(?! *[0-9%{{])",
        "The number of sides is missing. It comes after the `d`.",
        lambda found: [f"d{found[1]}", f"{found[1]}d6"] if found[1] in _USUAL_SIDES else [f"{found[1]}d6"],
    ),
    (
        rf"\(({_BRACKETED}*?[0-9)] *{SIGN}{_BRACKETED}+)\)(?: *[*x] *(\({_BRACKETED}+\)|[^-+;#]+))?",
        f"A test comes last, outside any brackets, and cannot be multiplied. {ATTACK_FORM}",
        lambda found: [f"{found[1]} for {found[2]}" if found[2] else found[1]],
    ),
    (rf"(floor|ceil|round|abs) *\(({_BRACKETED}+)\)", _FUNCTIONS, _rounded),
    (rf"([0-9]+)({DIE}[0-9]*) *(>>|<<) *([0-9]{{1,6}})", "Here, counting dice is written `t`.", _counted),
    (
        rf"(?<![a-z])\(({_BRACKETED}+,{_BRACKETED}+)\)(?= *[kdp][hl0-9])",
        "Here, totals to keep among stand in braces.",
        lambda found: [f"{{{found[1]}}}"],
    ),
    (
        rf"\({_BRACKETED}+\){DIE}|(?<![a-z])[0-9]*d\(",
        "The number of dice, and of their sides, is a plain number.",
        lambda _: [],
    ),
    (
        rf"^(?:(?P<level>{LEVEL})|cast) +(?P<name>[^;#]+)",
        "A spell's name comes first.",
        lambda found: [f"{found['name']} {found['level'] or ''}"],
    ),
    (rf"(?:^|(?<=;)) *for +[0-9]*{DIE}", f"The roll to hit is missing. {ATTACK_FORM}", lambda _: []),
)


def with_its_cause(scan: Scanner, refusal: Refusal) -> Refusal:
    if secret := secrecy.secret_meant(scan):
        return secret
    if not refusal.place:
        return refusal
    for pattern, why, rewrite in _CAUSES:
        for found in re.finditer(pattern, secrecy.without_labels(scan.text)):
            if found.start() <= refusal.place[1] <= found.end():
                return scan.ask(why, *found.span(), *rewrite(found))
    return refusal
