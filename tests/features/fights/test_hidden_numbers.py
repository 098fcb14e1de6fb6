"""A monster's hit points, armour class and bonuses reach no player, by any way out of the bot."""

import json
import logging
import re

import pytest

from bot.cli import main
from tests.features.fights.fighting import plays, taps

# No die or sum in this fight comes to one of these: its hit points are 8,5xx throughout.
LURKER = (
    "Lurker\nAC 773\nHP 8599\nInitiative -50\nSaves Dex +661, Con +661, Wis -661\n"
    "Regeneration 443\nLegendary resistances 3\nBreath (recharge 6): d4+4 fire con save dc 10 half"
)
HIDDEN = re.compile(r"(?<![\w.])(?<!1 in )(773|661|443|8,?5\d\d)(?!\w)")


@pytest.fixture
async def sealed_fight(ann, bo):
    """Two rounds in which the bot rolls every kind of save by itself. It gives what Bo was answered."""
    await ann("session gm")
    await ann("session start", sealed=True)
    await plays(bo, "Mira", "Spell DC 15", "Slots 2 2 2", "Saves Con +50", "Spells hold person, fireball")
    await ann.fill_in(await ann("monster add"), LURKER)
    call = await taps(bo, await ann("fight add", monsters="2 lurker"), "Join", "Begin")
    seen = [await bo.roll(dice, target="lurkers") for dice in ("hold person", "d20+5 for d6", "fireball")]
    seen += [await bo.tap(seen[-1], label) for label in ("Details", "Overrule", "Undo")]
    seen += [await bo.tap(seen[-1], "Apply"), await bo.tap(call, "Act")]
    seen.append(await bo.roll("2d6 fire dex save dc 15 half", target="Lurker 1"))
    call = await bo.tap(call, "Next turn")
    await ann.tap(await ann.roll("breath", target="Mira"), "Do it anyway")
    await taps(bo, call, "Next turn", "Next turn", "Next turn", "Next turn")
    return seen


async def test_no_way_out_tells_a_player_a_monsters_numbers(night, ann, bo, caplog, sealed_fight):
    caplog.set_level(logging.INFO, "bot")
    await ann("fight hp", change="=8590/8599", target="Lurker 1")
    await ann("odds", dice="d20+5 for d6", target="Lurker 1")
    await bo("odds", dice="d20+5 for d6", target="Lurker 1")
    await bo("monster show", name="lurker")
    for command in ("fight status", "initiative", "forecast", "session log", "session export"):
        await bo(command)
    await bo.tap(await bo("forget", what="me"), "Get a copy first")
    await ann("session end")
    await bo("session proof")
    stored = night.env.backend.messages[night.channel.id].values()
    told = [caplog.text, await bo.choices("roll", "target", ""), await bo.choices("odds", "target", "l")]
    for message in (each for each in stored if each.visible_to(bo.member.id)):
        told += [message.content, message.components]
        files = (night.env.backend.cdn.get(each["url"]) for each in message.attachments)
        told += [data.decode() for data in files if not data.startswith(b"\x89PNG")]
    assert "Lurker 1** regenerates" in str(told)
    assert HIDDEN.findall(str(told)) == []
    assert HIDDEN.search((await ann("fight status")).text)


async def test_a_sealed_session_verifies_with_the_saves_that_the_bot_rolled(
    ann, sealed_fight, tmp_path, capsys
):
    await ann("session end")
    [proof] = (await ann("session proof")).files.values()
    history = await ann.history()
    labels = {row["label"].partition(":")[0] for row in history}
    assert labels >= {"save", "concentration", "paralyzed", "recharge", "initiative"}
    assert len(json.loads(proof)["rolls"]) == len(history)
    (path := tmp_path / "proof.json").write_bytes(proof)
    assert main(["verify", str(path)]) == 0
    assert "The proof holds" in capsys.readouterr().out
