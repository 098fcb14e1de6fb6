"""Log files in Discord: the buttons under a refusal, and the bot's own export."""

import csv
import io
from collections import Counter

from bot.engine.notation import parse, reading
from bot.logs.reader import read_log
from tests.logs.samples import OTHERS, ROLLS, columns, rolled

NEW_KINDS = [
    "d20+7 vs 15 for 2d6+4 slashing",
    "d20+5 vs 12 for d8 & d20+5 vs 12 for d4",
    "8d6 dc 15 half",
    "2d6 fire + d4 cold",
    "coc 55 bonus 1",
    "sw d8+1",
    "v5 6 hunger 2 dc 3",
    "death save",
    "{2d6,d12}kh1",
    "3d6!p",
    "4dF",
    "3d{" + ",".join(map(str, range(0, 60, 3))) + "}",
]


async def test_an_export_of_every_kind_of_roll_reads_back(ann):
    for dice in NEW_KINDS:
        await ann.roll(dice)
    export = (await ann("session export")).files["rolls.csv"]
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
    assert len(rows) == len(NEW_KINDS)
    thrown = Counter()
    for entry in " ".join(row["faces"] for row in rows).split():
        die, faces = entry.split(":")
        thrown.update((die, int(face)) for face in faces.split(","))
    series = read_log(export, "rolls.csv").series
    assert {(reading(one.dice), face): n for one in series for face, n in one.counts.items()} == thrown
    for row in rows:
        [totals] = read_log(export, "rolls.csv", parse(row["dice"]).total, "total").series
        assert totals.counts == {int(row["total"]): 1}


async def test_a_tap_skips_the_impossible_values(ann):
    refusal = await ann("fairness", file=("log.txt", columns("", [*ROLLS, 27, 0]).encode()))
    assert refusal.private
    assert "Line 121" in refusal
    report = await ann.tap(refusal, "Skip them")
    assert "120 rolls" in report
    assert "Skipped 2" in report


async def test_one_tap_picks_the_column_and_the_next_the_dice(ann):
    text = columns("Roll,Result", OTHERS, rolled(3, 120))
    which_dice = await ann.tap(await ann("fairness", file=("log.csv", text.encode())), "Use Result")
    report = await ann.tap(which_dice, "d3")
    assert "120 rolls" in report
    assert "d3" in report


async def test_a_groups_remarkable_luck_is_not_hidden_in_the_whole(ann):
    rows = [f"{name},{face}" for name in ("Ann", "Cy", "Di", "Ed") for face in [*range(1, 21)] * 10]
    rows += [f"Bo,{face}" for face in [1] * 10 + [2 + step * 7 % 19 for step in range(30)]]
    report = await ann("fairness", file=("night.csv", "\n".join(["Player,d20", *rows]).encode()))
    assert "Remarkable luck with `Bo` (`d20`), but no bias shown" in report
    assert "✅" not in report
    assert "a natural 1 on 10 of 40 rolls" in report
    assert "840 rolls" in report


async def test_a_guessed_die_is_in_the_first_line_and_another_is_a_tap_away(ann):
    log = ("log.txt", columns("", rolled(12, 120)).encode())
    report = await ann("fairness", file=log)
    assert "I guessed `d12`" in report.text.splitlines()[0]
    again = await ann.tap(report, "d20")
    assert "Biased: the `d20`" in again
    assert "guessed" not in again
