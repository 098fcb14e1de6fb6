"""A level-up: a new sheet laid over a character, so that nothing that the player added is lost."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, astuple, replace

from bot.dnd.creature import MAX_ACTIONS, Action, Book, Creature, Defences
from bot.dnd.spells import has_own_dice, known_spell
from bot.errors import Refusal
from bot.text import name_key

Value = TypeVar("Value")

_NAMELESS = Creature("")


def levelled_up(old_sheet: Creature | None, played: Creature, new: Creature, book: Book) -> Creature:
    """Whatever differs between the old sheet and the character as it is played is the player's own.

    With no old sheet everything is, so the new text changes only what it mentions.
    """
    old = old_sheet or _NAMELESS
    fields = _merged(*map(_given, (old, played, new)))
    fields["actions"] = _actions(old, played, new)
    spells = _merged(*(_by_name(each.spells) for each in (old, played, new)))
    for field in ("abilities", "saves", "skills"):
        fields[field] = _merged(*(getattr(each, field) for each in (old, played, new)))
    for field in ("condition_immunities", "traits", "reminders", "unread"):
        fields[field] = _merged_lists(*(getattr(each, field) for each in (old, played, new)))
    for field in ("defences", "nonmagical_defences"):
        kinds = zip(*(astuple(getattr(each, field)) for each in (old, played, new)), strict=True)
        fields[field] = Defences(*(_merged_lists(*kind) for kind in kinds))
    merged = replace(Creature(**fields), name=new.name)
    if len(merged.actions) > MAX_ACTIONS:
        raise Refusal(f"With those that it has, that is over {MAX_ACTIONS} actions. Take some out with Edit.")
    written = _with_own_dice(played) | _with_own_dice(new)
    return replace(
        merged,
        spells=tuple(written.get(key) or _recast(spell, merged, book) for key, spell in spells.items()),
    )


def _merged(
    old: Mapping[str, Value], played: Mapping[str, Value], new: Mapping[str, Value]
) -> dict[str, Value]:
    """The new sheet wins where it has changed, but what the player took out stays out."""
    merged = {}
    for key in {**new, **played}:
        if key not in played:
            if key not in old:
                merged[key] = new[key]
        elif key in new and new[key] != old.get(key):
            merged[key] = new[key]
        elif key in new or played[key] != old.get(key):
            merged[key] = played[key]
    return merged


def _merged_lists(*old_played_and_new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_merged(*(dict.fromkeys(each, True) for each in old_played_and_new)))


def _actions(old: Creature, played: Creature, new: Creature) -> tuple[Action, ...]:
    """Where both the player and the sheet changed an action's dice, the player's stays as `My Longsword`."""
    before, own, after = (_by_name(each.actions) for each in (old, played, new))
    merged = _merged(before, own, after)
    for key, action in own.items():
        if key in before and action.dice not in (before[key].dice, merged.get(key, action).dice):
            merged[f"my {key}"] = replace(action, name=f"My {action.name}")
    return tuple(merged.values())


def _given(creature: Creature) -> dict[str, Any]:
    return {field: value for field, value in asdict(creature).items() if value != getattr(_NAMELESS, field)}


def _by_name(actions: tuple[Action, ...]) -> dict[str, Action]:
    return {name_key(action.name): action for action in actions}


def _with_own_dice(caster: Creature) -> dict[str, Action]:
    return _by_name(tuple(spell for spell in caster.spells if has_own_dice(spell, caster)))


def _recast(spell: Action, caster: Creature, book: Book) -> Action:
    """A spell that was kept must have the new DC and the new level's dice too."""
    if not (cast := known_spell(spell.name, caster, book)):
        return spell
    return replace(cast, uses=spell.uses, short_rest=spell.short_rest, at_will=spell.at_will)
