"""What `/fairness` was asked about a channel, and the tallies that answer it."""

from collections import Counter
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.engine.tree import D6
from bot.errors import Refusal
from bot.fairness.history import History
from bot.fairness.weights import COMMON_DICE
from bot.features.real_dice import die_names
from bot.table import history, people, saved, sessions
from bot.table.request import Request
from bot.table.stored import players, tallies
from bot.table.stored.players import Player
from bot.table.stored.rolls import Source
from bot.table.stored.sessions import Session
from bot.text import MAX_NAME, one_line, quoted
from bot.ui.taps import Tap

MOST_KINDS = 15  # of die in one report: the common ones, and then the most rolled


class FairnessQuestion(Struct, frozen=True):
    channel: int
    session: Session | None = None  # None for all history
    source: Source | None = None
    dice: str | None = None
    player: int | None = None
    die_name: str | None = None


class FairnessFigures(Struct, frozen=True):
    question: FairnessQuestion
    players: dict[int, Player]
    history: History


def fairness(
    db: Db,
    request: Request,
    *,
    dice: str | None,
    player: str | None,
    this_session: bool,
    source: Source | None,
    name: str | None,
) -> FairnessQuestion:
    return FairnessQuestion(
        request.channel,
        dice=reading(saved.read_one(db, request, dice).total) if dice else None,
        die_name=_die_name(db, request, name, player, source),
        session=sessions.find(db, request, None) if this_session else None,
        source=source,
        player=people.find(db, request, player).id if player else None,
    )


def fairness_again(
    db: Db, request: Request, asked: FairnessQuestion, session: int | None
) -> FairnessQuestion:
    """For a button, which carries a session by its number."""
    if asked.player and asked.player not in players.in_channel(db, request.channel):
        raise Refusal("That player is no longer known by that name here. Ask `/fairness` again.")
    return replace(asked, session=sessions.find(db, request, str(session)) if session else None)


def fairness_figures(db: Db, asked: FairnessQuestion) -> FairnessFigures:
    """A channel can have any number of tallies, so a worker loads them, and only so many kinds of die."""
    channel = asked.channel
    scope = asked.session.id if asked.session else tallies.ALL_TIME  # with no session yet, that is empty too
    rolled = dice_rolled(db, channel, scope)
    kinds: Counter[str] = Counter()
    for each in rolled:
        if asked.source in (None, each.source) and asked.die_name in (None, each.name):
            kinds[each.dice] += each.rolls
    counted = tallies.load(db, channel, scope, "doubles", D6.name)
    if asked.dice:
        counted += tallies.load(db, channel, scope, history.kind_of(recall_total(asked.dice)), asked.dice)
        left_out = 0
    else:
        chosen = sorted(kinds, key=lambda dice: (dice not in COMMON_DICE, -kinds[dice]))[:MOST_KINDS]
        counted += [tally for dice in chosen for tally in tallies.load(db, channel, scope, "faces", dice)]
        left_out = len(kinds) - len(chosen)
    counted = [
        t for t in counted if asked.source in (None, t.source) and asked.die_name in (None, t.die_name)
    ]
    everyone = players.in_channel(db, channel)
    found = History(
        tallies=counted,
        seats={player.id: player.seat for player in everyone.values()},
        ranks=tallies.ranks(db, channel, {tally.dice for tally in counted}),
        named_dice=sum(1 for each in rolled if each.name and asked.die_name in (None, each.name)),
        kinds_left_out=left_out,
        dice=asked.dice,
        player=asked.player,
        die_name=asked.die_name,
    )
    return FairnessFigures(asked, everyone, found)


def _die_name(
    db: Db, request: Request, name: str | None, player: str | None, source: Source | None
) -> str | None:
    if name is None:
        return None
    if player or source == "bot":
        raise Refusal(
            "A named die is a physical one, judged on all its rolls. Leave out `player` and `source`."
        )
    if not (known := die_names.find(db, request, name)):
        raise Refusal(
            f"No die called {quoted(one_line(name, MAX_NAME))} has been recorded here. `/record` names one."
        )
    return known


class DieRolled(NamedTuple):
    dice: str
    source: str
    name: str  # of one physical die, else empty
    rolls: int


def dice_rolled(db: Db, channel: int, session: int) -> list[DieRolled]:
    rows = db.execute(
        "SELECT dice, source, die_name, sum(count) FROM tallies "
        "WHERE channel_id = ? AND session_id = ? AND kind = 'faces' GROUP BY dice, source, die_name",
        (channel, session),
    )
    return [DieRolled(*row) for row in rows]


class ChannelDetails(Tap, tag="fairness"):
    session: int | None  # its number
    source: Source | None
    player: int | None
    texts: str  # the dice and the die's name, as JSON, since either may hold a colon

    @classmethod
    def of(cls, asked: FairnessQuestion) -> "ChannelDetails":
        texts = msgspec.json.encode([asked.dice, asked.die_name]).decode()
        return cls(asked.session.number if asked.session else None, asked.source, asked.player, texts)

    def question(self, channel: int) -> FairnessQuestion:
        """Without its session, which has to be looked up."""
        dice, die_name = msgspec.json.decode(self.texts)
        return FairnessQuestion(channel, None, self.source, dice, self.player, die_name)


class FileDetails(Tap, tag="fairness-file"):
    upload: int  # the interaction
