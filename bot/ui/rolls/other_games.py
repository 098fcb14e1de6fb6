"""Another game's roll: its outcome, and then its dice by name."""

from collections.abc import Iterator, Sequence

from bot.engine.rolled import Roll, RolledPool
from bot.engine.systems.system import Grade, System
from bot.engine.tree import GameResult, Handful, SystemRoll
from bot.ui.card import Colour
from bot.ui.markdown import code
from bot.ui.rolls.faces import pool_text

_LOOKS = {
    Grade.DIRE: (" 💀", Colour.BAD),
    Grade.BAD: (" ❌", Colour.BAD),
    Grade.MIXED: ("", Colour.PLAIN),
    Grade.GOOD: (" ✅", Colour.GOOD),
    Grade.GREAT: (" 🌟", Colour.GOLD),
}


def system_of(roll: Roll) -> System | None:
    node = roll.expression.total
    return node.rule if isinstance(node, SystemRoll) and isinstance(node.rule, System) else None


def system_summary(system: System, roll: Roll, mark: str = "") -> str:
    """One line with no markdown, such as "Weak hit · 8"."""
    verdict = GameResult(roll.total, roll.outcome)
    score, heading = system.score(verdict), system.heading(verdict)
    return f"{heading.capitalize()}{mark} · {score}" if heading else score


def system_lines(system: System, rolls: Sequence[Roll], most: int, beside: str = "") -> Iterator[str]:
    """One roll or its repeats, with up to `most` dice of each handful. `beside` is their label."""
    first, dice = rolls[0], code(system.reading())
    if len(rolls) > 1:
        for roll in rolls:
            yield f"**{_marked(system, roll)}**" + (f" ← {_working(system, roll, most)}" if most else "")
        yield f"-# {len(rolls)} × {dice}{beside} · {system.title}"
        return
    yield f"## {_marked(system, first)}{beside}"
    yield f"{dice} {_working(system, first, most)}" if most else dice
    remark = system.remark([[die.value for die in pool.rolled if die.kept] for pool in first.pools])
    yield "-# " + " · ".join(filter(None, (system.title, remark)))


def system_colour(system: System, roll: Roll) -> Colour:
    return _look(system, roll)[1]


def _marked(system: System, roll: Roll) -> str:
    return system_summary(system, roll, _look(system, roll)[0])


def _working(system: System, roll: Roll, most: int) -> str:
    handfuls = zip(system.handfuls(), roll.pools, strict=True)
    return system.working([_named(system, handful, pool, most) for handful, pool in handfuls if pool.rolled])


def _look(system: System, roll: Roll) -> tuple[str, Colour]:
    return _LOOKS[system.grades[roll.outcome] if roll.outcome else Grade.MIXED]


def _named(system: System, handful: Handful, pool: RolledPool, most: int) -> str:
    printed = [face for die in pool.rolled if (face := system.printed(handful, die.value))]
    faces = f"[{', '.join(printed)}]" if printed else pool_text(pool, most)
    return f"{handful.name}\u00a0{faces}" if handful.name else faces
