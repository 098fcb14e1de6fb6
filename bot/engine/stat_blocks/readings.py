"""What a paste could mean, as notation: its one reading, or each of them."""

import re
from collections.abc import Sequence

from bot.engine.stat_blocks import MAX_DICE_NAMED, MAX_PASTE, multiattack
from bot.engine.stat_blocks.actions import PastedAction, read_action, save_without_damage
from bot.engine.stat_blocks.paste import Paste, unpack, without_typed_rolls
from bot.errors import Refusal

_DIE = re.compile(r"d\d", re.IGNORECASE)


def the_only_one(text: str) -> str:
    before, paste, after = _unpacked(text)
    try:
        return "; ".join([*before, _only_reading(paste), *after])
    except Refusal as refusal:
        refusal.suggestions = tuple("; ".join([*before, each, *after]) for each in refusal.suggestions)
        raise


def each_of_them(text: str) -> list[str]:
    before, paste, after = _unpacked(text)
    actions = _actions(paste)
    routine = multiattack.find(paste)
    turns = multiattack.turns(routine, actions, paste)[0] if routine else []
    return [*before, *turns, *(reading for action in actions for reading in action.readings), *after]


def _only_reading(paste: Paste) -> str:
    actions = _actions(paste)
    firsts = [action.readings[0] for action in actions]
    if routine := multiattack.find(paste):
        turns, certain = multiattack.turns(routine, actions, paste)
        if certain:
            return turns[0]
        cause = (
            "Roll the Multiattack, or one action?" if turns else "I can't match Multiattack to these actions."
        )
        raise Refusal(cause, suggestions=[*turns, *firsts])
    if doubts := [action.doubt for action in actions if action.doubt]:
        raise Refusal(doubts[0], suggestions=_varied(actions))
    return "; ".join(firsts)


def _unpacked(text: str) -> tuple[list[str], Paste, list[str]]:
    if len(text) > MAX_PASTE:
        raise Refusal(f"The limit for pasted actions is {MAX_PASTE:,} characters. Paste fewer at a time.")
    if len(_DIE.findall(text)) > MAX_DICE_NAMED:
        raise Refusal(f"Pasted actions may name dice {MAX_DICE_NAMED} times. Paste fewer at a time.")
    before, pasted, after = without_typed_rolls(text)
    return before, unpack(pasted), after


def _actions(paste: Paste) -> list[PastedAction]:
    actions = [action for entry in paste.entries if (action := read_action(entry, paste))]
    if actions:
        return actions
    if multiattack.find(paste):
        raise Refusal("Multiattack has no dice of its own. Paste it together with the attacks that it names.")
    saves = [offer for entry in paste.entries if (offer := save_without_damage(entry))]
    if saves:
        raise Refusal("That action deals no damage, so only its target rolls.", suggestions=saves)
    raise Refusal("That action has no dice to roll.")


def _varied(actions: Sequence[PastedAction]) -> list[str]:
    """Every action's first reading, and then the same with one action read otherwise."""
    firsts = [action.readings[0] for action in actions]
    others = (
        [*firsts[:place], reading, *firsts[place + 1 :]]
        for place, action in enumerate(actions)
        for reading in action.readings[1:]
    )
    return ["; ".join(readings) for readings in (firsts, *others)]
