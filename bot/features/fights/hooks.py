"""What a fight adds to a roll, to the names in it, to the recap and to `/forget`."""

from functools import cache, partial

from bot.db.connection import Db
from bot.dnd.creature import Action
from bot.dnd.status import Condition
from bot.engine.notation import Names, labelled, recall
from bot.engine.notation.names import Rolls
from bot.engine.rolled import Roll
from bot.engine.tree import Part
from bot.features.fights import personal_data
from bot.features.fights.actions import attacking, hit_points, matchups, store, summaries
from bot.features.fights.actions.recorder import Changed
from bot.features.fights.cards import attack_cards, change_cards, completions, summary_cards
from bot.features.fights.rules import durations, purposes
from bot.features.fights.rules.fight_state import Fight
from bot.table.hooks import Addition, AimedRoll, Hooks, Targets
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.table.stored.rolls import Secrecy
from bot.text import name_key


def _names(db: Db, request: Request) -> Names:
    """The fighters, so that `Snik 2` is a label, and the actions of the monster that the caller plays."""

    @cache
    def fight() -> Fight:
        return state.fight if (state := store.load(db, request.channel)) else Fight()

    def rolls() -> Rolls:
        if not fight().order or not (
            fight().current.monster and store.person(db, request).runs(fight().current)
        ):
            return {}
        own = saved_rolls.of_user(db, request.user)
        actions = {
            name_key(each.name): each for each in fight().current.creature.actions if purposes.has_dice(each)
        }
        return {key: partial(_parts, action) for key, action in actions.items() if key and key not in own}

    return Names(
        rolls=rolls, creatures=lambda: {name_key(each.name).rstrip("0123456789 ") for each in fight().order}
    )


def _parts(action: Action) -> list[Part]:
    return labelled(list(recall(action.dice or "")), action.name)


def _add_to_roll(db: Db, request: Request, rolls: list[Roll]) -> Addition | None:
    counted = hit_points.count_death_save(db, request, rolls[0]) if len(rolls) == 1 else None
    if isinstance(counted, Changed):
        return partial(change_cards.with_death_save, changed=counted)
    if not (state := store.live(db, request)):
        return None
    apply = request.id if purposes.amounts(rolls) and not request.receipt.applied else None
    return partial(
        change_cards.with_fight_buttons, state=state, apply=apply, uncounted_death_save=bool(counted)
    )


def _has_run_out(db: Db, channel: int, condition: Condition) -> bool:
    state = store.load(db, channel)
    return state is not None and durations.rounds_left(state.fight, condition) == 0


def _roll_at(
    db: Db, request: Request, dice: str, label: str | None, secrecy: Secrecy | None, target: str
) -> AimedRoll:
    result = attacking.roll_at(db, request, dice, label, secrecy, target)
    if isinstance(result, attacking.Objection):
        return AimedRoll(partial(attack_cards.objection_card, result), list)
    private_card = partial(attack_cards.secret_card, result) if secrecy else None
    return AimedRoll(private_card, partial(attack_cards.public_cards, result))


def _target_choices(db: Db, request: Request, typed: str) -> list[tuple[str, str]]:
    state = store.fight_or_party(db, request)
    return completions.target_choices(state.fight if state else Fight(), typed)


def _add_to_recap(db: Db, request: Request, session: int) -> Addition | None:
    fights = summaries.of_session(db, request.channel, session)
    return partial(summary_cards.with_fights, summaries=fights) if fights else None


HOOKS = Hooks(
    names=_names,
    targets=Targets(_roll_at, _target_choices, matchups.matchup),
    add_to_roll=_add_to_roll,
    add_to_recap=_add_to_recap,
    has_run_out=_has_run_out,
    erase_player=personal_data.erase,
    erase_user=store.forget_parties_of,
    copy_of_user=personal_data.copy_of_user,
    guard_gm=store.require_may_name_gm,
)
