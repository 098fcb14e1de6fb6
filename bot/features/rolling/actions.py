"""Rolling the bot's dice, in the open or in secret, and looking at a roll again."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.doubles import next_run, pair_for_run
from bot.engine.notation import Tip, recall
from bot.engine.rolled import Roll
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.table import history, hooks
from bot.table.dice import read_roll
from bot.table.request import Request, caller
from bot.table.stored import players, rolls
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow, Secrecy


class Rolled(Struct, frozen=True):
    """The rolls of one command."""

    id: int
    player: Player
    rolls: list[Roll]
    runs: list[int]  # for each roll, its place in a run of 2d6 doubles, or 0
    secrecy: Secrecy | None = None
    gm: int | None = None
    tips: tuple[Tip, ...] = ()
    additions: tuple[hooks.Addition, ...] = ()


def roll_typed(
    db: Db, request: Request, dice: str, label: str | None, secrecy: Secrecy | None
) -> Rolled | hooks.Move:
    read = read_roll(db, request, dice, label, secrecy, with_tips=True)
    request.receipt.named = read.named
    rolled = roll_parts(db, request, read.parts, secrecy)
    return replace(rolled, tips=read.tips) if read.tips and isinstance(rolled, Rolled) else rolled


def roll_other_reading(db: Db, request: Request, dice: str, secrecy: Secrecy | None) -> Rolled | hooks.Move:
    return roll_parts(db, request, list(recall(dice)), secrecy)


def roll_again(db: Db, request: Request, interaction: int, in_private: bool) -> Rolled | hooks.Move:
    """It is as secret as the message whose button was tapped: a revealed roll's is for everyone."""
    rows = _visible(db, request, interaction)
    return roll_parts(db, request, history.parts_of(rows), rows[0].secrecy if in_private else None)


def roll_parts(
    db: Db, request: Request, parts: list[Part], secrecy: Secrecy | None = None
) -> Rolled | hooks.Move:
    if not secrecy and (move := hooks.take_as_move(db, request, parts)):
        return move
    player = caller(db, request)
    gm = gm_for(db, request, secrecy)
    expressions = (part.expression for part in parts for _ in range(part.times))
    stored = history.roll_and_store(db, request, player, expressions, secrecy, gm)
    runs = [_extend_run(db, player, stored.session, roll) if stored.session else 0 for roll in stored.rolls]
    additions = () if secrecy else hooks.additions_to_roll(db, request, stored.rolls)
    return Rolled(request.id, player, stored.rolls, runs, secrecy, gm, additions=additions)


def view(db: Db, request: Request, interaction: int) -> Rolled:
    rows = _visible(db, request, interaction)
    first, rolled = rows[0], [history.replayed(row) for row in rows]
    return Rolled(
        interaction, players.by_id(db, first.player_id), rolled, [0] * len(rows), first.secrecy, first.gm_id
    )


def reveal(db: Db, request: Request, interaction: int) -> Rolled:
    rolled = view(db, request, interaction)
    if not rolls.mark_revealed(db, interaction):
        raise Refusal("That roll has already been revealed.")
    return rolled


def gm_for(db: Db, request: Request, secrecy: Secrecy | None) -> int | None:
    """The GM who may see a roll that is this secret."""
    if secrecy in (None, "me"):
        return None
    if (gm := players.gm(db, request.channel)) is None:
        raise Refusal(
            "This channel has no GM to see that roll. Name one with `/session gm`, or use `secret: me`."
        )
    return gm


def _visible(db: Db, request: Request, interaction: int) -> list[RollRow]:
    if not (rows := rolls.of_interaction(db, interaction)):
        raise Refusal("That roll has been erased.")
    first = rows[0]
    if first.secrecy and not first.revealed and request.user != first.gm_id:
        if first.secrecy == "blind":
            raise Refusal("That is a blind roll. Only the GM that it was rolled for can see it.")
        if request.user != players.by_id(db, first.player_id).user:
            and_gm = " and their GM" if first.secrecy == "gm" else ""
            raise Refusal(f"That roll is secret. Only the roller{and_gm} can see it.")
    return rows


def _extend_run(db: Db, player: Player, session: int, roll: Roll) -> int:
    if not (pair := pair_for_run(roll)):
        return 0
    run = next_run(players.doubles_run(db, player.id, session), pair.doubles)
    players.set_doubles_run(db, player.id, session, run)
    return run
