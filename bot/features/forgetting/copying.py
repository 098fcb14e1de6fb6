"""A whole copy of what is stored about a person, as JSON."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec import Struct

from bot.db.connection import Db, snapshot
from bot.features.forgetting import queries
from bot.table.hooks import Hooks
from bot.ui.uploads import Upload, pack

DEADLINE_SECONDS = 120.0


class CopiedRecord(Struct, frozen=True):
    heading: str
    json: bytes = b""  # empty for the heading itself, which is listed even with nothing under it

    def __len__(self) -> int:
        return len(self.json)


def copy_files(database: Path, hooks: tuple[Hooks, ...], user: int, limit: int) -> list[Upload]:
    """A worker runs this."""
    with snapshot(database) as db:
        return pack("my-boxcars-data.json", records(db, hooks, user), partial(_as_json, user), limit)


def records(db: Db, hooks: tuple[Hooks, ...], user: int) -> Iterator[CopiedRecord]:
    """One at a time, so that a long history is never in memory whole."""
    for heading, rows in queries.records_of_user(db, user):
        yield CopiedRecord(heading)
        yield from (CopiedRecord(heading, msgspec.json.encode(row)) for row in rows)
    for feature in hooks:
        for heading, stored in (feature.copy_of_user(db, user) if feature.copy_of_user else {}).items():
            yield CopiedRecord(heading)
            for each in msgspec.json.decode(msgspec.json.encode(stored), type=list[msgspec.Raw]):
                yield CopiedRecord(heading, msgspec.json.format(bytes(each)))


def _as_json(user: int, records: Iterable[CopiedRecord]) -> Iterator[bytes]:
    yield b'{\n"user_id": "%d",\n"times_are": "milliseconds since 1970, in UTC"' % user
    for heading, under_it in groupby(records, lambda record: record.heading):
        yield b',\n"%s": [' % heading.encode()
        for place, record in enumerate(record for record in under_it if record.json):
            yield (b",\n  " if place else b"\n  ") + record.json
        yield b"\n]"
    yield b"\n}\n"
