"""Each channel's running games, as JSON. The field names of the states are part of the database format."""

from collections.abc import Iterator
from typing import Generic, TypeVar

import msgspec

from bot.db.connection import Db

State = TypeVar("State")


class GameStore(Generic[State]):
    """Where one kind of game is kept between turns."""

    def __init__(self, game: str, state: type[State]) -> None:
        self._game = game
        self._decoder = msgspec.json.Decoder(state)

    def load(self, db: Db, channel: int) -> State | None:
        row = db.execute(
            "SELECT state FROM games WHERE channel_id = ? AND game = ?", (channel, self._game)
        ).fetchone()
        return self._decoder.decode(row[0]) if row else None

    def everywhere(self, db: Db) -> Iterator[tuple[int, State]]:
        """Each channel's id and state."""
        for channel, state in db.execute("SELECT channel_id, state FROM games WHERE game = ?", (self._game,)):
            yield channel, self._decoder.decode(state)

    def save(self, db: Db, channel: int, state: State) -> None:
        db.execute(
            "INSERT OR REPLACE INTO games (channel_id, game, state) VALUES (?, ?, ?)",
            (channel, self._game, msgspec.json.encode(state).decode()),
        )

    def clear(self, db: Db, channel: int) -> None:
        db.execute("DELETE FROM games WHERE channel_id = ? AND game = ?", (channel, self._game))
