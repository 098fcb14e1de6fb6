"""Reads what makes a roll an attack or a save, and what may adjust one.

attack     = sum [test] ("for" | "to hit" [test] [","]) damage {adjustment}
save       = damage [ability] "save" [sum] "dc" number ("half" | "negates") {adjustment}
adjustment = keyword | critical range | "vs" number | "save" sum | ("+" | "-") (sum "to hit" | damage)
"""

from msgspec.structs import replace

from bot.engine.notation.asides import KEYWORD, TYPE, TYPE_WORD
from bot.engine.notation.comparisons import constant, read_test
from bot.engine.notation.doubts import ATTACK_FORM, SAVE_FORM
from bot.engine.notation.keywords import each_attack, is_check, joined, rolls_a_d20, strikes_in, untyped
from bot.engine.notation.named import name_at, take_name
from bot.engine.notation.scanner import DIE, OPERAND, WORD_END, Scanner, fold
from bot.engine.notation.terms import PLUS, Terms
from bot.engine.rewriting import add, each_strike
from bot.engine.stat_blocks.paste import ABILITY
from bot.engine.tree import (
    D20,
    DAMAGE_TYPES,
    Attack,
    Comparison,
    Dice,
    Expression,
    Node,
    Save,
    Strike,
    Test,
    Turn,
    pools,
)

# Dice, or a number whose type is not the start of a label, as it is in `for 3 fire giants`.
_GRAMMAR_WORD = rf"(?:{KEYWORD}|once|plus|vs|[ad]c|save|(?:str|dex|con|int|wis|cha)\w*){WORD_END}"
DAMAGE = (
    r"(?:[-+*/,(){\[ 0-9]|m(?:in|ax) *\(|\}[kd][hl])*"
    rf"(?:{DIE}|(?<=[0-9 )\[]){TYPE_WORD}(?= *(?:$|[\W\d]|{_GRAMMAR_WORD})(?<! )| *$))"
)
_TO_HIT = rf" *,? *to[ -]hit{WORD_END}"
_FOR = r" *,? *for(?![^\W\d]):? *"
_AFTER_TO_HIT = r" *[,.:]? *(?:(?:hit|damage|dmg):? *)?"
_FLAT = r"[0-9]+(?= *(?:$|[;#&]))"
_NOTHING = r" *(?:$|[;#&])"

_ABILITY = rf"(?P<ability>{ABILITY}){WORD_END}"
_SAVE_WORD = rf"(?:saving throw|saves?){WORD_END}"
_DC = r"(?:(?:vs\.? *)?dc:?|vs\.?|>=) *(?P<dc>[0-9]+)" + WORD_END
_BEFORE_ROLL = rf"[ ,]*(?:(?=dc){_DC} *)?(?:{_ABILITY} *)?(?P<word>{_SAVE_WORD}:? *)?"
_AFTER_ROLL = rf"[ ,]*{_DC}(?: +{_ABILITY})?"
_EFFECT = (
    rf"[ ,]*(?:(?:for|or) +)?(?:(hal(?:f|ves|ved))|negates?|none|no damage){WORD_END}(?!-)"
    rf"(?: +(?:damage|dmg))?(?: +on(?: an?)? +(?:success|save){WORD_END})?"
)
SAVE_AHEAD = rf"(?:{TYPE})?[ ,]*(?:dc|(?:[a-z]+ +)?{_SAVE_WORD})"
_BONUS = r"(?=[-+] *[0-9]+(?![0-9d]))"
_ROLL = rf"[-(\[{{ ]*+{OPERAND}"  # not the label in `8d6 dex save (fireball)`
# Elsewhere `>=` tests the total, which for a turn is its damage, so it is no armour class here.
_TARGET = rf"[ ,]*(vs\.?(?: *[ad]c)?|[ad]c):? *([0-9]+){WORD_END}(?!#[0-9]*d)"
_SAVING_ROLL = rf" *{_SAVE_WORD} *(?=[-+] *[0-9]|[0-9]*{DIE})"


def read_attack(scan: Scanner, terms: Terms, to_hit: Node, test: Test | None) -> Attack | None:
    """Reads on from the roll to hit. None if no damage follows, as in `d20+7 to hit`."""
    start, asides = scan.at, (len(terms.keywords), len(terms.notes))
    if said := scan.take(_TO_HIT):
        terms.asides()
        test = test or read_test(scan, terms, to_hit)[1]
    has_for = scan.take(_FOR)
    if said and not has_for:
        scan.take(_AFTER_TO_HIT)
    if not (said or has_for) or not _damage_follows(scan, start, sure=bool(said or test or terms.named)):
        if has_for and (scan.peek(_NOTHING) or (test and scan.peek(_FLAT))):
            end = flat.end() if (flat := scan.peek(_FLAT)) else 0
            offers = scan.rewritten(end, end, " damage") + scan.rewritten(start, start, " #") if flat else []
            why = f"`for` needs damage dice, or a number and its type. {ATTACK_FORM}"
            raise scan.refusal(why, offers=offers)
        scan.at = start
        del terms.keywords[asides[0] :], terms.notes[asides[1] :]
        return None
    ac = None if test is None else _least(scan, test, start)
    terms.in_attack = True
    return Attack(untyped(to_hit), read_damage(scan, terms), ac)


def read_damage(scan: Scanner, terms: Terms, *, extra: bool = False) -> Node:
    start, named = scan.at, len(terms.named)
    damage = terms.damage(extra=extra)
    if any(part.expression.test or part.times > 1 for part in terms.named[named:]):
        raise scan.refusal("A saved roll that repeats or has a test cannot be damage.", start)
    return damage


def _damage_follows(scan: Scanner, start: int, *, sure: bool) -> bool:
    """`sure` says that this is an attack by more than its `for`, which `d20 for fireball` is not."""
    if scan.peek(DAMAGE):
        return True
    if not (named := name_at(scan, scan.at)) or len(named.parts) > 1:
        return False
    total = named.parts[0].expression.total
    if isinstance(total, Turn) or is_check(total):  # d20+2 for initiative
        return False
    if not sure:
        raise scan.ask("That name could be the damage, or a label.", start, start, " to hit", " #")
    return True


def _least(scan: Scanner, test: Test, at: int) -> int:
    if isinstance(test, Comparison) and test.sign[0] == ">" and (number := constant(test.target)) is not None:
        return number + (test.sign == ">")
    raise scan.refusal(f"An armour class or a DC is a number to reach. {ATTACK_FORM}", at)


def read_save(scan: Scanner, terms: Terms, damage: Node) -> Save | None:
    """Reads on from the damage. None if this is only a label or a test, as in `8d6 dex save`."""
    start = scan.at
    before = scan.take(_BEFORE_ROLL)
    assert before
    roll = _saving_roll(scan, terms) if before["word"] else None
    after = None if before["dc"] else scan.take(_AFTER_ROLL)
    terms.asides()
    dc = after["dc"] if after else before["dc"]
    ability = before["ability"] or (after and after["ability"])
    dc_end, effect = scan.at, scan.take(_EFFECT)
    if dc and effect:
        return Save(damage, scan.number(dc), bool(effect[1]), roll, ability[:3] if ability else None)
    if not before["word"] or not (effect or roll or after or (dc and ability)):
        return None
    offers = scan.rewritten(dc_end, dc_end, " half", " negates") if dc else []
    missing = "what a successful save does" if dc else "the DC"
    as_label = scan.rewritten(start, start, " #")
    raise scan.refusal(f"That does not say {missing}. {SAVE_FORM}", dc_end, [*offers, *as_label])


def _saving_roll(scan: Scanner, terms: Terms) -> Node | None:
    start = scan.at
    if scan.peek(_BONUS):
        return terms.sum(Dice(1, D20))
    if not scan.peek(_ROLL):
        return None
    if not pools(roll := terms.sum()):
        missing = "d20+" if scan.peek(_AFTER_ROLL) else "dc "
        raise scan.ask(f"That number needs `dc` or a die before it. {SAVE_FORM}", start, start, missing)
    return roll


def read_adjustments(scan: Scanner, terms: Terms, expression: Expression) -> Expression:
    """Of a turn. Keywords and a critical range are left in `terms`."""
    terms.in_attack = True
    while True:
        terms.asides()
        if scan.peek(PLUS):
            expression = _with_extra(scan, terms, expression)
        elif strikes_in(expression, Save) and scan.take(_SAVING_ROLL):
            expression = _with_saves(expression, saving_roll=_saving_roll(scan, terms))
        elif (target := scan.peek(_TARGET)) and not ("dc" in target[1] and _has_only_an_ac(expression)):
            scan.at = target.end()
            expression = _with_target(expression, target[1], scan.number(target[2]))
        else:
            return expression


def read_after_name(scan: Scanner, terms: Terms, expression: Expression) -> Expression:
    """The adjustments of a named attack, after which a name for more dice is no mere label."""
    expression = read_adjustments(scan, terms, expression)
    start, turn = scan.at, expression.total
    scan.take(" *(?:with +)?")
    more = name_at(scan, scan.at)
    if not (isinstance(turn, Turn) and more) or rolls_a_d20(more.parts[0].expression):
        scan.at = start
        return expression
    if more.used.key.startswith("sneak") and rolls_a_d20(expression) and not turn.once:
        take_name(scan, more)
        turn = replace(turn, once=more.parts[0].expression.total)
        return read_adjustments(scan, terms, replace(expression, total=turn))
    raise scan.ask("That name could add its dice to the attack, or be a label.", start, scan.at, " + ", " # ")


def _with_target(expression: Expression, word: str, number: int) -> Expression:
    if strikes_in(expression, Save) and "ac" not in word and ("dc" in word or not rolls_a_d20(expression)):
        return _with_saves(expression, dc=number)
    return each_attack(expression, lambda attack: replace(attack, ac=number), "An armour class")


def _with_extra(scan: Scanner, terms: Terms, expression: Expression) -> Expression:
    start, trial = scan.at, Terms(scan)
    trial.in_attack = True
    trial.extra()
    end, to_hit = scan.at, scan.peek(_TO_HIT)
    typed = scan.peek(TYPE) or any(fold(note) in DAMAGE_TYPES for note in trial.notes)
    scan.at = start
    if to_hit:
        bonus = terms.extra()
        scan.take(_TO_HIT)
        return each_attack(expression, lambda a: replace(a, to_hit=add([a.to_hit, bonus])), "`to hit`")
    if not typed and rolls_a_d20(expression):
        raise scan.ask("That could add to the roll to hit, or to the damage.", end, end, " to hit", " damage")
    damage = read_damage(scan, terms, extra=True)

    def with_damage(strike: Strike) -> Strike:
        wanted = isinstance(strike, Attack) or not rolls_a_d20(expression)
        return replace(strike, damage=joined([strike.damage, damage])) if wanted else strike

    return each_strike(expression, with_damage)


def _has_only_an_ac(roll: Expression) -> bool:
    """Then a DC is about something else, such as the poison on the blade."""
    return not strikes_in(roll, Save) and any(attack.ac is not None for attack in strikes_in(roll, Attack))


def _with_saves(expression: Expression, **fields: Node | int | None) -> Expression:
    return each_strike(expression, lambda s: replace(s, **fields) if isinstance(s, Save) else s)
