import re
from functools import partial
from random import Random

import pytest

VERDICTS = ("too few rolls", "no bias shown", "suspicious", "biased")
LOADED_D6 = " ".join(("6" * 14 + "12345") * 5)
EVEN_D6 = " ".join("123456" * 10)


def verdicts(reply):
    return [verdict for verdict in VERDICTS if verdict in reply]


async def test_the_verdict_opens_the_report_and_is_the_only_one_in_it(ann):
    assert verdicts(await ann("fairness")) == ["too few rolls"]
    await ann.roll("29d6; d1; d1000000")
    assert verdicts(await ann("fairness")) == ["too few rolls"]
    await ann.roll("30#2d6")
    reply = await ann("fairness")
    assert verdicts(reply) == ["no bias shown"]
    assert "No bias shown" in reply.text.splitlines()[0]
    for words in ("89 rolls", "TV 0.", "of 30 throws", "bias could hide in 89 rolls"):
        assert words in reply
    assert reply.has_picture
    assert reply.text.index("How lucky") < reply.text.index("at fault")
    details = await ann.tap(reply, "Details")
    assert details.private
    assert verdicts(details) == []
    for words in ("89 rolls", "Furthest off", "What could still hide", "more rolls", "`d1000000`, 1 roll"):
        assert words in details


async def test_dropped_dice_count_so_advantage_does_not_look_loaded(ann):
    for _ in range(3):
        await ann.roll("100#adv")
    reply = await ann("fairness", dice="d20")
    assert "600 rolls" in reply
    assert verdicts(reply) == ["no bias shown"]
    totals = await ann("fairness", dice="adv")
    assert "300 rolls" in totals
    assert "the `2d20kh1`" in totals


async def test_sources_are_never_pooled(ann):
    await ann.roll("40d6")
    await ann("record", dice="d6", faces=LOADED_D6)
    assert verdicts(await ann("fairness", source="bot")) == ["no bias shown"]
    physical = await ann("fairness", source="physical")
    assert verdicts(physical) == ["biased"]
    assert "shows 6 too often" in physical
    assert "gaps" in physical
    both = await ann("fairness")
    assert verdicts(both) == ["no bias shown", "biased"]
    assert "Biased" in both.text.splitlines()[0]


async def test_a_bad_night_gets_its_plain_odds_and_luck_but_no_accusation(ann, bo, dice):
    dice.will_show(*[1] * 8, *range(2, 18), *range(2, 18))
    await bo.roll("40d20")
    await ann.roll("40d20")
    reply = await ann("fairness", player="Bo")
    assert verdicts(reply) == ["no bias shown"]
    assert "Ann" not in reply
    for words in (
        "Bo's `d20` showed a natural 1 on 8 of 40 rolls (2 expected)",
        "1 in 1,400",
        "averages 7.8 over 40 rolls: unluckier than 99.8",
        "sealed: true",
    ):
        assert words in reply
    assert reply.buttons == ["Details"]  # nobody can pick up the bot's die


async def test_filters_do_not_change_a_streams_verdict(ann, bo, dice):
    dice.will_show(*[1] * 15, *range(2, 21), 3, 6, 9, 12, 15, 18)
    await bo.roll("40d20")
    await ann.roll("2000d20; 50d6")
    for filters in ({}, {"player": "Bo"}, {"dice": "d20"}, {"player": "Bo", "dice": "d20"}):
        reply = await ann("fairness", **filters)
        assert verdicts(reply) == ["suspicious"]
        assert "Bo's `d20` shows 1 too often" in reply
    assert verdicts(await ann("fairness", player="Ann")) == ["no bias shown"]


async def test_too_many_doubles_are_caught_though_the_faces_are_even(ann):
    await ann("record", dice="2d6", faces=", ".join(f"{face} {face}" for face in "123456" * 5))
    assert "Biased: doubles come up too often" in await ann("fairness")


async def test_a_session_is_its_own_question(ann):
    await ann("record", dice="d6", faces=LOADED_D6)
    await ann("session start")
    await ann("record", dice="d6", faces=EVEN_D6)
    assert verdicts(await ann("fairness", scope="session")) == ["no bias shown"]
    assert verdicts(await ann("fairness")) == ["biased"]


async def test_a_named_die_has_a_report_of_its_own(ann, bo):
    await ann("record", dice="d6", faces=LOADED_D6, name="Red")
    await ann("record", dice="d6", faces=EVEN_D6, name="Blue")
    await bo("record", dice="d6", faces=EVEN_D6, name="BLUE")
    blue = await ann("fairness", name="blue")
    assert verdicts(blue) == ["no bias shown"]
    assert "120 rolls" in blue
    assert "TV 0.000" in blue
    assert await ann.choices("fairness", "name", "r") == [("Red", "Red")]
    assert (await ann("fairness", name="green")).private


async def test_only_the_typist_can_undo_and_the_tallies_follow(ann, bo):
    await ann("record", dice="2d6", faces="1 2")
    before = (await ann("fairness")).text, (await ann("session tally")).text
    entry = await ann("record", dice="2d6", faces="3 4, 6 6", player="Gran")
    assert [(row["player"], row["player_id"], row["source"]) for row in await ann.history()][1:] == [
        ("Gran", "", "physical")
    ] * 2
    assert "Only the person" in await bo.tap(entry, "Undo")
    assert "Took back 2 rolls" in await ann.tap(entry, "Undo")
    assert ((await ann("fairness")).text, (await ann("session tally")).text) == before


async def test_one_impossible_face_refuses_the_entry(ann):
    reply = await ann("record", dice="d20", faces="3 17 21 1")
    assert reply.private
    assert "`21`" in reply
    assert await ann.history() == []


async def test_a_file_is_judged_column_by_column_and_not_stored(ann):
    face = partial(Random(3).randint, 1, 6)
    rows = "".join(f"{number},{face()},{max(face(), face(), face())}\n" for number in range(1, 121))
    reply = await ann("fairness", file=("dice.csv", f"Roll,@red,blue\n{rows}".encode()))
    assert re.search(
        r"Biased: `blue`(.|\n)*`blue`, 120 rolls(.|\n)*`@red`, 120 rolls.*no bias shown", reply.text
    )
    assert reply.has_picture
    assert "Assumed `d6`" in reply
    assert await ann.history() == []


async def test_our_own_export_reads_back(ann):
    await ann.roll("50d6")
    export = (await ann("session export")).files["rolls.csv"]
    from_file, from_history = await ann("fairness", file=("rolls.csv", export)), await ann("fairness")
    assert re.findall(r"TV [\d.]+", from_file.text) == re.findall(r"TV [\d.]+", from_history.text) != []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"file": ("a.txt", b"3\n51\n4\n"), "dice": "d20"}, "51"),
        ({"file": ("a.txt", b"1\n" * 6_000_000)}, "10 MB"),
        ({"file": ("a.txt", b"1\n"), "player": "Ann"}, "by itself"),
        ({"column": "Roll"}, "there is none"),
        ({"by": "Die"}, "there is none"),
        ({"skip_impossible": True}, "there is none"),
    ],
)
async def test_the_reason_for_refusing_a_file_is_private(ann, options, reason):
    reply = await ann("fairness", **options)
    assert reply.private
    assert reason in reply


@pytest.mark.parametrize(
    ("options", "scope", "die"),
    [
        ({"dice": "Bo"}, "· Bo ·", "`d20`"),
        ({"dice": "bo's d8"}, "· Bo ·", "`d8`"),
        ({"dice": "red"}, "red · everyone", "`d6`"),
        ({"dice": "red d4"}, "red · everyone", "`d4`"),
        ({"name": "red d4"}, "red · everyone", "`d4`"),
        ({"name": "blue"}, "Blue d12 · everyone", "d12"),
    ],
)
async def test_a_player_or_a_die_is_understood_wherever_it_is_typed(ann, bo, options, scope, die):
    await bo.roll("9d20; d8")
    await ann("record", dice="5d6+d4", faces="1 2 3 4 5 1", name="red")
    await ann("record", dice="d12", faces="1", name="Blue d12")
    reply = await ann("fairness", **options)
    assert scope in reply
    assert f"{die} is from the odds" in reply


async def test_a_misspelt_die_is_one_tap_away(ann):
    await ann("record", dice="d6", faces="1 2", name="crimson")
    assert "2 rolls" in await ann.tap(await ann("fairness", name="crimsn"), "crimson")


@pytest.mark.parametrize("command", ["fairness", "session tally"])
async def test_a_guest_is_found_by_name_and_by_their_accounts_mention(ann, cy, command):
    await ann("record", dice="d6", faces="1 2 3", player="Cy")
    assert "3 rolls" in await ann(command, player="Cy")
    assert "3 rolls" in await cy(command, player="Cy")
    assert "3 rolls" in await cy(command, player=f"<@{cy.member.id}>")


async def test_a_finished_test_leads_the_dies_report(ann, bo):
    await ann("dietest", dice="d6", name="green", rolls=120)
    await ann("record", dice="d6", faces="1:18 2:20 3:17 4:16 5:12 6:37", name="green")
    await bo("record", dice="d6", faces="1", name="green")
    his_own = await bo("fairness", player="Bo")
    assert verdicts(his_own) == ["too few rolls"]
    assert verdicts(await bo.tap(his_own, "Verdict on green")) == ["biased"]


async def test_the_die_that_is_offered_for_a_test_is_the_one_with_the_unusual_luck(ann):
    await ann("record", dice="d20", faces=" ".join(f"{face}:3" for face in range(1, 21)), player="Gran")
    await ann("record", dice="d6", faces="1:17 2:17 3:18 4:18 5:18 6:32", player="Gran")
    report = await ann("fairness", player="Gran")
    assert "Unusual luck" in report
    assert report.buttons == ["Test this die: d6", "Details"]
