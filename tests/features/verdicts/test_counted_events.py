from itertools import product
from math import comb
from random import Random

import numpy as np
import pytest

from bot.engine import parse
from bot.errors import Refusal
from bot.fairness.event_counts import EventCounter, event_to_count
from bot.features.verdicts.terminal import file_fairness

THROWS = Random(1).sample([*product(range(1, 7), repeat=2), *[(6, 6)] * 4], 40)
TOTALS = "\n".join(str(first + second) for first, second in THROWS)
COLUMNS = "\n".join(["Red,White", *(f"{first},{second}" for first, second in THROWS)])


def in_file(text, dice, **options):
    return file_fairness(text.encode(), "night.csv", parse(dice), None, **options)


def event(text, dice):
    [report] = in_file(text, dice).json()["reports"]
    return report["event"]


def binomial(counts, rolls, chance):
    return sum(comb(rolls, times) * chance**times * (1 - chance) ** (rolls - times) for times in counts)


@pytest.mark.parametrize(
    ("text", "dice", "times", "chance", "as_far_out"),
    [
        (TOTALS, "2d6=8", 5, 5 / 36, range(6)),
        (TOTALS, "2d6 10 or more", 10, 1 / 6, range(10, 41)),
        (TOTALS, "boxcars", 5, 1 / 36, range(5, 41)),
        (COLUMNS, "doubles", 10, 1 / 6, range(10, 41)),
        (COLUMNS, "2d6 no sixes", 25, 25 / 36, range(26)),
        ("\n".join(map(str, [*range(1, 21), *range(2, 21), 7])), "nat 1", 1, 1 / 20, range(2)),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_an_event_is_counted_in_a_file(text, dice, times, chance, as_far_out):
    wanted = {"rolls": 40, "times": times, "expected": 40 * chance, "tail": binomial(as_far_out, 40, chance)}
    assert event(text, dice) == pytest.approx(wanted)


def test_with_no_event_a_report_has_none():
    assert "event" not in in_file(TOTALS, "2d6").json()["reports"][0]


def test_each_group_of_a_file_has_its_own_count():
    rows = [f"{name},{first},{second}" for name in ("Ann", "Bo") for first, second in THROWS] + ["Bo,2,2"]
    answer = in_file("\n".join(["Player,Die 1,Die 2", *rows]), "doubles", by="Player")
    assert [report["event"]["times"] for report in answer.json()["reports"]] == [10, 11]
    assert answer.card(4000).text.startswith("### Doubles came up 21 times in all")


@pytest.mark.parametrize(
    ("dice", "why"),
    [("doubles", "only totals"), ("2d6 no 8 in 20 rolls", "one roll"), ("2d6>d12", "other dice")],
)
def test_what_cannot_be_counted_is_refused(dice, why):
    with pytest.raises(Refusal, match=why):
        in_file(TOTALS, dice)


def test_the_chance_that_some_total_is_as_far_out_is_near_that_of_simulated_nights():
    counted = EventCounter(event_to_count(parse("2d6=8"))).count(60, 2)
    chances = [(6 - abs(total - 7)) / 36 for total in range(2, 13)]
    tails = np.array(
        [
            [min(binomial(range(n + 1), 60, p), binomial(range(n, 61), 60, p)) for n in range(61)]
            for p in chances
        ]
    )
    nights = np.random.default_rng(1).multinomial(60, chances, 50_000)
    as_far_out = (tails[np.arange(11), nights] <= counted.tail * (1 + 1e-9)).any(axis=1).mean()
    assert counted.any_total == pytest.approx(as_far_out, rel=0.08)


async def test_totals_and_faces_are_counted_together_above_the_verdict(ann):
    await ann("record", dice="2d6", totals="8 " + "7 " * 57)
    await ann("record", dice="2d6", faces="44 12")
    reply = await ann("fairness", dice="2d6=8")
    assert reply.text.startswith("### 8 came up twice in 60 throws\n**About 8 times is usual.**")
    assert "some total or other is that far out" in reply
    assert "TV" in reply


async def test_a_total_counts_for_faces_only_where_it_tells_them(ann):
    await ann("record", dice="2d6", totals="12 8 7")
    await ann("record", dice="2d6", faces="66 12")
    await ann("record", dice="2d6+3", faces="33")
    doubles = await ann("fairness", dice="doubles")
    assert "twice in 3 throws" in doubles
    assert "Left out: 3 throws" in doubles
    assert "twice in 6 throws" in await ann("fairness", dice="boxcars")


async def test_one_players_naturals_are_counted_and_no_secret_roll(ann, bo):
    await bo("record", dice="d20+5", faces="1 1 12")
    await ann("record", dice="d20", faces="1")
    await bo("roll", dice="d20", secret="me")
    await bo("roll", dice="2d6", secret="me")
    assert "Nat 1 came up twice in 3 throws by Bo" in await ann("fairness", dice="nat 1", player="Bo")
    assert "No throws to count" in await ann("fairness", dice="doubles")


async def test_an_export_keeps_the_faces_for_counting(ann):
    await ann("record", dice="2d6", faces="66 12 33")
    await ann("record", dice="2d6", totals="8")
    [export] = (await ann("session export")).files.values()
    data = export if isinstance(export, bytes) else export.encode()
    reply = await ann("fairness", dice="doubles", file=("rolls.csv", data))
    assert "Doubles came up twice in 3 throws" in reply
    assert "Left out: 1 throw" in reply


async def test_the_bots_dice_do_not_water_down_the_count_of_real_ones(ann, dice):
    await ann("record", dice="2d6", totals="7:40")
    dice.will_show(4, 4, 2, 6)
    await ann.roll("2#2d6")
    reply = await ann("fairness", dice="2d6=8")
    assert reply.text.startswith("### 8 never came up in 40 throws")
    assert "Those are real dice. With the bot's dice it came up twice in 2 throws." in reply


async def test_a_name_that_a_guest_shares_finds_the_account(ann, bo):
    await ann("record", dice="d6", faces="1", player="Bo")
    await bo("record", dice="d6", faces="2 3")
    await ann("record", dice="d6", faces="4", name="red")
    assert "· Bo ·" in await ann("fairness", dice="Bo")
    assert "· Bo (guest) ·" in await ann("fairness", dice="Bo (guest)")
    assert "I am Bo" in (await ann("fairness")).buttons
    assert "I am Bo" not in (await ann("fairness", dice="red")).buttons


@pytest.mark.parametrize(("typed", "meant"), [("Anne", "Ann"), ("redd", "red")])
async def test_a_misspelt_player_or_die_is_one_tap_away(ann, typed, meant):
    await ann("record", dice="d6", faces="4", name="red")
    question = await ann("fairness", dice=typed)
    assert question.buttons == [meant]
    assert f"{meant} ·" in await ann.tap(question, meant)


async def test_what_did_not_come_up_is_counted_in_plain_words(ann):
    await ann("record", dice="2d6", totals="8 7 7")
    assert "A throw with no total 8 came up twice in 3 throws" in await ann("fairness", dice="2d6 no 8")
