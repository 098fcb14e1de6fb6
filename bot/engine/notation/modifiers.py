"""Reads one pool of dice with its modifiers, and asks wherever popular bots disagree."""

import re
from typing import Any

from bot.engine.bounds import MAX_TOTAL, matching, standing_faces
from bot.engine.limits import MAX_DICE, MAX_SIDES
from bot.engine.notation.scanner import FATE_F, SIGN, SIGNS, WORD_END, Scanner
from bot.engine.notation.spelling import DIGIT_DICE
from bot.engine.tree import D20, FATE, Dice, Die, Explode, Keep, Reroll, SuccessCount, Trigger, numbered_die
from bot.errors import Refusal

POOL = rf"([0-9]*)d(?:([0-9]+)|(%)|({FATE_F})|\{{([^}}]*)\}})"
# Würfel, кубик and дайс; then kostka and tärning, whose letters are modifiers too.
FOREIGN_POOL = r"([0-9]*)[wкдkt]([0-9]+)"
_FACE_LIST = r" *[-+]?[0-9]+ *(?:, *[-+]?[0-9]+ *)*"

_TRIGGER = rf"(?:{SIGN} ?-?[0-9]+|[0-9]+)"
# In `!p1` and `!pl1`, the p is about dropping dice.
_EXPLODE = r"!!?(?:(?:o|p(?![0-9]))(?=[^a-z]|$|[kd][hl]?(?![a-z])|(?:m[ia]|t)-?[0-9]))?"
ONE_MODIFIER = (
    rf"(?:ro|rr|ir|r)(?:{_TRIGGER}|-[0-9]+)|{_EXPLODE}{_TRIGGER}?|i?e(?:{_TRIGGER}|(?![a-z]))"
    rf"|(?:min|max|mi|ma|t|f|cs>=)-?[0-9]+|[kdp][hl]?[0-9]+|[kdp][hl](?![a-z])|k(?![a-z<>=≥≤])|xo(?![a-z])"
)
# After a space, only a whole word of modifiers counts: not a lone letter, a lone "!", or "!= 1".
_SPACED = rf" +(?![a-z!](?![a-z!0-9<>=≥≤])|!= )(?=(?>{ONE_MODIFIER})++(?:{WORD_END}|x[0-9]))"
_PIECES = rf"([a-z]+|!+[op]?)({SIGN})? ?(-?[0-9]+)?"
_FOUNDRY_LIMIT = rf"x([0-9]+)({SIGN})"
_FOUNDRY_X = rf"(?: +(?=x[0-9]))?x(?:([0-9]+)(?![0-9d])|(?={SIGN})|(?![a-z0-9(]| *[0-9(]| +d[0-9]))"

_MOST_DIGIT_DICE = 100  # more could not be typed out

# The order in which modifiers apply, and so the order in which they are written.
_STAGES = {
    **dict.fromkeys(("ro", "rr"), (0, "reroll")),
    **dict.fromkeys(("!", "!o", "!p", "!!", "!!o", "!!p"), (1, "explode")),
    "mi": (2, "minimum"),
    "ma": (2, "maximum"),
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl", "ph", "pl"), (3, "keep")),
    "t": (4, "counting"),
    "f": (5, "failure"),
}
# Other bots' spellings, with what each may mean here.
_FOREIGN = {
    "r": "ro rr",
    "ir": "rr",
    "e": "! !o",
    "ie": "!",
    "xo": "!o",
    "p": "dl",
    "min": "mi",
    "max": "ma",
    "cs>=": "t",
}
_DISAGREEMENTS = {
    "r": "`r` rerolls once in some bots, like `ro`, and always in others, like `rr`.",
    "e": "`e` explodes once in some bots, like `!o`, and chains in others, like `!`.",
    "p": "`p` drops every die that shows that face in Avrae. Here, dropping the lowest is `dl`.",
}


def read_pool(scan: Scanner, found: re.Match[str]) -> Dice:
    """Reads on from `found`, a match of POOL or FOREIGN_POOL that the scanner has just taken."""
    count = int(found[1] or 1)
    if not 1 <= count <= MAX_DICE:
        raise scan.refusal(f"Roll from 1 to {MAX_DICE:,} dice.", found.start())
    die = _die(scan, found)
    modifiers: list[re.Match[str]] = []
    while not scan.term_ends():
        spaced = scan.take(_SPACED)
        if not (modifier := scan.take(ONE_MODIFIER)):
            _ask_about_x(scan, die, modified=bool(modifiers))
            break
        if spaced and re.fullmatch(POOL, modifier[0]):
            why = f"`{modifier[0]}` could be another die, or dice to drop."
            raise scan.ask(why, spaced.start(), spaced.end() + 1, "+d", "dl")
        modifiers.append(modifier)
    return _modified(scan, count, die, modifiers) if modifiers else Dice(count, die)


def keep_named(name: str, count: int) -> Keep:
    return Keep(count, highest=name in ("k", "kh", "dh", "ph"), drop=name[0] != "k")


def _ask_about_x(scan: Scanner, die: Die, *, modified: bool) -> None:
    if (modified or die == D20) and scan.text.startswith(" ", scan.at):  # more likely a repeat: 4d6kh3 x6
        return
    if limited := scan.peek(_FOUNDRY_LIMIT):
        why = "In Foundry that `x` explodes, but only so many times."
        raise scan.ask(why, *limited.span(), f"!{limited[2]}", f"*{limited[1]} {limited[2]}")
    if (times := scan.peek(_FOUNDRY_X)) and int(times[1] or die.faces[-1]) == die.faces[-1]:
        end = times.start(1) if times[1] else times.end()
        raise scan.ask("`x` multiplies in some bots, and explodes in Foundry.", scan.at, end, "*", "!")


def _die(scan: Scanner, found: re.Match[str]) -> Die:
    if sides := found[2]:
        if (digits := DIGIT_DICE.get(f"d{sides}")) and not scan.stored:
            why = f"That could be a d{sides[0]} for each digit, or one die with {sides} sides."
            each = "+".join([digits] * min(int(found[1] or 1), _MOST_DIGIT_DICE))
            raise scan.ask(why, *found.span(), f"({each})", f"{found[1]}d{{1..{sides}}}")
        return _numbered(scan, sides, found.start(2))
    percent, fate, listed = found.group(3, 4, 5)
    if percent or fate:
        return numbered_die(100) if percent else FATE
    if faces_to := re.fullmatch(r"1\.\.([0-9]+)", listed):
        return _numbered(scan, faces_to[1], found.start(5))
    if not re.fullmatch(_FACE_LIST, listed):
        raise scan.refusal("List the faces as whole numbers, as in `d{2,3,3,4}`.", found.start(5))
    faces = tuple(sorted(scan.number(face) for face in listed.split(",")))
    if faces == tuple(range(1, len(faces) + 1)):
        return numbered_die(len(faces))
    return FATE if faces == FATE.faces else Die(f"d{{{','.join(map(str, faces))}}}", faces)


def _numbered(scan: Scanner, sides: str, at: int) -> Die:
    if not 1 <= int(sides) <= MAX_SIDES:
        raise scan.refusal(f"A die has from 1 to {MAX_SIDES:,} sides.", at)
    return numbered_die(int(sides))


def _modified(scan: Scanner, count: int, die: Die, modifiers: list[re.Match[str]]) -> Dice:
    fields: dict[str, Any] = {}
    stages = []
    for modifier in modifiers:
        name, sign, number = _pieces(scan, modifier)
        stage, field = _STAGES[name]
        if field in fields:
            raise scan.refusal(f"`{modifier[0]}` is the second modifier of its kind here.", modifier.start())
        stages.append(stage)
        if field == "reroll":
            fields[field] = Reroll(_trigger(scan, modifier, die, name, sign, number), once=name == "ro")
        elif field == "explode":
            on = _trigger(scan, modifier, die, name, sign, number)
            fields[field] = Explode(on, compound="!!" in name, once="o" in name, penetrating="p" in name)
        elif field == "keep":
            fields[field] = keep_named(name, 1 if number is None else number)
        else:
            fields[field] = number
    start, end = modifiers[0].start(), modifiers[-1].end()
    if stages != sorted(stages):
        ordered = "".join(text for _, text in sorted(zip(stages, (m[0] for m in modifiers), strict=True)))
        why = "Modifiers go in this order: reroll, explode, clamp, keep, count."
        raise scan.ask(why, start, end, ordered)
    failure = fields.pop("failure", None)
    if "counting" in fields:
        fields["counting"] = SuccessCount(fields["counting"], failure)
    elif failure is not None:
        raise scan.refusal("`f` takes failures away from a count, as in `6d10t8f1`.", start)
    dice = Dice(count, die, **fields)
    if fault := _fault(dice):
        raise scan.refusal(fault, start)
    return dice


def _pieces(scan: Scanner, modifier: re.Match[str]) -> tuple[str, str | None, int | None]:
    found = re.fullmatch(_PIECES, modifier[0])
    assert found
    name, sign, digits = found.groups()
    if name not in _STAGES:
        spelling = "cs>=" if name == "cs" else name
        why = _DISAGREEMENTS.get(name, f"Here, `{spelling}` is written `{_FOREIGN[spelling]}`.")
        meanings = _FOREIGN[spelling].split()
        if digits and not sign:  # Dice Maiden rerolls that face and all below it
            meanings = {"r": [*meanings, "ro<="], "ir": ["rr<="]}.get(name, meanings)
        raise scan.ask(why, modifier.start(), modifier.start() + len(spelling), *meanings)
    return name, SIGNS[sign] if sign else None, scan.number(digits) if digits else None


def _trigger(
    scan: Scanner, modifier: re.Match[str], die: Die, name: str, sign: str | None, number: int | None
) -> Trigger:
    def ask(why: str, *meanings: str) -> Refusal:
        return scan.ask(why, *modifier.span(), *(name + meaning for meaning in meanings))

    top, explodes = die.faces[-1], name[0] == "!"
    if number is None:
        return Trigger(top, top)
    if explodes and not sign and number < top:
        why = f"`{modifier[0]}` explodes on {number} alone in Roll20, and on {number} or more in Rollem."
        raise ask(why, f"={number}", f">={number}")
    low, high = {
        ">=": (number, MAX_TOTAL),
        ">": (number + 1, MAX_TOTAL),
        "<=": (-MAX_TOTAL, number),
        "<": (-MAX_TOTAL, number - 1),
    }.get(sign or "=", (number, number))
    faces = matching(die.faces, Trigger(low, high))
    as_test = [f" {sign or '>='} {number}"] if explodes else []
    if sign in ("<", ">") and number in die.faces:
        if not faces or faces[0] == faces[-1] or explodes or sign == ">":
            why = f"`{sign}{number}` includes {number} in Roll20, and leaves it out in Avrae."
            raise ask(why, *([f"{sign}={faces[-(sign == '<')]}"] if faces else as_test), f"{sign}={number}")
        [inclusive] = scan.rewritten(*modifier.span(), f"{name}{sign}={number}")
        scan.tips[inclusive] = f"Here `{sign}{number}` leaves out the {number}. Roll20 includes it."
    if not faces:
        hint = " To test the total, put a space before the sign." if explodes else ""
        raise ask(f"No face of a `{die.name}` matches `{modifier[0]}`.{hint}", *as_test)
    return Trigger(faces[0], faces[-1])


def _fault(dice: Dice) -> str | None:
    if dice.reroll or dice.explode:
        exploding, stopping = standing_faces(dice)
        if not exploding and not stopping:
            return "Every face would be rerolled, so the rerolls could never stop."
        if not stopping and not (dice.explode and dice.explode.once):
            return "Every face that stands would explode, so the explosions could never stop."
        if dice.explode and not exploding:
            return "Every face that explodes is rerolled first."
    if dice.minimum is not None and dice.maximum is not None and dice.minimum > dice.maximum:
        return "`mi` is the least that a die counts as, so it cannot be above `ma`."
    if dice.counting and dice.counting.failure is not None and dice.counting.failure >= dice.counting.success:
        return "A die cannot be both a success and a failure: `f` must be below `t`."
    if not (keep := dice.keep):
        return None
    grows = dice.explode and not dice.explode.compound
    if keep.count == 0:
        return "Keep or drop at least one die."
    if keep.drop and keep.count >= dice.count:
        return f"Dropping {keep.count:,} of {dice.count:,} leaves no dice."
    if keep.count > dice.count and not grows:
        return f"That keeps {keep.count:,} dice, but rolls only {dice.count:,}."
    return None
