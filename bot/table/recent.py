"""What autocomplete offers for dice. It runs on every keystroke, so it parses only a few short rolls."""

from collections import defaultdict
from itertools import groupby, islice
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import recall, written
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.table import saved
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.recent_rolls import RecentRoll, public_rolls
from bot.table.stored.saved_rolls import SavedRoll
from bot.text import name_key

_Command: TypeAlias = tuple[tuple[str, str | None, int], ...]  # each part's dice, label and repeats

_ROLLS_A_CHANNEL = 150
_CHANNELS = 10
_COMMANDS = 50


class DiceOffers(Struct, frozen=True):
    understood: list[Part] | Refusal  # what has been typed so far
    saved: list[SavedRoll]
    recent: list[str]


def dice_offers(db: Db, request: Request, typed: str, longest: int, *, for_odds: bool = False) -> DiceOffers:
    understood: list[Part] | Refusal
    try:
        understood = read_dice(db, request, typed, for_odds=for_odds, with_tips=True).parts
    except Refusal as refusal:
        understood = refusal
    own = [roll for each in request.hooks if each.offered_rolls for roll in each.offered_rolls(db, request)]
    taken = {name_key(roll.name) for roll in own}
    own += [roll for roll in saved.listed(db, request) if name_key(roll.name) not in taken]
    return DiceOffers(understood, own, _recent(db, request, longest))


def _recent(db: Db, request: Request, longest: int) -> list[str]:
    """The caller's own public commands, the newest first, without repetition."""
    own = sorted(players.of_user(db, request.user), key=lambda player: player.channel != request.channel)
    by_interaction: defaultdict[int, list[RecentRoll]] = defaultdict(list)
    for player in own[:_CHANNELS]:
        for roll in public_rolls(db, player.id, _ROLLS_A_CHANNEL, longest):
            by_interaction[roll.interaction_id].append(roll)
    commands = (_command(rolls, longest) for _, rolls in sorted(by_interaction.items(), reverse=True))
    distinct = dict.fromkeys(filter(None, commands))
    return [_written(command) for command in islice(distinct, _COMMANDS)]


def _command(rolls: list[RecentRoll], longest: int) -> _Command | None:
    """None unless all of it can be offered."""
    rolls.sort(key=lambda roll: roll.position)
    # A label with a semicolon in it would read back as a second roll.
    if rolls[0].position or any(roll.dice is None or ";" in (roll.label or "") for roll in rolls):
        return None
    runs = groupby((roll.dice or "", roll.label) for roll in rolls)
    command = tuple((dice, label, len(list(same))) for (dice, label), same in runs)
    return command if sum(len(dice) + len(label or "") for dice, label, _ in command) <= longest else None


def _written(command: _Command) -> str:
    return written(
        [Part(replace(recall(dice)[0].expression, label=label), times) for dice, label, times in command]
    )
