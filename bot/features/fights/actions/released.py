"""Opens a fight that was stored before its fighters had creatures."""

from typing import Any, TypeAlias

import msgspec

from bot.engine.notation import recall
from bot.features.fights.rules import purposes
from bot.features.fights.rules.fight_state import FightState

Json: TypeAlias = dict[str, Any]


def upgraded(state: Json) -> FightState:
    fight = state["fight"] if state["fight"].get("entered") else _with_ids(state["fight"])
    fight |= {
        "order": list(map(_fighter, fight["order"])),
        "recorded": fight.get("marked", 0),
        "effects": list(map(_effect, fight.get("effects", ()))),
    }
    return msgspec.convert(msgspec.to_builtins(state | {"fight": fight}), FightState, str_keys=True)


def _with_ids(fight: Json) -> Json:
    """The first release kept only an order, a turn and a round."""
    order = [
        each | {"id": id, "player": each["entered_by"] if each["own"] else None, "character": each["own"]}
        for id, each in enumerate(fight["order"], 1)
    ]
    return fight | {"order": order, "entered": len(order), "begun": (fight["round"], fight["turn"]) != (1, 0)}


def _fighter(fighter: Json) -> Json:
    creature = {
        "name": fighter["name"],
        "ac": fighter.get("ac"),
        "hp": fighter.get("status", {}).get("max_hp") or None,
        "actions": [purposes.as_action(recall(dice)) for dice in fighter.get("attacks", ())],
    }
    return fighter | {"creature": creature}


def _effect(effect: Json) -> Json:
    changes = [
        mark | {"change": _change(mark["change"]), "because_of": mark["fighter"]}
        for mark in effect.get("marks", ())
    ]
    effect |= {
        "changes": changes,
        "rulings": list(map(_ruling, effect.get("doubts", ()))),
        "removed": list(map(_fighter, effect.get("removed", ()))),
    }
    if not (repeat := effect.get("repeat")):
        return effect
    action = purposes.as_action(recall(repeat["dice"]))
    intent = {"actor": repeat["actor"], "action": action, "targets": effect["aimed_at"], "typed": True}
    return effect | {"intent": intent, "repeat_in": repeat["step"]}


def _change(change: Json) -> Json:
    """No blow killed outright then, so none may come to when an Undo makes it again."""
    return change | {"survivable": True} if change["type"] == "damage" else change


def _ruling(doubt: Json) -> Json:
    answers = [
        {"label": each["label"], "changes": [(doubt["fighter"], each["damage"])]} for each in doubt["rulings"]
    ]
    return doubt | {"answers": answers}
