"""What `/fairness` was asked about a channel, and the tallies that answer it."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.engine.tree import D6, Expression, Node, single_die
from bot.errors import Refusal, Remedy
from bot.fairness import planned
from bot.fairness.event_counts import event_to_count
from bot.fairness.history import History, Kind, LatestTest
from bot.fairness.weights import COMMON_DICE
from bot.features.real_dice import die_names, die_test_store
from bot.features.real_dice.die_names import KIND_OF_DIE
from bot.table import history, people, sessions
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import players, tallies
from bot.table.stored.players import Player
from bot.table.stored.rolls import Source
from bot.table.stored.session_rows import Session
from bot.text import MAX_NAME, MENTION, name_key, one_line, quoted

MOST_KINDS = 15  # of die in one report: the common ones, and then the most rolled
_DICE_WORD = re.compile(r"(?<!\S)[0-9]*d(?:[0-9]+|f|%)(?!\S)", re.IGNORECASE)


class FairnessQuestion(Struct, frozen=True):
    channel: int
    session: Session | None = None  # None for all history
    source: Source | None = None
    dice: str | None = None
    player: int | None = None
    die_name: str | None = None
    event: Expression | None = None  # to count, as in `2d6=8`


class FairnessFigures(Struct, frozen=True):
    question: FairnessQuestion
    players: dict[int, Player]
    history: History


def check_options(has_file: bool, *, of_a_channel: bool, of_a_file: dict[str, object]) -> None:
    """An option that would change nothing is refused, so that nobody believes that it has."""
    if has_file and of_a_channel:
        raise Refusal(
            "A file is judged by itself. It takes only `dice`, `column`, `by` and `skip_impossible`."
        )
    if not has_file and (given := [option for option, value in of_a_file.items() if value]):
        raise Refusal(f"`{given[0]}` says how to read a `file`, and there is none.")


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
    if dice and not player and not name:
        dice, player, name = _sort_out(db, request, dice)
    die_name = _die_name(db, request, name, player, source) if name is not None else None
    if name and die_name and not dice and not KIND_OF_DIE.search(die_name):
        dice = next(iter(KIND_OF_DIE.findall(name)), None)  # `red d6` is the d6 of the red set
    asked = _read_or_offer_names(db, request, dice) if dice else None
    return FairnessQuestion(
        request.channel,
        dice=_as_tallied(asked.total) if asked else None,
        event=event_to_count(asked),
        die_name=die_name,
        session=sessions.find(db, request, None) if this_session else None,
        source=source,
        player=people.find(db, request, player).id if player else None,
    )


def _read_or_offer_names(db: Db, request: Request, typed: str) -> Expression:
    try:
        return read_dice(db, request, typed, for_odds=True).one()
    except Refusal as refusal:
        options = dict.fromkeys(die_names.in_channel(db, request), "name")
        options |= {player.name: "player" for player in people.visible(db, request) if player.seat}
        if refusal.suggestions or not (near := get_close_matches(typed, options)):
            raise
        raise Refusal(
            f"No dice, player or named die here is called {quoted(one_line(typed, MAX_NAME))}.",
            remedies=[Remedy(name, {"dice": None, options[name]: name}) for name in near],
        ) from None


def _as_tallied(dice: Node) -> str:
    die = single_die(dice)
    return die.name if die else reading(dice)


def _sort_out(db: Db, request: Request, typed: str) -> tuple[str | None, str | None, str | None]:
    """The dice, the player and the die's name in a first option such as `Bo`, `Bo's d20` or `red`."""
    words = _DICE_WORD.sub("", typed).strip()
    if not words:
        return typed, None, None
    if _dice_called(db, request, typed):
        return None, None, typed
    dice = " ".join(_DICE_WORD.findall(typed)) or None
    player = re.sub(r"['’]s$", "", words)
    if MENTION.fullmatch(player):
        return dice, player, None
    return (dice, player, None) if people.is_known(db, request, player) else (typed, None, None)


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
    rolled = _dice_rolled(db, channel, scope)
    kinds: Counter[tuple[Kind, str]] = Counter()
    for each in rolled:
        if asked.source in (None, each.source) and asked.die_name in (None, each.name):
            kinds[each.kind, each.dice] += each.rolls
    if asked.dice:
        chosen, left_out = [(history.kind_of(recall_total(asked.dice)), asked.dice)], 0
    else:
        chosen = sorted(kinds, key=lambda kind: (kind[1] not in COMMON_DICE, -kinds[kind]))[:MOST_KINDS]
        left_out = len(kinds) - len(chosen)
    counted = tallies.load(db, channel, scope, "doubles", D6.name)
    for kind, dice in chosen:
        # Unasked, totals are judged only where real dice have no faces to judge.
        loaded = tallies.load(db, channel, scope, kind, dice)
        counted += [each for each in loaded if asked.dice or kind == "faces" or each.source == "physical"]
    counted = [
        t for t in counted if asked.source in (None, t.source) and asked.die_name in (None, t.die_name)
    ]
    everyone = players.in_channel(db, channel)
    found = History(
        tallies=counted,
        seats={player.id: player.seat for player in everyone.values()},
        ranks=tallies.ranks(db, channel, {tally.dice for tally in counted}),
        named_dice=sum(
            each.name == asked.die_name if asked.die_name else each.is_named_die for each in rolled
        ),
        kinds_left_out=left_out,
        dice=asked.dice,
        player=asked.player,
        die_name=asked.die_name,
        tests=_latest_tests(db, channel, {(tally.die_name, tally.dice) for tally in counted}),
    )
    return FairnessFigures(asked, everyone, found)


def _latest_tests(db: Db, channel: int, dice: set[tuple[str, str]]) -> dict[tuple[str, str], LatestTest]:
    finished = [test for test in die_test_store.finished(db, channel) if (test.name, test.dice) in dice]
    tests = Counter((test.name, test.reading) for test in finished)
    latest = {(test.name, test.reading): test for test in finished}
    return {
        die: LatestTest(test.verdict or planned(test.counts or []), tests[die], test.reopened)
        for die, test in latest.items()
    }


def _die_name(db: Db, request: Request, typed: str, player: str | None, source: Source | None) -> str:
    if player or source == "bot":
        raise Refusal(
            "A named die is a physical one, judged on all its rolls. Leave out `player` and `source`."
        )
    if len(same := _dice_called(db, request, typed)) == 1:
        return same[0]
    near = same or get_close_matches(typed, die_names.in_channel(db, request))
    name = quoted(one_line(typed, MAX_NAME))
    raise Refusal(
        f"Which {name}?" if same else f"No die called {name} has been recorded here. `/record` names one.",
        remedies=[Remedy(each, {"name": each, "dice": None}) for each in near[:5]],
    )


def _dice_called(db: Db, request: Request, typed: str) -> list[str]:
    """`red` finds `red d6` and `red d20`, unless a die has just that name."""
    if known := die_names.find(db, request, typed):
        return [known]
    key = name_key(one_line(typed, MAX_NAME))
    return [name for name in die_names.in_channel(db, request) if die_names.without_kind(name) == key]


class _DieRolled(NamedTuple):
    kind: Kind
    dice: str
    source: str
    name: str  # of one physical die, else empty
    rolls: int

    @property
    def is_named_die(self) -> bool:
        return self.kind == "faces" and bool(self.name)


def _dice_rolled(db: Db, channel: int, session: int) -> list[_DieRolled]:
    rows = db.execute(
        "SELECT CASE kind WHEN 'faces' THEN kind ELSE 'totals' END, dice, source, die_name, sum(count) "
        "FROM tallies WHERE channel_id = ? AND session_id = ? AND kind IN ('faces', 'total only') "
        "GROUP BY kind, dice, source, die_name",
        (channel, session),
    )
    return [_DieRolled(*row) for row in rows]
