"""What Discord does that a simple bot would not expect."""

import asyncio
import logging
import time
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.gateway import client, lateness, responding
from bot.gateway.progress import Progress
from bot.ui.card import Card

EMOJI = "<:sparkly:123456789012345678>"
GAP = " " * 5_980


@pytest.fixture(params=["resuming", "delayed"])
def make_doubtful(request, night):
    async def doubtful():
        if request.param == "resuming":
            await night.env.bot.on_shard_disconnect(0)
        else:
            parsers = night.env.bot._connection.parsers
            deliver = parsers["INTERACTION_CREATE"]
            earlier = int(timedelta(seconds=30).total_seconds() * 1000) << 22
            parsers["INTERACTION_CREATE"] = lambda payload: deliver(
                payload | {"id": int(payload["id"]) - earlier}
            )

    return doubtful


async def test_a_command_or_a_tap_that_is_too_late_changes_nothing(night, ann, make_doubtful, caplog):
    rolled = await ann.roll("d20")
    await make_doubtful()
    night.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062, times=2)
    assert not (await ann.roll("d20")).messages
    assert not (await ann.tap(rolled, "Roll again")).messages
    assert [record.levelno for record in caplog.records if "too late" in record.message] == [
        logging.WARNING
    ] * 2
    [(stored,)] = await night.services.database.read(
        lambda db: db.execute("SELECT count(*) FROM rolls").fetchall()
    )
    assert stored == 1


async def test_a_replayed_command_that_is_in_time_is_answered_as_usual(night, ann):
    await night.env.bot.on_shard_disconnect(0)
    rolled = await ann.roll("d20")
    assert not rolled.private
    assert not (await ann.tap(rolled, "Roll again")).private
    assert (await ann.roll("d20", secret="me")).private
    assert (await ann.roll("2d6+")).private
    await night.env.bot.on_shard_resumed(0)
    assert len((await ann.roll("d20")).messages) == 1
    assert len(await ann.history()) == 3


async def test_a_channel_of_an_unknown_kind_is_refused(night, ann):
    def unknown(payload):
        payload["channel"] = {"id": "5", "type": 99}

    night.rewrite_next_delivery(unknown)
    refused = await ann.roll("d20")
    assert refused.private
    assert "kind of channel" in refused


async def test_mentions_show_as_names_and_emoji_as_emoji(night, ann, cy):
    odd = night.person("*d6*; d4")
    await odd.roll("d20")
    reply = await ann.roll(f"d8 heal {odd.member.mention} {EMOJI}")
    assert f"heal @\u200b\\*d6\\*; d4 {EMOJI}" in reply.text
    assert len(await ann.history()) == 2
    assert f"heal {cy.member.mention}" in (await ann.roll("d8", label=f"heal {cy.member.mention}")).text
    tray = await ann("tray", dice=f"d8 # {odd.member.mention}; d6 # {EMOJI}")
    assert tray.buttons == ["@*d6*; d4", ":sparkly:"]


async def test_a_mention_given_as_a_name_is_that_name(ann, bo):
    await bo.roll("d20")
    reply = await ann("initiative", dice="12", name=bo.member.mention)
    assert "Bo" in reply
    assert "@" not in reply
    assert str(bo.member.id) not in reply


async def test_a_long_label_is_not_cut_inside_a_mention(ann, bo):
    reply = await ann.roll("d8", label="x" * 70 + bo.member.mention)
    assert "x…" in reply
    assert "<" not in reply


async def test_a_deferred_chart_is_edited_into_the_reply_and_has_alt_text(night, ann, monkeypatch):
    async def slowly(*job, run=night.services.workers.run):
        await asyncio.sleep(0.05)
        return await run(*job)

    monkeypatch.setattr(night.services.workers, "run", slowly)
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    reply = await ann("odds", dice="3d8")
    last = night.env.http_requests[-1]
    assert last.method == "PATCH"
    assert last.path.endswith("/messages/@original")
    [gallery] = [
        part
        for part in reply.message.components[0]["components"]
        if part["type"] == discord.ComponentType.media_gallery.value
    ]
    assert "3d8" in gallery["items"][0]["description"]


async def test_overlapping_edits_end_on_the_newest_card_whichever_lands_last():
    shown, slow = [], asyncio.Event()

    def tap(waits):
        async def edit(*, content, **_):
            if waits and not response.is_done():
                await slow.wait()
            response.is_done = lambda: True
            shown.append(content)

        response = SimpleNamespace(type=None, is_done=lambda: False, edit_message=edit)
        keypad = SimpleNamespace(id=1, flags=discord.MessageFlags(), components=[], content="")
        return SimpleNamespace(extras={}, message=keypad, response=response, edit_original_response=edit)

    first = asyncio.create_task(responding.update(tap(waits=True), Card("1 roll", plain=True)))
    await asyncio.sleep(0)
    await responding.update(tap(waits=False), Card("2 rolls", plain=True))
    slow.set()
    await first
    assert shown == ["2 rolls", "1 roll", "2 rolls"]


async def test_time_lost_on_the_way_counts_towards_deferring(night, ann, monkeypatch):
    async def slowly(*job, run=night.services.workers.run):
        await asyncio.sleep(0.3)
        return await run(*job)

    await ann.roll("d20")
    monkeypatch.setattr(night.services.workers, "run", slowly)
    monkeypatch.setattr(lateness, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 1.2))
    monkeypatch.setattr(responding, "time", lateness.time)
    await ann("odds", dice="3d8")
    assert night.env.http_requests[-1].method == "PATCH"


async def test_each_form_has_an_id_of_its_own(ann):
    first, second = await ann("saved import"), await ann("saved import")
    assert first.form["custom_id"] != second.form["custom_id"]
    assert "axe" in await ann.fill_in(first, "axe: d20")


async def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_card(ann, bo):
    thrown = await ann.tap(await ann("monopoly start", players="Ann, Bo"), "Roll")
    assert not (await ann.tap(thrown, "Roll", after=0.3)).result.followups
    assert len(await ann.history()) == 1
    thrown = await ann.tap(thrown, "Roll", after=0.2)
    await bo.tap(thrown, "Roll", after=0)
    assert len(await ann.history()) == 3


@pytest.mark.parametrize(
    ("command", "options"),
    [("record", {"dice": "d6"}), ("record", {"dice": "2d6"}), ("dietest", {"dice": "d6", "name": "red"})],
)
async def test_a_dies_keypad_counts_every_quick_tap(ann, command, options):
    keypad = await ann(command, **options)
    for key in ("3", "3", "4", "5", "6", "Undo", "Undo"):
        await ann.tap(keypad, key, after=0.1)
    assert [row["total"] for row in await ann.history()] == ["3", "3", "4"]


async def test_a_tray_counts_every_tap(ann):
    tray = await ann("tray")
    for _ in range(3):
        await ann.tap(tray, "d6", after=0.1)
    assert len(await ann.history()) == 3


async def test_late_slow_work_that_writes_has_one_first_response():
    """Without simcord, whose clock stands still while a response is on its way."""
    sent, arrived = [], []

    async def respond(**message):
        sent.append(message)
        await asyncio.sleep(0.02)
        arrived.append(message)

    async def work():
        await lateness.prove_alive(interaction)
        return Card("Done")

    interaction = AsyncMock(
        extras={Progress: Progress(maybe_late=True)},
        message=None,
        response=SimpleNamespace(is_done=lambda: bool(arrived), send_message=respond, defer=respond),
    )
    await responding.send_when_ready(interaction, work())
    assert len(sent) == 1
    interaction.followup.send.assert_awaited_once()


async def test_a_shutdown_waits_for_the_line_that_follows_a_reply(night, ann, monkeypatch):
    events, finishing = [], []

    async def wind_up(_):
        await asyncio.sleep(0.05)
        events.append("said")

    async def finish():
        await night.env.bot.finish(5)
        events.append("finished")

    async def write_during_shutdown(*args, write=night.services.database.write_for):
        finishing.append(asyncio.create_task(finish()))
        return await write(*args)

    monkeypatch.setattr(Progress, "has_more_to_say", True)
    monkeypatch.setattr(client, "wind_up", wind_up)
    monkeypatch.setattr(night.services.database, "write_for", write_during_shutdown)
    await ann.roll("d20")
    await asyncio.gather(*finishing)
    assert events == ["said", "finished"]


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("saved add", {"name": "axe", "dice": f"a{GAP}z"}, "500 characters"),
        ("check", {"name": "Dex save", "dc": 9, "damage": f"a{GAP}z"}, "500 characters"),
        ("check", {"name": "Dex save", "dc": 9, "damage": f"8d6{GAP}half"}, "Dex save"),
        ("monopoly start", {"players": f"Ann{GAP}and Cy"}, "Cy"),
        ("monopoly odds", {"spaces": f"6{GAP}to 8 z"}, "`z` is not a number"),
    ],
)
async def test_an_option_may_be_as_long_as_discord_allows(ann, command, options, answer):
    assert answer in await ann(command, **options)


async def test_a_card_offers_one_tap_once_since_discord_refuses_a_repeated_id(ann, bo):
    await ann("session gm")
    await ann("initiative", dice="5", name="Rat", hp="3")
    await bo("initiative", dice="9", hp="10")
    await ann.tap(await ann("initiative"), "Begin")
    await ann("fight hp", change="-3", target="Rat")
    won = await ann("initiative")
    assert "End the fight" in won.buttons
    assert "Clear" not in won.buttons
