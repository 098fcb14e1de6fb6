"""A channel's pass-line round."""

from msgspec import Struct

from bot.errors import Refusal
from bot.games import craps as rules
from bot.games.doubles import Pair
from bot.storage.connection import Db
from bot.storage.games import Shelf
from bot.storage.players import Player
from bot.table import physical
from bot.table.call import Call, caller


class Sitting(Struct, frozen=True):
    round: rules.Round
    step: int


class Thrown(Struct, frozen=True):
    shooter: Player
    pair: Pair
    outcome: rules.Outcome
    after: Sitting


_shelf = Shelf("craps", Sitting)


def throw(db: Db, call: Call, faces: str | None = None, step: int | None = None) -> Thrown:
    before = _shelf.load(db, call.channel) or Sitting(rules.Round(), 0)
    if step not in (None, before.step):
        raise Refusal(
            "There has been a throw since that button was posted, so nothing changed. Use the latest one."
        )
    shooter = caller(db, call)
    pair = physical.throw_two(db, call, shooter, faces, "craps")
    state, outcome = rules.throw(before.round, pair.first + pair.second)
    after = Sitting(state, call.id)
    _shelf.save(db, call.channel, after)
    return Thrown(shooter, pair, outcome, after)
