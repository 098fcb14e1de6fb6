import pytest

from bot.engine.systems import SYSTEMS
from bot.table import recent
from bot.table.choices import without_note


async def offered(person, typed=""):
    """Apart from the examples."""
    return [sent for shown, sent in await person.choices("roll", "dice", typed) if "🎲" not in shown]


async def test_a_secret_roll_is_never_offered(ann, bo):
    await ann("session gm", user=bo)
    await ann.roll("d4 open")
    for secret in ("gm", "blind"):
        await ann.roll("d977 poison", secret=secret)
    await ann.tap(await ann.roll("d977 poison", secret="me"), "Reveal")
    assert await offered(ann) == ["d4 # open"]
    assert await offered(bo) == []


async def test_recent_rolls_come_newest_first_once_each_and_whole(night, ann):
    for dice in ("d4", "2#d6 # a; d8", "d4", "d6" + "+1" * 60, "d10; d6" + "+1" * 60, "d12"):
        await ann.roll(dice)
    await ann.at(night.other_channel).roll("d100")
    assert await offered(ann) == ["d100", "d12", "d4", "2#d6 # a; d8"]


async def test_a_keystroke_is_one_read_and_parses_no_long_roll(night, ann, monkeypatch):
    await ann.roll("d6" + "+1" * 60)
    await ann.roll("d8")
    reads, parsed = [], []
    read, recall = night.services.database.read_for, recent.recall
    monkeypatch.setattr(
        night.services.database, "read_for", lambda *given, **named: reads.append(1) or read(*given, **named)
    )
    monkeypatch.setattr(recent, "recall", lambda dice: parsed.append(dice) or recall(dice))
    assert await offered(ann, "d") == ["d", "d8"]
    assert (len(reads), parsed) == (1, ["d8"])


async def test_an_arrow_in_a_label_is_kept(ann):
    await ann.roll("d20", label="a ⟶ b")
    await ann.roll("d20 # here ⟶ there (far)")
    for shown, _ in [
        *await ann.choices("roll", "dice", "here"),
        *await ann.choices("roll", "dice", "d4 # a ⟶ b"),
    ]:
        await ann.roll(shown)
    labels = [row["label"] for row in await ann.history()]
    assert labels == ["a ⟶ b", *["here ⟶ there (far)"] * 2, "a ⟶ b"]


@pytest.mark.parametrize("start", ["d6-9", "d6! ", "d1;d4;d6;d8 #", "what"])
async def test_a_note_of_any_length_comes_off_again(ann, start):
    for size in (*range(60, 101, 5), 94, 96):
        [(shown, sent)] = await ann.choices("roll", "dice", f"{start} ".ljust(size, "x"))
        assert without_note(shown) == sent
        assert len(shown) <= 100


@pytest.mark.parametrize(
    ("edited", "meant"),
    [
        ("2d6 ⟶ 2d6 (2 to 12)+3", "2d6+3"),
        ("2d8 ⟶ 2d6 (2 to 12)", "2d8"),
        ("d20 ⟶ 🕘 adv", "d20 adv"),
        ("Session 2 ⟶ The Crypt", "Session 2"),
        ("help ⟶ shows the help", "help"),
    ],
)
def test_what_is_typed_around_a_note_is_kept(edited, meant):
    assert without_note(edited) == meant


async def test_other_games_are_found_by_name_or_word_where_they_can_be_rolled(ann):
    for typed in ("cthu", "Call of", "co"):
        [_, (shown, sent)] = await ann.choices("odds", "dice", typed)
        assert sent.startswith("coc ")
        assert "Call of Cthulhu" in shown
    assert len(await ann.choices("record", "dice", "cthu")) == 1
    everything = await ann.choices("roll", "dice", "")
    assert len(everything) == 1 + len(SYSTEMS)
    for shown, _ in everything:
        await ann.roll(shown)
    assert [(row["dice"], row["label"]) for row in await ann.history()] == [
        (sent, "") for _, sent in everything
    ]
