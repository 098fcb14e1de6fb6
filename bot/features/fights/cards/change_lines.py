"""What was done to fighters, and what the rules did by themselves, in lines that anyone may read."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.dnd.aftermath import CONCENTRATION, UNDEAD_FORTITUDE, Remark
from bot.dnd.conditions import is_a_reminder
from bot.dnd.defences import IMMUNE, RESISTS, VULNERABLE
from bot.dnd.judging import Judgement
from bot.dnd.saves import SaveResult
from bot.dnd.spending import slots_left
from bot.dnd.status import (
    DECIDING_SAVES,
    LEGENDARY_RESISTANCE,
    REGENERATION,
    Afflict,
    Concentrate,
    Damage,
    DeathSaveResult,
    Healing,
    HitPointChange,
    Relieve,
    SetHp,
    Spend,
    SpendSlot,
    Stabilise,
    TempHp,
)
from bot.features.fights.actions.recorder import Changed
from bot.features.fights.cards.fighters import bold_name, dotted, health, standing
from bot.features.fights.rules.fight_state import Fight, Fighter, RecordedChange
from bot.text import listed
from bot.ui.card import first_that_fits, lines
from bot.ui.markdown import escape
from bot.ui.numbers import count
from bot.ui.rolls.faces import working

ROOM = 1700  # beside a roll's own text
_SAVE_DICE_SHOWN = 4
_DEFENCES = (IMMUNE, RESISTS, VULNERABLE)


def all_lines(changed: Changed, room: int = ROOM) -> str:
    return fitted([*hit_point_lines(changed), *other_lines(changed)], room)


def fitted(rows: list[str], room: int = ROOM) -> str:
    more = "-# And {} more. `/fight status` has how everyone stands."
    versions = (
        lines(*rows[:most], more.format(len(rows) - most) if len(rows) > most else None)
        for most in (60, 40, 20, 10, 5, 2)
    )
    return first_that_fits(versions, room)


def hit_point_lines(changed: Changed) -> Iterator[str]:
    by_fighter: dict[int, list[RecordedChange]] = {
        id: []
        for id, judgement in changed.judgements.items()
        if any(each.attempt.amounts for each in judgement.blows)
    }
    for recorded in changed.changes:
        if isinstance(recorded.change, HitPointChange):
            by_fighter.setdefault(recorded.fighter, []).append(recorded)
    untold = {each.fighter for each in changed.effect.waiting if each.about != "check"}
    # How much a monster regenerates is its keeper's to know.
    untold |= {each.combatant for each in changed.remarks if each.rule == REGENERATION}
    for id, changes in by_fighter.items():
        if (fighter := changed.state.fight.fighter(id)) and fighter.status.max_hp and id not in untold:
            yield dotted(_hit_point_line(fighter, changes), defences(changed.judgements.get(id)))


def other_lines(changed: Changed, *, with_dice: bool = True) -> Iterator[str]:
    """Saves that a rule called for, its remarks, conditions, and what was spent."""
    fight, remarked = changed.state.fight, [each.save for each in changed.remarks]
    for save in changed.saves if with_dice else ():
        if (saver := fight.fighter(save.saver)) and save.passed is not None and save not in remarked:
            reason = "" if save.reason == "save" else f" ({escape(save.reason)})"
            outcome = "saves" if save.passed else "fails the save"
            yield f"🎲 {bold_name(saver)} {outcome}{reason}: {_explained(save)}"
    for remark in changed.remarks:
        if fighter := fight.fighter(remark.combatant):
            dice = _dice_behind(remark) if with_dice else None
            if remark.rule == UNDEAD_FORTITUDE and remark.on_success:  # its row already says that it is down
                yield f"-# {dotted(f'{escape(fighter.name)} {remark.text}', dice)}"
            else:
                yield lines(f"⚙️ {bold_name(fighter)} {escape(remark.text)}", dice and f"-# {dice}")
    shaken_off = {(each.combatant, each.rule) for each in changed.remarks}
    yield from _condition_lines(fight, changed.changes, shaken_off)
    told = {each.combatant for each in changed.remarks if each.rule == CONCENTRATION}
    for recorded in changed.changes:
        if (fighter := fight.fighter(recorded.fighter)) and (spent := _spent(fighter, recorded, told)):
            yield f"-# {escape(fighter.name)} {spent}"


def save_dice(save: SaveResult) -> str:
    """Such as "[12] + 7". A monster's bonus is left out, as it is in the history."""
    if not (roll := save.roll):
        return ""
    dice = working(replace(roll, expression=replace(roll.expression, test=None)), _SAVE_DICE_SHOWN)
    return dice if save.hidden_bonus is None else f"{dice} + its bonus"


def save_name(ability: str | None) -> str:
    return f"{ability.title()} save" if ability else "Save"


def against_dc(save: SaveResult) -> str:
    return f"{save_dice(save)}, against DC\u00a0{save.dc}" if save.roll else ""


def changed_by(rules: Iterable[str]) -> str:
    return f"changed by: {named}" if (named := ", ".join(dict.fromkeys(rules))) else ""


def defences(judgement: Judgement | None) -> str:
    """Such as "resists fire, immune to poison"."""
    blows = judgement.blows if judgement else ()
    named = [
        f"{rule}{'' if rule == RESISTS else ' to'} {each.type or 'damage'}"
        for blow in blows
        for each in blow.damage
        for rule in each.rules
        if rule in _DEFENCES
    ]
    named += [
        f"{IMMUNE} to being {escape(blow.attempt.affliction.condition.text)}"
        for blow in blows
        if blow.attempt.affliction
        and IMMUNE in blow.rules
        and not blow.laid
        and not any(each.rules for each in blow.damage)
    ]
    return ", ".join(dict.fromkeys(named))


def _explained(save: SaveResult) -> str:
    return dotted(against_dc(save), changed_by(save.rules))


def _dice_behind(remark: Remark) -> str | None:
    if remark.save:
        return f"{save_name(remark.save.ability)} {_explained(remark.save)}"
    return working(remark.roll, _SAVE_DICE_SHOWN) if remark.roll else None


def _hit_point_line(fighter: Fighter, changes: list[RecordedChange]) -> str:
    name = bold_name(fighter)
    back_up = f"{name} is back up: {health(fighter)}"
    risen = bool(changes) and changes[0].before.down and not fighter.status.down
    match changes[0].change if changes else Damage(0):
        case Damage():
            return f"{standing(fighter)} · {_sum_of(Damage, changes) or 'no'} damage"
        case Healing():
            return f"{back_up if risen else standing(fighter)} · 💚 healed for {_sum_of(Healing, changes)}"
        case SetHp():
            return f"{standing(fighter)} · hit points set"
        case TempHp():
            return f"{standing(fighter)} · temporary hit points set"
        case DeathSaveResult() | Stabilise():
            return f"💚 {back_up}" if risen else _against_death(fighter)
        case _:
            return standing(fighter)


def _sum_of(kind: type[Damage] | type[Healing], changes: Iterable[RecordedChange]) -> int:
    return sum(each.change.amount for each in changes if isinstance(each.change, kind))


def _against_death(fighter: Fighter) -> str:
    status, name = fighter.status, bold_name(fighter)
    if not status.dying:
        return f"🪦 {name} has died" if status.dead else f"🩹 {name} is stable"
    return f"{name} is dying: " + dotted(
        f"✅ {status.successes} of {DECIDING_SAVES}", f"❌ {status.failures} of {DECIDING_SAVES}"
    )


def _condition_lines(
    fight: Fight, changes: list[RecordedChange], told: set[tuple[int, str]]
) -> Iterator[str]:
    """One line for all who got the same."""
    names: dict[str, list[str]] = {}
    for recorded in changes:
        if fighter := fight.fighter(recorded.fighter):
            match recorded.change:
                case Afflict(condition):
                    lasting = (
                        f" for {count(condition.ends.round - fight.round, 'round')}" if condition.ends else ""
                    )
                    lasting += " (only a reminder)" if is_a_reminder(condition.text) else ""
                    names.setdefault(f"{escape(condition.text)}{lasting}", []).append(bold_name(fighter))
                case Relieve(text) if (fighter.id, text) not in told:
                    names.setdefault(f"no longer {escape(text)}", []).append(bold_name(fighter))
    for text, who in names.items():
        yield f"🔖 {listed(list(dict.fromkeys(who)), 6)}: {text}"


def _spent(fighter: Fighter, recorded: RecordedChange, told: set[int]) -> str | None:
    match recorded.change:
        case SpendSlot(level):
            left = slots_left(fighter.creature, fighter.status).get(level, 0)
            return f"spends a level {level} slot" + (
                f", and has {left or 'none'} left" if fighter.character else ""
            )
        case Spend(name) if name == LEGENDARY_RESISTANCE:
            return f"uses {name}"
        case Spend(name) if fighter.character:
            return f"spends a use of {escape(name)}"
        case Concentrate(spell) if spell:
            return f"concentrates on {escape(spell)}"
        case Concentrate() if fighter.id not in told:
            return f"stops concentrating on {escape(recorded.before.concentrating_on or 'a spell')}"
    return None
