"""The books' spells, and the dice of each for a caster and a level."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.books import BOOKS, DEFAULT_BOOK, lookup_key, own_book_first, read_book
from bot.dnd.creature import Action, Book, Creature, SavingThrow
from bot.dnd.notes import split_notes
from bot.engine.notation import Casting

MAX_SLOT = 9
_CANTRIPS_GROW_AT = (5, 11, 17)
_STRIKE = re.compile(r"(?:(\d+)#)?(attack(?: for |$))?(.*?)(?: (\w{3}) save (half|negates))?")
_AMOUNT = re.compile(r"(?:(\d+)d(\d+))?(?:\+?(\d+))?(\+mod)? ?([a-z]*)")
_GROWTH = re.compile(r"\+(.+?)(?: every (\d) levels)?")
_WIZARDS_NAME = re.compile(r"^[^\W\d]+['’]s? ")  # Melf's Acid Arrow is the books' Acid Arrow
_RENAMED = {
    "bigbys hand": "arcane hand",
    "mordenkainens sword": "arcane sword",
    "nystuls magic aura": "arcanists magic aura",
}


class SpellDice(Struct, frozen=True):
    """One amount of damage or healing, such as `2d8+mod force`."""

    count: int
    sides: int
    bonus: int
    adds_modifier: bool
    damage_type: str

    def written(self, modifier: int | None) -> str:
        bonus = self.bonus + ((modifier or 0) if self.adds_modifier else 0)
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}"
        amount = str(bonus) if not self.count else f"{dice}{bonus:+}" if bonus else dice
        return f"{amount} {self.damage_type}".strip()


class SpellStrike(Struct, frozen=True):
    times: int
    attack: bool
    amounts: tuple[SpellDice, ...]
    save: str | None  # the ability
    on_a_save: str | None  # "half" or "negates"

    def needs_a_d20(self, casting: Casting) -> bool:
        """Without the caster's bonus or DC, there is only the damage to roll."""
        return casting.to_hit is not None if self.attack else bool(self.save and casting.dc)

    def written(self, casting: Casting) -> str:
        dice = " + ".join(amount.written(casting.modifier) for amount in self.amounts)
        if self.attack and self.needs_a_d20(casting):
            to_hit = f"d20{casting.to_hit:+}" if casting.to_hit else "d20"
            dice = f"{to_hit} for {dice}" if dice else to_hit
        elif self.needs_a_d20(casting):
            dice += f" {self.save} save dc {casting.dc} {self.on_a_save}"
        return f"{self.times}#{dice}" if self.times > 1 else dice


class Spell(Struct, frozen=True):
    book: Book
    without_dice: Action  # all that does not depend on who casts it
    strikes: tuple[SpellStrike, ...] = ()
    more_strikes: int = 0  # for each step up
    more_dice: tuple[SpellDice, ...] = ()  # for each step up, added to the amount with the same die and type
    levels_to_a_step: int = 1

    @property
    def name(self) -> str:
        return self.without_dice.name

    @property
    def level(self) -> int:
        return self.without_dice.level or 0

    @property
    def has_a_save(self) -> bool:
        return bool(self.without_dice.save) or any(strike.save for strike in self.strikes)

    def action(self, casting: Casting) -> Action:
        """With the slot of `casting.level`, or its own. For a cantrip, that level is the caster's."""
        action = self.without_dice
        if action.save:
            action = replace(action, save=SavingThrow(action.save.ability, casting.dc))
        elif action.condition and not casting.dc and self.has_a_save:
            ability = next(strike.save for strike in self.strikes if strike.save)
            action = replace(action, save=SavingThrow(ability))
        if not self.level:
            return self._with_dice(action, self.dice(casting))
        slot = max(casting.level or 0, self.level)
        dice, *higher = (self.dice(replace(casting, level=each)) for each in range(slot, MAX_SLOT + 1))
        grows = any(each != dice for each in higher)
        return self._with_dice(replace(action, level=slot, higher=tuple(higher) if grows else ()), dice)

    def dice(self, casting: Casting) -> str:
        strikes = [self._grown(strike, self.steps(casting)) for strike in self.strikes]
        joint = " & " if any(strike.needs_a_d20(casting) for strike in strikes) else " + "
        return joint.join(filter(None, (strike.written(casting) for strike in strikes)))

    def steps(self, casting: Casting) -> int:
        """How many times it has grown."""
        if self.level:
            return max((casting.level or 0) - self.level, 0) // self.levels_to_a_step
        return sum((casting.level or casting.caster_level or 1) >= level for level in _CANTRIPS_GROW_AT)

    def _with_dice(self, action: Action, dice: str) -> Action:
        return (
            replace(action, kind="reminder")
            if self.strikes and not dice
            else replace(action, dice=dice or None)
        )

    def _grown(self, strike: SpellStrike, steps: int) -> SpellStrike:
        amounts = list(strike.amounts)
        for more in self.more_dice:
            for place, old in enumerate(amounts):
                if old.damage_type == more.damage_type and more.sides in (old.sides, 0):
                    count, bonus = old.count + steps * more.count, old.bonus + steps * more.bonus
                    amounts[place] = replace(old, count=count, bonus=bonus)
                    break
        return replace(strike, times=strike.times + steps * self.more_strikes, amounts=tuple(amounts))


def find_spell(name: str, book: Book = DEFAULT_BOOK) -> Spell | None:
    """From the other book, if only that has it."""
    key = lookup_key(name)
    for wanted in (_RENAMED.get(key, key), lookup_key(_WIZARDS_NAME.sub("", name.strip()))):
        for each in own_book_first(book):
            if line := spell_lines(each).get(wanted):
                return read_spell(line, each)
    return None


def casting_of(creature: Creature) -> Casting:
    """A figure that was not given follows from the others: the DC is 8 more than the bonus to hit."""
    dc, to_hit, modifier = creature.spell_dc, creature.spell_attack, creature.spell_modifier
    if to_hit is None and dc is not None:
        to_hit = dc - 8
    elif dc is None and to_hit is not None:
        dc = to_hit + 8
    if modifier is None and to_hit is not None and creature.level:
        modifier = to_hit - (creature.level + 7) // 4  # less the proficiency bonus
    return Casting(
        dc=dc, to_hit=to_hit, modifier=modifier, caster_level=creature.caster_level or creature.level
    )


def known_spell(name: str, caster: Creature, book: Book = DEFAULT_BOOK) -> Action | None:
    """With this caster's figures, or None if the books lack it."""
    return spell.action(casting_of(caster)) if (spell := find_spell(name, book)) else None


def has_own_dice(spell: Action, caster: Creature) -> bool:
    """Whether someone wrote dice for it which neither book gives this caster."""
    in_the_books = filter(None, (known_spell(spell.name, caster, book) for book in BOOKS))
    return bool(spell.dice) and all(
        each.at_level(spell.level or 0).dice != spell.dice for each in in_the_books
    )


@cache
def spell_lines(book: Book) -> dict[str, str]:
    return {lookup_key(line.partition(" (")[0]): line for line in read_book("spells", book).splitlines()}


@cache
def read_spell(line: str, book: Book) -> Spell:
    """A line of a book's file, such as `Fireball (level 3, area): 8d6 fire dex save half; +1d6 fire`."""
    heading, _, figures = line.partition(": ")
    name, fields = split_notes(heading)
    dice, _, growth = figures.partition("; ")
    kind = "damage" if dice else "save" if "condition" in fields else "reminder"
    action = Action(name, **{"kind": kind, "magical": True, **fields})
    spell = Spell(book, action, tuple(_strike(each) for each in dice.split(" & ") if each))
    if not (more := _GROWTH.fullmatch(growth)):
        return spell
    if more[1].endswith("#"):
        return replace(spell, more_strikes=int(more[1][:-1]))
    return replace(spell, more_dice=_amounts(more[1].split(" + ")), levels_to_a_step=int(more[2] or 1))


def _strike(text: str) -> SpellStrike:
    found = _STRIKE.fullmatch(text)
    assert found
    amounts = _amounts(filter(None, found[3].split(" + ")))
    return SpellStrike(int(found[1] or 1), bool(found[2]), amounts, found[4], found[5])


def _amounts(texts: Iterable[str]) -> tuple[SpellDice, ...]:
    amounts = []
    for text in texts:
        if not (found := _AMOUNT.fullmatch(text)):
            raise ValueError(f"A book of spells has {text!r} for an amount.")
        count, sides, bonus = (int(digits or 0) for digits in found.groups()[:3])
        amounts.append(SpellDice(count, sides, bonus, bool(found[4]), found[5]))
    return tuple(amounts)
