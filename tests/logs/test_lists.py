from collections import Counter
from itertools import count, cycle, repeat

import pytest

from bot.engine.notation import reading
from tests.logs.samples import OTHERS, ROLLS, columns, counts, lines, read, refusal, refused, rolled

ONE_A_LINE = columns("", ROLLS)
TWELVES = [ROLLS[at : at + 12] for at in range(0, 120, 12)]
TOTALS = [roll + bonus for roll, bonus in zip(ROLLS, rolled(4, 120, seed=3), strict=True)]
SAME_ROLLS = {
    "a roll a line": ONE_A_LINE,
    "one line": ", ".join(map(str, ROLLS)),
    "a labelled line": "Rolls: " + ", ".join(map(str, ROLLS)),
    "brackets": str(ROLLS),
    "rows": lines(TWELVES, " "),
    "a label on one row": "Monday: " + lines(TWELVES, " "),
    "a title as wide as the rows": "My green d20\n" + lines(zip(*[iter(ROLLS)] * 3, strict=True), " "),
    "sections": "Session 1\n" + lines(TWELVES[:5], " ") + "Session 2\n" + lines(TWELVES[5:], " "),
    "comments": "# bought 2019, 3 for $5\n" + ONE_A_LINE.replace("\n", " # tray 2, 3\n", 1) + "// 12\n",
    "a year for a title": "2024\n" + ONE_A_LINE,
    "a title that starts with a number": "20 rolls a day\n" + ONE_A_LINE,
    "a summary": "Roll\n" + ONE_A_LINE + "Average: 10.5\nMax 20\n",
    "a figure under its label": ONE_A_LINE + "Average\n11\n",
    "a total row": columns("Player,Roll", repeat("Max"), ROLLS) + "Average,11\n",
    "decimals": columns("", (f"{roll}.0" for roll in ROLLS)),
    "naturals": ONE_A_LINE.replace("\n20\n", "\nNat20\n").replace("\n1\n", "\nnat 1\n"),
    "dates": columns("Date,Roll", repeat("3-Jan-24"), ROLLS),
    "dates as numbers": columns("", count(45_000), ROLLS),
    "details above": "By,Ann\nRows,120\n" + columns("Date,Roll", repeat("2024-01-03"), ROLLS),
    "a numbered list": "".join(f"{number}. {roll}\n" for number, roll in enumerate(ROLLS, 1)),
    "a counter headed Roll": columns("Roll,Result", count(1), ROLLS),
    "a counter headed Count": columns("Count,Roll", count(1), ROLLS),
    "a counter headed #": columns("#,Roll", count(1), ROLLS),
    "an unheaded counter": columns(",roll", count(), ROLLS),
    "a counter that restarts": columns("", cycle(range(1, 11)), ROLLS),
    "natural and total": columns("Total,Natural", TOTALS, ROLLS),
    "a modifier that fits the die": columns("Roll,Mod", ROLLS, rolled(4, 120)),
    "figures at the side": columns("Roll,,Notes", ROLLS).replace(
        f"\n{ROLLS[0]}\n", f"\n{ROLLS[0]},,Mean,9.9\n"
    ),
    "a comment in brackets": lines(TWELVES, " ").replace("\n", " (2 fights, 3 goblins)\n", 1),
    "a comment after commas": lines(TWELVES, ", ").replace("\n", " (fled from 3 orcs)\n", 1),
    "a bare comment": lines(TWELVES, " ").replace("\n", " fled from 3 orcs\n", 1),
    "a word before the last rolls": lines([*TWELVES[:8], [*TWELVES[8], "later", *TWELVES[9]]], " "),
    "a title that names the sides": "20 sided die\n" + ONE_A_LINE,
    "dates before the rolls": "".join(f"Mar {row[0]}: " + lines([row], " ") for row in TWELVES),
    "dates above the rolls": "".join(f"April {row[0]}\n" + lines([row], " ") for row in TWELVES),
    "numbered sections": "".join(f"Abend {at}\n" + columns("", row) for at, row in enumerate(TWELVES)),
    "one remark": columns("Roll", [*ROLLS[:50], "lunch break", *ROLLS[50:]]),
    "a numbered grid": lines([["", *range(1, 13)], *([at, *row] for at, row in enumerate(TWELVES, 1))]),
    "counters with #": "".join(f"#{number} {roll}\n" for number, roll in enumerate(ROLLS, 1)),
    "bullets": columns("", (f"- {roll}" for roll in ROLLS)),
    "notes like totals": columns("Roll,Notes", ROLLS, cycle(["average", "good", "total"])),
    "a result with its bonus": columns("d20,Bonus,Result", ROLLS, rolled(4, 120, seed=3), TOTALS),
    "a target beside the roll": columns("Roll,Needed", ROLLS, (roll + 9 for roll in rolled(8, 120, seed=4))),
    "across": lines([["Roll", *range(1, 121)], ["Result", *ROLLS]]),
}


@pytest.mark.parametrize("dice", ["d20", None])
@pytest.mark.parametrize("shape", SAME_ROLLS)
def test_every_shape_gives_the_same_rolls(shape, dice):
    [series] = read(SAME_ROLLS[shape], dice).series
    assert (reading(series.dice), series.counts, series.skipped) == ("d20", Counter(ROLLS), 0)


def test_notes_say_how_the_file_was_read():
    log = read("Test 3\n" + columns("Total,Natural", TOTALS, ROLLS))
    assert log.notes == [
        "Read the rolls in `Natural`; ignored `Total`; skipped line 1 (`Test 3`).",
        "Assumed `d20` from the values; `dice` sets another.",
    ]


def test_blank_and_unknown_cells_are_counted():
    [series] = read("Who,Roll\nAnn,\nBo,3\nAnn,Unknown\nBo,n/a\nAnn,4\n", "d6").series
    assert (series.counts, series.skipped) == ({3: 1, 4: 1}, 3)


def test_each_column_is_a_die_and_a_shorter_one_skips_nothing():
    log = read(columns("Roll,Red,Blue", count(1), ROLLS, [*OTHERS[:30], *[""] * 90]), "d20")
    assert [(one.name, one.counts, one.skipped) for one in log.series] == [
        ("Red", Counter(ROLLS), 0),
        ("Blue", Counter(OTHERS[:30]), 0),
    ]


@pytest.mark.parametrize("column", ["Blue", " BLUE ", "2"])
def test_column_picks_one(column):
    assert counts(columns("Red,Blue", ROLLS, OTHERS), "d20", column) == [Counter(OTHERS)]


def test_a_missing_column_lists_those_there_are():
    assert "`Red` and `Blue`" in refusal(columns("Red,Blue", ROLLS, OTHERS), column="green")


@pytest.mark.parametrize(
    "text",
    ["d6,d20\n3,4\n2,17\n", "Die,Roll\nd6,3\nd20,4\nd6,2\nd20,17\n", "Dice,Nat\nd6,3\nd20+1,4\nd6,2\nd20,17"],
)
def test_a_file_may_name_its_dice(text):
    found = [(reading(series.dice), series.counts) for series in read(text).series]
    assert found == [("d6", {2: 1, 3: 1}), ("d20", {4: 1, 17: 1})]
    assert counts(text, "d20") == [{4: 1, 17: 1}]


@pytest.mark.parametrize("heading", ["Sides", "Die", "Dice type", "Size"])
def test_a_column_may_give_the_number_of_sides(heading):
    log = read(f"{heading},Roll\n6,3\n20,4\n6,2\n20,5\n")
    assert [(reading(one.dice), one.counts) for one in log.series] == [
        ("d6", {2: 1, 3: 1}),
        ("d20", {4: 1, 5: 1}),
    ]


def test_a_column_may_number_the_dice():
    assert counts(columns("Die,Roll", cycle([1, 2]), ROLLS)) == [Counter(ROLLS[::2]), Counter(ROLLS[1::2])]
    assert counts(columns("Die,Total", ROLLS, TOTALS)) == [Counter(ROLLS)]


@pytest.mark.parametrize(
    "text",
    [
        columns("Red d20,Blue", ROLLS, OTHERS),
        columns("Gem,Metal die", ROLLS, OTHERS),
        columns("Nat,Bo", ROLLS, OTHERS),
        lines([["Red", *ROLLS], ["Blue", *OTHERS]]),
        lines([["Die 1:", *ROLLS], ["Die 2:", *OTHERS]], " "),
    ],
    ids=lambda text: text[:7],
)
def test_each_named_die_has_its_report(text):
    assert counts(text) == [Counter(ROLLS), Counter(OTHERS)]


def test_names_that_may_be_dice_are_not_pooled():
    assert "Line 4" in refusal("Red\n17\n4\nBlue\n1\n2\n")


@pytest.mark.parametrize("roll", ["crit", "Fumble!", "Crit 20", "N1", "Ann: 20", "Max: 7", "Bo rolled a 20"])
@pytest.mark.parametrize("again", [True, False])
def test_rolls_in_words_are_not_dropped(roll, again):
    assert "Line 4" in refusal(columns("Roll", [3, 9, roll, 4, 11, roll if again else 5, 2]), "d20")


@pytest.mark.parametrize("roll", ["about 11", "maybe a 4", "eleven", "nat twenty"])
@pytest.mark.parametrize("place", [0, 30, 120])
def test_a_roll_in_words_is_refused_wherever_it_stands(roll, place):
    assert f"`{roll}`" in refusal(columns("", [*ROLLS[:place], roll, *ROLLS[place:]]), "d20")


@pytest.mark.parametrize("dice", [None, "d100", "d10"])
def test_a_tens_die_has_ten_faces(dice):
    faces = rolled(10)
    log = read(columns("", (f"{face % 10}0" for face in faces)), dice)
    assert (reading(log.series[0].dice), log.series[0].counts) == ("d10", Counter(faces))
    assert "tens die" in log.notes[1]


def test_the_dice_of_a_throw_are_added():
    red, blue = rolled(6), rolled(6, seed=2)
    sums = [a + b for a, b in zip(red, blue, strict=True)]
    assert counts(columns("", red, blue), "2d6") == [Counter(sums)]
    assert counts(columns("", red, blue, sums), "2d6") == [Counter(sums)]
    assert counts(columns("", red, blue, sums), "d6") == [Counter(red + blue)]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (columns("Roll,Result", OTHERS, ROLLS), "result"),
        (columns("Mod,Total", rolled(4, 120), ROLLS), "total"),
        (columns("", rolled(6, 120), ROLLS), "2"),
        (columns("", ROLLS, TOTALS), "1"),
        (columns("Count,Roll", rolled(3, 120), ROLLS), "roll"),
        (lines([[f"Die {number}" for number in range(25)], *([roll] * 25 for roll in ROLLS)]), "die 7"),
    ],
    ids=["two rolls", "no natural", "two kinds", "unheaded total", "count", "too many"],
)
def test_column_settles_what_is_unclear(text, column):
    assert "`column`" in refusal(text, "d20")
    assert counts(text, "d20", column) == [Counter(ROLLS)]


@pytest.mark.parametrize("value", ["27", "0", "-3", "10.5", "1O", "9" * 5000], ids=lambda value: value[:5])
def test_an_impossible_value_is_named_with_its_line(value):
    message = refusal(f"# note\n3\n\n{value}\n4\n", "d20")
    assert message.startswith(f"Line 4 has `{value[:20]}")
    assert len(message) < 200


def test_a_total_in_a_gap_is_impossible():
    assert "Line 2 has `3`" in refusal("2\n3\n4\n", "2*d6")


def test_zero_is_ten_on_a_d10():
    faces = rolled(10)
    assert counts(columns("", (face % 10 for face in faces))) == [Counter(faces)]
    assert "`0`" in refusal("0\n10\n", "d10")


def test_no_die_is_assumed_against_the_evidence():
    sums = columns("", (a + b for a, b in zip(rolled(6), rolled(6, seed=2), strict=True)))
    assert "`2d6` and `d12`" in refusal(sums)
    assert reading(read(sums, filename="catan-2d6.txt").series[0].dice) == "2d6"
    assert "Line 121 has `51`" in refusal(ONE_A_LINE + "51\n")
    assert "`dice`" in refusal(columns("", (roll + 10 for roll in ROLLS)))


@pytest.mark.parametrize(("dice", "stray", "guess"), [(2, 1, "d12"), (3, 20, "d20"), (3, 1, "d20")])
def test_totals_with_a_stray_value_are_not_judged_as_one_die(dice, stray, guess):
    sums = map(sum, zip(*(rolled(6, 200, seed) for seed in range(dice)), strict=True))
    offers = refused(columns("", [*sums, stray])).suggestions
    assert (offers[0], offers[-1]) == (f"{dice}d6", guess)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_a_fair_die_is_guessed_and_marked_so(sides):
    for seed in range(10):
        [series] = read(columns("", rolled(sides, 150, seed))).series
        assert (reading(series.dice), series.guessed) == (f"d{sides}", True)


@pytest.mark.parametrize(("title", "dice"), [("", "d20"), ("Red d20\n", None), ("# my d20\n", None)])
def test_a_die_that_is_named_is_no_guess(title, dice):
    assert not read(title + ONE_A_LINE, dice).series[0].guessed


SIXES = rolled(6, 100)
DIGITS = "".join(map(str, SIXES))
THROWS = list(zip(SIXES[::2], SIXES[1::2], strict=True))
PACKED = {
    "one run": DIGITS,
    "fives": " ".join(DIGITS[at : at + 5] for at in range(0, 100, 5)),
    "a short last run": " ".join(DIGITS[at : at + 9] for at in range(0, 100, 9)),
    "lines": "Red\n" + "\n".join(DIGITS[at : at + 20] for at in range(0, 100, 20)),
    "dated": columns("Date,Rolls", repeat("2024-01-03"), (DIGITS[at : at + 10] for at in range(0, 100, 10))),
    "quoted": columns("date,roll,sum", repeat("2024-01-03"), (f'"{a},{b}",{a + b}' for a, b in THROWS)),
    "plus": lines(THROWS, "+"),
    "dashes": columns("Who,Dice", repeat("Ann"), (f"{a}-{b}" for a, b in THROWS)),
    "spaces": columns("Who;Wurf", (f"Ann;{a} {b}" for a, b in THROWS)),
}


@pytest.mark.parametrize("dice", ["d6", None])
@pytest.mark.parametrize("shape", PACKED)
def test_a_cell_may_hold_several_faces(shape, dice):
    assert counts(PACKED[shape], dice) == [Counter(SIXES)]


@pytest.mark.parametrize("text", [PACKED["quoted"], PACKED["plus"], lines(THROWS, "")], ids=len)
def test_a_cell_may_hold_one_throw(text):
    assert counts(text, "2d6") == [Counter(map(sum, THROWS))]


def test_a_run_of_a_d10_keeps_its_leading_zeros():
    assert counts("01234 56789\n00123 45678\n", "d10")[0][10] == 3


def test_a_wrong_digit_in_a_run_is_named_and_skipped_alone():
    text = f"{DIGITS[:50]}\n7{DIGITS[50:]}\n"
    assert refusal(text, "d6").startswith("Line 2 has `7`")
    assert counts(text, "d6", skip_impossible=True) == [Counter(SIXES)]


def test_a_slip_an_id_and_a_total_are_no_runs():
    assert "`34`" in refusal(columns("", [*SIXES, 34]), "d6")
    assert counts(columns("Code,Roll", repeat(45123), SIXES), "d6") == [Counter(SIXES)]
    assert counts("11\n12\n" * 20, "2d6") == [{11: 20, 12: 20}]


def test_a_roll_in_words_under_the_header_is_no_title():
    assert "`about 3`" in refusal("Who,Roll\nAnn,about 3\nBo,4\nAnn,2\n", "d6")
