"""The questions that the table must answer before a blow, or what it set off, can be applied."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from bot.dnd.aftermath import answered
from bot.dnd.judging import Attempt, Judgement, TableRuling, judge
from bot.dnd.saves import SaveResult
from bot.dnd.scene import Scene
from bot.features.fights.rules.fight_state import PendingRuling, PossibleAnswer

_MOST_THRESHOLDS = 4


def about_blows(
    scene: Scene, target: int, attempts: Sequence[Attempt], judgement: Judgement, *, secret: bool = False
) -> PendingRuling | None:
    """None if nothing is unknown, or if no answer would make a difference."""
    if not (unknown := judgement.unknown):
        return None
    to_hit = sorted({each.attack.total for each in attempts if each.attack and not each.attack.decided})
    armours = _armours(to_hit, secret) if "armour" in unknown else [("", None)]
    saves = [("Failed", False), ("Saved", True)] if "save" in unknown else [("", None)]
    rulings = [
        (", ".join(filter(None, (armour, save))) or "Apply it", TableRuling(ac, saved, rider=True))
        for (armour, ac), (save, saved) in product(armours, saves)
    ]
    if "rider" in unknown:
        rulings.append(("No effect", TableRuling(armours[-1][1], saves[-1][1], rider=False)))
    answers = tuple(_answer(scene, target, attempts, *each) for each in rulings)
    if not any(each.changes for each in answers):
        return None
    if "armour" in unknown or "rider" in unknown:
        return PendingRuling(target, "armour" if "armour" in unknown else "rider", answers)
    [save, *more] = [each.save for each in attempts if each.save and each.save.passed is None]
    return PendingRuling(target, "save", answers, None if more else save.dc, save.ability)


def about_purpose(scene: Scene, target: int, attempts: Sequence[Attempt]) -> PendingRuling | None:
    if not scene[target].status.max_hp:
        return None
    answers = (
        _answer(scene, target, attempts, "Damage"),
        _answer(scene, target, [replace(each, effect="healing") for each in attempts], "Healing"),
        _answer(scene, target, [replace(each, effect="temp hp") for each in attempts], "Temporary HP"),
        PossibleAnswer("Nothing", ()),
    )
    return PendingRuling(target, "purpose", answers)


def about_save(scene: Scene, save: SaveResult) -> PendingRuling:
    """For a save that a rule called for, by someone whose bonus is unknown."""
    answers = tuple(
        PossibleAnswer(label, tuple(answered(scene, save.saver, save.reason, passed=passed)))
        for label, passed in (("Failed", False), ("Saved", True))
    )
    return PendingRuling(save.saver, "check", answers, save.dc, save.ability, save.reason)


def _answer(
    scene: Scene, target: int, attempts: Sequence[Attempt], label: str, ruling: TableRuling | None = None
) -> PossibleAnswer:
    ruling = ruling or TableRuling()
    changes = judge(scene, target, attempts, ruling).changes
    return PossibleAnswer(label, tuple((target, change) for change in changes), ruling)


def _armours(to_hit: list[int], secret: bool) -> list[tuple[str, int | None]]:
    """The lowest total that is a hit settles them all. Of very many, the extremes are offered."""
    miss = "Miss", to_hit[-1] + 1
    if secret or len(to_hit) == 1:
        return [("Hit", to_hit[0]), miss]
    lowest = dict.fromkeys([*to_hit[: _MOST_THRESHOLDS - 1], to_hit[-1]])
    return [*((f"Hit from {total}", total) for total in lowest), miss]
