import io
import json
import subprocess
import sys

import pytest

from bot.cli import main


@pytest.fixture
def boxcars(capsys, loaded_dice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(words, loaded_dice.source) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return run


def test_roll(boxcars, dice):
    dice.will_show(2, 3, 4, 5, 2, 3, 4, 5)
    assert boxcars("roll", "4d6kh3", "# *str*") == "*str*\n12\n4d6kh3 [~2~, 3, 4, 5]\nkeeps the highest 3\n"
    faces = [{"die": "d6", "face": face, "kept": face > 2} for face in (2, 3, 4, 5)]
    assert boxcars("roll", "--json", "4d6k3>12") == {
        "rolls": [
            {
                "reading": "4d6kh3>12",
                "label": None,
                "total": 12,
                "success": False,
                "product": "60",
                "dice": faces,
            }
        ]
    }


def test_dice_may_start_with_a_minus_and_products_may_be_huge(boxcars):
    assert boxcars("roll", "-1d4+3", "--json")["rolls"][0]["reading"] == "-1d4+3"
    assert len(boxcars("roll", "10000d100", "--json")["rolls"][0]["product"]) > 4300


def test_a_refusal_exits_2(boxcars):
    assert boxcars("roll", "2d6r1", "--json", status=2)["suggestions"] == ["2d6ro1", "2d6rr1"]
    assert "2d6ro1\n2d6rr1" in boxcars("roll", "2d6r1", status=2)
    assert "--rolls" in boxcars("simulate", "d6", "--rolls", "many", "--json", status=2)["error"]
    assert "No such file" in boxcars("fairness", "missing.csv", status=2)
    assert "Cannot write" in boxcars("odds", "d6", "--chart", "missing/a.png", status=2)


def test_odds(boxcars):
    test, exploding = boxcars("odds", "3d8>=15; 6#d6!", "--json")["results"]
    expected = {"method": "exact", "mean": 13.5, "variance": 15.75, "min": 3, "max": 24, "chance": 0.40625}
    assert expected.items() <= test.items()
    assert test["denominator"] == "512"
    assert test["outcomes"][0] == {"total": 3, "ways": "1", "probability": 1 / 512}
    assert (exploding["method"], exploding["max"], exploding["chance"]) == ("truncated", None, None)


def test_huge_json_is_capped_and_says_so(boxcars):
    [result] = boxcars("odds", "d100000", "--json")["results"]
    assert result["outcomes_omitted"] > 0
    assert len(result["outcomes"]) + result["outcomes_omitted"] == 100_000


def test_simulate_and_balance(boxcars):
    run = boxcars("simulate", "2d6", "--seed", "42", "--json")
    assert (run["rolls"], run["mean"], run["counts"]["2"], round(run["tv"], 6)) == (
        10_000,
        6.9805,
        289,
        0.011711,
    )
    best = boxcars("balance", "--hp", "22", "--json")["options"][0]
    assert {"dice": "3d4+7", "mean": 14.5, "in_band": 0.625, "lethal": 0.0}.items() <= best.items()
    [given] = boxcars("balance", "--hp", "4", "--dice", "d4", "--json")["options"]
    assert given["dropped_within"][:2] == [0.25, 13 / 16]


def test_fairness_reads_standard_input(boxcars, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"6\n5\n6\n" * 20)))
    [report] = boxcars("fairness", "-", "--dice", "d6", "--json")["reports"]
    assert (report["rolls"], report["verdict"], report["tv"]) == (60, "biased", pytest.approx(2 / 3))
    assert report["counts"] == {"1": 0, "2": 0, "3": 0, "4": 0, "5": 20, "6": 40}


@pytest.mark.parametrize(
    "words", ["odds d6;d8", "simulate d6", "balance --hp 22", "balance --hp 1", "fairness log.txt"]
)
def test_charts(boxcars, tmp_path, words):
    (tmp_path / "log.txt").write_text("1\n4\n2\n6\n3\n5\n5\n")
    assert "**" not in boxcars(*words.split(), "--chart", "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_with_no_token_run_explains_and_exits_78(tmp_path):
    program = "import sys; from bot.cli import main; sys.exit(main(['run']))"
    environment = {"BOXCARS_DATABASE": str(tmp_path / "a.db")}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 78
    assert "Reset Token" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_roll_loads_nothing_heavy():
    program = "import sys; from bot.cli import main; main(['roll', '2d6']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "bot.engine.roller" in loaded
    assert not {"discord", "numpy", "scipy", "matplotlib", "gmpy2"} & set(loaded)
