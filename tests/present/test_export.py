import io
import random
import zipfile

import pytest

from bot.errors import Refusal
from bot.present.export import HEADER, pack

ROWS = [random.Random(number).randbytes(50).hex().encode() + b"\r\n" for number in range(10_000)]


@pytest.mark.parametrize(("limit", "parts"), [(800_000, 1), (400_000, 2)])
def test_an_export_past_the_limit_is_zipped_or_split_and_loses_nothing(limit, parts):
    files = pack(iter(ROWS), limit)
    assert len(files) == parts and all(len(data) <= limit for _, data, _ in files)
    contents = [
        zipfile.ZipFile(io.BytesIO(data)).read(name.replace(".zip", ".csv")) for name, data, _ in files
    ]
    assert all(content.startswith(HEADER) for content in contents)
    assert b"".join(content.removeprefix(HEADER) for content in contents) == b"".join(ROWS)


def test_too_many_parts_are_refused():
    with pytest.raises(Refusal, match="over 5 uploads"):
        pack(iter(ROWS), 150_000)
