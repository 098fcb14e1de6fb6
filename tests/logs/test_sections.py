"""Files in which one die's rolls follow another's."""

from collections import Counter
from itertools import repeat

import pytest

from bot.engine.notation import reading
from tests.logs.samples import (
    OTHERS,
    ROLLS,
    columns,
    counts,
    lines,
    named,
    read,
    refusal,
    refused,
    rolled,
    workbook,
)

SIXES = rolled(6, 120)
FORMS = {
    "a roll a line": lambda rolls: columns("", rolls),
    "rows": lambda rolls: lines(zip(*[iter(rolls)] * 12, strict=True), " "),
    "dated": lambda rolls: columns("", repeat("2024-01-03"), rolls),
    "headed": lambda rolls: columns("Who,Roll", repeat("Ann"), rolls),
    "names last": lambda rolls: columns("Roll,Who", rolls, repeat("Ann")),
    "tallies": lambda rolls: columns("Face,Count", *zip(*sorted(Counter(rolls).items()), strict=True)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("title", ["", "Red d20\n"])
@pytest.mark.parametrize(
    "line", ["Blue d6", "# d6", "// Blue D6", "d6:", "--- d6 ---", "Blue die", ",Blue d6"]
)
def test_a_line_that_names_a_die_splits_the_log(line, title, form):
    log = read(f"{title}{FORMS[form](ROLLS)}{line}\n{FORMS[form](SIXES)}")
    assert [(reading(one.dice), one.counts) for one in log.series] == [
        ("d20", Counter(ROLLS)),
        ("d6", Counter(SIXES)),
    ]


def test_a_sheet_is_split_too():
    assert counts(workbook(Log=[[cell] for cell in [*ROLLS, "# d6", *SIXES]])) == [
        Counter(ROLLS),
        Counter(SIXES),
    ]


def test_a_name_that_comes_back_is_the_same_die():
    text = columns("", ["Red d20", *ROLLS[:50], "Blue d20", *OTHERS, "red d20", *ROLLS[50:]])
    assert named(text) == {"Red d20": Counter(ROLLS), "Blue d20": Counter(OTHERS)}
    assert counts(text, by="none") == [Counter(ROLLS + OTHERS)]


def test_dice_picks_its_sections_and_says_so():
    text = columns("", ["d20", *ROLLS, "d6", *SIXES])
    log = read(text, "d6")
    assert [one.counts for one in log.series] == [Counter(SIXES)]
    assert "left out `d20`" in log.notes[0]
    assert refused(text, "d8").suggestions == ("d20", "d6")


@pytest.mark.parametrize("dice", ["d20", None])
@pytest.mark.parametrize("line", ["# same d20, new table", "# cocked die", "# took 2d6 from the fall"])
def test_a_remark_on_the_same_die_splits_nothing(line, dice):
    assert counts(columns("", [*ROLLS[:60], line, *ROLLS[60:]]), dice) == [Counter(ROLLS)]


@pytest.mark.parametrize("dice", ["d20", None])
def test_a_sentence_that_names_another_die_is_refused(dice):
    assert "Line 121" in refusal(columns("", [*ROLLS, "# from here on I used my blue d6", *SIXES]), dice)


@pytest.mark.parametrize("line", ["Blue", "# the small one", "Session 2"])
@pytest.mark.parametrize("rolls", [(ROLLS, SIXES), (SIXES[:30], ROLLS)], ids=["smaller", "larger"])
def test_plainly_different_dice_are_not_pooled_whatever_stands_between(line, rolls):
    assert "name them there" in refusal(columns("", [*rolls[0], line, *rolls[1]]))


@pytest.mark.parametrize("roll", ["about 3", "inf"])
def test_a_wrong_first_roll_is_no_title(roll):
    assert f"`{roll}`" in refusal(f"Who,Roll\nAnn,{roll}\nBo,4\nBlue d6\nAnn,2\nBo,1\n", "d6")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "line", ["--- Blue d6 ---", "** Blue d6 **", "=== Blue d6", "> Blue d6", "[Blue d6]"]
)
def test_a_name_that_is_set_off_starts_another_die(form, line):
    written = FORMS[form]
    blue = rolled(6, 120, seed=3)
    assert named(f"Red d6\n{written(SIXES)}{line}\n{written(blue)}") == {
        "Red d6": Counter(SIXES),
        "Blue d6": Counter(blue),
    }


@pytest.mark.parametrize("form", ["a roll a line", "rows"])
def test_a_roll_that_was_one_of_two_is_not_read_as_both(form):
    assert "`11 or 12`" in refusal(f"{FORMS[form](ROLLS)}11 or 12\n{FORMS[form](OTHERS)}")
