import json
import sys

import openpyxl
import pytest

from bot.cli import main
from bot.fairness import planned
from tests.logs.samples import ROLLS, TALLY, columns


@pytest.fixture
def fairness(tmp_path, capsys):
    def run(text, *flags):
        (path := tmp_path / "log.csv").write_text(text)
        main(["fairness", str(path), "--json", *flags])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("flag", ["--skip-impossible", "--skip_impossible"])
def test_by_and_skip_impossible(fairness, flag):
    text = columns("Who,Roll", ["Ann"] * 100 + ["Bo"] * 21, [*ROLLS, 27])
    reports = fairness(text, "--by", "who", flag)["reports"]
    assert [(one["name"], one["rolls"], one["skipped"]) for one in reports] == [
        ("Ann", 100, 0),
        ("Bo", 20, 1),
    ]


def test_planned_adds_its_test_with_the_faces_that_never_came_up(fairness):
    text = columns("Face,Count", [1, 2, 3, 4, 6], TALLY.values())
    expected = planned([23, 12, 18, 23, 0, 6])
    [report] = fairness(text, "--planned")["reports"]
    assert report["planned"] == {"p_value": expected.p_value, "verdict": "biased"}
    assert "planned" not in fairness(text)["reports"][0]


@pytest.mark.parametrize("dice", ["2d6", "d{2,3,3}"])
def test_planned_needs_equally_likely_faces(fairness, dice):
    assert "equally likely" in fairness("2\n3\n3\n", "--dice", dice, "--planned")["error"]


@pytest.mark.parametrize("command", [["fairness", "mine.txt"], ["odds", "2d6"], ["simulate", "2d6"]])
def test_a_chart_is_not_written_over_anything_but_a_chart(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (log := tmp_path / "mine.txt").write_text(columns("", ROLLS))
    assert main([*command, "--chart", "mine.txt"]) == 2
    assert "not a PNG" in capsys.readouterr().err
    assert log.read_text() == columns("", ROLLS)


def test_a_chart_replaces_an_earlier_one(tmp_path):
    chart = tmp_path / "chart.png"
    assert [main(["odds", dice, "--chart", str(chart)]) for dice in ("d6", "2d6")] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a memory cap")
@pytest.mark.parametrize(
    ("cell", "words"), [("A2", "2 rolls"), ("ZZ100000", "1 GB of memory"), ("XFD1000000", "4,000,000 cells")]
)
def test_a_workbook_is_read_under_the_memory_cap(tmp_path, capsys, cell, words):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 3
    book.save(tmp_path / "log.xlsx")
    main(["fairness", str(tmp_path / "log.xlsx"), "--dice", "d6"])
    assert words in "".join(capsys.readouterr())
