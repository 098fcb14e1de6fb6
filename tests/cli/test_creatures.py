import json
import subprocess
import sys

import pytest

from bot.cli import main
from tests.dnd.sheet_pdfs import WIZARDS, pdf
from tests.dnd.stat_blocks import NEW, PLAIN


@pytest.fixture
def as_json(capsys):
    def run(*words):
        main([*map(str, words), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_names_and_files_come_in_the_order_given(as_json, tmp_path):
    (tmp_path / "hound.txt").write_text(NEW, encoding="utf-16")
    hound, ogre = as_json("creature", tmp_path / "hound.txt", "ogre", "--rules", "2014")["creatures"]
    assert hound["text"] == PLAIN
    assert hound["attacks_per_action"] == 3
    assert hound["saves"] == {"str": 3, "dex": 3, "con": 4, "int": -2, "wis": 1, "cha": -2}
    assert (ogre["name"], ogre["hp"], ogre["cr"], ogre["initiative"]) == ("Ogre", 59, 2, -1)


@pytest.mark.parametrize("name", ["lich", "goblin"])
def test_what_is_printed_reads_back(as_json, capsys, tmp_path, name):
    main(["creature", name])
    (tmp_path / "printed.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    printed, known = as_json("creature", tmp_path / "printed.txt", name)["creatures"]
    assert printed["text"] == known["text"]


def test_a_near_miss_is_offered(as_json):
    assert as_json("creature", "owlbaer")["suggestions"][0] == "Owlbear"


def test_a_file_that_cannot_be_read_is_named_with_its_line(as_json, tmp_path):
    (tmp_path / "nameless.txt").write_text("AC 12")
    assert "nameless.txt`: Line 1" in as_json("creature", tmp_path / "nameless.txt")["error"]


@pytest.mark.parametrize(("rules", "mean"), [("2014", 4.5), ("2024", 9)])
def test_the_rules_choose_a_spells_dice(as_json, rules, mean):
    assert as_json("odds", "cure wounds", "--rules", rules)["results"][0]["mean"] == mean


def test_a_plain_roll_opens_no_book():
    program = (
        "import sys; from bot.cli import main\n"
        "sys.addaudithook(lambda event, args: event == 'open' and str(args[0]).endswith('4.txt') "
        "and sys.exit(9))\n"
        "sys.exit(main(['roll', sys.argv[1]]))"
    )

    def status(dice):
        return subprocess.run([sys.executable, "-c", program, dice], capture_output=True).returncode

    assert status("d20+5 adv stealth; 2d6 slashing; d8 jump the chasm") == 0
    assert status("fireball") == 9


def test_a_pdf_is_read_in_a_process_that_is_stopped_at_its_deadline(as_json, tmp_path, monkeypatch):
    (sheet := tmp_path / "sheet.pdf").write_bytes(pdf(WIZARDS))
    assert as_json("creature", sheet)["creatures"][0]["name"] == WIZARDS["CharacterName"]
    monkeypatch.setattr("bot.cli.creatures.MAX_SECONDS", 0.001)
    assert "sheet.pdf`: That PDF takes far more time" in as_json("creature", sheet)["error"]
