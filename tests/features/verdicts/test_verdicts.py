"""Reports as someone who knows no statistics reads them."""

from bot.features.verdicts.question import MOST_KINDS
from tests.features.verdicts.test_fairness import verdicts

RED, BLUE = (12, 15, 14, 16, 15, 48), (19, 22, 18, 21, 23, 17)
MANY_SIXES = (17, 17, 17, 17, 16, 36)


def faces(counts):
    return " ".join(str(face) for face, count in enumerate(counts, 1) for _ in range(count))


def headline(reply):
    return reply.text.splitlines()[0]


async def test_twelve_natural_ones_are_not_called_ordinary(ann):
    await ann("record", dice="d20", faces=faces((12, *[1, 2] * 9, 1)))
    reply = await ann("fairness")
    assert "Remarkable luck with the `d20`" in headline(reply)
    assert verdicts(reply) == ["no bias shown"]
    assert "1 in 2,700,000" in reply
    assert "✅" not in reply
    assert "ordinary" not in reply
    asked = await ann.tap(reply, "Test this die: d20")
    assert "0 of 280 rolls" in await ann.fill_in(asked, "green")


async def test_a_loaded_named_die_is_named_and_its_thrower_is_not_blamed(ann):
    for _ in range(3):
        await ann("record", dice="d6", faces=faces(RED), name="red")
        await ann("record", dice="d6", faces=faces(BLUE), name="blue")
        reply = await ann("fairness")
        assert "Biased: red `d6` shows 6 too often" in headline(reply)
        assert verdicts(reply) == ["biased"]
        assert "rolls: nothing against it" in reply.text.split("- blue `d6`,")[1]
        assert "Ann" not in reply
    assert "red" in headline(await ann("fairness", player="Ann"))
    assert "0 of 240 rolls" in await ann.tap(reply, "Test this die: red")


async def test_a_die_that_is_accused_by_itself_is_never_ordinary_among_others(ann):
    await ann("record", dice="d6", faces=faces((20, 34, 5, 31, 10, 20)), name="red")
    await ann("record", dice="d6", faces=faces((20, 16, 25, 17, 22, 20)), name="blue")
    assert verdicts(await ann("fairness", name="red")) in (["suspicious"], ["biased"])
    assert "red `d6`" in headline(await ann("fairness"))


async def test_each_line_names_its_die_and_luck_is_about_the_die_shown(ann, dice):
    dice.will_show(*range(1, 21), 1, 20, 5, 9, 12, 16, *[2, 3, 4, 5, 6] * 6, 2, 3)
    await ann.roll("26d20; 32d6")
    reply = await ann("fairness")
    luck = reply.text.split("**How lucky were we?**\n")[1].split("\n\n")[0].splitlines()
    assert [("`d20`" in line, "`d6`" in line) for line in luck] == [(False, True)] * 2 + [(True, False)]
    assert "showed 1 on **0** of 32" in luck[0]
    assert "averages" in luck[1]
    assert "2 natural 1s" in luck[2]
    assert "✅" not in reply  # no 1 in 32 rolls is one night in 340


async def test_a_face_that_stands_out_gets_its_odds_on_any_die(ann):
    await ann("record", dice="d6", faces=faces(MANY_SIXES))
    for reply in await ann("fairness"), await ann("fairness", file=("a.txt", faces(MANY_SIXES).encode())):
        assert "6 on 36 of 120 rolls (20 expected). The chance of so many is 1 in 4,800" in reply
        assert "✅" not in reply
        assert reply.buttons[-2:] == ["Test this die: d6", "Details"]


async def test_tv_is_explained_and_what_could_hide_is_behind_details(night, ann):
    await ann("record", dice="d6", faces=faces(BLUE))
    reply = await ann("fairness")
    assert "✅" in headline(reply)
    assert "Total variation, or how far the `d6` is from the odds, on a scale of 0 to 1: TV 0.050" in reply
    assert "What could still hide" not in reply
    await night.restart()
    assert "might not show yet" in await ann.tap(reply, "Details")


async def test_details_keep_the_questions_filters(ann, bo):
    await ann("record", dice="d6", faces=faces(RED), name='a: "b"')
    await ann("session start")
    await ann("record", dice="d6", faces=faces(BLUE), name='a: "b"')
    await bo.roll("7#2d8")
    for filters, words in (
        ({"name": 'a: "b"'}, "240 rolls"),
        ({"name": 'a: "b"', "scope": "session"}, "120 rolls"),
        ({"player": "Bo", "dice": "2d8", "source": "bot"}, "Bo's `2d8`, 7 rolls"),
    ):
        assert words in await bo.tap(await ann("fairness", **filters), "Details")


async def test_dice_too_long_for_a_button_have_their_details_in_the_report(ann):
    long = "+".join(f"d{sides}" for sides in range(2, 30))
    await ann.roll(long)
    reply = await ann("fairness", dice=long)
    assert reply.buttons == []
    assert "Evidence against it" in reply


async def test_a_files_details_last_until_a_restart(night, ann):
    reply = await ann("fairness", file=("a.txt", faces(BLUE).encode()))
    assert "✅" in headline(reply)
    assert "Evidence against it" in await ann.tap(reply, "Details")
    await night.restart()
    assert "again" in await ann.tap(reply, "Details")


async def test_a_run_of_doubles_is_remarkable_luck(ann):
    throws = ["1 1", "2 2", "3 3", "4 4", "5 5", "6 6"] * 2 + ["1 2", "3 4", "5 6"] * 5
    await ann("record", dice="2d6", faces=", ".join(throws))
    assert "Remarkable luck with doubles" in headline(await ann("fairness"))


async def test_only_the_most_rolled_kinds_are_judged_unasked(ann):
    await ann.roll("; ".join(f"{sides}d{sides}" for sides in range(21, 21 + MOST_KINDS)) + "; 9d6")
    reply = await ann("fairness")
    details = await ann.tap(reply, "Details")
    assert "Only the most-rolled" in reply
    assert "`d6`" in details
    assert "`d21`" not in details
    assert "21 rolls" in await ann("fairness", dice="d21")


async def test_the_recaps_luck_goes_by_the_die_that_says_most(ann, bo, dice):
    dice.will_show(20, *[5, 6] * 9, *[1, 2] * 9)
    await ann.roll("d20; 18d6")
    await bo.roll("18d6")
    recap = await ann("session end")
    assert "Luckiest: Ann's `d6` averages 5.5 over 18 dice" in recap
    assert "Unluckiest: Bo's `d6`" in recap


async def test_nobody_is_luckiest_with_bad_luck(ann, bo, dice):
    dice.will_show(3, 3, 1, 1)
    await ann.roll("2d6")
    await bo.roll("2d6")
    recap = await ann("session end")
    assert "🍀" not in recap
    assert "Unluckiest: Bo's `d6` averages 1.0 over 2 dice" in recap


async def test_high_digits_are_no_luck_where_low_rolls_win(ann, dice):
    dice.will_show(9, 9)
    await ann.roll("coc 55")
    recap = await ann("session end")
    assert "luckier" not in recap
    assert "99 on `coc 55`" in recap


async def test_reports_cope_with_attacks_turns_and_other_games(ann):
    for text in (
        "d20+5 vs 15 for d8+3",
        "2#d20+7 for d6+4 once 3d6",
        "8d6 dc 15 half",
        "pbta +1",
        "death save",
    ):
        await ann("session start")
        assert not (await ann.roll(text)).private
        for command, options in (("session tally", {}), ("fairness", {"dice": text}), ("session end", {})):
            reply = await ann(command, **options)
            assert not reply.private, (text, command)
            assert reply.has_picture, (text, command)


async def test_a_monsters_rolls_are_not_the_gms_luck(ann, bo, dice):
    await ann("session start", gm=ann)
    dice.will_show(20, 20, 20, 11, 2)
    await ann("initiative", dice="3#d20", name="Goblin")
    await ann.roll("d20")
    await bo.roll("d20")
    assert "Monsters: 3 rolls" in await ann("session tally")
    assert "Monsters' `d20`" in await ann("fairness")
    recap = await ann("session end")
    assert "2 rolls by 2 players" in recap
    assert "The monsters made 3 rolls\n🌟 3 natural 20s" in recap
    assert "Luckiest: Ann" not in recap
    assert "Bo's 2 on `d20`" in recap


async def test_a_guest_is_marked_beside_an_account_of_that_name(ann, bo):
    await ann("record", dice="d6", faces="6 6 6", player="Bo")
    await bo("record", dice="d6", faces="1 1 1")
    for command in ("session tally", "fairness", "session end"):
        reply = await ann(command)
        assert "Bo (guest)" in reply
        assert "I am Bo" in reply.buttons


async def test_a_few_unusual_rolls_do_not_push_the_other_source_aside(ann, dice):
    dice.will_show(20, 20)
    await ann.roll("2d20")
    await ann("record", dice="d6", faces=faces(BLUE))
    assert "No bias shown" in headline(await ann("fairness"))
