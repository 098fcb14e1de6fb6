"""Announcing what was done to fighters."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.cards.buttons import Apply, Undo, next_steps
from bot.features.fights.cards.fighters import health, spoken, standing
from bot.features.fights.cards.order_cards import order_card, reordered_card
from bot.features.fights.cards.status_cards import numbers_card
from bot.features.fights.rules.state import Fight, Fighter, Mark
from bot.features.fights.rules.status import Afflict, Damage, DeathSave, Healing, Relieve, SetHp, TempHp
from bot.text import listed
from bot.ui.card import Button, Card, Colour, first_that_fits, lines
from bot.ui.markdown import escape
from bot.ui.numbers import count
from bot.ui.rolls.card import roll_card, summary

_ROOM = 1900  # beside a roll's own text


def changed_card(changed: Changed) -> Card:
    fight, effect = changed.state.fight, changed.effect
    buttons = next_steps(changed.state, *undo_button(changed))
    if effect.removed:
        gone = listed([escape(each.name) for each in effect.removed])
        card = reordered_card(changed, f"🚪 {escape(changed.by)} took {gone} out of the fight.")
        return replace(card, buttons=(*card.buttons, *undo_button(changed) * bool(fight.order)))
    if not changed.roll:
        return Card(lines(told(changed), f"-# By {escape(changed.by)}"), Colour.QUIET, buttons)
    card = roll_card([changed.roll], f"**{escape(changed.by)}**")
    states = (spoken(each) for each in fight.among(effect.touched[:1]))
    speech = ". ".join((summary(changed.roll), *states))
    return replace(card, text=lines(card.text, told(changed)), buttons=buttons, speech=speech)


def hidden_card(changed: Changed) -> Card | None:
    """For whoever has just changed a monster, whose command's options must stay out of sight."""
    marked = changed.state.fight.among(changed.effect.touched)
    monsters = [each for each in marked if each.monster]
    return numbers_card("🔒 Only you see this.", monsters) if monsters else None


def undone_card(changed: Changed) -> Card:
    fight, effect = changed.state.fight, changed.effect
    heading = f"↩️ {escape(changed.by)} took that back."
    if effect.removed:
        return order_card(changed.state, heading)
    touched = fight.among(effect.touched)
    rows = [standing(each) or f"**{escape(each.name)}** is as before" for each in touched]
    target = touched[0].id if len(touched) == 1 else None
    again = (Button("Apply", Apply(effect.roll, target)),) if effect.roll else ()
    note = "-# The dice stay in the history. **Apply** gives them to someone else, halved or doubled." * bool(
        again
    )
    return Card(lines(heading, _fitted(rows), note), Colour.QUIET, next_steps(changed.state, *again))


def undo_button(changed: Changed) -> tuple[Button, ...]:
    effect = changed.effect
    return (Button("Undo", Undo(effect.id)),) * bool(effect.marks or effect.removed)


def told(changed: Changed) -> str:
    return _fitted(list(_rows(changed.state.fight, changed.effect.marks)))


def _fitted(rows: list[str]) -> str:
    versions = (
        lines(*rows[:most], f"-# And {len(rows) - most} more" * (len(rows) > most)) for most in (40, 20, 10)
    )
    return first_that_fits(versions, _ROOM)


def _rows(fight: Fight, marks: tuple[Mark, ...]) -> Iterator[str]:
    for mark in {mark.fighter: mark for mark in marks}.values():
        if fighter := fight.fighter(mark.fighter):
            yield _row(fight, fighter, mark)


def _row(fight: Fight, fighter: Fighter, mark: Mark) -> str:
    name = f"**{escape(fighter.name)}**"
    match change := mark.change:
        case Damage(amount):
            return f"{standing(fighter)} · {amount or 'no'} damage"
        case Healing(amount):
            back = (
                f"{name} is back up: {health(fighter)}" if mark.before.down and amount else standing(fighter)
            )
            return f"{back} · 💚 healed for {amount}"
        case SetHp():
            return f"{standing(fighter)} · hit points set"
        case TempHp():
            return f"{standing(fighter)} · temporary hit points set"
        case DeathSave():
            return _after_death_save(fighter, name)
        case Afflict(condition):
            lasting = f" for {count(condition.ends.round - fight.round, 'round')}" if condition.ends else ""
            return f"🔖 {name}: {escape(condition.text)}{lasting}"
        case Relieve(text):
            return f"🔖 {name}: no longer {escape(text)}"
        case _:
            assert_never(change)


def _after_death_save(fighter: Fighter, name: str) -> str:
    status = fighter.status
    if not status.down:
        return f"💚 {name} is back up: {health(fighter)}"
    if status.dead or status.stable:
        return f"🪦 {name} has died" if status.dead else f"🩹 {name} is stable"
    return f"{name}: ✅ {status.successes} of 3 · ❌ {status.failures} of 3"
