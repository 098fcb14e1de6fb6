import threading

import pytest

from bot.engine import notation
from bot.table.stored import saved_rolls


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("FIREBALL", [("8d6", "Fireball")]),
        ("fireball+2 goblins", [("8d6+2", "goblins")]),
        ("attack adv", [("2d20kh1+5>=15", "attack")]),
        ("adv attack", [("2d20kh1+5>=15", "attack")]),
        ("2*sneak  attack", [("2*(3d6+1)", "sneak attack")]),
        ("2#sneak attack crit", [("6d6+1", "sneak attack")] * 2),
        ("turn", [("d20+5>=15", "attack"), ("d8", "cut")]),
        ("d4 fireball", [("d4", "fireball")]),
    ],
)
async def test_saved_rolls_work_inside_expressions_in_any_channel(night, ann, typed, rolled):
    saved = {"Fireball": "8d6", "attack": "d20+5 vs 15", "sneak attack": "3d6+1", "turn": "attack; d8 cut"}
    for name, dice in saved.items():
        assert (await ann.at(night.other_channel)("saved add", name=name, dice=dice)).private
    await ann.roll(typed)
    assert [(row["dice"], row["label"]) for row in await ann.history()] == rolled


@pytest.mark.parametrize(
    "name", ["d20", "D6 fire", "2d6", "adv", "crit", "dF", "help", "a+b", "fire-2", "d 6", " ", "x" * 33]
)
async def test_a_name_that_could_not_be_rolled_is_refused(ann, name):
    assert "Saved" not in (await ann("saved add", name=name, dice="d6")).text
    assert "no saved rolls" in await ann("saved list")


@pytest.mark.parametrize(
    "name", ["dagger", "dex", "Hunter’s mark", "fire-bolt", "Großschwert", "火球", "level 3"]
)
async def test_names_as_people_write_them(ann, name):
    await ann("saved add", name=name, dice="d6")
    assert "`d6+1`" in await ann.roll(f"{name.upper()}+1")


async def test_replacing_and_removing_say_what_was_there(ann, bo):
    await ann("saved add", name="axe", dice="d8")
    assert "It was `d8`" in await ann("saved add", name="AXE", dice="d10")
    assert "neither dice nor" in await bo.roll("axe")
    assert "d10" in await ann("saved remove", name="Axe")
    assert "no saved roll called" in await ann("saved remove", name="axe")


async def test_the_limit_is_100_and_the_list_holds_them_all(ann):
    for number in range(100):
        await ann("saved add", name=f"spell {number}", dice="d4+" * 20 + "1")
    assert "limit" in await ann("saved add", name="one more", dice="d6")
    assert "Saved" in await ann("saved add", name="spell 5", dice="d6")
    assert len((await ann("saved list")).files["saved.txt"].splitlines()) == 100


async def test_saved_rolls_cannot_grow_past_the_limits(ann):
    await ann("saved add", name="a", dice="+".join(["d4"] * 100))
    assert "500 characters" in await ann.roll("a+a")


async def test_autocomplete_offers_what_was_typed_then_saved_then_recent(ann, bo):
    await ann("saved add", name="Fireball", dice="8d6")
    await ann.roll("2#d8 fire")
    await bo.roll("d10 fire")
    choices = await ann.choices("roll", "dice", "fire")
    assert [sent for _, sent in choices] == ["fire", "Fireball", "2#d8 # fire"]
    assert "neither dice" in choices[0][0]
    assert await ann.choices("roll", "dice", "4D6k3") == [("4D6k3 ⟶ 4d6kh3 (3 to 18)", "4D6k3")]
    assert await ann.choices("initiative", "dice", "15") == [("15 ⟶ rolled at the table", "15")]
    assert await ann.choices("roll", "dice", "d4+" * 33 + "11") == []


async def test_every_dice_option_has_autocomplete(night):
    commands = [command for command in night.env.bot.tree.walk_commands() if hasattr(command, "parameters")]
    options = [option for command in commands for option in command.parameters if option.name == "dice"]
    assert len(options) >= 10
    assert all(option.autocomplete or option.choices for option in options)


async def test_what_an_entry_shows_means_the_same_as_what_it_sends(ann):
    await ann("saved add", name="axe", dice="d8; d4")
    await ann.roll("d6 # ax")
    for shown, sent in [*await ann.choices("roll", "dice", ""), *await ann.choices("roll", "dice", "d6 # x")]:
        await ann("session start")
        await ann.roll(shown)
        await ann.roll(sent)
        rows = [(row["dice"], row["label"]) for row in await ann.history()]
        assert shown != sent
        assert rows
        assert rows[: len(rows) // 2] == rows[len(rows) // 2 :]


async def test_a_saved_roll_goes_by_its_name_whatever_its_label(ann):
    await ann("saved add", name="fireball", dice="8d6 fire")
    await ann("saved add", name="Bite", dice="d6 # bite")
    await ann.roll("fireball; bite")
    assert [row["label"] for row in await ann.history()] == ["fireball: fire", "Bite"]


@pytest.mark.parametrize("name", ["stats", "w6", "blades", "death save", "secret"])
async def test_a_saved_name_wins_over_a_word_of_the_notation(ann, name):
    await ann("saved add", name=name, dice="7d1")
    await ann.roll(name)
    assert [row["dice"] for row in await ann.history()] == ["7d1"]


async def test_saving_dice_that_other_bots_read_otherwise_says_so(ann):
    assert "`4d6-8`" in await ann("saved add", name="weak", dice="4d6--2")


async def test_a_saved_roll_keeps_its_meaning_and_is_shown_as_it_is_typed_now(night, ann, dice):
    await night.services.database.write(saved_rolls.put, ann.member.id, saved_rolls.SavedRoll("table", "d66"))
    dice.will_show(7)
    assert "# 7" in await ann.roll("table")
    assert "`d{1..66}`" in await ann("saved list")


async def test_the_buttons_of_a_tray_differ(ann):
    await ann("saved add", name="atk", dice="d20+5")
    await ann("saved add", name="fireball", dice="8d6 fire")
    tray = await ann("tray", dice="atk; atk adv; atk+d4; fireball; d6 axe; d8 axe; atk # Big swing")
    assert tray.buttons == ["atk", "atk adv", "atk+d4", "fireball", "axe d6", "axe d8", "Big swing"]
    long = await ann("tray", dice="; ".join(f"d{sides} # {'a' * 80}" for sides in (4, 6)))
    assert len(set(long.buttons)) == 2


async def test_a_tray_offers_a_list_with_commas_as_its_buttons(ann):
    tray = await ann.tap(await ann("tray", dice="d4, d6, d8"), "d4; d6; d8")
    assert tray.buttons == ["d4", "d6", "d8"]


async def test_a_pasted_action_gets_a_button_for_each_reading(ann):
    tray = await ann(
        "tray",
        dice="Pike. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
        "Hit: 6 (1d8 + 2) piercing damage, or 7 (1d10 + 2) piercing damage "
        "if used with two hands; it is heavy.",
    )
    assert len(set(tray.buttons)) == 2
    assert all("Pike" in label for label in tray.buttons)


async def test_an_import_saves_what_it_can_and_hands_back_the_rest(ann):
    await ann("saved add", name="Perception", dice="d20+1")
    sheet = "Skills\nPerception +5\nAxe: 2d6r1\nLongsword: d20+5 for d8+3\n"
    sheet += "Smite: longsword +2d8 damage\nperception +6"
    reply = await ann.fill_in(await ann("saved import"), sheet)
    assert reply.private
    assert "Saved 3 rolls, 2 lines not read" in reply
    for words in ("`d20+5`, was `d20+1`", "`2d6ro1` or `2d6rr1`", "earlier line", "for d8+3+2d8"):
        assert words in reply
    form = await ann.tap(reply, "Fix those lines")
    assert "Axe: 2d6r1\\nperception +6" in repr(form.form)
    assert (await ann.fill_in(form, "Axe: 2d6ro1")).buttons == ["Undo"]
    assert "4 saved rolls" in await ann("saved list")


async def test_undo_of_an_import_brings_back_the_old_rolls_and_spares_later_changes(ann):
    await ann("saved add", name="axe", dice="d12")
    reply = await ann.fill_in(await ann("saved import"), "Axe: d6\nBow: d8\nClub: d4")
    await ann("saved add", name="Club", dice="d10")
    assert "but for Club" in await ann.tap(reply, "Undo")
    assert (await ann("saved list")).text.splitlines()[1:] == ["**axe** `d12`", "**Club** `d10`"]


async def test_the_longest_import_fits_a_message_and_stops_at_the_limits(ann):
    reply = await ann.fill_in(await ann("saved import"), "\n".join(f"spell {n}: d6" for n in range(200)))
    assert "Saved 100 rolls, 100 lines not read" in reply
    assert len(reply.text) <= 4000


@pytest.mark.parametrize(
    ("name", "dice", "meant"),
    [("sneak", "attack 3d6", "sneak attack: 3d6"), ("sleight", "of hand +5", "sleight of hand: d20+5")],
)
async def test_a_name_that_ran_on_into_the_dice_is_one_tap_away(ann, name, dice, meant):
    question = await ann("saved add", name=name, dice=dice)
    assert question.buttons == [meant]
    assert f"Saved {meant.partition(':')[0]} as" in await ann.tap(question, meant)


async def test_an_import_is_read_away_from_the_event_loop(ann, monkeypatch):
    threads = set()

    def read_dice(*args, read=notation.read_dice, **options):
        threads.add(threading.current_thread())
        return read(*args, **options)

    monkeypatch.setattr(notation, "read_dice", read_dice)
    await ann("saved add", name="axe", dice="d4")
    threads.clear()
    imported = await ann.fill_in(await ann("saved import"), "axe: d8\nbig axe: axe+2")
    assert "big axe `d8+2 # axe`" in imported
    assert threads
    assert threading.main_thread() not in threads
