"""What dice that are already rolled do to one target. No dice are thrown here, so it can be asked again."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from bot.dnd.conditions import is_immune_to
from bot.dnd.defences import IMMUNE, UNTYPED, DamageTaken, guard_of
from bot.dnd.scene import Combatant, Scene
from bot.dnd.status import MAX_HP, Afflict, Change, Damage, Healing, TempHp
from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED

MASSIVE_DAMAGE = "massive damage"
BEYOND_HEALING = "dead"

Unknown: TypeAlias = Literal["armour", "save", "rider"]


class AttackRoll(Struct, frozen=True, omit_defaults=True):
    dice: str  # the reading of the roll to hit
    total: int
    decided: str | None = None  # MISS or CRITICAL_HIT, if the natural decides it
    crit_from: int = 20
    always_crit: bool = False
    typed_ac: int | None = None  # it counts against a target that has none of its own


class SaveAttempt(Struct, frozen=True, omit_defaults=True):
    ability: str | None
    dc: int | None
    damage: Literal["none", "half", "full"]  # what is taken on a success, which always avoids the condition
    passed: bool | None = None


class Attempt(Struct, frozen=True, omit_defaults=True):
    """One blow as it was rolled. It can be stored as JSON, to be judged when the table has ruled."""

    name: str
    effect: Literal["damage", "healing", "temp hp"] = "damage"
    amounts: dict[str, int] = {}  # by damage type, before any halving
    once: dict[str, int] = {}  # added if this is the first attack to hit
    attack: AttackRoll | None = None
    save: SaveAttempt | None = None
    rider: Literal["yes", "maybe"] | None = None  # whether it needs the attack before it to hit
    magical: bool = False
    affliction: Afflict | None = None
    rules: tuple[str, ...] = ()  # those that changed its rolls


class TableRuling(Struct, frozen=True, omit_defaults=True):
    """What the table says, which stands over anything that was known or rolled."""

    ac: int | None = None
    saved: bool | None = None
    rider: bool | None = None  # whether what follows a miss after a `;` lands all the same
    ignored: frozenset[str] = frozenset()  # rules, by the names that results give them


class BlowResult(Struct, frozen=True):
    attempt: Attempt
    outcome: str | None  # as the engine names it. None while unknown: the damage is then as if it landed
    damage: tuple[DamageTaken, ...] = ()
    with_once: bool = False
    laid: str | None = None  # the condition
    rules: tuple[str, ...] = ()  # every rule that changed it

    @property
    def amount(self) -> int:
        """Of damage taken, healing or temporary hit points."""
        return min(sum(each.taken for each in self.damage), MAX_HP)


class Judgement(Struct, frozen=True):
    blows: tuple[BlowResult, ...]
    unknown: tuple[Unknown, ...]  # what the table has to rule on
    changes: tuple[Change, ...]  # none while anything is unknown

    @property
    def amount(self) -> int:
        return sum(blow.amount for blow in self.blows)

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule for blow in self.blows for rule in blow.rules))


NO_RULING = TableRuling()


def judge(scene: Scene, id: int, attempts: Sequence[Attempt], ruling: TableRuling = NO_RULING) -> Judgement:
    """What these attempts do to the combatant with this id. Give its changes to `aftermath`."""
    target = scene[id]
    blows: list[BlowResult] = []
    unknown: list[Unknown] = []
    attacks: list[str | None] = []
    for attempt in attempts:
        if (reaches := _reaches(attempt, attacks, ruling)) is False:
            continue
        outcome, saved = _outcome(attempt, target, ruling)
        if attempt.attack:
            attacks.append(outcome)
        if reaches is None:
            unknown.append("rider")
        if attempt.attack and outcome is None:
            unknown.append("armour")
        if saved is None:
            unknown.append("save")
        once = bool(attempt.once) and outcome != MISS and not any(blow.with_once for blow in blows)
        blows.append(_blow(scene, target, attempt, outcome, bool(saved), once, ruling))
    changes = [change for hit in _hits(blows) for change in _changes(target, hit, ruling)]
    if not target.status.max_hp and not any(each.affliction for each in attempts):
        unknown = []  # no answer could change anything
    return Judgement(tuple(blows), tuple(dict.fromkeys(unknown)), () if unknown else tuple(changes))


def _reaches(attempt: Attempt, attacks: list[str | None], ruling: TableRuling) -> bool | None:
    """Whether it gets to the target at all, after attacks with these outcomes. None if the table must say."""
    if attempt.rider == "maybe" and set(attacks) <= {MISS, None}:
        return ruling.rider
    return attempt.rider != "yes" or attacks[-1] != MISS


def _outcome(attempt: Attempt, target: Combatant, ruling: TableRuling) -> tuple[str | None, bool | None]:
    """With whether the target saved, which is False where it had no save to make."""
    outcome = _attack_outcome(attempt.attack, target, ruling) if attempt.attack else HIT
    if not attempt.save or outcome == MISS:
        return outcome, False
    saved = attempt.save.passed if ruling.saved is None else ruling.saved
    if attempt.attack:
        return outcome, saved
    return None if saved is None else SAVED if saved else FAILED_SAVE, saved


def _attack_outcome(attack: AttackRoll, target: Combatant, ruling: TableRuling) -> str | None:
    ac = next((each for each in (ruling.ac, target.creature.ac, attack.typed_ac) if each is not None), None)
    if attack.decided or ac is None:
        return attack.decided
    return MISS if attack.total < ac else CRITICAL_HIT if attack.always_crit else HIT


def _blow(
    scene: Scene,
    target: Combatant,
    attempt: Attempt,
    outcome: str | None,
    saved: bool,
    once: bool,
    ruling: TableRuling,
) -> BlowResult:
    if attempt.effect != "damage":
        if target.status.dead:
            return BlowResult(attempt, outcome, rules=(BEYOND_HEALING,))
        amount = max(sum(attempt.amounts.values()), 0)
        return BlowResult(attempt, outcome, (DamageTaken(UNTYPED, amount, amount),), rules=attempt.rules)
    on_save = attempt.save.damage if attempt.save and saved else "full"
    if outcome == MISS or on_save == "none":
        return BlowResult(attempt, outcome, rules=attempt.rules)
    amounts = Counter(attempt.amounts)
    amounts.update(attempt.once if once else {})
    guard = guard_of(target, scene.book, magical=attempt.magical)
    damage = guard.against(amounts, halved=on_save == "half", ignored=ruling.ignored)
    rules = [*attempt.rules, *(rule for each in damage for rule in each.rules)]
    laid = attempt.affliction.condition.text if attempt.affliction and not saved else None
    if laid and is_immune_to(target, laid) and IMMUNE not in ruling.ignored:
        laid = None
        rules.append(IMMUNE)
    return BlowResult(attempt, outcome, damage, once, laid, tuple(dict.fromkeys(rules)))


def _hits(blows: list[BlowResult]) -> list[list[BlowResult]]:
    """An attack and its riders are one hit, for death saves, concentration and massive damage."""
    hits: list[list[BlowResult]] = []
    for blow in blows:
        if blow.attempt.rider and hits:
            hits[-1].append(blow)
        else:
            hits.append([blow])
    return hits


def _changes(target: Combatant, hit: list[BlowResult], ruling: TableRuling) -> list[Change]:
    changes: list[Change] = []
    if (amount := min(sum(blow.amount for blow in hit), MAX_HP)) and target.status.max_hp:
        match hit[0].attempt.effect:
            case "damage":
                types = tuple(each.type for blow in hit for each in blow.damage if each.taken and each.type)
                critical = hit[0].outcome == CRITICAL_HIT
                changes.append(Damage(amount, critical, types, MASSIVE_DAMAGE in ruling.ignored))
            case "healing":
                changes.append(Healing(amount))
            case "temp hp":
                changes.append(TempHp(amount))
    return [*changes, *(blow.attempt.affliction for blow in hit if blow.laid and blow.attempt.affliction)]
