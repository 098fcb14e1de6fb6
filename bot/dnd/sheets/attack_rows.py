"""A sheet's table of attacks, whose cells on Wizards' sheet are typed freely."""

import re
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.action_lines import notation, unsaid
from bot.dnd.creature import ABILITIES, Action, Book, Creature
from bot.dnd.reading.rolls import TYPE_BY_INITIAL
from bot.dnd.sheets.pdf_form import PdfForm
from bot.dnd.spells import known_spell
from bot.engine.tree import DAMAGE_TYPES
from bot.errors import Refusal
from bot.text import MAX_LABEL, name_key, one_line

_ROWS = 6
_ABILITY = "|".join(ABILITIES)
_DICE = r"[0-9]{0,3} ?d ?[0-9]{1,3}"
_HAS_DICE = re.compile(r"(?<![a-z])d[0-9]", re.I)
_TERM = re.compile(rf" *([-+]?) *(?:({_DICE})|([0-9]{{1,3}})|({_ABILITY}|prof|pb)[a-z]*(?: mod\b)?)")
_WORD = re.compile(r"[ /,(]*([a-z]+)[.)]*(?: (?:damage|dmg))?")
_VERSATILE = re.compile(
    r"(?=1?d(?:6[^d]*d8|8[^d]*d10|10[^d]*d12))"
    rf"({_DICE})( ?[-+] ?\w+)? *[/(] *({_DICE})( ?[-+] ?\w+)?\)?(?=[ +-]|$)"
)
_RANGE = re.compile(r"[ ,(]+(?:(?:thrown|range)[ (]+)*[0-9]{1,3}/[0-9]{2,3}(?: ?ft\.?)?\)*$", re.I)
_ASIDE = re.compile(r"\(([^()]*)\)")
_SAVE = re.compile(rf"(?=.*\b({_ABILITY}))(?:[a-z]+ )?(?:save )?(?:dc *)?([0-9]{{1,2}})(?: [a-z]+)*")
_EXTRA_DAMAGE = re.compile(rf"\+{_DICE}(?:\+[0-9]+)?(?: [a-z]+)?", re.I)
_TYPED_ROW = re.compile(rf"(\D+?)[ :,|]*([-+] ?[0-9]+)(?: to hit)?[ ,|/]+({_DICE}.*)", re.I)
_MAGIC = re.compile(r"\bmagic|\bcharges?\b")
_COMPONENTS = re.compile(r"(?:^|, )[VSM](?:/[SM])*$")
_NOT_IN_A_NAME = str.maketrans("", "", "*:=#()")  # each means something in a plain line
_BEAMS = re.compile("[0-9]+#")


class _Row(Struct, frozen=True):
    name: str
    to_hit: str
    damage: str
    notes: str = ""


def with_attacks(creature: Creature, form: PdfForm, proficiency: int, book: Book) -> Creature:
    """A row that cannot be read is listed as a plain line, with `?` for what it lacks.

    A cantrip that has a row becomes an action, since the row knows what the character's features add to it.
    """
    bonuses = {"prof": proficiency, "pb": proficiency}
    bonuses |= {ability: bonus for ability in ABILITIES if (bonus := creature.modifier(ability)) is not None}
    rows, unread = _rows(form)
    creature = _with_spells_of(rows, creature, book)
    actions: list[Action] = []
    for row in rows:
        spell = creature.action(row.name)
        if not (read := _actions(row, bonuses, spell)):
            if (row.to_hit or row.damage) and not (spell and spell.dice):
                unread.append(f"{row.name}: d20+{row.to_hit.lstrip('+ ') or '?'} for {row.damage or '?'}")
            continue
        unread += [f"{row.name}, sometimes: {dice}" for dice in _conditional_dice(row)]
        if not read[0].spell and " save dc " in (read[0].dice or ""):
            unread.append(f"{row.name}: whether a save halves its damage, or negates it")
        actions += [_named_apart(action, actions) for action in read if action not in actions]
    in_rows = {name_key(action.name) for action in actions}
    return replace(
        creature,
        actions=tuple(actions),
        spells=tuple(spell for spell in creature.spells if name_key(spell.name) not in in_rows),
        unread=tuple(
            one_line(line, MAX_LABEL) for line in (*creature.unread, *unread) if name_key(line) not in in_rows
        ),
    )


def _with_spells_of(rows: list[_Row], caster: Creature, book: Book) -> Creature:
    """People type a spell into the table and leave it off the page of spells."""
    found = (
        known_spell(row.name, caster, book) for row in rows if caster.spell_dc and not caster.action(row.name)
    )
    unlisted = {
        spell.name: spell for spell in found if spell and spell.dice and not caster.action(spell.name)
    }
    return replace(caster, spells=(*caster.spells, *unlisted.values()))


def _rows(form: PdfForm) -> tuple[list[_Row], list[str]]:
    """Also the lines with dice, in the box under Wizards' table, that are no rows."""
    rows, unread = [], []
    for n in range(1, _ROWS + 1):
        name = form.line(f"wpnname{n}", "wpnname" if n == 1 else "").translate(_NOT_IN_A_NAME)
        to_hit, damage = (form.line(f"wpn{n}{cell}").rstrip("-") for cell in ("atkbonus", "damage"))
        damage = _RANGE.sub("", damage)
        rows.append(
            _Row(one_line(name, MAX_LABEL) or f"Attack {n}", to_hit, damage, form.line(f"wpnnotes{n}"))
        )
    for _, box in form.matching("attacksspellcasting"):
        for line in filter(_HAS_DICE.search, box.splitlines()):
            if found := _TYPED_ROW.fullmatch(one_line(line, 2 * MAX_LABEL)):
                rows.append(_Row(found[1].translate(_NOT_IN_A_NAME).strip("-• "), found[2], found[3]))
            else:
                unread.append(line)
    return list(dict.fromkeys(rows)), unread


def _actions(row: _Row, bonuses: dict[str, int], spell: Action | None) -> list[Action]:
    """Two for a weapon whose damage is written `1d8/1d10`, and none if it cannot be read."""
    damage = row.damage.lower()
    if versatile := _VERSATILE.match(damage):
        small, first_bonus, large, second_bonus = versatile.groups("")
        rest = damage[versatile.end() :]
        one_hand = replace(row, damage=small + (first_bonus or second_bonus) + rest)
        two_hands = replace(
            row, name=f"{row.name} two-handed", damage=large + (second_bonus or first_bonus) + rest
        )
        return [*_actions(one_hand, bonuses, spell), *_actions(two_hands, bonuses, spell)]
    if spell and spell.dice and (spell.level or " save " in spell.dice):
        return []  # the book knows more than a row can say: its slot, and what a save does
    if not (dice := _notation(row, bonuses)):
        return []
    if spell and (beams := _BEAMS.match(spell.dice or "")):
        return [replace(spell, dice=notation(beams[0] + dice))]
    if spell or _COMPONENTS.search(row.notes):
        return [replace(spell or Action(row.name, level=0, magical=True), dice=dice, kind="damage")]
    by_name, notes = unsaid(row.name, dice, lays_a_condition=False, spell=False), row.notes.lower()
    ranged, magical = by_name.ranged or "ammunition" in notes, by_name.magical or bool(_MAGIC.search(notes))
    return [Action(row.name, dice, "damage" if row.damage else "attack", ranged=ranged, magical=magical)]


def _notation(row: _Row, bonuses: dict[str, int]) -> str | None:
    extras = [note for note in row.notes.lower().split(", ") if _EXTRA_DAMAGE.fullmatch(note)]
    cell = _ASIDE.sub(lambda aside: "" if re.search("[0-9]", aside[1]) else aside[0], row.damage.lower())
    damage = _damage(" ".join([cell, *extras]), bonuses)
    to_hit = re.sub(r"^1?d20|to hit$", "", _ASIDE.sub("", row.to_hit.lower()).strip()).strip()
    if damage and (save := _SAVE.fullmatch(to_hit)):
        text = f"{damage} {save[1]} save dc {save[2]} negates"
    elif (bonus := _bonus(to_hit, bonuses)) is None or (row.damage and not damage):
        return None
    else:
        text = f"d20{bonus:+} for {damage}" if damage else f"d20{bonus:+}"
    try:
        return notation(text)
    except Refusal:
        return None


def _bonus(cell: str, bonuses: dict[str, int]) -> int | None:
    terms = list(_TERM.finditer(cell))
    values = [_value(term, bonuses) for term in terms]
    if not terms or "".join(term[0] for term in terms) != cell or None in values:
        return None
    return sum(filter(None, values)) if all(term[1] for term in terms[1:]) else None


def _damage(cell: str, bonuses: dict[str, int]) -> str | None:
    """Sums of dice, numbers and abilities, each of which may end in a type. None if it has more."""
    sums: list[str] = []
    at, dice, flat = 0, [], 0
    while term := _TERM.match(cell, at):
        value = _value(term, bonuses)
        if (at and not term[1]) or (term[1] == "-" if term[2] else value is None):
            return None
        dice += [term[2].replace(" ", "")] if term[2] else []
        at, flat = term.end(), flat + (value or 0)
        if (word := _WORD.match(cell, at)) and (kind := _damage_type(word[1])):
            sums.append(f"{_sum(dice, flat)} {kind}")
            at, dice, flat = word.end(), [], 0
    sums += [_sum(dice, flat)] if dice or flat else []
    return None if re.search("[0-9+]", cell[at:]) else " + ".join(sums)


def _value(term: re.Match[str], bonuses: dict[str, int]) -> int | None:
    size = int(term[3]) if term[3] else bonuses.get(term[4])
    return -size if size and term[1] == "-" else size


def _sum(dice: list[str], flat: int) -> str:
    return "+".join(dice) + (f"{flat:+}" if flat else "") if dice else str(max(flat, 0))


def _damage_type(word: str) -> str | None:
    """People shorten them, down to `slash` or `s`."""
    matches = [kind for kind in DAMAGE_TYPES if kind.startswith(word[:4])]
    return TYPE_BY_INITIAL.get(word) or (matches[0] if len(matches) == 1 and len(word) > 1 else None)


def _conditional_dice(row: _Row) -> list[str]:
    notes = [note for note in row.notes.split(", ") if not _EXTRA_DAMAGE.fullmatch(note)]
    asides = [] if _VERSATILE.match(row.damage.lower()) else _ASIDE.findall(f"{row.to_hit} {row.damage}")
    pieces = [*filter(_HAS_DICE.search, notes), *(each for each in asides if re.search("[0-9]", each))]
    return [", ".join(pieces)] if pieces else []


def _named_apart(action: Action, others: list[Action]) -> Action:
    """Two rows of one name that differ, as a main hand's and an off hand's do, become two actions."""
    taken = {name_key(other.name) for other in others}
    names = (f"{action.name} {n}" if n > 1 else action.name for n in count(1))
    return replace(action, name=next(name for name in names if name_key(name) not in taken))
