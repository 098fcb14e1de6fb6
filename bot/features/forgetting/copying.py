"""A whole copy of what is stored about a person, as one JSON file."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from bot.db.connection import Db, snapshot
from bot.errors import Refusal
from bot.features.forgetting import queries
from bot.table.hooks import Hooks

DEADLINE_SECONDS = 120.0
_NAME = "my-boxcars-data"
_MAX_UPLOAD = 25_000_000  # Discord may allow 500 MB, but uploads fail from about 200


def copy_file(database: Path, hooks: tuple[Hooks, ...], user: int, limit: int) -> tuple[str, bytes]:
    """Its name and content, zipped if it passes the upload limit. A worker runs this."""
    limit, archive = min(limit, _MAX_UPLOAD), BytesIO()
    with snapshot(database) as db, ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        with zipped.open(f"{_NAME}.json", "w", force_zip64=True) as member:
            member.writelines(json_lines(db, hooks, user))
        if zipped.getinfo(member_name := f"{_NAME}.json").file_size <= limit:
            return member_name, zipped.read(member_name)
    if archive.tell() > limit:
        raise Refusal(
            f"Even zipped, your copy is over the {limit // 1_000_000} MB that I can send here. Try in a "
            "server with a higher upload limit. `/session export scope: all` gives its rolls in parts."
        )
    return f"{_NAME}.zip", archive.getvalue()


def json_lines(db: Db, hooks: tuple[Hooks, ...], user: int) -> Iterator[bytes]:
    """A record to a line, so that a long history is never in memory whole."""
    yield b'{\n"user_id": "%d",\n"times_are": "milliseconds since 1970, in UTC"' % user
    for heading, records in queries.records_of_user(db, user):
        yield b',\n"%s": [' % heading.encode()
        for place, record in enumerate(records):
            yield (b",\n  " if place else b"\n  ") + msgspec.json.encode(record)
        yield b"\n]"
    for feature in hooks:
        for heading, stored in (feature.copy_of_user(db, user) if feature.copy_of_user else {}).items():
            yield b',\n"%s": %s' % (heading.encode(), msgspec.json.format(msgspec.json.encode(stored)))
    yield b"\n}\n"
