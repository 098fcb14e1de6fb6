"""A fighter as the whole channel may see it."""

from bot.dnd.status import Status
from bot.features.fights.rules import durations
from bot.features.fights.rules.fight_state import Fight, Fighter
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
    status, name = fighter.status, bold_name(fighter)
    if not status.max_hp:
        return ""
    mark = "💀 " if status.down else "🩸 " if status.bloodied else ""
    if fighter.character:
        return f"{mark}{name} is {_word(status)}: {health(fighter)}"
    return f"{mark}{name} is {_word(status)}" + (", for now" if status.down and not fighter.out else "")


def spoken(fighter: Fighter) -> str:
    return f"{escape(fighter.name)} is {_word(fighter.status)}" if fighter.status.max_hp else ""


def bold_name(fighter: Fighter) -> str:
    return f"**{escape(fighter.name)}**"


def points(status: Status) -> str:
    return f"{status.hp}/{status.max_hp}" + (f" +{status.temp} temp" if status.temp else "")


def afflictions(fight: Fight, fighter: Fighter) -> list[str]:
    """Each with the rounds that it has left, and then the spell that it holds up."""
    left = ((each.text, durations.rounds_left(fight, each)) for each in durations.active(fight, fighter))
    texts = [escape(text) + (f" ({rounds})" if rounds else "") for text, rounds in left]
    spell = fighter.status.concentrating_on
    return [*texts, f"concentrating on {escape(spell)}"] if spell else texts


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _word(status: Status) -> str:
    if status.down:
        return "down"
    return "bloodied" if status.bloodied else "hurt" if status.hp < status.max_hp else "unhurt"


def _fate(status: Status) -> str:
    if status.dying:
        return f"dying {'✅' * status.successes}{'❌' * status.failures}".rstrip()
    return "dead" if status.dead else "stable" if status.stable else ""
