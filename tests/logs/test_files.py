import datetime
import io
import subprocess
import sys
import zipfile
from collections import Counter
from contextlib import suppress
from itertools import repeat

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.logs import MAX_BYTES, MAX_LOGGED_ROLLS
from tests.logs.samples import OTHERS, ROLLS, TALLY, columns, counts, read, refusal, saved, workbook

CLEAN = {
    "rolls": ("Würfel,\n" + columns("Player,Roll", repeat("Zoë"), ROLLS), Counter(ROLLS)),
    "tally": (columns("Face,Count", TALLY, TALLY.values()) + "Total,100\n", TALLY),
    "bare tally": (columns("", TALLY, TALLY.values()), TALLY),
    "list": (columns("", ROLLS), Counter(ROLLS)),
}
RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", "   "),
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "quotes": lambda text: '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "capitals": str.upper,
    "empty rows": lambda text: "\n" + text.replace("\n", "\n \n") + ",\n,\n",
    "empty columns": lambda text: "," + text.replace("\n", ",\n,"),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "xlsx": lambda text: workbook(
        Log=[[int(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in text.split()]
    ),
}


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("log", CLEAN)
def test_a_resaved_log_gives_the_same_counts(log, form):
    text, expected = CLEAN[log]
    assert counts(RESAVED[form](text)) == [expected]


def test_a_sheet_is_numbered_as_the_spreadsheet_shows_it():
    day = datetime.date(2024, 1, 3)
    data = workbook(Log=[[], [], [None, "Date", "Roll"], [None, day, 3], [None, day, 27]])
    assert "Row 5 has `27`" in refusal(data, "d20")
    assert counts(data, "d100", "3") == [{3: 1, 27: 1}]


def test_sheets_are_read_apart():
    data = workbook(
        Red=[[roll] for roll in ROLLS], Notes=[["Bought in 2019"]], Blue=[[roll] for roll in OTHERS]
    )
    assert [(one.name, one.counts) for one in read(data).series] == [
        ("Red", Counter(ROLLS)),
        ("Blue", Counter(OTHERS)),
    ]
    assert counts(data, column="blue") == counts(data, column="Blue!1") == [Counter(OTHERS)]


def test_a_far_away_cell_is_refused_unless_it_is_empty(monkeypatch):
    monkeypatch.setattr("bot.logs.workbook.MAX_CELLS", 10_000)
    book = openpyxl.Workbook()
    book.active["A1"] = 3
    book.active["Z9000"].number_format = "0.00"
    assert counts(saved(book), "d6") == [{3: 1}]
    book.active["Z9000"] = 3
    assert "stray cell" in refusal(saved(book))


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("bot.logs.workbook._MAX_UNZIPPED", 1000)
    assert "100 MB once unpacked" in refusal(workbook(Log=[[3]]))


def test_too_many_cells_are_refused_as_cells(monkeypatch):
    monkeypatch.setattr("bot.logs.sheet.MAX_CELLS", 100)
    assert "4,000,000 cells" in refusal("a,b,c,d,3\n" * 30)


def test_a_damaged_workbook_is_refused():
    assert "damaged" in refusal(workbook(Log=[[3]])[:-200])
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<")
    assert "damaged" in refusal(file.getvalue())


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"", "No rolls"),
        (b"Date,Roll\n", "No rolls"),
        (b"\0" * 100, "No rolls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not text"),
        (b'a,1\n"b,2\nc,3\n', "Line 2"),
        (b"a,1\n" + b"b" * 200_000 + b",2\n", "Line 2"),
        (b"1" * (MAX_BYTES + 1), "10 MB"),
        (b"face,count\n1,%d\n2,1\n" % MAX_LOGGED_ROLLS, "million"),
    ],
    ids=["empty", "header", "nuls", "png", "quote", "long cell", "bytes", "tallied"],
)
def test_what_is_no_log_is_refused(data, named):
    assert named in refusal(data, "d6")


def test_quoted_content_cannot_break_out_of_its_backticks():
    assert "`a b c`" in refusal('Who,Roll\nAnn,3\nBo,"a`\nb`\x1b c"\nAnn,4\n', "d6")


def test_importing_loads_no_heavy_library():
    heavy = {"numpy", "python_calamine", "charset_normalizer"}
    code = f"import sys, bot.logs; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


CELLS = st.sampled_from(
    [*"0112233456", "", "20", "-1", "2024", "1.5", "1.000", "5%", "?", "#", '"', "1/2/24", "d6", "2d6", "Ann"]
) | st.sampled_from(["Face", "Count", "Total", "Roll", "Natural", "Die", "Result", "1", "2", "3"])
GRIDS = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.lists(st.lists(CELLS, max_size=5), max_size=9),
    st.sampled_from(",; \t"),
)


@settings(max_examples=300)
@given(
    GRIDS | st.binary(),
    st.sampled_from([None, "d6", "2d6", "d6!"]),
    st.sampled_from([None, None, "2", "roll"]),
)
def test_any_bytes_are_read_or_refused(data, dice, column):
    with suppress(Refusal):
        log = read(data, dice, column)
        assert log.series
        assert log.notes
        assert all(series.counts and min(series.counts.values()) > 0 for series in log.series)
