"""The reply to an action at targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS
from bot.features.fights.actions.attacking import AttackResult, Objection
from bot.features.fights.cards.blow_lines import blow_lines, outcome_of
from bot.features.fights.cards.change_lines import (
    fitted,
    hit_point_lines,
    other_lines,
)
from bot.features.fights.cards.fight_buttons import (
    Apply,
    FightButton,
    overrule_now_buttons,
    second_thoughts,
    with_next_steps,
)
from bot.features.fights.cards.fighters import dotted, spoken, standing
from bot.features.fights.cards.ruling_cards import with_sequels
from bot.features.fights.rules import purposes
from bot.features.fights.rules.fight_state import Fighter
from bot.features.fights.rules.rights import foes_of
from bot.features.rolling.cards import Details, Reveal, View
from bot.text import listed
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import escape
from bot.ui.rolls.card import roll_card
from bot.ui.taps import Tap

_TARGETS_SPOKEN = 2
_OFFERED_THE_REST = 5


class Again(FightButton, tag="fight-again"):
    effect: int


class SendTheRest(FightButton, tag="fight-rest"):
    effect: int
    target: int


class DoItAnyway(Tap, tag="fight-go-ahead"):
    panel: int
    slot: int | None
    still_held: bool = False  # it uses the spell that is being concentrated on


class HoldBack(Tap, tag="fight-hold-back"):
    pass


HELD_BACK = Card("Nothing was rolled.", Colour.QUIET)


def public_cards(result: AttackResult, heading: str | None = None) -> list[Card]:
    changed, secrecy = result.changed, result.intent.secrecy
    above = list(_sequels(result))
    if secrecy:
        effects = fitted(
            [*(standing(each) for each in _targets(result)), *other_lines(changed, with_dice=False)]
        )
        card = Card(lines(heading, f"🔒 {_byline(result)} · rolled in secret", effects), Colour.QUIET)
        if secrecy != "me" and _rolls(result):
            above.append(Button("View", View(changed.effect.id)))
    else:
        card = _dice_card(result)
        card = replace(card, text=lines(heading, card.text))
        if _rolls(result):
            above.append(Button("Details", Details(changed.effect.id)))
    card = with_next_steps(
        replace(card, rows=(_rest_buttons(result),)),
        changed.state,
        *second_thoughts(changed),
        above=(*above, *overrule_now_buttons(changed)),
    )
    return with_sequels(card, changed)


def secret_card(result: AttackResult) -> Card:
    if result.intent.secrecy == "blind":
        return Card("🔒 Rolled. Only the GM can view the dice.", Colour.QUIET)
    card = _dice_card(result)
    reveal = (Button("Reveal", Reveal(result.changed.effect.id)),) if _rolls(result) else ()
    return replace(card, text=f"🔒 {card.text}", buttons=reveal)


def objection_card(objection: Objection) -> Card:
    panel = objection.panel
    buttons = [
        Button(f"Use a level {each} slot", DoItAnyway(panel, each), "primary")
        for each in objection.other_slots
    ]
    if objection.still_held:
        buttons.insert(0, Button("Use it again, for free", DoItAnyway(panel, None, True), "primary"))
    anyway = Button(
        "Cast it anew" if objection.still_held else "Do it anyway", DoItAnyway(panel, None), "danger"
    )
    return Card(
        f"❔ **{escape(objection.actor)}** {escape(listed(objection.reasons))}. Nothing is rolled yet.",
        Colour.GOLD,
        (*buttons, anyway, Button("Cancel", HoldBack())),
    )


def _sequels(result: AttackResult) -> tuple[Button, ...]:
    effect = result.changed.effect
    anyone_standing = not all(each.status.down for each in _targets(result))
    if effect.repeat_in and anyone_standing and not result.intent.free:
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
    text = lines(blow_lines(result, title), fitted([*other_lines(changed), *_notes(result)]))
    return Card(text, _colour(result), speech=_speech(result))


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
        outcome = f"{escape(target.name)}: {outcome_of(aimed).replace(' ·', ',')}"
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
