import io
import random
import zipfile

import pytest

from bot.errors import Refusal
from bot.features.recaps.export import HEADER, as_csv, export_cards
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session
from bot.ui import uploads
from bot.ui.uploads import pack

ROWS = [random.Random(number).randbytes(50).hex().encode() + b"\r\n" for number in range(10_000)]


@pytest.mark.parametrize(("limit", "parts"), [(800_000, 1), (400_000, 2)])
def test_an_export_past_the_limit_is_zipped_or_split_and_loses_nothing(limit, parts):
    files = pack("rolls.csv", iter(ROWS), as_csv, limit)
    assert len(files) == parts
    assert all(len(data) <= limit for _, data, _ in files)
    contents = [
        zipfile.ZipFile(io.BytesIO(data)).read(name.replace(".zip", ".csv")) for name, data, _ in files
    ]
    assert all(content.startswith(HEADER) for content in contents)
    assert b"".join(content.removeprefix(HEADER) for content in contents) == b"".join(ROWS)


def test_too_many_parts_are_refused():
    with pytest.raises(Refusal, match="over 5 uploads"):
        pack("rolls.csv", iter(ROWS), as_csv, 150_000)


def exported(faces, rolls=1, limit=10**7):
    row = RollRow(1, 0, 0, 1, 1, "bot", "", None, None, None, False, "d6", None, 0, faces)
    history = [(Session(1, 1, None, None, 0, 0, None), Player(1, 1, 1, "Ann", 1), row)] * rolls
    return [card.file for card in export_cards(history, True, limit)]


def test_a_long_custom_die_is_named_once_for_a_run_of_faces():
    long = "d{" + ",".join(map(str, range(100))) + "}"
    [(_, data)] = exported(f"d6:3,5 d{{-1,2}}:-1,2 {long}:4,17")
    assert data.endswith(f'"d6:3 d6:5 d{{-1,2}}:-1 d{{-1,2}}:2 {long}:4,17"\r\n'.encode())


def test_an_upload_stays_small_whatever_discord_allows(monkeypatch):
    assert uploads.MAX_UPLOAD <= 50_000_000
    monkeypatch.setattr(uploads, "MAX_UPLOAD", 200_000)
    [(name, data)] = exported("d6:" + "1," * 9_999 + "1", rolls=10, limit=500 << 20)
    assert name == "rolls-1.zip"
    assert len(data) <= 200_000
