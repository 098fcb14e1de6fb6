"""The odds of an attack or a spell against one creature, under the rules that the table would apply."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import isinf

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import ABILITIES, Action, Book, Creature
from bot.dnd.damage_odds import DamageOdds, Step
from bot.dnd.saves import saving_roll
from bot.dnd.scene import Combatant, Matchup, Scene, unhurt
from bot.dnd.volleys import Volley, expressions_of, once_of, strikes_of, volleys_of
from bot.engine.attacks import CRITICAL_HIT, MISS, SAVED, against
from bot.engine.chances import Odds
from bot.engine.dropping_a_target import MAX_TARGET_HP, check_is_damage, dropped_within, expected_turns
from bot.engine.exact.budget import TooCostly
from bot.engine.notation import DiceRead, Tip, written
from bot.engine.tree import D20, Attack, Part, Save, Turn
from bot.engine.turn_odds import StrikeOdds
from bot.errors import Refusal
from bot.features.odds import as_json
from bot.features.odds.cards.chance_to_drop import drop_card
from bot.features.odds.cards.mean_damage import damage_card
from bot.features.odds.cards.wording import LETTERS, tip_note
from bot.features.odds.findings import FEWEST_TURNS, MOST_TURNS, DropChances, Findings
from bot.features.odds.jobs import check_options
from bot.features.odds.staying_up import drop_chances_despite, is_countable, traits_that_keep_it_up
from bot.text import name_key
from bot.ui.card import Card, lines
from bot.ui.markdown import escape
from bot.ui.numbers import decimal, percent
from bot.workers.answer import Answer


class Deed(Struct, frozen=True):
    """One of the things that are compared."""

    parts: list[Part]  # several, where an action has a rider
    action: Action | None  # if the dice are a creature's action or a spell, which knows more than they say


class DeedOdds(Struct, frozen=True):
    findings: Findings
    rules: list[str]  # those that changed them
    laid: dict[str, Fraction]  # the chance of each condition


def deeds_in(read: DiceRead, action_named: Callable[[str], Action | None]) -> list[Deed]:
    """`action_named` is given each name that the dice used."""
    actions = list(filter(None, (action_named(used.key) for used in read.named)))
    if len(read.named) == len(actions) == 1:
        [action] = actions
        if len(read.parts) == 1 or len(read.parts) == len(expressions_of(action)):
            return [Deed(read.parts, action)]
    by_label = {name_key(action.name): action for action in actions}
    return [Deed([part], by_label.get(name_key(part.expression.label or ""))) for part in read.parts]


def lone_matchup(target: Creature, book: Book) -> Matchup:
    """Anyone against this creature, unhurt and outside any fight."""
    return Matchup(Scene((unhurt(0, Creature("Anyone")), unhurt(1, target, monster=True)), book), 0, 1)


def odds_against(
    deeds: Sequence[Deed],
    tips: Sequence[Tip],
    matchup: Matchup,
    hp: int | None,
    ac: int | None,
    save: int | None,
) -> Answer:
    """`hp`, `ac` and `save` stand in the place of the target's own."""
    check_options([deed.parts[0] for deed in deeds], hp, ac, save)
    matchup = _adjusted(matchup, ac, save)
    target = matchup.scene[matchup.target]
    left = hp or (0 if target.status.down else target.status.hp + target.status.temp)
    try:
        worked = [_odds_of(deed, matchup, left, save, 1 / len(deeds)) for deed in deeds]
    except TooCostly:
        raise Refusal("That is too many dice to count against a target. Use `ac`, `save` and `hp`.") from None
    options = [each.findings for each in worked]
    rules = list(dict.fromkeys(rule for each in worked for rule in each.rules))

    def card(_: int) -> Card:
        found = drop_card(options) if hp else damage_card(options)
        text = found.text.split("\n")
        answer_ends = 1 if len(options) > 1 else 3 if hp else 2
        about = lines(
            _target_line(target, rules), None if hp else _turns_line(options), *_condition_lines(worked)
        )
        text.insert(answer_ends, about)
        return replace(found, text=lines("\n".join(text), *map(tip_note, tips)))

    named = {"name": target.creature.name, "rules": rules}
    return Answer(card, lambda: as_json.odds(options, None, left, tips) | {"target": named})


def _adjusted(matchup: Matchup, ac: int | None, save: int | None) -> Matchup:
    target = matchup.scene[matchup.target]
    creature = target.creature if ac is None else replace(target.creature, ac=ac)
    if save is not None:
        creature = replace(creature, saves=dict.fromkeys(ABILITIES, save))
    cast = (replace(each, creature=creature) if each is target else each for each in matchup.scene.combatants)
    return replace(matchup, scene=replace(matchup.scene, combatants=tuple(cast)))


def _odds_of(deed: Deed, matchup: Matchup, hp: int, save: int | None, share: float) -> DeedOdds:
    scene, actor, target, odds = matchup.scene, matchup.actor, matchup.target, DamageOdds(share)
    parts = [replace(part, expression=against(part.expression, save=save)) for part in deed.parts]
    action = replace(deed.action or Action("Roll"), dice=written(parts))
    _check_harms(action, scene[target])
    volleys = volleys_of(scene[actor].creature, action) if deed.action else list(_each_alone(action))
    steps = odds.steps(scene, actor, volleys, target, once_of(action))
    rules = [rule for step in steps for each in step.odds.values() for rule in each.rules]
    total = Odds(odds.total(steps), "exact")
    expression, totals, drop = deed.parts[0].expression, total.distribution.totals, None
    if 0 < hp <= MAX_TARGET_HP:
        traits = traits_that_keep_it_up(scene[target], steps)
        if traits and is_countable(scene[target], hp, steps):
            drop = drop_chances_despite(scene[target], hp, steps, odds)
            rules += traits
        else:
            within = dropped_within(expression.total, total, hp, FEWEST_TURNS, MOST_TURNS)
            drop = DropChances(hp, within, expected_turns(total, hp))
            rules += [f"{trait} not counted" for trait in traits]
    plain_steps = odds.steps(scene, actor, volleys, target) if once_of(action) else steps
    findings = Findings(
        expression,
        Odds(total.distribution, "truncated" if odds.truncated else "exact"),
        (totals[0], totals[-1]),
        times=deed.parts[0].times,
        strikes=list(_strike_odds(plain_steps)),
        drop=drop,
    )
    laid: dict[str, Fraction] = {}
    for state, chance in steps[-1].chances_after().items():
        for condition in state.laid:
            laid[condition] = laid.get(condition, 0) + chance
    return DeedOdds(findings, rules, laid)


def _strike_odds(steps: list[Step]) -> Iterator[StrikeOdds]:
    """Repeats are told as one, unless a condition that one lays changes the odds of the next."""
    each_alone = (
        StrikeOdds(
            step.volley.strikes[0],
            1 - step.average(lambda odds: odds.chance_of(MISS, SAVED)),
            step.average(lambda odds: odds.chance_of(CRITICAL_HIT)),
            step.average(lambda odds: odds.mean),
        )
        for step in steps
    )
    for figures, repeats in groupby(each_alone):
        yield replace(figures, strike=replace(figures.strike, times=len(list(repeats))))


def _each_alone(action: Action) -> Iterator[Volley]:
    """In typed dice, nothing rides on an attack."""
    return (Volley(action, (strike,)) for each in expressions_of(action) for strike in strikes_of(each))


def _check_harms(action: Action, target: Combatant) -> None:
    name = target.creature.name
    for expression in expressions_of(action):
        check_is_damage(expression)
        is_check = not isinstance(expression.total, Turn) and any(
            pool.die == D20 for pool in expression.pools()
        )
        if is_check or action.kind not in ("damage", "attack"):
            raise Refusal(
                "Against a target, give an attack, a spell or damage, such as `d20+7 for 2d6+4 slashing`."
            )
        for strike in strikes_of(expression):
            if isinstance(strike, Attack) and strike.ac is None and target.creature.ac is None:
                raise Refusal(f"The armour class of {name} is not known. Give it as `ac`.")
            if (
                isinstance(strike, Save)
                and not saving_roll(target, strike.ability, typed=strike.saving_roll).dice
            ):
                raise Refusal(
                    f"The bonus of {name} to that save is not known. "
                    "Name its ability, as in `8d6 fire dex save dc 15 half`, or give the bonus as `save`."
                )


def _target_line(target: Combatant, rules: list[str]) -> str:
    creature, hp = target.creature, target.status.hp
    figures = (
        f"{creature.book} book" if creature.book else None,
        None if creature.ac is None else f"AC {creature.ac}",
        f"{hp:,} hp" if target.status.max_hp else None,
        *rules,
    )
    return " · ".join(filter(None, (f"Against **{escape(creature.name)}**", *figures)))


def _condition_lines(worked: Sequence[DeedOdds]) -> Iterator[str]:
    for letter, each in zip(LETTERS, worked, strict=False):
        start = f"{letter} leaves" if len(worked) > 1 else "Leaves"
        for condition, chance in each.laid.items():
            yield f"{start} it {escape(condition)}: **{percent(chance)}**"


def _turns_line(options: Sequence[Findings]) -> str | None:
    def turns(drop: DropChances) -> str:
        if isinf(drop.expected_turns):
            return "never"
        return f"**{decimal(drop.expected_turns, 1)}**" if drop.expected_turns < 1000 else "over 1,000"

    drops = [found.drop for found in options if found.drop]
    if len(drops) > 1:
        each = (f"{letter} {turns(drop)}" for letter, drop in zip(LETTERS, drops, strict=False))
        return f"Turns to drop it, on average: {', '.join(each)}"
    if not drops or not options[0].odds.mean:
        return None
    if isinf(drops[0].expected_turns) and not drops[0].within[0]:
        return "It heals faster than this wears it down."
    at_once = f", and {percent(drops[0].within[0])} in one" if drops[0].within[0] >= 0.001 else ""
    return f"Turns to drop it: {turns(drops[0])} on average{at_once}"
