"""A fighter as the whole channel may see it."""

from bot.features.fights.rules import durations as conditions
from bot.features.fights.rules.state import Fight, Fighter
from bot.features.fights.rules.status import Status
from bot.ui.markdown import escape


def health(fighter: Fighter) -> str:
    """For a list. Empty if nobody counts its hit points."""
    status = fighter.status
    if not status.max_hp:
        return ""
    if fighter.monster:
        return "is down" if status.down else _word(status)
    return " ".join(filter(None, (points(status), _fate(status))))


def standing(fighter: Fighter) -> str:
    """A line of its own, such as "Ogre is bloodied" or "Ann is hurt: 15/22"."""
    status, name = fighter.status, f"**{escape(fighter.name)}**"
    if not status.max_hp:
        return ""
    mark = "💀 " if status.down else "🩸 " if status.bloodied else ""
    return f"{mark}{name} is {_word(status)}" + ("" if fighter.monster else f": {health(fighter)}")


def spoken(fighter: Fighter) -> str:
    return f"{escape(fighter.name)} is {_word(fighter.status)}" if fighter.status.max_hp else ""


def points(status: Status) -> str:
    return f"{status.hp}/{status.max_hp}" + (f" +{status.temp} temp" if status.temp else "")


def afflictions(fight: Fight, fighter: Fighter) -> list[str]:
    """Each with the rounds that it has left."""
    left = ((each.text, conditions.rounds_left(fight, each)) for each in conditions.active(fight, fighter))
    return [escape(text) + (f" ({rounds})" if rounds else "") for text, rounds in left]


def _word(status: Status) -> str:
    if status.down:
        return "down"
    return "bloodied" if status.bloodied else "hurt" if status.hp < status.max_hp else "unhurt"


def _fate(status: Status) -> str:
    if status.dead:
        return "dead"
    if status.stable:
        return "stable"
    return ("✅" * status.successes + "❌" * status.failures or "dying") * status.down
