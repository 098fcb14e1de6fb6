"""Checks a sealed session's proof."""

import json
import zlib
from contextlib import ExitStack
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

import msgspec

from bot.engine.limits import check_dice
from bot.engine.notation import DiceRead, recall
from bot.engine.roller import roll
from bot.engine.sealing import seal_of, sealed_faces
from bot.errors import Refusal
from bot.features.proofs.cards import CheckedProof
from bot.features.proofs.writing import Proof, ProvenRoll, digest_of
from bot.features.recaps.export import face_by_face
from bot.table.stored.rolls import pack_faces
from bot.text import one_line, quoted, shorten

MAX_PROOF_BYTES = 1_000_000_000


def verify(path: Path) -> CheckedProof:
    given = _read(path)
    erased = [each.number for each in given.rolls if each.erased]
    return CheckedProof(
        given.seal.lower(), given.salt, given.last, digest_of(given.rolls), erased, _first_fault(given)
    )


def _read(path: Path) -> Proof:
    try:
        with ExitStack() as files:
            zipped = files.enter_context(ZipFile(path)) if is_zipfile(path) else None
            file = files.enter_context(zipped.open(zipped.namelist()[0]) if zipped else path.open("rb"))
            data = file.read(MAX_PROOF_BYTES + 1)
        if len(data) > MAX_PROOF_BYTES:
            raise ValueError("It is over 1 GB.")
        return msgspec.convert(json.loads(data), Proof)
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(path)}: {error.strerror}.") from None
    except (ValueError, msgspec.ValidationError, BadZipFile, IndexError, RuntimeError, zlib.error) as error:
        raise Refusal(f"{quoted(path)} is not a proof from `/session proof`. {error}") from None


def _first_fault(given: Proof) -> str | None:
    seed = bytes.fromhex(given.seed)
    if seal_of(seed) != given.seal.lower():
        return "The seed is not the one that was sealed."
    for number, listed in enumerate(given.rolls, 1):
        if number > given.last:
            return f"Roll {listed.number} is listed after the last number, {given.last}."
        if listed.number != number:
            return f"Roll {number} is missing: {listed.number} stands in its place."
        if listed.erased and listed != ProvenRoll(number, erased=True):
            return f"Roll {number} is marked as erased, yet shows a result."
        if not listed.erased and (fault := _fault(listed, seed, int(given.salt))):
            return f"Roll {number} {fault}."
    return f"Roll {len(given.rolls) + 1} is missing." if len(given.rolls) < given.last else None


def _fault(listed: ProvenRoll, seed: bytes, salt: int) -> str | None:
    try:
        parts = list(recall(listed.dice or ""))
        check_dice(parts)
        rolled = roll(DiceRead(parts).one(), sealed_faces(seed, salt, listed.number)())
    except Refusal:
        return "has no dice that can be rolled"
    faces = face_by_face(pack_faces((die.name, face) for die, face in rolled.faces()))
    if faces != listed.faces:
        theirs = one_line(listed.faces or "", 200)
        return f"differs: the seed gives {quoted(shorten(faces, 200))}, not {quoted(theirs)}"
    return (
        None if rolled.total == listed.total else f"differs: its total is {rolled.total}, not {listed.total}"
    )
