import json
from collections import Counter
from itertools import count

import pytest

from tests.logs.samples import ROLLS, TALLY, columns, counts, lines, read, refusal, rolled, workbook

FACES, COUNTS = list(TALLY), list(TALLY.values())
SHARES = [f"{times}.0%" for times in COUNTS]
SAME_TALLY = {
    "headed": columns("Face,Count", FACES, COUNTS),
    "faces headed Roll": columns("Roll,Frequency", FACES, COUNTS),
    "bare": columns("", FACES, COUNTS),
    "counts first": columns("", COUNTS, FACES),
    "colons": lines(TALLY.items(), ": "),
    "by count": lines(Counter(TALLY).most_common()),
    "percentages and a total": columns("Face,Count,%", FACES, COUNTS, SHARES) + "Total,100,100%\n",
    "bare percentages": columns("", FACES, COUNTS, COUNTS),
    "an unlabelled total": columns("", FACES, COUNTS) + ",100\n",
    "another language": "Test 2024\n" + columns("Augen,Anzahl", FACES, COUNTS) + "Summe,100\n",
    "across": lines([FACES, COUNTS]),
    "across with labels": lines([["Face", *FACES, "Total"], ["Count", *COUNTS, 100], ["%", *SHARES]]),
    "across from the top face": lines([FACES[::-1], COUNTS[::-1]]),
    "one line": ", ".join(f"{face}: {times}" for face, times in TALLY.items()),
    "json": json.dumps(TALLY),
    "tight colons": lines(TALLY.items(), ":"),
    "plurals": lines(TALLY.items(), "s: "),
    "times signs": lines(TALLY.items(), " x"),
    "faces headed No.": columns("No.,Count", FACES, COUNTS),
    "faces headed #": columns("#,Count", FACES, COUNTS),
    "faces headed Sides": columns("Sides,Times rolled", FACES, COUNTS),
    "strokes": columns("Face,Tally,Count", FACES, ("I" * times for times in COUNTS), COUNTS),
    "markdown": "| Face | Count |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in TALLY.items()),
}


@pytest.mark.parametrize("dice", ["d6", None])
@pytest.mark.parametrize("shape", SAME_TALLY)
def test_every_shape_gives_the_same_tally(shape, dice):
    assert counts(SAME_TALLY[shape], dice) == [TALLY]


@pytest.mark.parametrize("row", ['{},"{},407"', "{};{}.407", "{}\t{} 407", "{} {},407"])
def test_counts_may_have_thousands_separators(row):
    text = "\n".join(row.format(face, times) for face, times in TALLY.items())
    assert counts(text, "d6") == [{face: 1000 * times + 407 for face, times in TALLY.items()}]


@pytest.mark.parametrize("header", ["face,count", ""])
def test_a_count_split_by_its_comma_is_refused(header):
    assert "`407`" in refusal(columns(header, FACES, [3] * 6, range(407, 413)), "d6")


def test_faces_that_never_came_up_may_be_left_out():
    tally = dict(sorted(Counter(ROLLS[:14]).items()))
    assert counts(lines(tally.items()), "d20") == [tally]


def test_each_column_of_counts_is_a_die():
    text = columns("Face,Red,Blue,Total", FACES, COUNTS, [5] * 6, (times + 5 for times in COUNTS))
    assert counts(text, "d6") == [TALLY, dict.fromkeys(FACES, 5)]
    assert counts(text, "d6", "red") == [TALLY]


def test_column_picks_one_of_two_tallies_side_by_side():
    text = columns("Face,Count,Face,Count", FACES, [5] * 6, FACES[::-1], COUNTS[::-1])
    assert "Columns 1 and 3" in refusal(text)
    assert counts(text, "d6", "1") == [dict.fromkeys(FACES, 5)]
    assert counts(text, "d6", "3") == counts(text, "d6", "4") == [TALLY]


def test_tallies_of_named_dice_under_one_another_are_not_pooled():
    assert counts("Red die\n{0}Blue die\n{0}".format(SAME_TALLY["headed"])) == [TALLY, TALLY]
    assert "`Red:`" in refusal("Red: {0}\nBlue: {0}".format(SAME_TALLY["one line"]))


def test_totals_of_an_expression():
    assert counts("hits,frequency\n0,9\n1,8\n2,3\n", "3d6t5") == [{0: 9, 1: 8, 2: 3}]


def test_every_face_with_even_counts_is_a_tally_that_says_so():
    even = [9 + step for step in rolled(5, 20)]
    log = read(columns("", count(1), even), "d20")
    assert log.series[0].counts == dict(enumerate(even, 1))
    assert "`column` to `2`" in log.notes[0]


@pytest.mark.parametrize("rows", [15, 20])
def test_column_settles_a_tally_or_numbered_rolls(rows):
    text = columns("", count(1), ROLLS[:rows])
    assert "`column` to `1`" in refusal(text, "d20")
    assert counts(text, "d20", "1") == [dict(enumerate(ROLLS[:rows], 1))]
    assert counts(text, "d20", "2") == [Counter(ROLLS[:rows])]


def test_a_hundred_numbered_rolls_are_not_taken_for_a_d100():
    text = columns("", count(1), faces := rolled(6, 100))
    assert "`column`" in refusal(text)
    assert counts(text, "d6") == [Counter(faces)]


def test_twenty_numbered_rolls_with_totals_are_no_tally():
    text = columns("Roll,Natural,Total", count(1), ROLLS[:20], (roll + 9 for roll in ROLLS))
    assert counts(text, "d20") == [Counter(ROLLS[:20])]


@pytest.mark.parametrize(
    ("row", "named"),
    [("Total,101", "Line 8 gives a total of `101`"), ("7,4", "Line 8 has `7`"), ("6,-4", "Line 8 has `-4`")],
)
def test_a_wrong_row_is_named(row, named):
    assert named in refusal(SAME_TALLY["headed"] + row, "d6")


@pytest.mark.parametrize("tally", [{1: 23, 2: 12}, {1: 3, 6: 4}, {1: 23, 6: 12, 3: 5}])
@pytest.mark.parametrize("between", [", ", "\n"])
def test_the_faces_of_a_few_pairs_are_never_counted_as_rolls(tally, between):
    text = between.join(f"{face}: {times}" for face, times in tally.items())
    assert "could be a tally" in refusal(text)
    assert counts(text, "d6", "1") == [tally]
    assert counts(text, "d100", "2") == [Counter(tally.values())]


def test_a_short_tally_sorted_by_count():
    assert counts("4,30\n1,25\n6,20\n2,19\n5,3\n", "d6") == [{4: 30, 1: 25, 6: 20, 2: 19, 5: 3}]


@pytest.mark.parametrize("header", ["Face,Count", ""])
@pytest.mark.parametrize("gap", ["", "#N/A"])
@pytest.mark.parametrize("face", [1, 3, 6])
def test_a_missing_count_is_not_taken_for_zero(header, gap, face):
    text = columns(header, FACES, (gap if each == face else 40 + each for each in FACES))
    assert refusal(text, "d6").startswith(f"Line {face + bool(header)} has")


def test_an_error_in_a_workbooks_tally_is_named():
    rows = [["Face", "Count"], *([face, "#N/A" if face == 3 else 40] for face in FACES)]
    assert refusal(workbook(Log=rows), "d6").startswith("Row 4 has")


def test_a_small_dies_counts_may_stop_short():
    text = columns("Face,d6,d20", range(1, 21), [*COUNTS, *[""] * 14], [5] * 20)
    assert counts(text) == [TALLY, dict.fromkeys(range(1, 21), 5)]


def test_a_count_whose_face_is_an_error_is_refused_and_cocked_rolls_are_skipped():
    assert "but no face" in refusal(SAME_TALLY["headed"].replace("\n3,", "\nn/a,"), "d6")
    assert counts(SAME_TALLY["headed"] + "cocked,4\n", "d6") == [TALLY]
