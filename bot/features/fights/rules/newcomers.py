"""Whether an entry is a new fighter, or one who is already there."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.fights.rules import targets as names
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.state import Fight, Fighter
from bot.features.fights.rules.status import Status


def already_there(
    fight: Fight, asking: Person, newcomer: Fighter, *, named: bool, has_gm: bool
) -> Fighter | None:
    namesakes = names.called(fight, newcomer.name)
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
    if was.own and was.player == newcomer.player:
        return was
    own = newcomer.own and not _own(fight, newcomer.player)
    return replace(was, own=own, player=newcomer.player, character=True)


def arriving(fight: Fight, asking: Person, newcomer: Fighter, size: int) -> list[Fighter]:
    """A second wave is numbered on from the first, and is as strong."""
    if newcomer.own:
        return [replace(newcomer, own=not _own(fight, newcomer.player))]
    kin = [each for each in names.of_kind(fight, newcomer.name) if each.monster and asking.may_change(each)]
    if kin and newcomer.monster:
        last = max(kin, key=lambda each: each.id)
        fresh = Status(last.status.max_hp, last.status.max_hp)
        newcomer = replace(newcomer, ac=last.ac, attacks=last.attacks, status=fresh)
    return [replace(newcomer, name=name) for name in names.wave(fight, newcomer.name, size)]


def _may_be_anyone(fighter: Fighter) -> bool:
    """One with hidden numbers is plainly a monster, and so is one of a numbered wave."""
    return not (fighter.has_numbers or fighter.name.rpartition(" ")[2].isdecimal())


def _own(fight: Fight, user: int | None) -> Fighter | None:
    return next((each for each in fight.order if each.own and each.player == user), None)
