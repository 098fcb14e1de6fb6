"""Whether an entry is a new fighter, or one who is already there."""

from msgspec.structs import replace

from bot.dnd.status import Status
from bot.errors import Refusal
from bot.features.fights.rules import fighter_names
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.features.fights.rules.rights import Person


def already_there(
    fight: Fight, asking: Person, newcomer: Fighter, *, named: bool, has_gm: bool
) -> Fighter | None:
    namesakes = fighter_names.called(fight, newcomer.name)
    own = _own(fight, newcomer.player) if newcomer.own else None
    if own and (own in namesakes or not named):
        candidates = [own]
    elif newcomer.own:  # another account's namesake is someone else
        candidates = [each for each in namesakes if each.player in (None, newcomer.player)]
        if newcomer.player == asking.user:  # whoever entered them by name meant them
            return next((each for each in candidates if asking.may_see(each) or _may_be_anyone(each)), None)
    else:
        candidates = namesakes
    for fighter in candidates:
        if asking.may_change(fighter) or not (has_gm or fighter.character or fighter.has_numbers):
            return fighter
    if candidates:
        raise Refusal(
            f"{candidates[0].name} is already in the order, and is not yours to change. "
            "For another fighter, give another `name`."
        )
    return None


def merged(fight: Fight, was: Fighter, newcomer: Fighter) -> Fighter:
    """The entry that was there, as the character of the newcomer's player."""
    own = newcomer.own and _own(fight, newcomer.player) in (None, was)
    if newcomer.character_id and not was.character_id:
        return replace(newcomer, id=was.id, total=was.total, own=own)
    if was.own and was.player == newcomer.player:
        return was
    if was.character_id and was.player != newcomer.player:
        raise Refusal(f"{was.name} is someone else's character. For another fighter, give another `name`.")
    return replace(was, own=own, player=newcomer.player, character=True)


def arriving(fight: Fight, asking: Person, newcomer: Fighter, size: int) -> list[Fighter]:
    """A second wave is numbered on from the first, and is as strong."""
    if newcomer.own:
        return [replace(newcomer, own=not _own(fight, newcomer.player))]
    kin = [
        each
        for each in fighter_names.of_kind(fight, newcomer.name)
        if each.monster and asking.may_change(each)
    ]
    if kin and newcomer.monster:
        last = max(kin, key=lambda each: each.id)
        fresh = Status(last.status.max_hp, last.status.max_hp)
        newcomer = replace(newcomer, creature=replace(last.creature, name=newcomer.name), status=fresh)
    return [newcomer.named(name) for name in fighter_names.wave(fight, newcomer.name, size)]


def _may_be_anyone(fighter: Fighter) -> bool:
    """One with hidden numbers is plainly a monster, and so is one of a numbered wave."""
    return not (fighter.has_numbers or fighter.name.rpartition(" ")[2].isdecimal())


def _own(fight: Fight, user: int | None) -> Fighter | None:
    return next((each for each in fight.order if each.own and each.player == user), None)
