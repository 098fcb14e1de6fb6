"""What the notation cannot say of an action, as notes in brackets after its name: `(recharge 5-6, area)`."""

import re
from collections.abc import Iterator
from typing import Any

from bot.dnd.creature import Action, SavingThrow
from bot.engine.stat_blocks.paste import ABILITY

_FLAGS = {  # a field, its note, and the note that takes it back
    "ranged": ("ranged", "melee"),
    "magical": ("magical", "nonmagical"),
    "area": ("area", "no area"),
    "on_self": ("self", "not self"),
    "at_will": ("at will", "takes a slot"),
    "concentration": ("concentration", "no concentration"),
    "save_repeats": ("save repeats", "one save"),
    "partly_read": ("partly read", "fully read"),
}
_KINDS = {
    "damage": "damage",
    "healing": "healing",
    "temp hp": "temp hp",
    "attack": "attack only",
    "save": "condition only",
    "check": "check",
    "reminder": "reminder",
}
_COSTS = {"action": "action", "bonus": "bonus action", "reaction": "reaction", "legendary": "legendary"}
_FIXED: dict[str, dict[str, Any]] = {
    **{yes: {field: True} for field, (yes, _) in _FLAGS.items()},
    **{no: {field: False} for field, (_, no) in _FLAGS.items()},
    **{note: {"kind": kind} for kind, note in _KINDS.items()},
    **{note: {"cost": cost} for cost, note in _COSTS.items()},
    "bonus": {"cost": "bonus"},
    "cantrip": {"level": 0},
    "once a round": {"recharge": 1},
}
_BRACKETS = re.compile(r" ?\(([^()]*)\)$")
_COUNT = "([1-9][0-9]{0,3})"


def split_notes(heading: str) -> tuple[str, dict[str, Any]]:
    """The name, and the fields that its notes set. Brackets that hold anything else are part of the name."""
    if not (found := _BRACKETS.search(heading)):
        return heading, {}
    notes = [read_note(note) for note in re.split("[,;]", found[1])]
    if not all(notes):
        return heading, {}
    return heading[: found.start()], {field: value for note in notes for field, value in note.items()}


def read_note(note: str) -> dict[str, Any]:
    """The fields that it sets, which are none if it is no note."""
    note = note.strip().lower().replace("–", "-")
    if note in _FIXED:
        return _FIXED[note]
    if found := re.fullmatch(r"recharges? (?:on )?([1-6])(?: ?- ?6)?", note):
        return {"recharge": int(found[1])}
    if found := re.fullmatch(rf"{_COUNT} ?(?:/|per |a ) ?(day|long rest|short rest)(?: each)?", note):
        return {"uses": int(found[1]), "short_rest": found[2] == "short rest"}
    if found := re.fullmatch(r"recharges after a (short (?:or long )?|long )rest", note):
        return {"uses": 1, "short_rest": found[1] != "long "}
    if found := re.fullmatch(rf"costs {_COUNT}(?: actions?)?", note):
        return {"cost": "legendary", "legendary_cost": int(found[1])}
    if found := re.fullmatch(r"level ([0-9])(?: version)?", note):
        return {"level": int(found[1])}
    if found := re.fullmatch(rf"{_COUNT} (target|round)s?", note):
        return {f"{found[2]}s": int(found[1])}
    if found := re.fullmatch(rf"({ABILITY}) save(?: dc {_COUNT})?", note):
        return {"save": SavingThrow(found[1][:3], int(found[2]) if found[2] else None)}
    return {"condition": note.removeprefix("lays ")} if note.startswith("lays ") else {}


def with_notes(action: Action, unsaid: Action) -> str:
    """Its name, with a note for each way in which it differs from what its line means without them."""
    notes = ", ".join(_notes(action, unsaid))
    return f"{action.name} ({notes})" if notes else action.name


def _notes(action: Action, unsaid: Action) -> Iterator[str]:
    def differs(field: str) -> bool:
        return bool(getattr(action, field) != getattr(unsaid, field))

    if differs("level"):
        yield f"level {action.level}" if action.level else "cantrip"
    if differs("kind"):
        yield _KINDS[action.kind]
    if differs("legendary_cost"):
        yield f"costs {action.legendary_cost}"
    elif differs("cost"):
        yield _COSTS[action.cost]
    yield from _figures(action, unsaid)
    yield from (
        yes if getattr(action, field) else no for field, (yes, no) in _FLAGS.items() if differs(field)
    )


def _figures(action: Action, unsaid: Action) -> Iterator[str]:
    if action.recharge:
        yield {1: "once a round", 6: "recharge 6"}.get(action.recharge, f"recharge {action.recharge}-6")
    if action.uses:
        yield f"{action.uses}/short rest" if action.short_rest else f"{action.uses}/day"
    if action.targets != unsaid.targets:
        yield f"{action.targets} targets"
    if action.condition and action.condition != unsaid.condition:
        yield f"lays {action.condition}"
    if (save := action.save) and save != unsaid.save:
        yield f"{save.ability} save dc {save.dc}" if save.dc else f"{save.ability} save"
    if action.rounds and action.rounds != unsaid.rounds:
        yield "1 round" if action.rounds == 1 else f"{action.rounds} rounds"
