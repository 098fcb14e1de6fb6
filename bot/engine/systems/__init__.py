"""Other games' dice. Each game is one file here, and one entry in SYSTEMS."""

import re

from bot.engine.systems.blades import Blades
from bot.engine.systems.cthulhu import Cthulhu
from bot.engine.systems.daggerheart import Daggerheart
from bot.engine.systems.death_save import DeathSave
from bot.engine.systems.pathfinder import Pathfinder
from bot.engine.systems.pbta import Apocalypse
from bot.engine.systems.savage_worlds import SavageWorlds
from bot.engine.systems.shadowrun import Shadowrun
from bot.engine.systems.system import System
from bot.engine.systems.vampire import Vampire

SYSTEMS: tuple[type[System], ...] = (
    DeathSave,
    Pathfinder,
    Apocalypse,
    Blades,
    Cthulhu,
    SavageWorlds,
    Daggerheart,
    Vampire,
    Shadowrun,
)

_WORD = re.compile(
    "|".join(
        # A number may touch the word, as in `coc55`, unless the word itself ends in one.
        rf"((?:{system.form.aliases}|{system.form.word})(?![^\W\d]|(?<=\d)\d|['’]))"
        for system in SYSTEMS
    )
)


def word_at(text: str, at: int) -> re.Match[str] | None:
    """A game's name, if one stands here in lower-case text."""
    return _WORD.match(text, at)


def read(text: str, at: int = 0) -> tuple[System, int] | None:
    """The system whose word stands here in lower-case text, and where its numbers end."""
    if not (word := word_at(text, at)):
        return None
    assert word.lastindex
    system = SYSTEMS[word.lastindex - 1]
    fields, end = system.form.read(text, word.end())
    return system(**fields), end
