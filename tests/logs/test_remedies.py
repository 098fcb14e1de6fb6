"""What a refusal offers, and that taking the offer settles it."""

from collections import Counter
from itertools import count, cycle

import pytest

from tests.logs.samples import OTHERS, ROLLS, TALLY, columns, counts, read, refusal, refused, rolled, workbook

SLIPS = [*ROLLS[:10], 27, *ROLLS[10:50], "1O", *ROLLS[50:], 0]


def sums(count, sides, plus=0):
    return [
        sum(faces) + plus for faces in zip(*(rolled(sides, 300, seed) for seed in range(count)), strict=True)
    ]


@pytest.mark.parametrize("dice", ["d20", None])
def test_every_bad_line_is_listed_and_can_be_skipped(dice):
    text = columns("", SLIPS)
    no = refused(text, dice)
    assert str(no).startswith("Line 11 has `27`, line 52 has `1O` and line 123 has `0`, which `d20` cannot")
    assert not no.suggestions
    [(label, options, _)] = no.remedies
    log = read(text, dice, **options)
    assert (label, log.series[0].counts, log.series[0].skipped) == ("Skip them", Counter(ROLLS), 3)
    assert "Skipped 3" in log.notes[-1]
    assert "line 52 has `1O`" in log.notes[-1]


def test_a_stray_zero_is_not_taken_for_a_hundred():
    assert "`dice`" in refusal(columns("", [*rolled(90), 0]))


def test_a_counter_with_the_same_number_is_not_blamed():
    assert refusal(columns("", count(1), [*ROLLS, 27]), "d20").startswith("Line 121 has `27`, which")


def test_bad_lines_are_listed_across_columns_and_sheets():
    data = workbook(One=[["Red", "Blue"], [3, 21], [22, 4]], Two=[["Red"], [5], [23]])
    message = refusal(data, "d20")
    assert all(f"`{value}`" in message for value in (21, 22, 23))
    assert "row 3 has `23` under `Red` in `Two`" in message


def test_a_long_list_is_cut_short_of_the_advice():
    message = refusal(columns("A rather long heading for the rolls", [*ROLLS, *range(100, 150)]), "d20")
    assert "and so on" in message
    assert "all 50" in message
    assert len(message) <= 600


def test_a_throw_or_a_tallied_face_is_skipped_whole():
    throws = "Red,Blue\n3,4\n7,1\n" + "6,6\n" * 8
    assert "Line 3 has `7` under `Red`, which `d6`" in refusal(throws, "2d6")
    [series] = read(throws, "2d6", skip_impossible=True).series
    assert (series.counts, series.skipped) == ({7: 1, 12: 8}, 1)
    [series] = read(
        columns("Face,Count", [*TALLY, 7], [*TALLY.values(), 4]), "d6", skip_impossible=True
    ).series
    assert (series.counts, series.skipped) == (TALLY, 4)


def test_each_group_counts_its_own_skips():
    log = read("Who,Roll\nAnn,3\nBo,9\nBo,2\nAnn,4\n", "d6", by="who", skip_impossible=True)
    assert [(one.name, one.rolls, one.skipped) for one in log.series] == [("Ann", 2, 0), ("Bo", 1, 1)]


def test_skipping_everything_leaves_no_rolls():
    assert "No rolls" in refusal("7\n8\n", "d6", skip_impossible=True)


@pytest.mark.parametrize("given", [None, "d2"])
@pytest.mark.parametrize(
    ("values", "offer"),
    [
        (sums(4, 3, -8), "4dF"),
        (rolled(3), "d3"),
        (sums(2, 6), "2d6"),
        (sums(3, 6), "3d6"),
        (rolled(30, 300), "d30"),
        (sums(1, 20, 10), "d20+10"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_dice_that_would_fit_are_offered(values, offer, given):
    text = columns("", values)
    offers = refused(text, given).suggestions
    assert offers[0] == offer
    assert all(counts(text, each) == [Counter(values)] for each in offers)


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (columns("Roll,Result", OTHERS, ROLLS), ["Use Roll", "Use Result"]),
        (columns("Mod,Total", rolled(4, 120), ROLLS), ["Use Total"]),
        (columns("", rolled(6, 120), ROLLS), ["Use column 1", "Use column 2"]),
        (columns("", count(1), ROLLS[:20]), ["It is a tally", "It is a list of rolls"]),
        (columns("Face,Count,Face,Count", *[TALLY, TALLY.values()] * 2), ["Use column 1", "Use column 3"]),
        (columns("Die,Roll", cycle(f"Gem{n}" for n in range(30)), ROLLS), ["Pool them all"]),
    ],
    ids=["two rolls", "no natural", "two kinds", "tally or rolls", "two tallies", "too many"],
)
def test_each_remedy_settles_its_refusal(content, labels):
    remedies = refused(content, "d20").remedies
    assert [remedy.label for remedy in remedies] == labels
    assert all(len(counts(content, "d20", **remedy.options)) == 1 for remedy in remedies)


def test_a_remedy_keeps_to_the_chosen_sheet():
    data = workbook(One=[["Roll", "Result"], *zip(OTHERS, ROLLS, strict=True)], Two=[["Result"], [3]])
    _, result = refused(data, "d20", "one").remedies
    assert counts(data, "d20", **result.options) == [Counter(ROLLS)]
