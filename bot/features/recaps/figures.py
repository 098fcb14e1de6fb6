"""What a session's tally, recap and export are made from."""

from collections.abc import Iterator

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import reading
from bot.fairness.history import Kind, Tally
from bot.table import people, sessions
from bot.table.dice import read_dice
from bot.table.monsters_player import is_monsters
from bot.table.request import Request
from bot.table.stored import players, rolls, session_rows, tallies
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session

SEASON = "all"  # as a `session`


class SessionQuestion(Struct, frozen=True):
    channel: int
    session: Session | None  # None for the season
    dice: str | None = None
    player: int | None = None


class SessionFigures(Struct, frozen=True):
    session: Session | None  # None for the season
    players: dict[int, Player]
    tallies: list[Tally]
    dice: str | None = None
    player: int | None = None

    def by_people(self, kind: Kind) -> list[Tally]:
        """Rolls made for a monster are nobody's luck."""
        return [
            each for each in self.tallies if each.kind == kind and not is_monsters(self.players[each.player])
        ]

    def by_monsters(self, kind: Kind) -> list[Tally]:
        return [each for each in self.tallies if each.kind == kind and is_monsters(self.players[each.player])]


def tally_question(
    db: Db, request: Request, dice: str | None, player: str | None, session: str | None
) -> SessionQuestion | None:
    asked = reading(read_dice(db, request, dice).one().total) if dice else None
    season = (session or "").strip().lower() in (SEASON, "season")
    if not (found := sessions.find(db, request, None if season else session)):
        return None
    return SessionQuestion(
        request.channel,
        None if season else found,
        asked,
        people.find(db, request, player).id if player else None,
    )


def session_figures(db: Db, asked: SessionQuestion, *kinds: Kind) -> SessionFigures:
    """A session can have any number of tallies, so a worker loads them."""
    scope = asked.session.id if asked.session else tallies.ALL_TIME
    loaded = (tallies.load(db, asked.channel, scope, kind, asked.dice) for kind in kinds)
    counted = [tally for each in loaded for tally in each if asked.player in (None, tally.player)]
    return SessionFigures(
        asked.session, players.in_channel(db, asked.channel), counted, asked.dice, asked.player
    )


def nights_played(db: Db, asked: SessionQuestion) -> dict[int, set[int]]:
    """The sessions in which each player made such rolls as were asked about."""
    rows = db.execute(
        "SELECT DISTINCT player_id, session_id FROM tallies WHERE channel_id = ? AND session_id != ? "
        "AND kind = 'totals' AND dice = coalesce(?, dice) AND player_id = coalesce(?, player_id)",
        (asked.channel, tallies.ALL_TIME, asked.dice and tallies.stored_name(asked.dice), asked.player),
    )
    nights: dict[int, set[int]] = {}
    for player, session in rows:
        nights.setdefault(player, set()).add(session)
    return nights


def every_roll(
    db: Db, channel: int, all_sessions: bool, session_id: int | None = None
) -> Iterator[tuple[Session, Player, RollRow]]:
    """The public rolls of every session, the given one or the latest, the oldest first."""
    everyone = players.in_channel(db, channel)
    for session in reversed(session_rows.newest(db, channel, -1 if all_sessions or session_id else 1)):
        if session_id in (None, session.id):
            for row in rolls.in_session(db, session.id):
                yield session, everyone[row.player_id], row
