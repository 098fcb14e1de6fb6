"""Announcing what was done to fighters, and what was taken back."""

from msgspec.structs import replace

from bot.dnd.status import DeathSaveResult, HitPointChange, Spend, SpendSlot
from bot.features.fights.actions.recorder import Changed
from bot.features.fights.cards.change_lines import all_lines, fitted
from bot.features.fights.cards.fight_buttons import (
    Apply,
    overrule_now_buttons,
    second_thoughts,
    with_next_steps,
)
from bot.features.fights.cards.fighters import bold_name, spoken, standing
from bot.features.fights.cards.order_cards import order_card, turn_call
from bot.features.fights.cards.ruling_cards import with_sequels
from bot.features.fights.cards.status_cards import numbers_card
from bot.features.fights.rules.fight_state import Effect, Fighter, FightState
from bot.text import listed
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import escape
from bot.ui.rolls.card import roll_card, summary


def changed_cards(changed: Changed, heading: str | None = None) -> list[Card]:
    """`heading` tells of an overruling, whose Undo takes back the whole action that it was about."""
    if changed.roll:
        card = roll_card([changed.roll], _roller(changed))
        states = (spoken(each) for each in changed.state.fight.among(changed.effect.touched[:1]))
        card = replace(
            card,
            text=lines(card.text, all_lines(changed)),
            speech=". ".join((summary(changed.roll), *states)),
        )
    else:
        card = Card(
            lines(heading, all_lines(changed), None if heading else f"-# By {escape(changed.by)}"),
            Colour.QUIET,
        )
    own = second_thoughts(changed, "Undo all" if heading else "Undo")
    above = () if heading else overrule_now_buttons(changed)
    return with_sequels(with_next_steps(card, changed.state, *own, above=above), changed)


def hidden_card(changed: Changed) -> Card | None:
    """For whoever has just changed a monster, whose command's options must stay out of sight."""
    touched = changed.state.fight.among(changed.effect.touched)
    monsters = [each for each in touched if each.monster and changed.viewer.may_see(each)]
    return numbers_card("🔒 Only you see this.", monsters) if monsters else None


def undone_card(changed: Changed) -> Card:
    state, effect = changed.state, changed.effect
    heading = f"↩️ {escape(changed.by)} took that back."
    if effect.removed:
        passed_on = effect.removal and effect.removal.turn_before != effect.removal.turn_after
        return (turn_call if passed_on else order_card)(state, heading)
    touched = state.fight.among(effect.touched)
    rows = [_as_before(each, effect) for each in touched]
    aimed_at = state.fight.among(effect.intent.targets if effect.intent else ())
    if left := [escape(each.name) for each in aimed_at if each.character and each not in touched]:
        rows.append(f"⚠️ Nothing was taken back from {listed(left, 6)}.")  # a rest has come between
    if not effect.roll:
        return with_next_steps(Card(lines(heading, fitted(rows)), Colour.QUIET), state)
    note = "-# The dice stay in the history. **Apply** gives them to someone else, halved or doubled."
    again = Button("Apply", Apply(effect.roll, touched[0].id if len(touched) == 1 else None))
    return with_next_steps(Card(lines(heading, fitted(rows), note), Colour.QUIET), state, again)


def with_fight_buttons(card: Card, state: FightState, apply: int | None, uncounted_death_save: bool) -> Card:
    """A plain roll pushes the fight's card out of sight. `apply` is its id, if it can be applied."""
    note = (
        "-# That does not count: one death save is due on each of your turns."
        if uncounted_death_save
        else None
    )
    own = [Button("Apply", Apply(apply), "success")] if apply else []
    return with_next_steps(
        replace(card, text=lines(card.text, note), rows=(*card.rows, card.buttons)), state, *own
    )


def with_death_save(card: Card, changed: Changed) -> Card:
    card = replace(card, text=lines(card.text, all_lines(changed)))
    return with_next_steps(card, changed.state, *second_thoughts(changed))


def _roller(changed: Changed) -> str:
    """A death save is the fighter's own, whoever tapped for it."""
    dying = tuple(each.fighter for each in changed.changes if isinstance(each.change, DeathSaveResult))
    return next(map(bold_name, changed.state.fight.among(dying)), f"**{escape(changed.by)}**")


def _as_before(fighter: Fighter, undone: Effect) -> str:
    changes = [each.change for each in undone.changes if each.fighter == fighter.id]
    if fighter.status.max_hp and (not changes or any(isinstance(each, HitPointChange) for each in changes)):
        return standing(fighter)
    if any(isinstance(each, SpendSlot) for each in changes):
        return f"{bold_name(fighter)} has the slot back"
    spent = [each.name for each in changes if isinstance(each, Spend)]
    return (
        f"{bold_name(fighter)} has {escape(spent[0])} back" if spent else f"{bold_name(fighter)} is as before"
    )
