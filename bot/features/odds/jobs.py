"""Odds, simulations and damage balancing."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from bot.engine import craps
from bot.engine.attacks import against, lacks_ac, lacks_save
from bot.engine.chances import Odds, odds_within
from bot.engine.doubles import RUN_TO_JAIL, paired_die
from bot.engine.dropping_a_target import check_hp, check_is_damage
from bot.engine.notation import Tip, reading, written
from bot.engine.notation.keywords import is_check
from bot.engine.simulation import simulate
from bot.engine.tree import D6, Attack, Comparison, Dice, Event, Expression, Part, SystemRoll, Turn, pools
from bot.errors import Refusal
from bot.features.odds import as_json
from bot.features.odds.balancing import Goal, suggest, weigh_hit_by_hit
from bot.features.odds.cards.balance import options_card, weighed_card
from bot.features.odds.cards.by_armour_class import sweep_card
from bot.features.odds.cards.chance_to_drop import drop_card
from bot.features.odds.cards.comparisons import tests_card, totals_card
from bot.features.odds.cards.event_cards import event_card, events_card
from bot.features.odds.cards.mean_damage import damage_card
from bot.features.odds.cards.named_outcomes import outcomes_card
from bot.features.odds.cards.simulation import simulation_card
from bot.features.odds.cards.totals import TwoDice, repeated_test_card, total_card
from bot.features.odds.cards.wording import tip_note, unused_note
from bot.features.odds.contests import Contest, contest, passing_with
from bot.features.odds.event_figures import event_figures
from bot.features.odds.findings import Findings, find
from bot.features.odds.sweeps import Sweep, sweep
from bot.ui.card import Card, lines
from bot.workers.answer import Answer

MAX_COMPARED = 4
MAX_AC = 100
MAX_SAVE_BONUS = 100
_TARGET_SHARE = 0.25


def odds(
    parts: Sequence[Part], tips: Sequence[Tip], hp: int | None, ac: int | None, save: int | None
) -> Answer:
    check_options(parts, hp, ac, save)
    if hp or ac is not None:
        _ask_if_an_attack_was_meant(parts)
    options = [
        find(replace(part, expression=against(part.expression, ac, save)), hp, 1 / len(parts))
        for part in parts
    ]
    for found in options:
        _check_can_happen(found.expression, found.odds)
    if swept := sweep(options):
        for part in parts:
            check_is_damage(part.expression)
    unused = [
        name
        for name, given, lacks in (("ac", ac, lacks_ac), ("save", save, lacks_save))
        if given is not None and not any(lacks(part.expression.total) for part in parts)
    ]

    def card(_: int) -> Card:
        found = _card(options, swept, hp)
        return replace(found, text=lines(found.text, *map(unused_note, unused), *map(tip_note, tips)))

    return Answer(card, lambda: as_json.odds(options, swept, hp, tips))


def simulation(expression: Expression, rolls: int, seed: int | None) -> Answer:
    run = simulate(expression, rolls, seed)
    _check_can_happen(expression, run.exact)
    return Answer(lambda limit: simulation_card(expression, run, limit), lambda: as_json.simulation(run))


def balance(goal: Goal, dice: Expression | None) -> Answer:
    if dice is None:
        options = suggest(goal)
        return Answer(lambda _: options_card(goal, options), lambda: as_json.balance(options))
    weighed, within = weigh_hit_by_hit(goal, dice)
    return Answer(
        lambda _: weighed_card(goal, dice, weighed, within), lambda: as_json.balance([weighed], within)
    )


def check_options(parts: Sequence[Part], hp: int | None, ac: int | None, save: int | None) -> None:
    if len(parts) > MAX_COMPARED:
        raise Refusal(f"I compare up to {MAX_COMPARED} rolls at once.")
    if hp is not None:
        check_hp(hp)
    if ac is not None and not 0 <= ac <= MAX_AC:
        raise Refusal(f"`ac` is a whole number from 0 to {MAX_AC}.")
    if save is not None and abs(save) > MAX_SAVE_BONUS:
        raise Refusal(f"`save` is the target's bonus, from -{MAX_SAVE_BONUS} to {MAX_SAVE_BONUS}.")


def _ask_if_an_attack_was_meant(parts: Sequence[Part]) -> None:
    """`d20+6; 3d8+4` at a target would count the roll to hit as damage."""
    totals = [part.expression.total for part in parts if not part.expression.test]
    if len(parts) != 2 or len(totals) != 2 or any(isinstance(each, Turn | SystemRoll) for each in totals):
        return
    if is_check(totals[0]) and not is_check(totals[1]):
        attack = written([Part(Expression(Turn((Attack(totals[0], totals[1], times=parts[0].times),))))])
        why = "The first of those looks like a roll to hit, and would be counted as damage."
        raise Refusal(why, suggestions=[attack])


def _check_can_happen(expression: Expression, found: Odds) -> None:
    if isinstance(expression.test, Event) and found.chance == 0 and found.method == "exact":
        raise Refusal(f"`{reading(expression)}` can never happen: no way in which those dice fall makes it.")


def _card(options: list[Findings], swept: Sweep | None, hp: int | None) -> Card:
    """The kind of answer that the question asks for."""
    if swept:
        return sweep_card(options, swept, hp)
    if hp:
        return drop_card(options)
    if len(options) > 1 and any(isinstance(found.expression.test, Event) for found in options):
        return events_card(options)
    if any(isinstance(found.expression.total, SystemRoll) and found.odds.chances for found in options):
        return outcomes_card(options)
    if len(options) > 1 and any(found.expression.test for found in options):
        return tests_card(options, _contests(options))
    if any(found.strikes for found in options):
        return damage_card(options)
    if len(options) == 1:
        return _single_card(options[0])
    return totals_card(options, _contests(options))


def _contests(options: list[Findings]) -> list[Contest]:
    pairs = combinations((found.whole for found in options), 2)
    return [contest(a.expression.total, a.odds, b.expression.total, b.odds) for a, b in pairs]


def _single_card(found: Findings) -> Card:
    total, test = found.expression.total, found.expression.test
    if found.successes:
        return repeated_test_card(found)
    if isinstance(test, Event):
        return event_card(found, test, event_figures(total, test, found.odds.chance or Fraction(0)))
    target = ties = None
    if isinstance(test, Comparison):
        target = odds_within(Expression(test.target), _TARGET_SHARE)
        if pools(total) and pools(test.target) and test.sign != "=":
            ties = contest(total, found.odds, test.target, target).ties
    return total_card(found, passing_with(found.odds, test, target) if test else None, ties, _two_dice(found))


def _two_dice(found: Findings) -> TwoDice | None:
    if found.times > 1 or not (die := paired_die(found.expression.total)):
        return None
    one = Fraction(1, len(die.faces))
    if found.expression.total != Dice(2, D6):
        return TwoDice(one)
    win, lose = craps.chance_of(*craps.NATURALS), craps.chance_of(*craps.CRAPS)
    return TwoDice(one, (one**2, 1 - (1 - one) ** 2, one**RUN_TO_JAIL), (win, lose, 1 - win - lose))
