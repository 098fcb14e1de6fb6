"""The buttons for a fight's next step, which its newest message always carries.

Act and Next turn always start the bottom row, so that a thumb finds them in the same place on every card.
"""

from msgspec.structs import replace

from bot.features.fights.actions.recorder import Changed
from bot.features.fights.rules.fight_state import Fighter, FightState
from bot.features.fights.rules.overruling import Overruling, in_one_tap
from bot.features.fights.rules.rights import foes_of, owes_death_save
from bot.ui.card import MAX_BUTTON_LABEL, Button, Card, cut
from bot.ui.taps import Tap

_TARGETS_OFFERED = 10


class FightButton(Tap):
    """It answers with a new message, and so works under any."""

    def carried(self) -> Tap:
        return self


class NextTurn(FightButton, tag="initiative-next"):
    step: int


class Clear(FightButton, tag="initiative-clear"):
    fight: int


class Begin(FightButton, tag="fight-begin"):
    step: int


class Back(FightButton, tag="fight-back"):
    step: int


class Join(Tap, tag="fight-join"):
    fight: int  # 0 if none was on
    in_place: bool

    def carried(self) -> Tap:
        return Join(self.fight, False)


class Act(FightButton, tag="fight-act"):
    fight: int


class ActAt(FightButton, tag="fight-act-at"):
    fight: int
    target: int


class RollDeathSave(FightButton, tag="fight-death-save"):
    fighter: int
    step: int


class Undo(FightButton, tag="fight-undo"):
    effect: int


class Overrule(FightButton, tag="fight-overrule"):
    effect: int


class OverruleNow(Tap, tag="fight-overrule-now"):
    effect: int
    key: int


class Apply(FightButton, tag="fight-apply"):
    roll: int
    target: int | None = None  # whom it was taken back from


class AskAgain(FightButton, tag="fight-ask-again"):
    effect: int


def with_order_buttons(card: Card, state: FightState, *extras: Button) -> Card:
    """Under the turn order. A target's button opens Act already aimed, which saves a tap on each turn."""
    fight, clear = state.fight, Button("Clear", Clear(state.id))
    if not fight.begun:
        opening = (
            Button("Join", Join(state.id, True), "primary"),
            Button("Begin", Begin(state.step), "success"),
        )
        return replace(card, rows=((*opening, *extras),), buttons=(*_act_and_next(state), clear))
    foes = [each for each in foes_of(fight, fight.current) if _is_worth_a_button(each)]
    foes = [] if fight.current.status.down else sorted(foes, key=lambda each: (abs(each.id), each.id))
    targets = tuple(Button(f"🎯 {each.name}", ActAt(state.id, each.id)) for each in foes[:_TARGETS_OFFERED])
    rest = Button("Back", Back(state.step)), Button("Join", Join(state.id, False)), clear
    rows = targets, (*_pressing(state), *extras)
    return replace(card, rows=rows, buttons=(*_act_and_next(state, first="Act"), *rest))


def with_next_steps(
    card: Card, state: FightState | None, *own: Button, above: tuple[Button, ...] = ()
) -> Card:
    """Under a message that tells of one deed. `own` and `above` are its own buttons, by row."""
    if not state or not state.fight.order:
        return replace(card, rows=(*card.rows, above), buttons=own)
    if state.between_fights:
        return replace(card, rows=(*card.rows, (*_pressing(state), *above)), buttons=own)
    if not state.fight.begun:
        opening = Button("Join", Join(state.id, False)), Button("Begin", Begin(state.step), "success")
        return replace(card, rows=(*card.rows, (*opening, *above)), buttons=(*_act_and_next(state), *own))
    rows = (*card.rows, (*_pressing(state), *above))
    return replace(card, rows=rows, buttons=(*_act_and_next(state, first="Next turn"), *own))


def second_thoughts(changed: Changed, undo_label: str = "Undo") -> tuple[Button, ...]:
    effect = changed.effect
    undo = [Button(undo_label, Undo(effect.id))] if effect.can_be_undone else []
    return (*undo, *overrule_button(changed))


def overrule_button(changed: Changed) -> tuple[Button, ...]:
    return (Button("Overrule", Overrule(changed.effect.id)),) if changed.overrulings else ()


def overrule_now_buttons(changed: Changed) -> tuple[Button, ...]:
    """Each names a rule, and whose it is only where that rule applied to several."""
    effect, offers = changed.effect, in_one_tap(changed.overrulings)
    if effect.intent and effect.intent.secrecy:
        return ()
    rules = [each.rule for each in offers]

    def label(offer: Overruling) -> str:
        if offer.roll_without:
            return offer.label
        [fighter] = changed.state.fight.among((offer.fighter,))
        whose = f"{fighter.name}'s " if rules.count(offer.rule) > 1 else ""
        return cut(f"Overrule {whose}{offer.rule}", MAX_BUTTON_LABEL)

    return tuple(Button(label(each), OverruleNow(effect.id, each.key)) for each in offers)


def _is_worth_a_button(foe: Fighter) -> bool:
    """A monster at 0 that is still in the fight is a troll, which someone will want to burn."""
    return bool(foe.status.max_hp) and (foe.monster or not foe.status.down)


def _act_and_next(state: FightState, first: str | None = None) -> tuple[Button, ...]:
    """The one that is likelier to be tapped first stands out."""
    steps = ("Act", Act(state.id)), ("Next turn", NextTurn(state.step))
    return tuple(Button(label, tap, "primary" if label == first else "secondary") for label, tap in steps)


def _pressing(state: FightState) -> list[Button]:
    """A death save that is due, the end of a fight that is won, and the latest open question."""
    fight = state.fight
    buttons = [
        Button(
            f"Death save: {each.name}" if state.between_fights else "Death save",
            RollDeathSave(each.id, state.step),
            "danger",
        )
        for each in fight.order
        if owes_death_save(state, each)
    ][:3]
    if fight.won:
        buttons.append(Button("End the fight", Clear(state.id), "success"))
    asking = [each for each in fight.effects if any(fight.fighter(one.fighter) for one in each.waiting)]
    return buttons + [Button("❔ Settle", AskAgain(each.id)) for each in asking[-1:]]
