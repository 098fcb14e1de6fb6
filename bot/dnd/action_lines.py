"""An action on one line, as `Name (notes): dice`, and a Multiattack as the names of its attacks."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from bot.dnd.creature import Action, Kind
from bot.dnd.notes import split_notes, with_notes
from bot.engine.limits import MAX_REPEATS
from bot.engine.notation import Names, read_dice, recall, written
from bot.engine.tree import DAMAGE_TYPES, Expression, Part, Strike, Turn, Typed, children
from bot.errors import Refusal
from bot.text import MAX_LABEL, name_key, one_line

_HIGHER = ", higher "  # between a spell's dice and those with each slot above
WEAPON = (
    "axe|blade|bow|club|dagger|flail|glaive|halberd|hammer|javelin|lance|mace|maul|morningstar|pike|rapier"
    "|scimitar|sling|spear|staff|sword|trident|whip"
)
_TYPE = "|".join(DAMAGE_TYPES)
_FLAT = re.compile(rf"[0-9]{{1,5}}(?: (?:{_TYPE}))?")
_TYPE_AS_LABEL = re.compile(rf" # (?=(?:{_TYPE})(?:;|$))")
_SHARE = re.compile(r"(?:([1-9][0-9]?) ?[#x] ?)?(.+?)(?: ?x([1-9]))?")
_RANGED = re.compile(r"bow\b|\b(?:sling|dart|blowgun|pistol|musket|rifle)s?\b", re.IGNORECASE)
_MAGICAL = re.compile(
    rf"\+ ?[1-3]\b|\bmagic(?:al)? |(?:{WEAPON}) of |flame tongue|frost brand|holy avenger|oathbow"
    r"|(?:dragon|giant) slayer|(?:luck|sun) ?blade|vorpal|vicious (?!mock)|moon-touched|dwarven thrower"
    r"|nine lives|berserker axe|dancing \w*sword|^defender\b",
    re.IGNORECASE,
)
_HEALS = re.compile(r"\bheal(?:s|ing)?\b", re.IGNORECASE)


def read_action_line(heading: str, dice: str, others: Sequence[Action]) -> Action:
    """Its dice may name the creature's other actions."""
    name, fields = split_notes(heading)
    name = one_line(name, MAX_LABEL)
    if shares := _shares(dice, others):
        return replace(made_of(name, shares), **fields)
    if not dice and not fields:
        raise Refusal("A line needs a name, then dice or a bonus with its sign.")
    first, *higher = (notation(each, others) for each in dice.split(_HIGHER)) if dice else (None,)
    action = unsaid(name, first, lays_a_condition="condition" in fields, spell="level" in fields)
    return replace(action, higher=tuple(filter(None, higher)), **fields)


def action_line(action: Action, others: Sequence[Action] = ()) -> str:
    if shares := _shares_of(action, others):
        names = (f"{count}#{each.name}" if count > 1 else each.name for count, each in shares)
        return f"{with_notes(action, made_of(action.name, shares))}: {' & '.join(names)}"
    plain = unsaid(action.name, action.dice, lays_a_condition=bool(action.condition), spell=action.spell)
    if action.dice:
        return f"{with_notes(action, plain)}: {_HIGHER.join((action.dice, *action.higher))}"
    # With no dice, only a note shows that the line is an action.
    return with_notes(action, replace(plain, kind="damage") if action.kind == "reminder" else plain)


def unsaid(name: str, dice: str | None, *, lays_a_condition: bool, spell: bool) -> Action:
    """What a line means before its notes are read."""
    kind = _kind(name, dice) if dice else "save" if lays_a_condition else "reminder"
    ranged, magical = (kind == "damage" and bool(words.search(name)) for words in (_RANGED, _MAGICAL))
    return Action(name, dice, kind, ranged=ranged, magical=spell or magical)


def notation(dice: str, others: Sequence[Action] = ()) -> str:
    """As Boxcars spells it. An amount with no dice is no roll, but an action may deal or heal it."""
    if _FLAT.fullmatch(dice.lower()):
        return dice.lower()
    rolls = {name_key(each.name): partial(_parts, each.dice) for each in others if each.dice}
    return _TYPE_AS_LABEL.sub(" ", written(read_dice(dice, [Names(rolls=lambda: rolls)]).parts))


def made_of(name: str, shares: Sequence[tuple[int, Action]]) -> Action:
    """A Multiattack of so many of each action."""
    strikes: list[Strike] = []
    parts: list[str] = []
    once = None
    for count, action in shares:
        turns = _turns(action)
        own = [
            replace(strike, name=_as_strike_name(action.name)) for turn in turns for strike in turn.strikes
        ]
        once = once or next((turn.once for turn in turns if turn.once), None)
        strikes += [replace(own[0], times=count * own[0].times)] if len(own) == 1 else own * count
        parts += [action.name] * count * sum(strike.times for strike in own)
    if len(parts) > MAX_REPEATS:
        raise Refusal(f"The limit is {MAX_REPEATS} attacks at once.")
    # In one turn, a save that needs a hit would read as if it always counted.
    has_rider = any(len(_turns(action)) > 1 for _, action in shares)
    turns = [Turn((strike,)) for strike in strikes] if has_rider else [Turn(tuple(strikes), once)]
    dice = written([Part(Expression(turn)) for turn in turns])
    return Action(name, dice, ranged=all(action.ranged for _, action in shares), parts=tuple(parts))


def _shares_of(multiattack: Action, others: Sequence[Action]) -> list[tuple[int, Action]] | None:
    """What `made_of` makes it from, if its dice are just those of the actions that it names."""
    shares = []
    for name, run in groupby(multiattack.parts):
        if not (action := next((each for each in others if each.name == name and _turns(each)), None)):
            return None
        strikes = sum(strike.times for turn in _turns(action) for strike in turn.strikes)
        shares.append((len(list(run)) // strikes, action))
    return shares if shares and made_of(multiattack.name, shares).dice == multiattack.dice else None


def _parts(dice: str) -> list[Part]:
    return list(recall(dice))


def _shares(dice: str, others: Sequence[Action]) -> list[tuple[int, Action]] | None:
    by_name = {name_key(each.name): each for each in others if not each.parts}
    shares = []
    for text in dice.split("&"):
        found = _SHARE.fullmatch(text.strip())
        if not (found and (action := by_name.get(name_key(found[2]))) and _turns(action)):
            return None
        shares.append((int(found[1] or found[3] or 1), action))
    return shares


def _turns(action: Action) -> list[Turn]:
    """Its rolls, if each is an attack or a save."""
    totals = (
        [part.expression.total for part in recall(action.dice) for _ in range(part.times)]
        if action.dice
        else []
    )
    turns = [total for total in totals if isinstance(total, Turn)]
    return turns if len(turns) == len(totals) else []


def _as_strike_name(name: str) -> str:
    return " ".join(re.sub(r"[\[\];#&]", " ", name).split())


def _kind(name: str, dice: str) -> Kind:
    expression = recall(dice)[0].expression
    total, label = expression.total, (expression.label or "").lower()
    if isinstance(total, Turn) or any(isinstance(node, Typed) for node in (total, *children(total))):
        return "damage"
    if label.startswith((*DAMAGE_TYPES, "damage")):
        return "damage"
    if label.startswith("temp"):
        return "temp hp"
    return "healing" if _HEALS.search(f"{name} {label}") and not dice.startswith("d20") else "check"
