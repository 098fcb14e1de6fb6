import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.errors import Refusal
from bot.features.proofs.writing import proof as write_proof
from bot.table import sealing
from bot.table.stored.session_rows import Session

LONG_DIE = "d{" + ",".join(map(str, range(-7, 40, 3))) + "}"
EVERY_KIND = [
    "2d6+3",
    "3#4d6kh3",
    "5d6ro1!",
    "4dF",
    "d20+7 for 2d8",
    "d1000000",
    "d{9,1,1}",
    f"3{LONG_DIE}",
    "d%",
]


async def proof_of(person, **options):
    [data] = (await person("session proof", **options)).files.values()
    return json.loads(data)


def stored_seed(night):
    with closing(sqlite3.connect(night.services.database.path)) as db:
        return db.execute("SELECT seed FROM sessions ORDER BY id").fetchone()[0]


@pytest.fixture
async def proof(ann):
    await ann("session start", sealed=True)
    for dice in EVERY_KIND:
        await ann.roll(dice)
    await ann("session end")
    return await proof_of(ann)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        path = tmp_path / "proof.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["verify", str(path)]), "".join(capsys.readouterr())

    return run


async def test_every_public_roll_is_numbered_and_nothing_else_is(night, ann, bo):
    start = await ann("session start", sealed=True)
    seal, salt = start[0], start[1]
    assert "foresee" in seal
    assert "Sealed." in salt
    assert str(salt.message.id) in salt
    assert "Roll 1" in await ann.roll("d20")
    assert "Rolls 2 to 4" in await bo.roll("3#d6")
    assert "🔏" not in await ann.roll("d20", secret="me")
    assert "🔏" not in await ann("record", dice="d6", faces="3")
    assert (await ann.roll("2d6+")).private
    await night.restart()
    assert "Roll 5" in await bo.tap(await ann("tray"), "d8")
    assert "Roll 6" in await ann("monopoly roll")
    thrown = await ann("monopoly roll")
    await ann.tap(thrown, "Undo")
    assert "Roll 7" in thrown
    assert "🔏\u00a07" in await ann("session log")
    proof = json.loads(*(await bo.tap(await ann("session end"), "Proof")).files.values())
    assert proof["seal"] in seal
    assert proof["salt"] == str(salt.message.id)
    assert [roll["number"] for roll in proof["rolls"]] == list(range(1, 8))
    assert proof["last"] == 7


async def test_the_seed_stays_unseen_until_the_end_and_unused_after_it(night, ann, caplog):
    await ann("session start", sealed=True)
    await ann.roll("d20")
    early = await ann("session proof")
    assert early.private
    assert "still running" in early
    files = b"".join((await ann("session export")).files.values())
    said = repr([request.json for request in night.env.http_requests]) + caplog.text + files.decode()
    assert "foresee" in said
    assert stored_seed(night).hex() not in said
    await night.env.advance_time(7 * 3600)
    assert (await proof_of(ann))["seed"] == stored_seed(night).hex()
    night.services = type(night.services)(
        type(night.services.settings)(session_idle_hours=100),
        night.services.database,
        night.services.workers,
        night.services.hooks,
    )
    await night.restart()
    assert "🔏" not in await ann.roll("d20")
    assert (await proof_of(ann))["last"] == 1
    assert "was not sealed" in await ann("session proof", session="2")


async def test_a_session_that_is_replaced_points_to_its_proof(ann):
    assert "No session here was sealed" in await ann("session proof")
    await ann("session start", sealed=True)
    assert (await ann.tap(await ann("session start"), "Proof")).files
    assert "sealed" in await ann("session list")


@pytest.mark.parametrize("failure", ["seal", "salt message", "salt"])
async def test_a_session_that_could_not_be_sealed_says_so(night, ann, monkeypatch, failure):
    def locked(*_):
        raise Refusal("My database is locked.")

    if failure == "salt":
        monkeypatch.setattr(sealing, "add_salt", locked)
    else:
        night.env.inject_error(
            "POST", "/interactions/*/*/callback" if failure == "seal" else "/webhooks/*", status=400
        )
    assert "not sealed" in await ann("session start", sealed=True)
    rolled = await ann.roll("d20")
    assert not rolled.private
    assert "🔏" not in rolled
    assert "Proof" not in (await ann("session end")).buttons


async def test_a_crash_before_the_salt_leaves_an_ordinary_session(night, ann):
    await ann("session start", sealed=True)
    await night.services.database.write(lambda db: db.execute("UPDATE sessions SET salt = NULL").rowcount)
    assert "being sealed" in await ann.roll("d20")
    await night.env.advance_time(11)
    assert "🔏" not in await ann.roll("d20")
    assert not await night.services.database.write(sealing.add_salt, None, 1, 5)


async def test_an_erased_roll_is_listed_as_erased(ann, bo, verify):
    await ann("session start", sealed=True)
    for person in (bo, ann, bo):
        await person.roll("d20")
    await ann("session end")
    await bo.tap(await bo("forget", what="me"), "Erase")
    proof = await proof_of(ann)
    assert proof["rolls"][::2] == [{"number": 1, "erased": True}, {"number": 3, "erased": True}]
    status, printed = verify(proof)
    assert status == 0
    assert "2 of its 3 rolls went unchecked" in printed.splitlines()[0]
    assert "Erased: 1 and 3" in printed


def altered(proof, number, **changes):
    return proof | {
        "rolls": [roll | changes if roll["number"] == number else roll for roll in proof["rolls"]]
    }


async def test_verify_names_the_first_roll_that_is_wrong(proof, verify):
    status, printed = verify(proof)
    assert status == 0
    assert all(str(proof[field]) in printed for field in ("seal", "salt", "last"))
    assert verify(json.dumps(proof, indent=2).encode("utf-16"))[0] == 0
    for wrong, named in [
        (altered(proof, 3, total=99), "Roll 3 differs"),
        (altered(proof, 8, faces="d1000000:0"), "Roll 8 differs"),
        (altered(proof, 2, dice="9999999d6"), "Roll 2 has no dice"),
        (proof | {"rolls": proof["rolls"][:3] + proof["rolls"][4:]}, "Roll 4 is missing"),
        (proof | {"rolls": proof["rolls"][:-1]}, f"Roll {proof['last']} is missing"),
        (proof | {"last": 10**15}, f"Roll {proof['last'] + 1} is missing"),
        (proof | {"last": 2}, "Roll 3 is listed after"),
        (altered(proof, 3, total=99, erased=True), "Roll 3 is marked as erased"),
        (proof | {"rolls": [{"number": 1, "erased": True}], "last": 1}, "1 of its 1 roll went unchecked"),
        (proof | {"salt": "1"}, "differs"),
        (proof | {"seal": "0" * 64}, "not the one that was sealed"),
    ]:
        status, printed = verify(wrong)
        assert status == 1
        assert named in printed


@pytest.mark.parametrize(
    "content",
    [b"", b"time,session", b"\xff\x00\x01", b"[" * 100_000, b"PK\x05\x06" + bytes(18), {"seal": 1}, []],
    ids=lambda each: repr(each)[:20],
)
def test_verify_refuses_what_is_no_proof(verify, content):
    status, printed = verify(content)
    assert status == 2
    assert "is not a proof" in printed


async def test_a_long_proof_is_zipped_and_still_holds(night, ann, verify):
    await ann("session start", sealed=True)
    await ann.roll("100#10d6")
    await ann("session end")
    session = Session(1, 1, None, None, 0, 0, 0)
    name, data = write_proof(night.services.database.path, session, 5_000).file
    assert name == "proof-1.zip"
    assert len(data) <= 5_000
    assert verify(data)[0] == 0
    with pytest.raises(Refusal, match="Even zipped"):
        write_proof(night.services.database.path, session, 100)


async def test_the_manuals_own_lines_check_a_proof(proof, tmp_path):
    [program] = re.findall(
        "```python\n(import hashlib.*?)```", Path("docs/methods.md").read_text(encoding="utf-8"), re.S
    )

    def holds(content):
        (tmp_path / "proof.json").write_text(json.dumps(content))
        command = [sys.executable, "-I", "-S", "-c", program, tmp_path / "proof.json"]
        return subprocess.run(command, capture_output=True).returncode == 0

    assert holds(proof)
    assert not holds(proof | {"salt": "1"})
    assert not holds(proof | {"last": 99})


async def test_a_roll_that_could_be_refused_for_its_faces_is_refused_before_any_is_drawn(ann):
    await ann("session start", sealed=True)
    for _ in range(8):
        assert "limited to 500 dice" in await ann.roll("d20!>=11+9998d1")
    assert "explosions are expected to add" in await ann.roll("417d6!")
    assert "Roll 1" in await ann.roll("100d6!")
    assert "Roll 2" in await ann.roll("10000d6")


async def test_a_card_that_is_edited_keeps_its_numbers(ann, bo, cy):
    await ann("session start", sealed=True)
    check = await ann("check", name="Dex save", dc=12, damage="8d6 half")
    for person in (bo, cy):
        await person.fill_in(await person.tap(check, "Roll"), "+3")
        assert "began with roll 1" in check[0]
    assert "began with roll 4" in await ann.tap(await ann("monopoly roll"), "Undo")


def digest_in(text):
    return re.search(r"[0-9a-f]{4}( [0-9a-f]{4}){3}", text)[0]


@pytest.mark.parametrize(
    ("command", "options"), [("session end", {}), ("session start", {}), ("session start", {"sealed": True})]
)
async def test_the_closing_cards_digest_is_that_of_the_true_proof_alone(ann, verify, command, options):
    await ann("session start", sealed=True)
    await ann.roll("2#d100")
    closing_digest = digest_in((await ann(command, **options))[0].text)
    proof = await proof_of(ann, session="1")
    assert digest_in(verify(proof)[1]) == closing_digest
    with_a_bonus = altered(proof, 1, dice="d100+50", total=proof["rolls"][0]["total"] + 50)
    cut_short = proof | {"rolls": proof["rolls"][:1], "last": 1}
    assert closing_digest not in [digest_in(verify(forged)[1]) for forged in (with_a_bonus, cut_short)]
