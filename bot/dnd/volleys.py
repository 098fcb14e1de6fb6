"""An action's notation, cut into the pieces that each go to one target."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import Action, Creature
from bot.dnd.defences import UNTYPED
from bot.engine.notation import recall, written
from bot.engine.rewriting import add
from bot.engine.tree import (
    DAMAGE_TYPES,
    Attack,
    Expression,
    Node,
    Number,
    Part,
    Strike,
    SureHit,
    Turn,
    Typed,
)

_FLAT = re.compile(r"([0-9]+)(?: #)? ?(.*)")  # the notation has no roll without dice, and Heal needs none


class Volley(Struct, frozen=True):
    """One attack with its riders, one dart, or one roll of damage to save against."""

    source: Action  # in a Multiattack, the action behind it
    strikes: tuple[Strike, ...]  # none repeats. If there are several, the rest need the first to hit


def expressions_of(action: Action) -> list[Expression]:
    """Its rolls, with the repeats of whole rolls written out."""
    if not action.dice:
        return []
    if (flat := _FLAT.fullmatch(action.dice)) and flat[2] in ("", *DAMAGE_TYPES):
        return [Expression(Number(int(flat[1])), label=flat[2] or None)]
    expressions = [part.expression for part in recall(action.dice) for _ in range(part.times)]
    if action.kind != "attack":
        return expressions
    return [
        each
        if isinstance(each.total, Turn)
        else Expression(Turn((Attack(each.total, Number(0)),)), label=each.label)
        for each in expressions
    ]


def strikes_of(expression: Expression) -> list[Strike]:
    """With repeats written out. Bare dice are a sure hit, of the type that their label starts with."""
    if isinstance(turn := expression.total, Turn):
        return [replace(strike, times=1) for strike in turn.strikes for _ in range(strike.times)]
    word = re.split(r"\W", (expression.label or "").lower())[0]
    if word in DAMAGE_TYPES and first_type(expression.total) == UNTYPED:
        return [SureHit(Typed(expression.total, word))]
    return [SureHit(expression.total)]


def first_type(damage: Node) -> str:
    return next((term.damage_type for term in add([damage]).terms if isinstance(term, Typed)), UNTYPED)


def once_of(action: Action) -> Node | None:
    turns = (each.total for each in expressions_of(action))
    return next((turn.once for turn in turns if isinstance(turn, Turn) and turn.once), None)


def volleys_of(creature: Creature, action: Action) -> list[Volley]:
    volleys: list[Volley] = []
    for source, strike in _sourced_strikes(creature, action):
        last = volleys[-1] if volleys else None
        if (
            last
            and last.source == source
            and isinstance(last.strikes[0], Attack)
            and not isinstance(strike, Attack)
        ):
            volleys[-1] = Volley(source, (*last.strikes, strike))
        else:
            volleys.append(Volley(source, (strike,)))
    return volleys


def with_extra_attacks(creature: Creature, action: Action) -> Action:
    """A weapon whose dice are a single attack, made as many times as the creature attacks in one action."""
    if (
        creature.attacks_per_action < 2
        or action.spell
        or action.cost != "action"
        or action.uses
        or action.parts
    ):
        return action
    volleys = volleys_of(creature, action)
    if len(volleys) != 1 or not isinstance(volleys[0].strikes[0], Attack):
        return action
    return as_action(action, volleys * creature.attacks_per_action, once_of(action))


def with_sneak_attack(creature: Creature, action: Action) -> Action:
    """A weapon with the creature's Sneak Attack as its `once`, unless it has one already."""
    if not creature.sneak_attack or action.spell or action.kind != "damage" or once_of(action):
        return action
    volleys = volleys_of(creature, action)
    if not any(isinstance(volley.strikes[0], Attack) for volley in volleys):
        return action
    return as_action(action, volleys, recall(creature.sneak_attack)[0].expression.total)


def as_action(action: Action, volleys: list[Volley], once: Node | None) -> Action:
    """The same action, with these volleys in the place of its own."""
    strikes = tuple(strike for volley in volleys for strike in volley.strikes)
    if all(isinstance(strike, SureHit) for strike in strikes):  # `&` cannot join these
        return replace(action, dice=written(Part(Expression(strike.damage)) for strike in strikes))
    attacks = any(isinstance(strike, Attack) for strike in strikes)
    parts = tuple(volley.source.name for volley in volleys for _ in volley.strikes) if action.parts else ()
    return replace(
        action, dice=written([Part(Expression(Turn(strikes, once if attacks else None)))]), parts=parts
    )


def _sourced_strikes(creature: Creature, action: Action) -> Iterator[tuple[Action, Strike]]:
    source = action
    strikes = [strike for expression in expressions_of(action) for strike in strikes_of(expression)]
    for place, strike in enumerate(strikes):
        if place < len(action.parts):
            source = creature.action(action.parts[place]) or action
        yield replace(source, magical=source.magical or action.magical), strike
