"""Counts the event of `/fairness dice: 2d6=8` in a channel's history, or in a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.events import OF_THE_TOTAL, limits_of, looks_at_faces
from bot.engine.kept_dice import lots
from bot.engine.notation import reading, recall_total
from bot.engine.tree import Dice, Expression, Node, SystemRoll, Turn, pools, single_die
from bot.errors import Refusal
from bot.fairness.event_counts import EventCount, EventCounter
from bot.fairness.history import Kind
from bot.fairness.weights import tallied_in_ranges
from bot.features.verdicts.question import FairnessQuestion
from bot.logs.log import Series
from bot.table.stored import rolls, tallies
from bot.table.stored.rolls import Source


def by_source(db: Db, asked: FairnessQuestion, event: Expression) -> list[tuple[Source, EventCount]]:
    """The one with more throws first. Counted together, the bot's dice would water down real ones."""
    counter = EventCounter(event)
    sources: Sequence[Source] = [asked.source] if asked.source else get_args(Source)
    counts = [(source, _in_history(db, replace(asked, source=source), counter)) for source in sources]
    return sorted(counts, key=lambda pair: (-pair[1].rolls, -pair[1].left_out))


def _in_history(db: Db, asked: FairnessQuestion, counter: EventCounter) -> EventCount:
    """One die counts wherever it was thrown, as it does for the verdict. Secret rolls never count."""
    die = single_die(counter.dice)
    if die and not tallied_in_ranges(die):
        totals = _tallied(db, asked, "faces", die.name)
    elif die or looks_at_faces(counter.condition):
        return _by_faces(db, asked, counter)
    else:
        totals = _tallied(db, asked, "totals", reading(counter.dice))
    return counter.count(totals.total(), counter.times_in_totals(totals) or 0)


def in_file(every: Sequence[Series], event: Expression) -> list[tuple[str, EventCount]]:
    """Each with the name of its series."""
    counter, counts = EventCounter(event), []
    for series in every:
        if (times := counter.times_in_totals(series.counts)) is not None:
            counts.append(counter.count(series.rolls, times))
            continue
        throws = series.throws
        times = sum(many for faces, many in throws.items() if counter.happened(series.dice, faces))
        counts.append(counter.count(sum(throws.values()), times, series.rolls - sum(throws.values())))
    if not any(count.rolls for count in counts):
        raise Refusal(
            f"That file has only totals, which cannot tell `{reading(event)}`. Give each die its own column.",
            suggestions=[reading(event.total)],
        )
    return [(series.name, count) for series, count in zip(every, counts, strict=True)]


def _tallied(db: Db, asked: FairnessQuestion, kind: Kind, dice: str) -> Counter[int]:
    scope = asked.session.id if asked.session else tallies.ALL_TIME
    totals: Counter[int] = Counter()
    for tally in tallies.load(db, asked.channel, scope, kind, dice):
        wanted = (asked.source, tally.source), (asked.die_name, tally.die_name), (asked.player, tally.player)
        if all(only in (None, own) for only, own in wanted):
            totals.update(tally.counts)
    return totals


def _by_faces(db: Db, asked: FairnessQuestion, counter: EventCounter) -> EventCount:
    """Where the total does not matter, neither does a bonus: `2d6+3` can show doubles too."""
    on_total = any(limit.measure in OF_THE_TOTAL for limit in limits_of(counter.condition))

    @cache
    def fitting(text: str) -> Node | None:
        dice = recall_total(text)
        return dice if dice == counter.dice or (not on_total and _same_dice(dice, counter.dice)) else None

    counted = times = 0
    totals: Counter[int] = Counter()
    without_faces = 0
    for text, faces, total, many in _distinct_rolls(db, asked, pools(counter.dice)[0].die.name):
        if not (dice := fitting(text)):
            continue
        if faces:
            counted += many
            times += many * counter.happened(dice, tuple(face for _, face in rolls.unpack_faces(faces)))
        else:
            without_faces += many
            totals[total] += many if dice == counter.dice else 0
    if totals and (told := counter.times_in_totals(totals)) is not None:
        counted, times, without_faces = counted + totals.total(), times + told, without_faces - totals.total()
    return counter.count(counted, times, without_faces)


def _same_dice(rolled: Node, asked: Node) -> bool:
    def thrown(node: Node) -> Counter[object]:
        dice: Counter[object] = Counter()
        for lot in lots(node):
            dice.update({lot.die: lot.count} if isinstance(lot, Dice) and lot.plain else [lot])
        return dice

    try:
        return not isinstance(rolled, Turn | SystemRoll) and thrown(rolled) == thrown(asked)
    except Refusal:  # braces that keep totals
        return False


def _distinct_rolls(db: Db, asked: FairnessQuestion, die: str) -> Iterator[tuple[str, str, int, int]]:
    yield from db.execute(
        "SELECT dice, faces, total, count(*) FROM rolls "
        "WHERE session_id IN (SELECT id FROM sessions WHERE channel_id = ? AND id = coalesce(?, id)) "
        "AND source = coalesce(?, source) AND die_name = coalesce(?, die_name) "
        "AND player_id = coalesce(?, player_id) AND (faces = '' OR instr(faces, ?)) "
        "GROUP BY dice, faces, total",
        (asked.channel, asked.session and asked.session.id, asked.source, asked.die_name, asked.player, die),
    )
