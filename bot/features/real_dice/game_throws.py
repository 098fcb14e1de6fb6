"""A game's throw of two dice, which may be real."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.doubles import Pair
from bot.engine.rolled import Roll
from bot.engine.tree import D6, Dice, Expression
from bot.engine.typed_faces import is_paper_tally, read_faces
from bot.errors import Refusal
from bot.table import history
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.players import Player

TWO_DICE = Expression(Dice(2, D6))
_THROWS_BY_TOTAL = {
    str(total): [f"{low} {total - low}" for low in D6.faces if low <= total - low <= 6]
    for total in range(2, 13)
}
_ALSO_TWO_FACES = ("11", "12")
_ONE_THROW = "One throw is two faces, such as `3 4`, `34` or `double 4`."


def throw_two(db: Db, request: Request, player: Player, faces: str | None, game: str) -> Pair:
    """A game's throw, with the bot's dice unless faces are given. It goes into the history."""
    expression = replace(TWO_DICE, label=game)
    if faces is None:
        stored = history.roll_and_store(db, request, player, [expression])
    else:
        stored = history.store_typed(db, request, player, [_one_throw(expression, faces)])
    assert stored.session
    players.set_doubles_run(db, player.id, stored.session, 0)  # it comes between any plain rolls
    return _pair(stored.rolls[0])


def check_typed(faces: str | None) -> None:
    """Asks about a total, since a game needs its faces. A key sends `11` for two ones, and is not asked."""
    typed = (faces or "").strip()
    if not (throws := _THROWS_BY_TOTAL.get(typed)):
        return
    if typed in _ALSO_TWO_FACES:
        refusal = Refusal(
            f"`{typed}` could be two faces, or their total.", suggestions=[" ".join(typed), *throws]
        )
    else:
        refusal = Refusal(f"`{typed}` is a total, and I keep both faces.", suggestions=throws)
    refusal.option = "faces"
    raise refusal


def read_throw(faces: str) -> Pair:
    return _pair(_one_throw(TWO_DICE, faces))


def _one_throw(expression: Expression, faces: str) -> Roll:
    if is_paper_tally(faces):
        raise Refusal(_ONE_THROW)
    try:
        typed = read_faces(expression, faces)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_ONE_THROW}") from None
    if len(typed) > 1:
        raise Refusal(_ONE_THROW)
    return typed[0]


def _pair(roll: Roll) -> Pair:
    (_, first), (_, second) = roll.faces()
    return Pair(D6, first, second)
