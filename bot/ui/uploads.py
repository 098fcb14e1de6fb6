"""A long file as uploads: as it is if it fits, and else zipped, in parts that can each be read alone."""

from collections.abc import Callable, Iterable, Iterator, Sized
from io import BytesIO
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import Refusal

Record = TypeVar("Record", bound=Sized)  # whose length is its size in bytes

MAX_PARTS = 5  # an app that is installed only to a user may send no more follow-ups
MAX_UPLOAD = 25_000_000  # Discord may allow 500 MB, but uploads fail from about 200
_ZIP_SLACK = 100_000  # what the compressor may be holding back, and the archive's index


class Upload(NamedTuple):
    name: str
    data: bytes
    records: int


def pack(
    name: str, records: Iterator[Record], as_file: Callable[[Iterable[Record]], Iterable[bytes]], limit: int
) -> list[Upload]:
    """`as_file` makes a whole file of any run of the records."""
    limit, first, size = min(limit, MAX_UPLOAD), [], 0
    for record in records:
        first.append(record)
        if (size := size + len(record)) > limit:
            break
    if size <= limit and len(whole := b"".join(as_file(first))) <= limit:
        return [Upload(name, whole, len(first))]
    return list(_zipped(PurePath(name), chain(first, records), as_file, limit))


def part_of(number: int, uploads: list[Upload]) -> str:
    return f", part {number} of {len(uploads)}" if len(uploads) > 1 else ""


def _zipped(
    name: PurePath,
    records: Iterator[Record],
    as_file: Callable[[Iterable[Record]], Iterable[bytes]],
    limit: int,
) -> Iterator[Upload]:
    waiting, written = next(records, None), 0

    def while_there_is_room(archive: BytesIO) -> Iterator[Record]:
        nonlocal waiting, written
        while waiting is not None and (not written or archive.tell() + len(waiting) + _ZIP_SLACK <= limit):
            yield waiting
            waiting, written = next(records, None), written + 1

    for number in range(1, MAX_PARTS + 1):
        archive, written, part = BytesIO(), 0, f"{name.stem}-{number}"
        with ZipFile(archive, "w", ZIP_DEFLATED) as zipped, zipped.open(part + name.suffix, "w") as member:
            member.writelines(as_file(while_there_is_room(archive)))
        yield Upload(f"{part}.zip", archive.getvalue(), written)
        if waiting is None:
            return
    raise Refusal(
        f"Even zipped, that is over {MAX_PARTS} uploads. Whoever hosts this bot can copy it from a backup."
    )
