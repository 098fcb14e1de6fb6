"""`/fight condition`."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.aftermath import end_concentration, is_concentrating
from bot.dnd.conditions import condition_name
from bot.dnd.scene import Changes
from bot.dnd.status import Afflict, Condition, Relieve
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import choosing, typed
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules import durations, fighter_names
from bot.features.fights.rules.fight_state import Fighter
from bot.table.request import Request
from bot.text import name_key, quoted

MAX_CONDITIONS = 8


def lay_or_end(db: Db, request: Request, text: str, target: str | None, rounds: int | None) -> Changed:
    state, fighters = choosing.to_change(db, request, target, any_player=True)
    recorder, (name, ending) = Recorder(db, request, state), typed.condition(text)
    if ending:
        recorder.make(_ending(recorder, fighters, name))
        return recorder.save()
    if rounds and state.between_fights:
        raise Refusal(
            "No fight is on, so there are no rounds to count.",
            remedies=[Remedy("Until it is ended", {"rounds": None})],
        )
    for fighter in fighters:
        full = len(durations.active(state.fight, fighter)) >= MAX_CONDITIONS
        if full and not durations.find(state.fight, fighter, name):
            raise Refusal(f"The limit is {MAX_CONDITIONS} conditions on one fighter. `end prone` ends one.")
    old = [(each.id, over) for each in fighters for over in durations.clearing_away(state.fight, each, name)]
    recorder.make(old)
    recorder.make((each.id, Afflict(Condition(name), rounds)) for each in fighters)
    changed = recorder.save()
    return replace(changed, changes=changed.changes[len(old) :])


def _ending(recorder: Recorder, fighters: list[Fighter], name: str) -> Changes:
    """`end concentration`, or `end` and the spell's name, also ends all that the spell laid."""
    scene, changes, present = recorder.scene(), Changes(), []
    for combatant in (scene[each.id] for each in fighters):
        spell = combatant.status.concentrating_on
        held = condition_name(name) == "concentrating" or name_key(name) == name_key(spell or "")
        texts = [each.text for each in combatant.status.conditions]
        if held and is_concentrating(combatant):
            changes += end_concentration(scene, combatant.id)
        else:
            changes += [(combatant.id, Relieve(text)) for text in texts if name_key(text) == name_key(name)]
        present += [*texts, "concentration"] if spell else texts
    if not changes:
        remedies = [Remedy(f"End {each}", {"text": f"end {each}"}) for each in dict.fromkeys(present)]
        raise Refusal(
            f"There is no {quoted(name)} to end there.", remedies=remedies[: fighter_names.MOST_OFFERS]
        )
    return changes
