import pytest


async def test_a_question_is_answered_once_and_loses_its_buttons(ann):
    question = await ann.roll("2d6r1")
    answer = await ann.tap(question, "2d6ro1 · once")
    assert answer[0].private
    assert answer[0].buttons == []
    assert not answer.private
    assert [row["dice"] for row in await ann.history()] == ["2d6ro1"]


async def test_two_quick_taps_roll_once(night, ann):
    question = await ann.roll("2d6r1")
    parsers = night.env.bot._connection.parsers
    deliver = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda tap: (deliver(tap), deliver(tap | {"id": int(tap["id"]) + 1}))
    await ann.tap(question, "2d6ro1 · once")
    parsers["INTERACTION_CREATE"] = deliver
    assert len(await ann.history()) == 1


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("record", {"faces": "3 4"}, "Recorded"),
        ("record", {"faces": "3 4, " * 40}, "40 rolls"),
        ("fairness", {}, "rolls"),
        ("session tally", {}, "No rolls"),
        ("simulate", {"rolls": 7, "seed": 1}, "7 simulated"),
    ],
)
async def test_every_command_that_takes_dice_offers_the_readings(ann, command, options, answer):
    question = await ann(command, dice="2d6r1", **options)
    assert question.private
    assert question.buttons == ["2d6ro1 · once", "2d6rr1 · always"]
    assert answer in await ann.tap(question, "2d6ro1 · once")


async def test_options_outlive_a_restart_if_they_fit_in_the_button(night, ann):
    short, long = [await ann("record", dice="2d6r1", faces="3 4, " * times) for times in (1, 40)]
    await night.restart()
    assert "Recorded" in await ann.tap(short, "2d6ro1 · once")
    assert "Run `/record` again" in await ann.tap(long, "2d6ro1 · once")


@pytest.mark.parametrize("typed", ["death save bless", "sr 12 edge", "pf2 +9 fortune", "sw d8 no wild"])
async def test_a_rule_word_after_another_games_roll_is_no_label(ann, typed):
    assert (await ann.roll(typed)).private
    assert not (await ann.roll("blades 2 push the cart")).private


async def test_what_ends_a_turn_is_not_lost_on_its_other_attacks(ann):
    await ann("saved add", name="claw", dice="d20+4 for d6")
    await ann("saved add", name="missile", dice="3#d4+1 force")
    assert "last attack alone" in await ann.roll("claw & claw adv")
    await ann.roll("claw & missile")
    assert (await ann.history())[-1]["dice"] == "d20+4 for d6 [claw] & 3#d4+1 force [missile]"


async def test_a_tens_die_is_not_guessed_at(ann):
    assert "as a `d100`" in await ann("record", dice="coc 55", faces="10 3")


async def test_two_long_names_are_never_one_die(ann):
    refused = await ann("record", dice="d6", faces="3", name="the big red one from the games shop")
    assert refused.private
    assert "32 characters" in refused


@pytest.mark.parametrize(("typed", "offer"), [("8d6 quarter", "8d6/4"), ("d20+2 优势", "2d20kh1+2")])
async def test_less_usual_words_for_a_rule_ask(ann, typed, offer):
    assert (await ann.roll(typed)).buttons[0] == offer
