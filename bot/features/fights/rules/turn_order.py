"""The turn order: who is in it, and whose turn it is."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.fights.rules.fight_state import Fight, Fighter, TurnInRound

MAX_FIGHTERS = 40


def enter(fight: Fight, fighter: Fighter) -> tuple[Fight, Fighter]:
    """Adds a fighter, or moves the one who has its id. A tie goes to whoever was there first."""
    others = [other for other in fight.order if other.id != fighter.id]
    require_room(fight, len(others) + 1 - len(fight.order))
    if not fighter.id:
        fight = replace(fight, entered=fight.entered + 1)
        fighter = replace(fighter, id=fight.entered)
    return _placed(fight, fighter, sum(other.total >= fighter.total for other in others)), fighter


def require_room(fight: Fight, newcomers: int) -> None:
    if len(fight.order) + newcomers > MAX_FIGHTERS:
        raise Refusal(f"The order would be too full: the limit is {MAX_FIGHTERS}. Let one stand for a group.")


def put_back(fight: Fight, fighter: Fighter, behind: tuple[int, ...]) -> Fight:
    """It goes ahead of those that it was tied with and that were `behind` it."""
    fight, fighter = enter(fight, fighter)
    tied = (each for each in fight.order if each.total == fighter.total and each.id in behind)
    return move(fight, fighter, before) if (before := next(tied, None)) else fight


def move(fight: Fight, fighter: Fighter, before: Fighter | None) -> Fight:
    """Just ahead of another, or to the end. It takes its neighbour's total, so that newcomers still sort."""
    others = [other for other in fight.order if other.id != fighter.id]
    if not others or (before and before.id == fighter.id):
        return fight
    if before:
        return _placed(fight, replace(fighter, total=before.total), others.index(before))
    return _placed(fight, replace(fighter, total=min(fighter.total, others[-1].total)), len(others))


def remove(fight: Fight, id: int) -> Fight:
    """If it was their turn, that passes on."""
    if len(fight.order) > 1 and fight.begun and fight.current.id == id:
        passed = next_turn(fight)
        fight = _stepped(fight, 1) if passed.current.id == id else passed
    order = tuple(each for each in fight.order if each.id != id)
    return replace(fight, order=order, turn=sum(each.id != id for each in fight.order[: fight.turn]))


def begin(fight: Fight) -> Fight:
    if fight.begun:
        return fight
    first = next((place for place, fighter in enumerate(fight.order) if not fighter.out), 0)
    return replace(fight, begun=True, turn=first)


def next_turn(fight: Fight) -> Fight:
    return _to_someone_standing(begin(fight), 1)


def back(fight: Fight) -> Fight:
    """From the very first turn, it goes back to rolling in."""
    earlier = _to_someone_standing(fight, -1)
    return earlier if earlier.round >= 1 else replace(fight, turn=0, round=1, begun=False)


def at_turn(fight: Fight, turn: TurnInRound) -> Fight:
    if not (fighter := fight.fighter(turn.fighter)):
        return fight
    return replace(fight, round=turn.round, turn=fight.order.index(fighter))


def _to_someone_standing(fight: Fight, way: int) -> Fight:
    for distance in range(1, len(fight.order) + 1):
        if not (reached := _stepped(fight, way * distance)).current.out:
            return reached
    return _stepped(fight, way)


def _stepped(fight: Fight, places: int) -> Fight:
    rounds, turn = divmod(fight.turn + places, len(fight.order))
    return replace(fight, turn=turn, round=fight.round + rounds)


def _placed(fight: Fight, fighter: Fighter, place: int) -> Fight:
    others = [other for other in fight.order if other.id != fighter.id]
    order = (*others[:place], fighter, *others[place:])
    if not fight.begun:
        return replace(fight, order=order)
    if fight.current.id == fighter.id and place != fight.turn:
        fight = remove(fight, fighter.id)  # moving with the turn would skip or repeat the others
    return replace(fight, order=order, turn=[each.id for each in order].index(fight.current.id))
