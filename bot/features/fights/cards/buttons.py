"""The buttons for a fight's next step, which its newest message always carries."""

from bot.features.fights.actions.store import FightState
from bot.features.fights.rules.rights import is_won, owes_death_save
from bot.ui.card import Button
from bot.ui.taps import Tap


class Step(Tap):
    """It answers with a new message, and so works under any."""

    def carried(self) -> Tap:
        return self


class NextTurn(Step, tag="initiative-next"):
    step: int


class Clear(Step, tag="initiative-clear"):
    fight: int


class Begin(Step, tag="fight-begin"):
    step: int


class Back(Step, tag="fight-back"):
    step: int


class Join(Tap, tag="fight-join"):
    fight: int  # 0 if none was on
    in_place: bool

    def carried(self) -> Tap:
        return Join(self.fight, False)


class Act(Step, tag="fight-act"):
    fight: int


class RollDeathSave(Step, tag="fight-death-save"):
    fighter: int
    step: int


class Undo(Step, tag="fight-undo"):
    effect: int


class Apply(Step, tag="fight-apply"):
    roll: int
    target: int | None = None  # whom it was taken back from


class AskAgain(Step, tag="fight-ask-again"):
    effect: int


def order_buttons(state: FightState) -> tuple[Button, ...]:
    act, onward = Act(state.id), Button("Next turn", NextTurn(state.step))
    join, clear = Join(state.id, not state.fight.begun), Button("Clear", Clear(state.id))
    if not state.fight.begun:
        return (
            Button("Join", join, "primary"),
            Button("Begin", Begin(state.step), "success"),
            Button("Act", act),
            onward,
            clear,
        )
    dying = death_save(state)
    first = dying[0] if dying else Button("Act", act, "primary")
    return first, onward, Button("Back", Back(state.step)), Button("Join", join), clear, *_unsettled(state)


def next_steps(state: FightState | None, *between: Button) -> tuple[Button, ...]:
    """For a message that tells of one deed. `between` are its own buttons."""
    if not state or not state.fight.order:
        return between
    act = Button("Act", Act(state.id))
    if not state.fight.begun:
        join = Button("Join", Join(state.id, False))
        return Button("Begin", Begin(state.step), "success"), *between, join, act
    end = (Button("End the fight", Clear(state.id), "success"),) * is_won(state.fight)
    return (
        *death_save(state),
        *end,
        Button("Next turn", NextTurn(state.step), "primary"),
        *between,
        act,
        *_unsettled(state),
    )


def death_save(state: FightState) -> tuple[Button, ...]:
    fighter = state.fight.current
    owed = state.fight.begun and owes_death_save(state.fight, fighter)
    return (Button("Death save", RollDeathSave(fighter.id, state.step), "danger"),) * owed


def _unsettled(state: FightState) -> tuple[Button, ...]:
    """Brings back the latest question that holds up damage, as its card scrolls away."""
    fight = state.fight
    asking = [each for each in fight.effects if any(fight.fighter(d.fighter) for d in each.doubts)]
    return tuple(Button("❔ Settle", AskAgain(each.id)) for each in asking[-1:])
