"""The one door for dice that someone typed, with every name that they may use."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import get_args

from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine import notation
from bot.engine.notation import DiceRead, Names, SecretMeant, Tip, labelled, recall, secret_named, written
from bot.engine.notation.names import Rolls
from bot.engine.tree import Part
from bot.errors import Remedy
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.table.stored.rolls import Secrecy
from bot.table.stored.saved_rolls import SavedRoll

_BARE = re.compile(r"[0-9]*d[0-9]+(?:[-+](?:[0-9]*d)?[0-9]+|[kd][hl][0-9]+)*")
_LONGEST_BARE = 40


def read_dice(
    db: Db,
    request: Request,
    text: str,
    *,
    for_odds: bool = False,
    with_tips: bool = False,
    unsaved: Mapping[str, SavedRoll] | None = None,
) -> DiceRead:
    """The features' rolls come first, then saved rolls, then spells. Each is loaded only if need be.

    Before them all come the `unsaved`, by name_key, which are the lines above this one in a paste.
    """
    if not for_odds and len(text) <= _LONGEST_BARE and _BARE.fullmatch(text):
        read = _read_bare(text, with_tips)
        return replace(read, parts=list(read.parts))
    sources = [each.names(db, request) for each in request.hooks if each.names]
    sources.append(Names(rolls=lambda: _as_rolls(saved_rolls.of_user(db, request.user))))
    if unsaved:
        sources.insert(0, Names(rolls=partial(_as_rolls, unsaved)))
    return notation.read_dice(text, sources, for_odds=for_odds, with_tips=with_tips)


def read_roll(
    db: Db,
    request: Request,
    dice: str,
    label: str | None,
    secrecy: Secrecy | None,
    *,
    with_tips: bool = False,
) -> DiceRead:
    """The options of `/roll`, labelled. Words that may ask for a secret get a button for each kind."""
    try:
        read = read_dice(db, request, dice, with_tips=with_tips)
    except SecretMeant as meant:
        if secrecy and meant.in_label:
            return read_roll(db, request, meant.dice, label, secrecy, with_tips=with_tips)
        raise _with_remedies(meant, {"dice": meant.dice}) from None
    if not label:
        return read
    if not secrecy and (asked := secret_named(label)):
        raise _with_remedies(asked, {"label": None})
    tips = (Tip(tip.text, written(labelled(list(recall(tip.suggestion)), label))) for tip in read.tips)
    return replace(read, parts=labelled(read.parts, label), tips=tuple(tips))


def parts_of_saved(roll: SavedRoll) -> list[Part]:
    """Labelled with its name. Where it is several rolls, their own labels tell them apart."""
    parts = list(recall(roll.dice))
    if len(parts) == 1:
        return labelled(parts, roll.name)
    return [part if part.expression.label else labelled([part], roll.name)[0] for part in parts]


@lru_cache(maxsize=256)
def _read_bare(text: str, with_tips: bool) -> DiceRead:
    """Dice with no word in them read the same for everyone, and a table rolls the same few all night."""
    return notation.read_dice(text, with_tips=with_tips)


def _as_rolls(saved: Mapping[str, SavedRoll]) -> Rolls:
    return {key: partial(parts_of_saved, roll) for key, roll in saved.items()}


def _with_remedies(meant: SecretMeant, options: dict[str, object]) -> SecretMeant:
    meant.remedies = tuple(
        Remedy(f"secret: {kind}", options | {"secret": kind}) for kind in get_args(Secrecy)
    )
    return meant
