"""A channel's turn order."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.notation import labelled
from bot.engine.notation.scanner import fold
from bot.engine.roller import Roll, roll_all
from bot.errors import Refusal
from bot.games import initiative as rules
from bot.games.initiative import Fight, Fighter
from bot.storage.connection import Db
from bot.storage.games import Shelf
from bot.storage.players import Player
from bot.table import history, saved
from bot.table.call import Call, caller, require_a_say
from bot.text import MAX_NAME, one_line

_PLAIN_NUMBER = re.compile(r" *(-?[0-9]{1,6}) *")


class Sitting(Struct, frozen=True):
    fight: Fight
    id: int  # of the interaction that began the fight
    step: int  # and of the one that last passed the turn on


class Entered(Struct, frozen=True):
    sitting: Sitting
    entries: list[tuple[Fighter, Roll | None]]


_shelf = Shelf("initiative", Sitting)


def enter(db: Db, call: Call, dice: str, name: str | None) -> Entered:
    player, name = caller(db, call), one_line(name or "", MAX_NAME)
    results: list[tuple[int, Roll | None]]
    if (number := rolled_at_the_table(dice)) is not None:
        results = [(number, None)]
    else:
        parts = saved.read_dice(db, call, dice)
        if len(parts) > 1 or parts[0].expression.test or (parts[0].times > 1 and not name):
            raise Refusal("Give one roll, such as `d20+2`. With a `name`, `3#d20+2` enters three of them.")
        [part] = labelled(parts, f"initiative: {name}" if name else "initiative")
        rolled = roll_all([part.expression] * part.times)
        history.store(db, call, player, rolled)
        results = [(roll.total, roll) for roll in rolled]
    sitting = _shelf.load(db, call.channel) or Sitting(Fight(), call.id, call.id)
    entries = []
    for place, (total, roll) in enumerate(results, 1):
        fighter = Fighter(
            f"{name} {place}" if len(results) > 1 else name or call.name, total, call.user, not name
        )
        sitting = replace(sitting, fight=rules.enter(sitting.fight, fighter))
        entries.append((fighter, roll))
    _shelf.save(db, call.channel, sitting)
    return Entered(sitting, entries)


def rolled_at_the_table(text: str) -> int | None:
    number = _PLAIN_NUMBER.fullmatch(fold(text))
    return int(number[1]) if number else None


def show(db: Db, call: Call) -> Sitting | None:
    return _shelf.load(db, call.channel)


def next_turn(db: Db, call: Call, step: int) -> Sitting:
    sitting = _shelf.load(db, call.channel)
    if not sitting or sitting.step != step:
        raise Refusal(
            "That turn is already over, so nothing changed. `/initiative` shows where things stand."
        )
    sitting = replace(sitting, fight=rules.next_turn(sitting.fight), step=call.id)
    _shelf.save(db, call.channel, sitting)
    return sitting


def clear(db: Db, call: Call, fight: int) -> Fight:
    sitting = _shelf.load(db, call.channel)
    if not sitting or sitting.id != fight:
        raise Refusal("That fight is already over, so nothing changed.")
    require_a_say(db, call, "end this fight", [fighter.entered_by for fighter in sitting.fight.order])
    _shelf.clear(db, call.channel)
    return sitting.fight


def erase(db: Db, call: Call, player: Player) -> None:
    if not (sitting := _shelf.load(db, player.channel)):
        return
    fight = rules.erase(sitting.fight, call.user)
    if fight.order:
        step = sitting.step if len(fight.order) == len(sitting.fight.order) else call.id
        _shelf.save(db, player.channel, Sitting(fight, sitting.id, step))
    else:
        _shelf.clear(db, player.channel)
