"""Puts rolls into the history and the tallies together, and takes them out together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.doubles import pair_in
from bot.engine.notation import reading, recall
from bot.engine.rolled import Roll
from bot.engine.roller import replay, roll_all
from bot.engine.tree import Expression, Node, Part, single_die
from bot.fairness.history import Kind
from bot.fairness.weights import COMMON_DICE, tallied_face
from bot.table import sealing, sessions
from bot.table.request import PublicRoll, Request
from bot.table.stored import players, rolls, session_rows, tallies
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow, Secrecy, Source


class StoredRolls(Struct, frozen=True):
    rolls: list[Roll]
    session: int | None  # None for a secret roll


def roll_and_store(
    db: Db,
    request: Request,
    player: Player,
    expressions: Iterable[Expression],
    secrecy: Secrecy | None = None,
    gm: int | None = None,
) -> StoredRolls:
    """Every roll of the bot's dice that is kept is made here. One request may call it several times."""
    if secrecy:  # it touches no session, seat, rank or tally, so that nothing public can change
        rolled = roll_all(expressions, request.faces)
        rolls.add(db, _rows(request, player, rolled, secrecy=secrecy, gm=gm))
        return StoredRolls(rolled, None)
    current, expressions = sessions.for_roll(db, request), list(expressions)
    faces, number = sealing.source(request, current, expressions)
    rolled, session = roll_all(expressions, faces), current.session.id
    rows = _rows(request, player, rolled, session_id=session, first_number=number)
    _store_public(db, request, player, rolled, rows)
    session_rows.touch(db, session, request.time, len(rolled) if number else 0)
    request.receipt.shown.extend(
        PublicRoll(player, roll, row.number) for roll, row in zip(rolled, rows, strict=True)
    )
    request.receipt.to_be_spoken = current.speaks
    return StoredRolls(rolled, session)


def store_typed(
    db: Db, request: Request, player: Player, rolled: list[Roll], die_name: str = ""
) -> StoredRolls:
    """Rolls of real dice."""
    session = sessions.for_roll(db, request).session.id
    session_rows.touch(db, session, request.time)
    rows = _rows(request, player, rolled, session_id=session, source="physical", die_name=die_name)
    _store_public(db, request, player, rolled, rows)
    return StoredRolls(rolled, session)


def take_back(db: Db, channel: int, interaction: int) -> None:
    """Removes typed rolls. The bot's own are never taken back, or undoing bad luck would bend the tallies."""
    rows = rolls.of_interaction(db, interaction)
    if rows and rows[0].source == "physical":
        counts = _counts(map(replayed, rows), rows)
        tallies.change(db, channel, rows[0], {key: -count for key, count in counts.items()})
        tallies.drop_empty(db, channel, rows[0].session_id)
        rolls.remove(db, interaction)


def expression_of(row: RollRow) -> Expression:
    return replace(recall(row.dice)[0].expression, label=row.label)


def parts_of(rows: list[RollRow]) -> list[Part]:
    return [Part(expression, len(list(same))) for expression, same in groupby(map(expression_of, rows))]


def replayed(row: RollRow) -> Roll:
    if row.is_total_only:
        return Roll(expression_of(row), [], row.total)
    return replay(expression_of(row), (face for _, face in rolls.unpack_faces(row.faces)))


def kind_of(dice: Node) -> Kind:
    """How fairness counts these: one plain die by its faces, and anything else by its totals."""
    return "faces" if single_die(dice) else "totals"


def _store_public(db: Db, request: Request, player: Player, rolled: list[Roll], rows: list[RollRow]) -> None:
    rolls.add(db, rows)
    if player.seat is None:
        players.give_seat(db, player)
    counts = _counts(rolled, rows)
    tallies.change(db, request.channel, rows[0], counts)
    uncommon = (dice for _, dice, _ in counts if dice not in COMMON_DICE)
    tallies.rank(db, request.channel, dict.fromkeys(uncommon))


def _rows(
    request: Request,
    player: Player,
    rolled: list[Roll],
    *,
    session_id: int | None = None,
    source: Source = "bot",
    die_name: str = "",
    secrecy: Secrecy | None = None,
    gm: int | None = None,
    first_number: int | None = None,
) -> list[RollRow]:
    first = request.receipt.rows
    request.receipt.rows += len(rolled)
    return [
        RollRow(
            interaction_id=request.id,
            position=first + place,
            time=request.time,
            player_id=player.id,
            session_id=session_id,
            source=source,
            die_name=die_name,
            typed_by=request.user if source == "physical" else None,
            secrecy=secrecy,
            gm_id=gm,
            revealed=False,
            dice=dice,
            label=roll.expression.label,
            total=roll.total,
            faces=rolls.pack_faces((die.name, face) for die, face, _ in roll.throws()),
            number=first_number and first_number + place,
        )
        for place, (roll, dice) in enumerate(zip(rolled, _readings(rolled), strict=True))
    ]


def _readings(rolled: list[Roll]) -> Iterator[str]:
    """Repeats share one expression, which is spelled once."""
    expression, dice = None, ""
    for roll in rolled:
        if roll.expression is not expression:
            expression, dice = roll.expression, reading(roll.expression)
        yield dice


def _counts(rolled: Iterable[Roll], rows: list[RollRow]) -> Counter[tuple[Kind, str, int]]:
    counts: Counter[tuple[Kind, str, int]] = Counter()
    totals: dict[str, str] = {}  # a reading without its test
    for roll, row in zip(rolled, rows, strict=True):
        for die, face, _ in roll.throws():
            counts["faces", die.name, tallied_face(die, face)] += 1
        if row.dice not in totals:
            totals[row.dice] = reading(roll.expression.total) if roll.expression.test else row.dice
        counts["totals", totals[row.dice], roll.total] += 1
        if pair := pair_in(roll):
            counts["doubles", pair.die.name, int(pair.doubles)] += 1
        elif row.is_total_only:
            counts["total only", row.dice, 0] += 1
    return counts
