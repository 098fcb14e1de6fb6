"""Which dice can have a test of planned length, and how long it should be."""

from bot.engine.tree import FATE, Die, Node, single_die

MOST_SIDES = 100
FEWEST_ROLLS, MOST_ROLLS = 10, 5_000

# These catch the modest bias of blind_spot.py four times in five. benchmarks/calibration.py measures that.
_USUAL_ROLLS = {2: 320, 3: 320, 4: 280, 5: 260, 6: 240, 7: 220, 8: 200, 9: 180, 10: 160, 11: 160, 12: 160}


def testable_die(dice: Node) -> Die | None:
    """The die, if this is one plain numbered or Fate die."""
    die = single_die(dice)
    return die if die and (die.numbered or die == FATE) and 2 <= len(die.faces) <= MOST_SIDES else None


def usual_rolls(sides: int) -> int:
    rolls_for_each_side = 14 if sides <= 30 else 16
    return _USUAL_ROLLS.get(sides, rolls_for_each_side * sides)
