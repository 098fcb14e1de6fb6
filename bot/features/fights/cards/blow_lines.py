"""Each blow of an action in words, with its dice. The armour class that decided it is never shown."""

from collections.abc import Iterator

from bot.dnd.judging import BlowResult
from bot.dnd.resolve import Resolution, TargetResult
from bot.dnd.saves import SaveResult
from bot.engine.attacks import FAILED_SAVE, MISS, SAVED
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.features.fights.actions.attacking import AttackResult
from bot.features.fights.cards.change_lines import (
    against_dc,
    changed_by,
    defences,
    fitted,
    save_dice,
    save_name,
)
from bot.features.fights.cards.fighters import bold_name, dotted, standing
from bot.ui.card import first_that_fits, lines
from bot.ui.markdown import code, escape
from bot.ui.numbers import count
from bot.ui.rolls.attacks import MARKS, TO_HIT
from bot.ui.rolls.card import AT_A_GLANCE
from bot.ui.rolls.faces import typed_amounts, working

_DICE_SHOWN = (20, 6, 0)  # of each pool, in ever shorter versions


def blow_lines(result: AttackResult, title: str) -> str:
    body = _at_one if len(result.resolution.results) == 1 else _at_several
    return first_that_fits((lines(title, *body(result, most)) for most in _DICE_SHOWN), AT_A_GLANCE)


def _at_one(result: AttackResult, most: int) -> Iterator[str]:
    [aimed] = result.resolution.results
    blows, judgement = aimed.judgement.blows, aimed.judgement
    yield f"## {MARKS[blows[0].outcome] + ' ' if _is_contested(blows) else ''}{outcome_of(aimed)}"
    if len(by_type := _by_type(blows)) > 1:
        yield f"**{typed_amounts(by_type)}**"
    yield from _shared_dice(result, most)
    if len(blows) == 1:
        yield from map(_capitalised, _dice(aimed, blows[0], most))
    else:
        rows = [row for blow in blows for row in _blow_rows(aimed, blow, result.intent.action.name, most)]
        yield "\n".join(rows) if most else fitted(rows, AT_A_GLANCE // 2)
    if rules := _rules_of(aimed):
        yield f"-# {_capitalised(rules)}"
    target = result.changed.state.fight.among((aimed.target,))[0]
    if not target.status.max_hp and judgement.amount:
        yield f"-# Nobody is counting {escape(target.name)}'s hit points. `/fight hp =22` starts that."
    yield dotted(_standing_after(result, aimed), defences(judgement))


def _at_several(result: AttackResult, most: int) -> Iterator[str]:
    """Each row starts with how its target stands, which fits the width of a phone."""
    yield f"## {_overall(result.resolution)}"
    yield from _shared_dice(result, most)
    rows = [_target_row(result, aimed, most) for aimed in result.resolution.results]
    yield "\n".join(rows) if most else fitted(rows, AT_A_GLANCE - 400)


def _overall(resolution: Resolution) -> str:
    """Such as "2 of 5 save · 26 fire". Damage that was rolled once for all is given as it was rolled."""
    results = resolution.results
    blows = tuple(blow for each in results for blow in each.judgement.blows)
    attacks = [blow.outcome for blow in blows if blow.attempt.attack]
    saves = [blow.attempt.save.passed for blow in blows if blow.attempt.save]
    tally = None
    if attacks and None not in attacks:
        tally = f"{len(attacks) - attacks.count(MISS)} of {len(attacks)} hit"
    elif saves and None not in saves and not attacks:
        tally = f"{saves.count(True)} of {len(saves)} save"
    if not any(blow.attempt.amounts for blow in blows):
        return tally or ("Up to the table" if attacks or saves else count(len(results), "target"))
    if resolution.shared_rolls and not any(each.rolls for each in results):
        amounts = [each for attempt in results[0].attempts for each in attempt.amounts.items()]
        [only, *others] = {damage_type for damage_type, _ in amounts}
        total = max(sum(amount for _, amount in amounts), 0)
        return dotted(tally, f"{total} {only if only and not others else 'damage'}")
    unknown = any(each.judgement.unknown for each in results) or None in attacks
    return f"Up to {_amount(blows)}" if unknown else dotted(tally, _amount(blows))


def _target_row(result: AttackResult, aimed: TargetResult, most: int) -> str:
    blows, outcome = aimed.judgement.blows, outcome_of(aimed)
    [target] = result.changed.state.fight.among((aimed.target,))
    dice = [each for blow in blows for each in _dice(aimed, blow, most)]
    if len(blows) == 1 and blows[0].attempt.amounts and blows[0].outcome in (SAVED, FAILED_SAVE):
        # The heading has the DC, and often the damage dice.
        outcome, [save] = _amount(blows), aimed.saves
        verdict = "Saves" if save.passed else "Fails the save"
        dice = [f"{verdict}: {save_dice(save)}", *dice[1:]] if dice and save.roll else [verdict, *dice]
    elif len(blows) == 1 and blows[0].attempt.attack and blows[0].outcome:
        outcome = f"the {outcome}"  # in the middle of a row, "12 misses" would read as a count
    who = _standing_after(result, aimed) or bold_name(target)
    row = dotted(who, outcome[0].lower() + outcome[1:], defences(aimed.judgement))
    small_print = dotted(*dice, _rules_of(aimed))
    return lines(row, small_print and f"-# {_capitalised(small_print)}")


def _shared_dice(result: AttackResult, most: int) -> Iterator[str]:
    rolls = result.resolution.shared_rolls
    for roll in rolls[: most or 2]:
        strikes = roll.turn.strikes if roll.turn else []
        damage = [each.damage for each in strikes if each.damage] or [roll]
        dice = dotted(code(reading(roll.expression), 60), *(working(each, most) for each in damage if most))
        yield f"-# {dice}" if len(rolls) == 1 else f"**{sum(each.total for each in damage)}** {dice}"


def _blow_rows(aimed: TargetResult, blow: BlowResult, action: str, most: int) -> Iterator[str]:
    name = f"{escape(blow.attempt.name)}: " if blow.attempt.name not in ("", action) else ""
    yield f"{MARKS[blow.outcome]} {name}**{_verdict(aimed, blow)}**"
    if dice := dotted(*_dice(aimed, blow, most)):
        yield f"-# {dice}"


def outcome_of(aimed: TargetResult) -> str:
    """One line with no markdown, such as "19 hits · 11 slashing"."""
    blows = aimed.judgement.blows
    if len(blows) == 1:
        return _verdict(aimed, blows[0])
    if any(blow.outcome is None for blow in blows) or aimed.judgement.unknown:
        return f"Up to {_amount(blows)}"
    attacks = [blow.outcome != MISS for blow in blows if blow.attempt.attack]
    return dotted(f"{sum(attacks)} of {len(attacks)} hit" if attacks else None, _amount(blows))


def _verdict(aimed: TargetResult, blow: BlowResult) -> str:
    attempt, save = blow.attempt, _save_against(aimed, blow)
    amount = _amount((blow,)) if attempt.amounts and blow.outcome != MISS else None
    saved = None
    if attempt.save and blow.outcome != MISS:
        total = f"{save.roll.total} " if save and save.roll and save.hidden_bonus is None else ""
        words = {True: "saves", False: "fails the save", None: "save to come"}[attempt.save.passed]
        saved = f"{total}{words}" if total or attempt.attack else words.capitalize()
    if attempt.attack:
        return dotted(f"{attempt.attack.total} {TO_HIT[blow.outcome]}", amount, saved)
    return dotted(saved, amount) or escape(blow.laid or "no effect").capitalize()


def _amount(blows: tuple[BlowResult, ...]) -> str:
    [only, *others] = _by_type(blows) or [None]
    return f"{sum(blow.amount for blow in blows) or 'no'} {only if only and not others else 'damage'}"


def _by_type(blows: tuple[BlowResult, ...]) -> dict[str | None, int]:
    amounts: dict[str | None, int] = {}
    for each in (each for blow in blows for each in blow.damage if each.taken):
        amounts[each.type or None] = amounts.get(each.type or None, 0) + each.taken
    return amounts


def _dice(aimed: TargetResult, blow: BlowResult, most: int) -> Iterator[str]:
    """Each roll that was made for this blow alone, after what it was for."""
    if not most:
        return
    roll, place = _rolled_for(aimed, blow)
    rolled = roll.turn.strikes[place] if roll and roll.turn else None
    if rolled and rolled.check and blow.attempt.attack:
        natural = f", a natural {rolled.natural}" if blow.attempt.attack.decided else ""
        yield f"to hit {working(rolled.check, most)}{natural}"
    if (save := _save_against(aimed, blow)) and save.roll:
        yield f"{save_name(save.ability)} {against_dc(save)}"
    damage = rolled.damage if rolled else roll
    if damage and blow.attempt.amounts and blow.outcome != MISS:
        halved = blow.outcome == SAVED and blow.attempt.save and blow.attempt.save.damage == "half"
        change = (
            f" = {damage.total}, halved" if halved else ", dice doubled" if rolled and rolled.critical else ""
        )
        yield f"damage {working(damage, most)}{change}"
    if blow.with_once and roll and roll.turn and rolled:
        once = roll.turn.once_critical if rolled.critical else roll.turn.once
        yield from (f"once a turn {working(each, most)}" for each in [once] if each)


def _rolled_for(aimed: TargetResult, blow: BlowResult) -> tuple[Roll | None, int]:
    """The roll behind a blow and its place in that, unless the roll was shared with other targets."""
    places = [(roll, at) for roll in aimed.rolls for at in range(len(roll.turn.strikes) if roll.turn else 1)]
    if len(places) != len(aimed.attempts):
        return None, 0
    return next(place for place, each in zip(places, aimed.attempts, strict=True) if each is blow.attempt)


def _save_against(aimed: TargetResult, blow: BlowResult) -> SaveResult | None:
    saved_against = [each for each in aimed.judgement.blows if each.attempt.save and each.outcome != MISS]
    return next((save for each, save in zip(saved_against, aimed.saves, strict=False) if each is blow), None)


def _rules_of(aimed: TargetResult) -> str:
    return changed_by(rule for each in aimed.attempts for rule in each.rules)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _is_contested(blows: tuple[BlowResult, ...]) -> bool:
    return len(blows) == 1 and bool(blows[0].attempt.attack or blows[0].attempt.save)


def _standing_after(result: AttackResult, aimed: TargetResult) -> str:
    asked = any(
        each.fighter == aimed.target and each.about != "check" for each in result.changed.effect.waiting
    )
    harmless = not any(each.amounts for each in aimed.attempts) and result.intent.action.kind != "damage"
    return "" if asked or harmless else standing(result.changed.state.fight.among((aimed.target,))[0])
