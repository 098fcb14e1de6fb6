import re

import pytest


@pytest.mark.parametrize(
    ("dice", "phrases"),
    [
        (
            "3d8",
            [
                "Mean 13.5",
                "deviation 3.97",
                "Range 3 to 24",
                "middle 90% 7 to 20",
                "13 and 14",
                "48 9.4% 50.0% 59.4%",
            ],
        ),
        ("2d6", ["Doubles: 16.7%", "Snake eyes: 2.8%", "11/36", "1 in 216", "wins 22.2%, loses 11.1%"]),
        ("3d8>=15", ["# 40.6%, about 2 in 5", "13/32", "2.5 rolls"]),
        ("d20+3 > d20+1", ["229/400"]),
        ("d20; 2d10", ["`d20` beats `2d10` 45%, loses 50%, ties 5%"]),
        ("3d6!", ["3 or more", "Truncated"]),
        ("1000d1000", ["Simulated", "±"]),
        ("100d6>=600", ["# <0.001%", "1 in 6.5 × 10^77"]),
        ("100d6>100", ["# >99.999%"]),
        ("d6! >= 200", ["# <0.001%"]),
        ("d6! > 0", ["# 100%"]),
        ("d6>6", ["# 0%"]),
        ("d{1,1000000000}", ["1000000000"]),
        ("d4+d4=2", ["# 6.3%"]),
        ("2d6=6,8,9", ["# 38.9%", "7/18"]),
        ("d20 > d20", ["# 47.5%", "tie 5%"]),
        ("3#d4+1", ["sum of all 3\nMean 10.5", "Each roll\nMean 3.5"]),
        ("3#d20>10", ["# 50% each", "succeeds 87.5%", "2 37.5%   50.0%"]),
        ("100#100d100", ["Exact", "The sum: Simulated"]),
        ("4d6--2", ["`4d6-8`"]),
        ("d20+7 vs 15 for 2d6+4", ["# 7.5 damage", "65% to hit, 5% to crit", "No damage at all: 35%"]),
        ("d20+4 vs 13 for d8+2 [bite] & 2d8 save d20+1 dc 11 half", ["bite: 60% to hit", "save fails 45%"]),
        ("d20+7 for 2d6+4", ["7.5 against AC 15", "15 65.0%  7.5"]),
        ("8d6 save dc 15 half", ["+2 60.0% 22.3"]),
        (
            "d20+7 for 2d6+4; d20+2 for 2d6+14",
            ["B deals the most at AC 10 to 17", "A deals the most at AC 18"],
        ),
        ("d20+7 for d6; d20+7 for d6", ["A and B tie for the most at AC 10 to 25"]),
        ("blades 3", ["7.4% critical", "45.4% partial success"]),
        ("blades 2; blades 3", ["Failure: A 25% · B 12.5%"]),
        ("pbta; d20>10", ["strong hit 16.7%", "success 50%"]),
        ("pf2 +9", ["Mean 19.5", "Add a `dc`"]),
    ],
)
async def test_odds_are_in_the_text_and_charted(ann, dice, phrases):
    reply = await ann("odds", dice=dice)
    assert reply.has_picture
    assert not reply.private
    assert [phrase for phrase in phrases if phrase not in reply] == []


async def test_compared_tests_lead_with_their_chances(ann):
    text = (await ann("odds", dice="d20+5>=15; d20+5 adv>=15")).text
    assert re.findall(r"^### ([\d.]+%)", text, re.MULTILINE) == ["55%", "79.8%"]
    assert text.startswith("### 55%")
    assert "ties **5%**" in text


@pytest.mark.parametrize(
    ("dice", "options", "phrases"),
    [
        ("d20+6 for 3d8+4", {"ac": 12, "hp": 22}, ["# 16.3%", "2   64.1%", "2.4 turns"]),
        ("8d6 save dc 15 half", {"save": 2, "hp": 22}, ["# 54.6%", "save fails 60%"]),
        ("2#d4", {"hp": 8}, ["# 6.3%"]),
        ("d4; d8", {"hp": 4}, ["Quickest to drop 4 hp: B", "62.5% in one turn"]),
        ("d4-4", {"hp": 1}, ["# 0%", "for ever"]),
        ("d20+6 for 3d8+4", {"hp": 22}, ["Add `ac` for the chance to drop 22 hp"]),
        ("d20+6 vs 12 for 3d8+4", {"ac": 18}, ["13.8 damage", "`ac` was not used"]),
    ],
)
async def test_odds_against_a_target(ann, dice, options, phrases):
    reply = await ann("odds", dice=dice, **options)
    assert reply.has_picture
    assert [phrase for phrase in phrases if phrase not in reply] == []


async def test_a_simulated_attack_counts_its_outcomes(ann):
    reply = await ann("simulate", dice="d20+7 vs 15 for 2d6+4", seed=1)
    assert re.search(r"Miss \**3\d(\.\d)?%\**, exact 35%", reply.text)


async def test_more_than_four_are_refused(ann):
    reply = await ann("odds", dice="d4;d6;d8;d10;d12")
    assert reply.private
    assert "up to 4" in reply


async def test_a_seeded_simulation_repeats_and_is_not_stored(ann):
    reply = await ann("simulate", dice="2d6", seed=42, private=True)
    assert reply.private
    assert reply.has_picture
    for words in (
        "10,000",
        "Mean 6.9805, exact 7",
        "Variance 5.8435, exact 5.8333",
        "0.0117, noise level 0.0121",
    ):
        assert words in reply
    assert await ann.history() == []


async def test_a_short_simulation_lists_its_rolls(ann):
    reply = await ann("simulate", dice="2d6", seed=42, rolls=10)
    assert re.findall(r"\d \d = (\d+)", reply.text) == ["5", "6", "2", "3", "8", "5", "12", "10", "8", "5"]
    assert "Grand total 64, average 6.4" in reply
    assert len((await ann("simulate", dice="50d6", rolls=100)).files["rolls.txt"].splitlines()) == 100


async def test_balance_suggests_dice_and_weighs_given_ones(ann):
    options = await ann("balance", hp=22)
    assert options.private
    assert "`3d4+7` · 62.5% in the band\nDrops them 0%, on a crit 57.1%" in options
    assert re.search(r"2 hits +33.6%", (await ann("balance", hp=22, dice="2d6+3")).text)
    assert "`d20/20` · 95% in the band\nDrops them 5%" in await ann("balance", hp=1)
    assert "No dice" in await ann("balance", hp=1, risk=0)
    assert "19 to 22 damage (85 to 100%)" in await ann("balance", hp=22, low=85)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("blades 2; blades 3", "### B has the best odds"),
        ("pbta +1; d20+7 for d8", "not damage"),
        ("d20+5>=15; d20+7 for d8", "not a test"),
    ],
)
async def test_only_like_is_compared_with_like(ann, typed, says):
    assert says in await ann("odds", dice=typed)


@pytest.mark.parametrize(
    ("dice", "first_line", "phrases"),
    [
        (
            "4d6 at least one six",
            "# 51.8%, about 1 in 2",
            ["`4d6 at least one 6`", "671/1296", "wait 1.9 rolls"],
        ),
        ("doubles", "# 16.7%, 1 in 6", ["wait 6 rolls"]),
        ("yahtzee", "# 0.077%, 1 in 1,296", ["wait 1,296 rolls"]),
        ("2d6 no 8 in 20 rolls", "# 5%, about 1 in 20", ["13.9%", "7.2 rolls"]),
        ("doubles 3 in a row", "# 0.46%, 1 in 216", ["wait 258 rolls"]),
        ("2d6 doubles before 8", "# 50%, 1 in 2", ["Both at once"]),
        ("60d365 pair", "# 99.41%, all but about 1 in 170", ["Exact"]),
        ("7d6 pair", "# 100%", []),
        ("3#2d6 doubles", "# 16.7% each", ["succeeds 42.1%"]),
        ("2d6! doubles", "# 25.9%, about 1 in 4", ["Truncated"]),
        ("200d200 triples and even", "# ", ["Simulated"]),
        ("4d6 any 6; double six in 24 rolls", "### A is likelier: 51.8%", ["49.1%"]),
        ("doubles; 2d6=7; d20", "### A and B are as likely as each other", ["Mean 10.5"]),
    ],
)
async def test_a_question_is_answered_in_the_first_line(ann, dice, first_line, phrases):
    reply = await ann("odds", dice=dice)
    assert reply.text.startswith(first_line)
    assert reply.has_picture
    assert [phrase for phrase in phrases if phrase not in reply] == []


@pytest.mark.parametrize("command", ["odds", "simulate"])
@pytest.mark.parametrize("dice", ["2d6 doubles and 7", "3d6 farkle"])
async def test_what_cannot_happen_or_is_not_known_gets_no_figure(ann, command, dice):
    assert (await ann(command, dice=dice)).private


async def test_a_simulation_counts_an_event(ann):
    assert re.match(
        r"### It happened 1,\d+ of 10,000 times", (await ann("simulate", dice="doubles", seed=1)).text
    )
    listed = re.findall(r"(\d) (\d)  (yes|no)", (await ann("simulate", dice="doubles", rolls=30)).text)
    assert [(first == second) == (said == "yes") for first, second, said in listed] == [True] * 30


async def test_a_roll_says_whether_it_happened(ann):
    assert "Success" in await ann.roll("7d6 pair")
    assert "Failure" in await ann.roll("7d6 no pair")


async def test_a_question_about_many_rolls_offers_its_odds_when_rolled(ann):
    refused = await ann.roll("2d6 no 8 in 20 rolls")
    assert await ann.history() == []
    assert "about 1 in 20" in await ann.tap(refused, "Show the odds")


async def test_a_number_after_the_dice_is_one_tap_from_being_the_rolls(ann):
    assert "1,000 simulated rolls" in await ann.tap(await ann("simulate", dice="2d6 1000"), "1,000 rolls")


async def test_a_roll_to_hit_beside_its_damage_offers_the_attack(ann):
    asked = await ann("odds", dice="d20+6; 3d8+4", ac=12, hp=22)
    assert "16.3%" in await ann.tap(asked, "d20+6 for 3d8+4")


async def test_an_event_can_be_saved_recorded_and_looked_into(ann):
    await ann("saved add", name="jail", dice="2d6 doubles")
    assert "0.46%" in await ann("odds", dice="jail 3 in a row")
    assert "Recorded" in await ann("record", dice="jail", faces="44")
    rolled = await ann.roll("jail")
    assert "2d6 doubles" in await ann.tap(rolled, "Details")
    assert "2d6 doubles" in await ann.tap(rolled, "Roll again")
