"""A spell's name as a roll, such as `fireball level 5`."""

import re
from collections.abc import Callable, Collection
from functools import cache, partial

from msgspec.structs import replace

from bot.dnd.books import BOOKS, lookup_key
from bot.dnd.creature import Book
from bot.dnd.monsters import monster_names
from bot.dnd.spells import MAX_SLOT, Spell, SpellDice, find_spell, spell_lines
from bot.engine.notation import Casting, Names, recall
from bot.engine.notation.names import Spells
from bot.engine.rewriting import add
from bot.engine.tree import Dice, Node, Number, Part, Sum, Turn, Typed
from bot.errors import Refusal
from bot.text import name_key

_HIGHEST_CASTER = 20
_DOES_SOMETHING = re.compile(r": |\blays | save\b")
_WITH_A_WIZARDS_NAME = (
    *("Bigby's Hand", "Evard's Black Tentacles", "Melf's Acid Arrow", "Mordenkainen's Faithful Hound"),
    *(
        "Mordenkainen's Sword",
        "Otiluke's Freezing Sphere",
        "Otto's Irresistible Dance",
        "Tasha's Hideous Laughter",
    ),
)


def book_names(book: Callable[[], Book]) -> Names:
    """For `read_dice`. Nothing is loaded, and the book is not asked for, until some text may need it."""
    return Names(spells=lambda: _spells(book()), words=_spell_words, creatures=_monster_words)


def spell_roll(name: str, book: Book, casting: Casting) -> list[Part]:
    spell = find_spell(name, book)
    assert spell
    _check_level(spell, casting.level)
    if casting.saved:
        return _with_more_dice(casting.saved, spell, casting)
    if not (dice := spell.dice(casting)):
        raise _nothing_to_roll(spell, casting)
    level = f"level {casting.level}" if casting.level else ""
    label = ", ".join(filter(None, (spell.name, level, f"{spell.book} rules" if spell.book != book else "")))
    parts = list(recall(dice))
    # Bare dice say what they are by the first word of their label.
    kind = spell.without_dice.kind
    effect = kind if kind in ("healing", "temp hp") else parts[0].expression.label
    label = f"{effect} ({label})" if effect else label
    return [Part(replace(part.expression, label=label), part.times) for part in parts]


@cache
def _spells(book: Book) -> Spells:
    lines = (line for each in BOOKS for line in spell_lines(each).values())
    names = [
        *(line.partition(" (")[0] for line in lines if _DOES_SOMETHING.search(line)),
        *_WITH_A_WIZARDS_NAME,
    ]
    return {
        key: partial(spell_roll, name, book) for name in names for key in (name_key(name), lookup_key(name))
    }


@cache
def _spell_words() -> Collection[str]:
    return {name_key(line.partition(" (")[0]) for book in BOOKS for line in spell_lines(book).values()}


@cache
def _monster_words() -> Collection[str]:
    return {name_key(name) for book in BOOKS for name in monster_names(book)}


def _check_level(spell: Spell, level: int | None) -> None:
    if level is None:
        return
    if not spell.level and not 1 <= level <= _HIGHEST_CASTER:
        raise Refusal(
            f"{spell.name} is a cantrip, so its level is its caster's, from 1 to {_HIGHEST_CASTER}."
        )
    if spell.level and not spell.level <= level <= MAX_SLOT:
        raise Refusal(f"{spell.name} takes a slot of level {spell.level} to {MAX_SLOT}.")


def _nothing_to_roll(spell: Spell, casting: Casting) -> Refusal:
    save = spell.without_dice.save
    offers = [f"d20 dc {casting.dc} # {save.ability.title()} save"] if save and casting.dc else []
    return Refusal(
        f"{spell.name} has no dice for its caster. In a fight, `/roll` it at a `target`.", suggestions=offers
    )


def _with_more_dice(saved: list[Part], spell: Spell, casting: Casting) -> list[Part]:
    """Someone's own roll is taken for the spell at its lowest level, or a cantrip at their own."""
    first, *rest = saved
    steps = max(spell.steps(casting) - spell.steps(replace(casting, level=None)), 0)
    total, times = first.expression.total, first.times
    strike = total.strikes[0] if isinstance(total, Turn) else None
    damage = strike.damage if strike else total
    for more in spell.more_dice if steps else ():
        damage = _grown(damage, replace(more, count=more.count * steps, bonus=more.bonus * steps))
    if strike and isinstance(total, Turn):
        grown = replace(strike, damage=damage, times=strike.times + steps * spell.more_strikes)
        total = replace(total, strikes=(grown, *total.strikes[1:]))
    elif spell.more_strikes and times == 1 and spell.strikes[0].times > 1:  # all its darts are in one sum
        [dart] = spell.strikes[0].amounts
        total = (
            _grown(total, replace(dart, count=dart.count * steps, bonus=dart.bonus * steps))
            if steps
            else total
        )
    else:
        total, times = damage, times + steps * spell.more_strikes
    label = f"{first.expression.label or spell.name}, level {casting.level}"
    return [Part(replace(first.expression, total=total, label=label), times), *rest]


def _grown(damage: Node, more: SpellDice) -> Node:
    """The new dice join a pool of their kind, which keeps its type and its rerolls."""
    if isinstance(damage, Typed):
        return replace(damage, operand=_grown(damage.operand, more))
    terms: list[Node] = list(damage.terms) if isinstance(damage, Sum) else [damage]
    typed = [place for place, term in enumerate(terms) if isinstance(term, Typed)]
    if typed:
        place = next((place for place in typed if _has_type(terms[place], more.damage_type)), typed[0])
        terms[place] = _grown(terms[place], more)
        return add(terms)
    for place, term in enumerate(terms):
        if isinstance(term, Dice) and not term.keep and len(term.die.faces) == more.sides:
            terms[place], more = replace(term, count=term.count + more.count), replace(more, count=0)
            break
    if more.bonus and isinstance(last := terms[-1], Number):
        terms[-1], more = Number(last.value + more.bonus), replace(more, bonus=0)
    rest = replace(more, damage_type="").written(None)
    terms += [] if rest == "0" else [recall(rest)[0].expression.total]
    return add(terms) if len(terms) > 1 else terms[0]


def _has_type(term: Node, damage_type: str) -> bool:
    return isinstance(term, Typed) and term.damage_type == damage_type
