"""A session's luck, and its rarest roll."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from bot.engine.chances import exact_odds
from bot.engine.notation import recall_total
from bot.engine.systems.cthulhu import Cthulhu
from bot.engine.tree import SystemRoll, Turn, pools, single_die
from bot.fairness.history import Tally, merged_by
from bot.fairness.luck import interest, luck
from bot.fairness.results import Luck
from bot.fairness.weights import tallied_in_ranges

MOST_EXPRESSIONS = 100  # the most rolled
MOST_PLAYERS = 200
# These are the engine's estimates, not a clock's readings, so every host finds the same roll.
ODDS_SECONDS, ODDS_SECONDS_EACH = 2.0, 0.3


class TableLuck(Struct, frozen=True):
    """With one kind of die."""

    dice: str
    players: list[tuple[int, Luck]]  # the luckiest first


class RareRoll(Struct, frozen=True):
    player: int
    dice: str
    total: int
    high: bool
    chance: Fraction  # of a total at least so far out


def table_luck(faces: list[Tally], totals: list[Tally]) -> TableLuck | None:
    """With the die that says most about the most players, so that luck compares like with like."""
    interests: defaultdict[str, float] = defaultdict(float)
    by_player = merged_by(faces, lambda tally: (tally.dice, tally.player))
    for (dice, _), counts in by_player.items():
        interests[dice] += interest(dice, counts.total())
    digits = _read_as_digits(totals)
    for dice in sorted(interests, key=lambda dice: -interests[dice]):
        die = single_die(recall_total(dice))
        if die and dice not in digits and not tallied_in_ranges(die) and die.faces[0] != die.faces[-1]:
            rolled = [(player, counts) for (kind, player), counts in by_player.items() if kind == dice]
            found = [(player, luck(die, counts)) for player, counts in rolled[:MOST_PLAYERS]]
            return TableLuck(dice, sorted(found, key=lambda each: -each[1].lean))
    return None


def rarest_roll(totals: list[Tally]) -> RareRoll | None:
    """The total furthest out in a tail, among the expressions whose odds are quick to work out."""
    expressions = list(merged_by(totals, lambda tally: tally.dice).items())[:MOST_EXPRESSIONS]
    found = []
    for dice, seen in expressions:
        if isinstance(node := recall_total(dice), Turn):  # its lowest total is just a miss
            continue
        if odds := exact_odds(node, min(ODDS_SECONDS / len(expressions), ODDS_SECONDS_EACH)):
            high, low = max(seen), min(seen)
            found += [(odds.at_least(high), dice, high, True), (odds.at_most(low), dice, low, False)]
    if not (found := [entry for entry in found if 0 < entry[0] < Fraction(1, 2)]):
        return None
    chance, dice, total, is_high = min(found, key=lambda entry: entry[0])
    player = next(tally.player for tally in totals if tally.dice == dice and total in tally.counts)
    return RareRoll(player, dice, total, is_high, chance)


def _read_as_digits(totals: list[Tally]) -> set[str]:
    """Call of Cthulhu's d10s are the digits of a roll that should be low, so a high face is no luck."""
    nodes = map(recall_total, list(merged_by(totals, lambda tally: tally.dice))[:MOST_EXPRESSIONS])
    games = (node for node in nodes if isinstance(node, SystemRoll) and isinstance(node.rule, Cthulhu))
    return {pool.die.name for node in games for pool in pools(node)}
