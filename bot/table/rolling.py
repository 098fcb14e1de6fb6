"""Rolling the bot's dice, in the open or in secret, and looking at a roll again."""

from msgspec import Struct

from bot.engine.notation import labelled
from bot.engine.roller import Roll, roll_all
from bot.engine.tree import D6, Part
from bot.errors import Refusal
from bot.games.doubles import next_run, pair_in
from bot.storage import players, rolls
from bot.storage.connection import Db
from bot.storage.players import Player
from bot.storage.rolls import RollRow, Secrecy
from bot.table import history, monopoly, saved
from bot.table.call import Call, caller


class Rolled(Struct, frozen=True):
    """The rolls of one command."""

    id: int
    player: Player
    rolls: list[Roll]
    runs: list[int]  # for each roll, its place in a run of 2d6 doubles, or 0
    secrecy: Secrecy | None = None
    gm: int | None = None


def roll_typed(
    db: Db, call: Call, dice: str, label: str | None, secrecy: Secrecy | None
) -> Rolled | monopoly.Board:
    return roll_parts(db, call, labelled(saved.read_dice(db, call, dice), label), secrecy)


def roll_again(db: Db, call: Call, interaction: int) -> Rolled | monopoly.Board:
    rows = _visible(db, call, interaction)
    return roll_parts(db, call, saved.parts_of(rows), rows[0].secrecy)


def roll_parts(
    db: Db, call: Call, parts: list[Part], secrecy: Secrecy | None = None
) -> Rolled | monopoly.Board:
    if not secrecy and (board := monopoly.claim(db, call, parts)):
        return board
    player = caller(db, call)
    rolled = roll_all(part.expression for part in parts for _ in range(part.times))
    if not secrecy:
        session = history.store(db, call, player, rolled)
        return Rolled(call.id, player, rolled, [_extend_run(db, player, session, roll) for roll in rolled])
    gm = None if secrecy == "me" else players.gm(db, call.channel)
    if secrecy != "me" and gm is None:
        raise Refusal(
            "This channel has no GM to see that roll. Name one with `/session gm`, or use `secret: me`."
        )
    history.store_secret(db, call, player, rolled, secrecy, gm)
    return Rolled(call.id, player, rolled, [0] * len(rolled), secrecy, gm)


def view(db: Db, call: Call, interaction: int) -> Rolled:
    rows = _visible(db, call, interaction)
    first, rolled = rows[0], [history.replayed(row) for row in rows]
    return Rolled(
        interaction, players.by_id(db, first.player_id), rolled, [0] * len(rows), first.secrecy, first.gm_id
    )


def reveal(db: Db, call: Call, interaction: int) -> Rolled:
    rolled = view(db, call, interaction)
    if not rolls.mark_revealed(db, interaction):
        raise Refusal("That roll has already been revealed.")
    return rolled


def _visible(db: Db, call: Call, interaction: int) -> list[RollRow]:
    if not (rows := rolls.of_interaction(db, interaction)):
        raise Refusal("That roll has been erased.")
    first = rows[0]
    if first.secrecy and not first.revealed and call.user != first.gm_id:
        if first.secrecy == "blind":
            raise Refusal("That is a blind roll. Only the GM that it was rolled for can see it.")
        if call.user != players.by_id(db, first.player_id).user:
            and_gm = " and their GM" if first.secrecy == "gm" else ""
            raise Refusal(f"That roll is secret. Only the roller{and_gm} can see it.")
    return rows


def _extend_run(db: Db, player: Player, session: int, roll: Roll) -> int:
    pair = pair_in(roll)
    if not pair or pair.die != D6:
        return 0
    run = next_run(players.doubles_run(db, player.id, session), pair.doubles)
    players.set_doubles_run(db, player.id, session, run)
    return run
