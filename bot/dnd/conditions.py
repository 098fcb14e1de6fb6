"""How conditions and traits change a roll to hit and a saving throw."""

from collections.abc import Collection

from msgspec import Struct

from bot.dnd.scene import Combatant, Scene
from bot.engine.notation import adjusted
from bot.engine.rewriting import add
from bot.engine.tree import D20, Dice, Expression, Negate, Node, Part, numbered_die, pools
from bot.text import name_key

_HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")
_INCAPACITATING = (*_HELPLESS, "incapacitated")
_ATTACKS_WORSE = ("blinded", "frightened", "poisoned", "prone", "restrained")
_EASIER_TO_HIT = ("blinded", "restrained", *_HELPLESS)
_CRITICAL_IN_MELEE = ("paralyzed", "unconscious")
_STOPS_DODGING = (*_INCAPACITATING, "grappled", "restrained")
_SPELLINGS = {
    "bane": "baned",
    "bless": "blessed",
    "blind": "blinded",
    "concentration": "concentrating",
    "dodge": "dodging",
    "paralysed": "paralyzed",
}
D4 = Dice(1, numbered_die(4))


class Modifiers(Struct, frozen=True):
    """Each field holds the names of the rules that have that effect on one roll of a d20."""

    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    plus_d4: tuple[str, ...] = ()
    minus_d4: tuple[str, ...] = ()
    critical: tuple[str, ...] = ()  # a hit is a critical hit
    fails: tuple[str, ...] = ()  # a save fails with no roll

    @property
    def edge(self) -> int:
        """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
        return bool(self.advantage) - bool(self.disadvantage)

    @property
    def rules(self) -> tuple[str, ...]:
        named = (*self.advantage, *self.disadvantage, *self.plus_d4, *self.minus_d4, *self.critical)
        return self.fails or tuple(dict.fromkeys(named))

    def without(self, rules: Collection[str]) -> "Modifiers":
        effects = (self.advantage, self.disadvantage, self.plus_d4, self.minus_d4, self.critical, self.fails)
        return Modifiers(*(tuple(name for name in names if name not in rules) for names in effects))

    def applied_to(self, roll: Node) -> Node:
        """Advantage that the roll has already counts as one more source of it."""
        if (self.advantage or self.disadvantage) and has_a_d20(roll):
            [part] = adjusted(
                [Part(Expression(roll))], advantage=bool(self.advantage), disadvantage=bool(self.disadvantage)
            )
            roll = part.expression.total
        if self.plus_d4:
            roll = add([roll, D4])
        return add([roll, Negate(D4)]) if self.minus_d4 else roll


def has_a_d20(roll: Node) -> bool:
    d20s = [pool for pool in pools(roll) if pool.die == D20]
    return len(d20s) == 1 and d20s[0].kept == 1 and not d20s[0].explode


def condition_name(text: str) -> str:
    """As the books spell it. Only the first word counts, so that `poisoned (spider)` is poisoned."""
    word = name_key(text).replace("(", " ").partition(" ")[0].rstrip(",:;.")
    return _SPELLINGS.get(word, word)


def is_a_reminder(text: str) -> bool:
    """Whether no rule here changes a roll for it."""
    others = ("baned", "blessed", "concentrating", "dodging", "invisible")
    return condition_name(text) not in (*_INCAPACITATING, *_ATTACKS_WORSE, *others)


def laid_on(combatant: Combatant) -> set[str]:
    return {condition_name(each.text) for each in combatant.status.conditions}


def conditions_of(combatant: Combatant) -> set[str]:
    """With being unconscious, which a creature at 0 hit points is."""
    return laid_on(combatant) | {"unconscious"} if combatant.status.down else laid_on(combatant)


def is_incapacitated(combatant: Combatant) -> bool:
    return not conditions_of(combatant).isdisjoint(_INCAPACITATING)


def is_immune_to(combatant: Combatant, condition: str) -> bool:
    name = condition_name(condition)
    turned_to_stone = name == "poisoned" and "petrified" in laid_on(combatant)
    return turned_to_stone or name in combatant.creature.condition_immunities


def incapacitated_by(combatant: Combatant) -> str | None:
    return next(iter(_among(conditions_of(combatant), *_INCAPACITATING)), None)


def check_modifiers(combatant: Combatant) -> Modifiers:
    """Of an ability check."""
    return Modifiers(disadvantage=_among(laid_on(combatant), "frightened", "poisoned"))


def attack_modifiers(scene: Scene, attacker: Combatant, target: Combatant, *, ranged: bool) -> Modifiers:
    """A rule that comes from the target's condition is named so: "target prone"."""
    own, theirs = laid_on(attacker), conditions_of(target)
    if "unconscious" in theirs:
        theirs.add("prone")
    advantage = [*_among(own, "invisible"), *_on_target(theirs, *_EASIER_TO_HIT)]
    disadvantage = [*_among(own, *_ATTACKS_WORSE), *_on_target(theirs, "invisible")]
    if ranged:
        disadvantage += _on_target(theirs, "prone")
    elif "unconscious" not in theirs:
        advantage += _on_target(theirs, "prone")
    if _is_dodging(theirs) and "blinded" not in theirs and "invisible" not in own:
        disadvantage.append("target dodging")
    if "Pack Tactics" in attacker.creature.traits and not all(map(is_incapacitated, scene.allies(attacker))):
        advantage.append("Pack Tactics")
    critical = () if ranged else _on_target(theirs, *_CRITICAL_IN_MELEE)
    return Modifiers(
        tuple(advantage), tuple(disadvantage), _among(own, "blessed"), _among(own, "baned"), critical
    )


def save_modifiers(saver: Combatant, ability: str | None, *, magical: bool) -> Modifiers:
    own = conditions_of(saver)
    advantage = []
    if ability == "dex" and _is_dodging(own):
        advantage.append("dodging")
    if magical and "Magic Resistance" in saver.creature.traits:
        advantage.append("Magic Resistance")
    return Modifiers(
        advantage=tuple(advantage),
        disadvantage=_among(own, "restrained") if ability == "dex" else (),
        plus_d4=_among(own, "blessed"),
        minus_d4=_among(own, "baned"),
        fails=_among(own, *_HELPLESS) if ability in ("str", "dex") else (),
    )


def _is_dodging(conditions: set[str]) -> bool:
    return "dodging" in conditions and conditions.isdisjoint(_STOPS_DODGING)


def _among(conditions: set[str], *names: str) -> tuple[str, ...]:
    return tuple(name for name in names if name in conditions)


def _on_target(conditions: set[str], *names: str) -> tuple[str, ...]:
    return tuple(f"target {name}" for name in names if name in conditions)
