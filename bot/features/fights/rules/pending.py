"""What the table must say before a blow can be applied."""

from collections.abc import Sequence

from bot.engine.attacks import MISS
from bot.engine.rolled import Roll
from bot.engine.tree import Attack, Save
from bot.features.fights.rules.purposes import damage, settled
from bot.features.fights.rules.state import Doubt, Fighter, Ruling
from bot.features.fights.rules.status import Damage

_MOST_THRESHOLDS = 4


def doubt(target: Fighter, rolls: Sequence[Roll], *, secret: bool = False) -> Doubt | None:
    blows = [blow for turn in settled(rolls, target.ac, None) for blow in turn.blows]
    unsure = [blow.rolled for blow in blows if not blow.outcome]
    to_hit = sorted({rolled.check.total for rolled in unsure if rolled.check})
    dcs = [rolled.strike.dc for rolled in unsure if isinstance(rolled.strike, Save)]
    armours = _armours(to_hit, secret) if to_hit else [("", target.ac)]
    saves: list[tuple[str, bool | None]] = [("Failed", False), ("Saved", True)] if dcs else [("", None)]
    rulings = [
        Ruling(", ".join(filter(None, (armour, save))) or "Apply it", damage(rolls, ac, saved))
        for armour, ac in armours
        for save, saved in saves
    ]
    # What follows an attack after a `;` may be its rider, such as poison, or a deed of its own.
    attacks = [blow.outcome for blow in blows if isinstance(blow.rolled.strike, Attack)]
    could_all_miss = bool(attacks) and set(attacks) <= {MISS, None}
    if (
        rider := len(rolls) > 1
        and could_all_miss
        and any(each.damage.amount for each in rulings[-len(saves) :])
    ):
        rulings.append(Ruling("No effect", Damage(0)))
    if to_hit:
        return Doubt(target.id, "armour", tuple(rulings))
    if rider:
        return Doubt(target.id, "rider", tuple(rulings))
    return Doubt(target.id, "save", tuple(rulings), dcs[0] if len(dcs) == 1 else None) if dcs else None


def _armours(to_hit: list[int], secret: bool) -> list[tuple[str, int | None]]:
    """The lowest total that is a hit settles them all. Of very many, the extremes are offered."""
    miss = "Miss", to_hit[-1] + 1
    if secret or len(to_hit) == 1:
        return [("Hit", to_hit[0]), miss]
    lowest = dict.fromkeys([*to_hit[: _MOST_THRESHOLDS - 1], to_hit[-1]])
    return [*((f"Hit from {total}", total) for total in lowest), miss]
