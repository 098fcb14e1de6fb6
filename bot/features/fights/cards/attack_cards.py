"""The reply to an action at targets. A target's armour class has decided it, and is never shown."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.dnd.judging import BlowResult
from bot.dnd.resolve import TargetResult
from bot.dnd.saves import SaveResult
from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.features.fights.actions.attacking import AttackResult, Objection
from bot.features.fights.cards.buttons import Apply, Step, second_thoughts, with_next_steps
from bot.features.fights.cards.change_lines import (
    changed_by,
    defences,
    fitted,
    hit_point_lines,
    other_lines,
    save_dice,
)
from bot.features.fights.cards.fighters import dotted, spoken, standing
from bot.features.fights.cards.ruling_cards import with_sequels
from bot.features.fights.rules import purposes
from bot.features.fights.rules.rights import foes_of
from bot.features.fights.rules.state import Fighter
from bot.features.rolling.cards import Details, Reveal, View
from bot.text import listed
from bot.ui.card import Button, Card, Colour, first_that_fits, lines
from bot.ui.markdown import code, escape
from bot.ui.rolls.card import AT_A_GLANCE, roll_card
from bot.ui.rolls.faces import typed_amounts, working
from bot.ui.taps import Tap

_DICE_SHOWN = (20, 6, 0)  # of each pool, in ever shorter versions
_TARGETS_SPOKEN = 2
_OFFERED_THE_REST = 5
_MARKS = {HIT: "✅", MISS: "❌", CRITICAL_HIT: "🌟", SAVED: "🛡️", FAILED_SAVE: "✅", None: "🎲"}
_TO_HIT = {HIT: "hits", MISS: "misses", CRITICAL_HIT: "is a critical hit", None: "to hit"}


class Again(Step, tag="fight-again"):
    effect: int


class SendTheRest(Step, tag="fight-rest"):
    effect: int
    target: int


class GoAhead(Tap, tag="fight-go-ahead"):
    panel: int
    slot: int | None


class HoldBack(Tap, tag="fight-hold-back"):
    pass


HELD_BACK = Card("Nothing was rolled.", Colour.QUIET)


def public_cards(result: AttackResult, heading: str | None = None) -> list[Card]:
    changed, secrecy = result.changed, result.intent.secrecy
    own = list(second_thoughts(changed))
    if secrecy:
        effects = fitted(
            [*(standing(each) for each in _targets(result)), *other_lines(replace(changed, saves=[]))]
        )
        card = Card(lines(heading, f"🔒 {_byline(result)} · rolled in secret", effects), Colour.QUIET)
        if secrecy != "me" and _rolls(result):
            own.append(Button("View", View(changed.effect.id)))
    else:
        card = _dice_card(result)
        card = replace(card, text=lines(heading, card.text))
        if _rolls(result):
            own.append(Button("Details", Details(changed.effect.id)))
    card = with_next_steps(
        replace(card, rows=(_rest_buttons(result),)), changed.state, *own, above=_sequels(result)
    )
    return with_sequels(card, changed)


def secret_card(result: AttackResult) -> Card:
    if result.intent.secrecy == "blind":
        return Card("🔒 Rolled. Only the GM can view the dice.", Colour.QUIET)
    card = _dice_card(result)
    reveal = (Button("Reveal", Reveal(result.changed.effect.id)),) if _rolls(result) else ()
    return replace(card, text=f"🔒 {card.text}", buttons=reveal)


def objection_card(objection: Objection) -> Card:
    slots = (
        Button(f"Use a level {each} slot", GoAhead(objection.panel, each), "primary")
        for each in objection.other_slots
    )
    return Card(
        f"❔ **{escape(objection.actor)}** {escape(listed(objection.reasons))}. Nothing is rolled yet.",
        Colour.GOLD,
        (
            *slots,
            Button("Do it anyway", GoAhead(objection.panel, None), "danger"),
            Button("Cancel", HoldBack()),
        ),
    )


def _sequels(result: AttackResult) -> tuple[Button, ...]:
    effect = result.changed.effect
    if effect.repeat_in and not all(each.status.down for each in _targets(result)):
        return (Button("Again", Again(effect.id)),)
    if effect.roll and not effect.touched and purposes.amounts(result.resolution.shared_rolls):
        return (Button("Apply", Apply(effect.roll), "success"),)
    return ()


def _rest_buttons(result: AttackResult) -> tuple[Button, ...]:
    effect, fight = result.changed.effect, result.changed.state.fight
    if not (effect.left_over and effect.repeat_in and (actor := fight.fighter(effect.actor))):
        return ()
    foes = sorted(
        (each for each in foes_of(fight, actor) if not each.status.down), key=lambda each: abs(each.id)
    )
    return tuple(
        Button(f"The rest at {each.name}", SendTheRest(effect.id, each.id), "success")
        for each in foes[:_OFFERED_THE_REST]
    )


def _dice_card(result: AttackResult) -> Card:
    resolution, changed, action = result.resolution, result.changed, result.intent.action
    title = dotted(_byline(result), escape(_name(result)))
    if not resolution.results or not purposes.is_hostile(action):
        rolls = [*resolution.shared_rolls, *(roll for each in resolution.results for roll in each.rolls)]
        card = roll_card(rolls, _byline(result)) if rolls else Card(title)
        if rolls and not rolls[0].expression.label:
            card = roll_card(rolls, title)
        effects = [*hit_point_lines(changed), *other_lines(changed)]
        idle = result.intent.targets and not (changed.effect.can_be_undone or effects)
        return replace(
            card, text=lines(card.text, fitted(effects), "-# That changed no hit points." if idle else None)
        )
    body = _at_one if len(resolution.results) == 1 else _at_several
    blows = first_that_fits((lines(title, *body(result, most)) for most in _DICE_SHOWN), AT_A_GLANCE)
    text = lines(blows, fitted([*other_lines(changed), *_notes(result)]))
    return Card(text, _colour(result), speech=_speech(result))


def _at_one(result: AttackResult, most: int) -> Iterator[str]:
    [aimed] = result.resolution.results
    blows, judgement = aimed.judgement.blows, aimed.judgement
    yield f"## {_MARKS[blows[0].outcome] + ' ' if _is_contested(blows) else ''}{_summary(aimed)}"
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
    yield from _shared_dice(result, most)
    rows = []
    for aimed in result.resolution.results:
        name = escape(result.changed.state.fight.among((aimed.target,))[0].name)
        state = _standing_after(result, aimed).replace("**", "") or name
        dice = [each for blow in aimed.judgement.blows for each in _dice(aimed, blow, most)]
        small_print = dotted(*dice, _rules_of(aimed))
        row = dotted(f"**{_summary(aimed)}** → {state}", defences(aimed.judgement))
        rows.append(lines(row, f"-# {small_print}" if small_print else None))
    yield "\n".join(rows) if most else fitted(rows, AT_A_GLANCE - 400)


def _shared_dice(result: AttackResult, most: int) -> Iterator[str]:
    for roll in result.resolution.shared_rolls[: most or 2]:
        strikes = roll.turn.strikes if roll.turn else []
        damage = [each.damage for each in strikes if each.damage] or [roll]
        dice = "; ".join(working(each, most) for each in damage) if most else ""
        yield f"**{sum(each.total for each in damage)}** {code(reading(roll.expression), 60)} {dice}".rstrip()


def _blow_rows(aimed: TargetResult, blow: BlowResult, action: str, most: int) -> Iterator[str]:
    name = f"{escape(blow.attempt.name)}: " if blow.attempt.name not in ("", action) else ""
    yield f"{_MARKS[blow.outcome]} {name}**{_verdict(aimed, blow)}**"
    if dice := dotted(*_dice(aimed, blow, most)):
        yield f"-# {dice}"


def _summary(aimed: TargetResult) -> str:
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
        return dotted(f"{attempt.attack.total} {_TO_HIT[blow.outcome]}", amount, saved)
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
        yield f"{(save.ability or '').title()} save {save_dice(replace(save, rules=()))}".lstrip()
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


def _notes(result: AttackResult) -> Iterator[str]:
    if result.typed_ac_ignored:
        yield "-# A target's own armour class counts, not the one in the roll."
    if result.each_got_all:
        yield "-# Each target got them all."
    if result.changed.effect.left_over:
        yield "-# The target fell before the rest were rolled."
    if result.intent.action.partly_read:
        yield "-# It does more than these dice: the rest is for the table."


def _colour(result: AttackResult) -> Colour:
    blows = [blow for each in result.resolution.results for blow in each.judgement.blows]
    outcomes = {blow.outcome for blow in blows if blow.attempt.attack or blow.attempt.save}
    if CRITICAL_HIT in outcomes:
        return Colour.GOLD
    if outcomes == {MISS}:
        return Colour.BAD
    return Colour.GOOD if outcomes & {HIT, FAILED_SAVE} else Colour.PLAIN


def _speech(result: AttackResult) -> str:
    """By default a roll is read out as stored, and that does not know whether it hit."""
    results, fight = result.resolution.results, result.changed.state.fight
    said = []
    for aimed in results[:_TARGETS_SPOKEN]:
        [target] = fight.among((aimed.target,))
        outcome = f"{escape(target.name)}: {_summary(aimed).replace(' ·', ',')}"
        said += [outcome, spoken(target)] if aimed.judgement.changes else [outcome]
    more = [f"And {rest} more"] if (rest := len(results) - _TARGETS_SPOKEN) > 0 else []
    return f"{escape(result.actor)} at " + ". ".join(filter(None, (*said, *more)))


def _name(result: AttackResult) -> str:
    action = result.intent.action
    name = result.intent.label or action.name
    return f"{name} (level {action.level})" if action.level and name == action.name else name


def _byline(result: AttackResult) -> str:
    targets = listed([escape(each.name) for each in _targets(result)], 3)
    return f"**{escape(result.actor)}**" + (f" → **{targets}**" if targets else "")


def _targets(result: AttackResult) -> list[Fighter]:
    return result.changed.state.fight.among(result.intent.targets)


def _rolls(result: AttackResult) -> bool:
    """Whether any die was rolled."""
    results = result.resolution.results
    rolls = [*result.resolution.shared_rolls, *(roll for each in results for roll in each.rolls)]
    return any(roll.pools for roll in rolls) or any(save.roll for each in results for save in each.saves)
