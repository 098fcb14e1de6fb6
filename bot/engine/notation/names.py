"""The names and words that the layers above know, each loaded only when some text may hold one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from msgspec import Struct

from bot.engine.tree import Part


class Casting(Struct, frozen=True):
    """How a spell is cast: what was typed after its name, laid over what its caster gives."""

    level: int | None = None  # as typed: of the slot, or for a cantrip of the caster
    dc: int | None = None
    to_hit: int | None = None
    modifier: int | None = None
    caster_level: int | None = None
    saved: list[Part] | None = None  # someone's own roll of that name, to which the level adds dice


Rolls: TypeAlias = Mapping[str, Callable[[], list[Part]]]
Spells: TypeAlias = Mapping[str, Callable[[Casting], list[Part]]]


class Names(Struct, frozen=True):
    """What one source knows, by `name_key`. Any source's rolls come before any spell."""

    rolls: Callable[[], Rolls] = dict
    # The bonus in each of those that is a check, which is all that `d20+stealth` or `d8+str` adds.
    bonuses: Callable[[], Mapping[str, int]] = dict
    spells: Callable[[], Spells] = dict
    caster: Callable[[], Casting | None] = lambda: None
    words: Callable[[], Collection[str]] = frozenset  # which the odds need not ask about
    creatures: Callable[[], Collection[str]] = frozenset  # the same, and a label may number them


class NameUsed(Struct, frozen=True):
    key: str
    level: int | None = None


class Lookup:
    """Several sources as one, in which the earlier wins."""

    def __init__(self, sources: Sequence[Names] = ()) -> None:
        self._sources = sources

    @cached_property
    def rolls(self) -> Rolls:
        return {key: roll for source in reversed(self._sources) for key, roll in source.rolls().items()}

    @cached_property
    def bonuses(self) -> Mapping[str, int]:
        return {key: bonus for source in reversed(self._sources) for key, bonus in source.bonuses().items()}

    @cached_property
    def spells(self) -> Spells:
        return {key: cast for source in reversed(self._sources) for key, cast in source.spells().items()}

    @cached_property
    def caster(self) -> Casting:
        return next(filter(None, (source.caster() for source in self._sources)), Casting())

    @cached_property
    def words(self) -> Collection[str]:
        own = (word for source in self._sources for word in source.words())
        return {*own, *self.creatures, *self.rolls, *self.spells}

    @cached_property
    def creatures(self) -> Collection[str]:
        return {name for source in self._sources for name in source.creatures()}
