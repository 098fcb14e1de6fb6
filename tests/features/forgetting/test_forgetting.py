import pytest

from bot.db import database
from bot.db.connection import snapshot
from bot.features.forgetting import erasing


def stored_bytes(night):
    path = night.services.database.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


async def test_forgetting_me_leaves_no_trace_and_others_figures_right(night, bo, monkeypatch):
    monkeypatch.setattr(erasing, "ROLLS_AT_A_TIME", 7)
    monkeypatch.setattr(erasing, "COMMIT_SECONDS", 0)
    gone = night.person("Zebedee")
    await gone("session start", gm=gone)
    rolled = await gone.roll("30#d20 quokka")
    await gone.at(night.other_channel).roll("d6 quokka", secret="me")
    await gone("saved add", name="quokka", dice="d8")
    await gone("tray", dice="d4+" * 40 + "1 quokka")
    await gone("monopoly start", players="Zebedee, Gran, Kit")
    thrown = await gone("monopoly roll", faces="1 2")
    await gone("initiative", dice="20")
    await gone("initiative", dice="1", name="Goblin")
    await gone.roll("d20+31337")
    await bo("initiative", dice="3")
    await bo.roll("40d20")
    await bo.roll("d4", secret="gm")
    bos_report = (await bo("fairness", player="Bo")).text
    question = await gone("forget", what="me")
    assert question.private
    assert b"Zebedee" in stored_bytes(night)

    assert "Erased" in await gone.tap(question, "Erase")

    for trace in (b"Zebedee", b"quokka", b"31337", gone.member.id.to_bytes(8), str(gone.member.id).encode()):
        assert trace not in stored_bytes(night)
    assert (await bo("fairness", player="Bo")).text == bos_report
    assert "40 rolls" in await bo("fairness")
    assert "1 roll," in await bo("session tally")
    assert "Next: Gran" in await bo("monopoly status")
    assert "Bo's turn" in await bo("initiative")
    assert "Goblin" in await bo("initiative")
    assert "nothing changed" in await bo.tap(thrown, "Roll")
    assert "erased" in await bo.tap(rolled, "Details")


async def test_forgetting_a_channel_needs_manage_channels_and_spares_the_rest(night, ann):
    manager = night.person("Mod", manager=True)
    await ann("saved add", name="axe", dice="d8")
    await ann("monopoly roll")
    await ann.at(night.other_channel).roll("axe")
    assert not (await ann("forget", what="channel")).buttons
    await manager.tap(await manager("forget", what="channel"), "Erase")
    assert await ann.history(scope="all") == []
    assert "No Monopoly game" in await ann("monopoly status")
    assert len(await ann.at(night.other_channel).history()) == 1
    assert "`d8`" in await ann.roll("axe")


async def test_what_is_erased_during_an_export_leaves_the_log_when_that_ends(night, ann, bo, monkeypatch):
    monkeypatch.setattr(database, "FLUSH_RETRY_SECONDS", 0.01)
    await ann.roll("50#d20 quokka")
    with snapshot(night.services.database.path) as export:
        export.execute("SELECT * FROM rolls").fetchone()
        await erasing.forget_for_host(night.services.database, night.services.hooks, "user", ann.member.id)
        assert b"quokka" in stored_bytes(night)
        assert not (await bo.roll("d20")).private
    await night.services.database.flushed()
    assert b"quokka" not in stored_bytes(night)


async def test_erasing_a_server_leaves_no_row_in_any_table(night, ann, bo, monkeypatch):
    monkeypatch.setattr(erasing, "TALLIES_AT_A_TIME", 3)
    await ann("session start", gm=bo)
    await ann.roll("20#d30+1")
    await ann.roll("d4", secret="gm")
    await ann("monopoly start", players="Ann, Gran")
    await ann("initiative", dice="20")
    await ann("dietest", dice="d6", name="red")
    await ann("record", dice="d6", faces="1 2", name="red")
    await bo.at(night.other_channel)("tray", dice="d4+" * 40 + "1")
    await erasing.forget_for_host(night.services.database, night.services.hooks, "server", night.guild.id)
    with snapshot(night.services.database.path) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        assert [name for (name,) in tables.fetchall() if db.execute(f"SELECT 1 FROM {name}").fetchone()] == []


async def test_a_guest_with_my_name_is_said_to_be_left_and_can_be_claimed_and_erased(ann, bo):
    await ann("record", dice="d6", faces="1 2 3", player="Bo")
    assert (await ann("forget", what="me")).buttons == ["Get a copy first", "I played as a guest", "Erase"]
    question = await bo("forget", what="me")
    assert "Not erased" in question
    assert "3 rolls" in question
    erased = await bo.tap(question, "Erase")
    assert "Not erased" in erased
    assert len(await ann.history()) == 3
    await bo.tap(erased, "I am Bo")
    assert "Not erased" not in await bo.tap(erased, "Erase")
    assert await ann.history() == []


async def test_the_host_takes_a_user_out_of_every_game(night, ann):
    gone = night.person("Zebedee")
    await gone.roll("d6")
    await gone("monopoly start", players="Zebedee, Gran")
    await gone("initiative", dice="20", hp="9")
    await ann("initiative", dice="3")
    await gone("dietest", dice="d6", name="quokka")
    await erasing.forget_for_host(night.services.database, night.services.hooks, "user", gone.member.id)
    for trace in (b"Zebedee", b"quokka", gone.member.id.to_bytes(8), str(gone.member.id).encode()):
        assert trace not in stored_bytes(night)
    assert "Ann" in await ann("initiative")
    assert "Gran" in await ann("monopoly status")


async def test_blind_rolls_go_to_their_roller_when_the_gm_is_erased(ann, bo, cy):
    await bo("session gm")
    stub = await ann.roll("d977", secret="blind")
    await bo.tap(await bo("forget", what="me"), "Erase")
    await cy("session gm")
    assert "d977" not in await cy.tap(stub, "View")
    assert "d977" in await ann.tap(stub, "View")


@pytest.mark.parametrize("what", ["me", "channel"])
async def test_what_is_held_in_memory_goes_too(night, bo, what):
    gone = night.person("Mod", manager=True)
    too_long_for_a_button = {"dice": "2d6r1", "label": "quokka " * 11}
    question = await gone("roll", **too_long_for_a_button)
    others = await bo.at(night.other_channel)("roll", **too_long_for_a_button)
    await gone.tap(await gone("forget", what=what), "Erase")
    assert "no longer have" in await gone.tap(question, question.buttons[0])
    assert "quokka" in await bo.tap(others, others.buttons[0])
