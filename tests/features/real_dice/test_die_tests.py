import pytest

from bot.errors import Refusal
from tests.features.forgetting.test_forgetting import stored_bytes
from tests.features.verdicts.test_fairness import verdicts


async def key_in(person, pad, faces):
    for face in faces:
        reply = await person.tap(pad, str(face))
    return reply


async def test_only_the_last_planned_roll_brings_a_verdict_and_it_is_final(night, ann, bo):
    await ann("record", dice="d6", faces="1 " * 50, name="Red")
    pad = await ann("dietest", dice="d6", name="red", rolls=10)
    assert "0 of 10" in pad
    assert "Red `d6`" in pad
    assert pad.buttons == [*"123456", "Undo"]
    for person in (ann, bo) * 4:
        await person.tap(pad, "6")
    await night.restart()
    early = await bo.tap(pad, "6")
    assert "9 of 10" in early
    assert verdicts(early) == []
    last = await ann.tap(pad, "6")
    assert "Biased: Red `d6` rolls too unevenly, above all on 6" in last
    assert last.has_picture
    assert not last.private
    assert last[0].buttons == ["Verdict", "Undo"]
    assert len(await ann.history()) == 60
    await ann("record", dice="d6", faces="1 2 3 4 5 " * 20, name="red")
    again = await bo.tap(last[0], "Verdict")
    assert again.private
    assert again.text == last.text


async def test_a_tap_that_comes_after_the_last_roll_brings_no_second_verdict(ann, bo):
    pad = await ann("dietest", dice="d2", name="coin", rolls=10)
    await key_in(ann, pad, "121212121")
    pads = [await bo("dietest", dice="d2", name="coin") for _ in range(2)]
    replies = await ann.tap(pad, "2"), await bo.tap(pads[0], "2")
    assert "would withdraw the verdict" in await ann.tap(pads[1], "Undo")
    assert sorted(map(verdicts, replies)) == [[], ["no bias shown"]]
    assert len(await ann.history()) == 11


async def test_undo_takes_back_ones_own_last_tap(ann, bo):
    pad = await ann("dietest", dice="d20", name="red")
    assert "0 of 280" in pad
    assert "no roll" in await ann.tap(pad, "Undo")
    await key_in(ann, pad, (3, 17))
    await bo.tap(pad, "20")
    undone = await ann.tap(pad, "Undo")
    assert "2 of 280" in undone
    assert "Took back Ann's 17" in undone
    assert "Last: 3 20" in undone
    assert [row["total"] for row in await ann.history()] == ["3", "20"]


async def test_a_running_test_carries_on_and_another_length_asks(ann, bo):
    first = await ann("dietest", dice="d6", name="red", rolls=10)
    await key_in(ann, first, "1234561234")
    second = await ann("dietest", dice="d6", name="RED")
    assert "no bias shown, after 10 rolls" in second
    await key_in(ann, second, "123")
    assert "3 of 240" in await bo("dietest", dice="d6", name="red")
    assert "you must have started it" in await bo("dietest", dice="d6", name="red", rolls=50)
    assert "3 of 240" in await bo("dietest", dice="d6", name="red", rolls=240)
    question = await ann("dietest", dice="d6", name="red", rolls=50)
    assert question.private
    assert "3 of 240" in await ann.tap(question, "Carry on")
    third = await ann.tap(question, "Start over")
    assert "0 of 50" in third
    assert "abandoned after 3 of 240" in third
    assert "tests of this die: 2" in third
    assert "abandoned" in await ann.tap(second, "6")
    assert len(await ann.history()) == 13


async def test_a_verdict_that_had_to_wait_is_not_lost(night, ann, monkeypatch):
    def busy(user):
        raise Refusal("I am busy.")

    pad = await ann("dietest", dice="d6", name="red", rolls=10)
    with monkeypatch.context() as patched:
        patched.setattr(night.services.workers, "admit", busy)
        last = await key_in(ann, pad, "6" * 10)
    assert verdicts(last) == []
    assert last.buttons == ["Verdict"]
    assert "biased, after 10 rolls" in await ann("dietest", dice="d6", name="red")
    assert verdicts(await ann.tap(last, "Verdict")) == ["biased"]


@pytest.mark.parametrize(("dice", "name"), [("d1", "a"), ("d101", "a"), ("d{1,1,2}", "a"), ("d6", "\u200b")])
async def test_what_cannot_be_tested_is_refused(ann, dice, name):
    assert (await ann("dietest", dice=dice, name=name)).private


async def test_a_pool_is_offered_as_one_die(ann):
    question = await ann("dietest", dice="2d6+1", name="red")
    assert question.private
    assert "0 of 240" in await ann.tap(question, "d6")


async def test_erasing_takes_a_persons_tests_and_their_faces_in_other_tests(night, ann, bo):
    theirs = await bo("dietest", dice="d6", name="quokka")
    shared = await ann("dietest", dice="d6", name="wombat")
    for pad in (theirs, shared):
        await key_in(bo, pad, "12")
    await bo.tap(await bo("forget", what="me"), "Erase")
    assert b"quokka" not in stored_bytes(night)
    assert bo.member.id.to_bytes(8) not in stored_bytes(night)
    assert "erased" in await ann.tap(theirs, "1")
    assert "1 of 240" in await ann.tap(shared, "1")
    manager = night.person("Mod", manager=True)
    await manager.tap(await manager("forget", what="channel"), "Erase")
    assert b"wombat" not in stored_bytes(night)


async def test_recorded_faces_count_up_to_the_plan_and_in_their_order(ann):
    await ann("dietest", dice="d6", name="red", rolls=12)
    await ann("record", dice="d6", faces="1 1 1", name="blue")
    await ann("record", dice="d8", faces="1 1 1", name="red")
    await ann.tap(await ann("record", dice="d6", faces="5 5 5", name="red"), "Undo")
    assert "6 of 12" in await ann("record", dice="2d6", faces="1 2, 3 4, 5 6", name="Red")
    too_many = await ann("record", dice="d6", faces="1:4 2:3", name="red")
    assert too_many.private
    assert "no order" in too_many
    assert len(await ann.history()) == 9
    last = await ann("record", dice="d6", faces="1 2 3 4 5 6" + " 6" * 30, name="red")
    assert verdicts(last) == ["no bias shown"]
    assert "TV 0.000" in last
    await ann.tap(last[0], "Undo")
    assert "no bias shown, after 12 rolls" in await ann("dietest", dice="d6", name="red")


async def test_the_record_keypad_counts_too_and_a_d100_has_none_of_its_own(ann):
    await ann("dietest", dice="d4", name="red", rolls=10)
    last = await key_in(ann, await ann("record", dice="d4", name="red"), "4" * 10)
    assert verdicts(last) == ["biased"]
    big = await ann("dietest", dice="d100", name="ball")
    assert big.buttons == []
    assert "0 of 1,600" in big
    assert "/record" in big


async def test_rolls_from_before_the_plan_do_not_count_when_they_are_moved_to_its_die(ann):
    await ann("record", dice="d6", faces="1", name="crimson")
    mistyped = await ann("record", dice="d6", faces="6 6 6", name="crimsn")
    await ann("dietest", dice="d6", name="crimson")
    await ann.tap(mistyped, "Move to crimson")
    assert "0 of 240" in await ann("dietest", dice="d6", name="crimson")


async def test_an_entry_from_before_the_plan_does_not_count_however_often_it_is_moved(ann):
    await ann("record", dice="d6", faces="1", name="crimson", player="Gran")
    slip = await ann("record", dice="d6", faces="6 " * 10, name="crimsno", player="Grna")
    await ann("dietest", dice="d6", name="crimson", rolls=10)
    moved = await ann.tap(await ann.tap(slip, "Move to Gran"), "Move to crimson")
    assert "crimson has 11 real rolls" in moved
    assert verdicts(moved) == []
    assert "0 of 10" in await ann("dietest", dice="d6", name="crimson")


async def test_a_name_that_would_be_cut_short_is_refused(ann):
    refused = await ann("dietest", dice="d6", name="the big red die that Gran brought back from Reno")
    assert refused.private
    assert "up to 32 characters" in refused


async def test_a_die_that_passes_without_ever_showing_a_face_gets_no_green_tick(ann):
    await ann("dietest", dice="d20", name="green")
    tally = " ".join(f"{face}:{15 if face < 16 else 14}" for face in range(2, 21))
    passed = await ann("record", dice="d20", faces=tally, name="green")
    assert verdicts(passed) == ["no bias shown"]
    assert "✅" not in passed
    assert "remarkable luck" in passed
    assert "It showed 1 on 0 of 280 rolls" in passed
    assert "1 in 1,700,000" in passed


async def test_a_tilted_die_is_shown_by_its_average(ann):
    await ann("dietest", dice="d6", name="red", rolls=60)
    failed = await ann("record", dice="d6", faces="1:5 2:4 3:6 4:16 5:15 6:14", name="red")
    assert "rolls too high" in failed
    assert "It averages 4.2, where a fair die averages 3.5" in failed


async def test_undoing_a_finished_tests_rolls_asks_and_then_withdraws_its_verdict(ann):
    pad = await ann("dietest", dice="d6", name="red", rolls=10)
    await key_in(ann, pad, "123")
    entry = (await ann("record", dice="d6", faces="6:7", name="red"))[0]
    question = await ann.tap(entry, "Undo")
    assert question.private
    assert len(await ann.history()) == 10
    undone = await ann.tap(question, "Undo anyway")
    assert not undone.private
    assert "is withdrawn: its test has 3 of 10" in undone
    assert verdicts(await ann("fairness", name="red")) == ["too few rolls"]
    last = await key_in(ann, await ann.tap(undone, "Carry on"), "4561234")
    assert verdicts(last) == ["no bias shown"]
    assert "reopened" in last
    assert "reopened" in await ann("fairness", name="red")


async def test_a_test_that_loses_rolls_after_a_later_one_began_is_abandoned(ann):
    await ann("dietest", dice="d6", name="red", rolls=10)
    await ann("record", dice="d6", faces="1 2", name="red")
    entry = (await ann("record", dice="d6", faces="6:8", name="red"))[0]
    await ann("dietest", dice="d6", name="red")
    assert (await ann.tap(await ann.tap(entry, "Undo"), "Undo anyway")).buttons == []
    assert "abandoned after 2 of 10" in await ann("dietest", dice="d6", name="red")


@pytest.mark.parametrize("name", ["red 30", "red, 30 rolls"])
async def test_a_number_after_a_new_name_asks_whether_it_is_the_length(ann, name):
    question = await ann("dietest", dice="d20", name=name)
    assert question.private
    assert "0 of 30 rolls\nA planned test of red `d20`" in await ann.tap(question, "30 rolls of red")


async def test_a_name_may_end_in_a_number(ann):
    await ann.tap(await ann("dietest", dice="d20", name="no 30"), "A die named no 30")
    assert "0 of 280 rolls\nA planned test of no 30" in await ann("dietest", dice="d20", name="no 30")


async def test_a_die_whose_name_is_not_its_reading_is_tested_and_judged(ann):
    await ann("dietest", dice="d{1..66}", name="ball", rolls=20)
    await ann.tap(await ann("dietest", dice="d{1..66}", name="ball", rolls=10), "Start over")
    await ann("record", dice="d{1..66}", faces="66:10", name="ball")
    assert "by its planned test" in await ann("fairness", dice="d{1..66}")
    export = (await ann("session export")).files["rolls.csv"]
    assert "10 rolls" in await ann("fairness", file=("rolls.csv", export))
