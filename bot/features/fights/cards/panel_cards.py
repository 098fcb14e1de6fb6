"""The private panels. A button is one tap and a menu two, so the likeliest choices are buttons.

At its fullest, Act has 39 of the 40 components that Discord allows.
"""

from collections import Counter
from collections.abc import Iterator

from bot.engine.notation import written
from bot.engine.tree import Expression, Part
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.panels import PAGE, Move, Opened, Share, Used
from bot.features.fights.cards.buttons import RollDeathSave
from bot.features.fights.cards.fighters import afflictions, health
from bot.features.fights.cards.status_cards import numbers, numbers_card
from bot.features.fights.rules import purposes as blows
from bot.features.fights.rules.purposes import Purpose
from bot.features.fights.rules.rights import owes_death_save
from bot.features.fights.rules.state import Fighter
from bot.text import listed
from bot.ui.card import MAX_BUTTON_LABEL, MAX_MENU_ENTRIES, Button, Card, Menu, MenuEntry, cut, lines
from bot.ui.markdown import code, escape
from bot.ui.taps import Tap

_MOST_BUTTONS = 10  # of targets, and of rolls
_MAX_ENTRY = 100
_ATTACK = "d20+5 for d8+3"
_ORDER = [Purpose.HARM, Purpose.HEALING, Purpose.AMOUNT, Purpose.OTHER]


class Aim(Tap, tag="fight-aim"):
    panel: int
    fighter: int


class AimAtSeveral(Tap, tag="fight-aim-several"):
    panel: int
    page: int


class Adjust(Tap, tag="fight-adjust"):
    panel: int
    button: int  # keeps the ids of one message apart
    edge: int
    blessed: bool


class ActAs(Tap, tag="fight-act-as"):
    panel: int


class Use(Tap, tag="fight-use"):
    panel: int
    key: str | None  # None for the menu, whose entry says it


class ApplyShare(Tap, tag="fight-share"):
    panel: int
    share: Share


def panel_card(opened: Opened) -> Card:
    return _apply_card(opened) if opened.panel.roll else _act_card(opened)


def used_card(used: Used) -> Card:
    """Takes the panel's place. Whoever runs the monsters reads their hit points here."""
    changed = used.result if isinstance(used.result, Changed) else used.result.changed
    marked = changed.state.fight.among(changed.effect.touched)
    return numbers_card("✔️ Done.", (each for each in marked if each.monster and used.viewer.may_see(each)))


def _act_card(opened: Opened) -> Card:
    fight, panel = opened.state.fight, opened.panel
    actor = fight.fighter(panel.actor)
    assert actor
    about = " · ".join(
        filter(None, (f"**{escape(actor.name)}**", numbers(actor), *afflictions(fight, actor)))
    )
    turn = None if actor == fight.current else f"-# It is {escape(fight.current.name)}'s turn."
    rows = (
        _targets(opened),
        _adjustments(opened, actor),
        *_moves(opened),
        *_target_menus(opened),
        *_actors(opened),
    )
    return Card(lines(about, _aimed(opened), _advice(opened, actor), turn), rows=rows)


def _apply_card(opened: Opened) -> Card:
    panel, total = opened.panel, blows.damage(opened.rolls, None).amount
    attack = any(blows.has_attack(roll.expression) for roll in opened.rolls)
    shares: list[tuple[str, Share, int]] = [
        ("Full", "full", total),
        ("Half", "half", total // 2),
        ("Double", "double", total * 2),
    ]
    buttons = [
        Button(label if attack else f"{label}: {amount}", ApplyShare(panel.id, share), "danger")
        for label, share, amount in shares
    ]
    if blows.joint_purpose([roll.expression for roll in opened.rolls]) is not Purpose.HARM:
        buttons.append(Button(f"Heal: {total}", ApplyShare(panel.id, "heal"), "success"))
    heading = "**Apply that attack**, against each target's armour class" if attack else f"**Apply {total}**"
    advice = "Now tap how much." if panel.targets else "Tap a target, and then how much."
    return Card(
        lines(heading, _aimed(opened), advice),
        rows=(_targets(opened), tuple(buttons), *_target_menus(opened)),
    )


def _aimed(opened: Opened) -> str | None:
    targets = opened.state.fight.among(opened.panel.targets)
    named = [
        " ".join(filter(None, (f"**{escape(each.name)}**", _note(opened, each, "({})")))) for each in targets
    ]
    return f"🎯 {listed(named, 6)}" if named else None


def _advice(opened: Opened, actor: Fighter) -> str:
    if opened.moves:
        return "Tap a roll." if opened.panel.targets else "Tap a target, and then a roll."
    if actor.monster:
        command = code(f"/initiative name: {actor.name} attacks: {_ATTACK}")
        return f"It has no attacks yet. Add them as in {command}."
    return f"Your saved rolls are buttons here. Add one as in `/saved add name: sword dice: {_ATTACK}`."


def _note(opened: Opened, fighter: Fighter, form: str = "{}") -> str | None:
    note = numbers(fighter) if opened.viewer.may_change(fighter) else health(fighter)
    return form.format(note) if note else None


def _targets(opened: Opened) -> tuple[Button, ...]:
    """Foes come first."""
    fight, panel = opened.state.fight, opened.panel
    actor = fight.fighter(panel.actor)
    standing = [each for each in fight.order if not each.out]
    standing.sort(key=lambda each: (bool(actor and each.monster == actor.monster), each == actor, each.id))
    return tuple(
        Button(f"🎯 {each.name}", Aim(panel.id, each.id), "success")
        if each.id in panel.targets
        else Button(each.name, Aim(panel.id, each.id))
        for each in standing[:_MOST_BUTTONS]
    )


def _target_menus(opened: Opened) -> Iterator[Menu]:
    """They have everyone, and take several at once."""
    order, panel = opened.state.fight.order, opened.panel
    if len(order) <= 2 and not any(each.out for each in order):
        return
    ticked = panel.targets if len(panel.targets) > 1 else ()
    for page, start in enumerate(range(0, len(order), PAGE)):
        entries = (
            MenuEntry(f.name, str(f.id), _note(opened, f), f.id in ticked)
            for f in order[start : start + PAGE]
        )
        yield Menu(
            "More targets…" if page else "Several targets…",
            AimAtSeveral(panel.id, page),
            tuple(entries),
            PAGE,
        )


def _adjustments(opened: Opened, actor: Fighter) -> tuple[Button, ...]:
    panel, state = opened.panel, opened.state
    toggles = (
        ("Advantage", panel.edge > 0, 0 if panel.edge > 0 else 1, panel.blessed),
        ("Disadvantage", panel.edge < 0, 0 if panel.edge < 0 else -1, panel.blessed),
        ("+d4", panel.blessed, panel.edge, not panel.blessed),
    )
    buttons = tuple(
        Button(
            f"✓ {label}" if on else label,
            Adjust(panel.id, place, edge, blessed),
            "success" if on else "secondary",
        )
        for place, (label, on, edge, blessed) in enumerate(toggles)
        if opened.moves
    )
    dying = Button("Death save", RollDeathSave(actor.id, state.step), "danger")
    return (*buttons, dying) if owes_death_save(state.fight, actor) else buttons


def _moves(opened: Opened) -> Iterator[tuple[Button, ...] | Menu]:
    """Attacks come first. Checks are in the menu, unless there is little else."""
    moves = sorted(opened.moves, key=lambda move: _ORDER.index(move.purpose))
    names = Counter(move.name for move in moves)
    pressing = sum(move.purpose is not Purpose.OTHER for move in moves)
    shown = min(pressing or len(moves), _MOST_BUTTONS)

    def label(move: Move) -> str:
        return (
            move.name
            if move.name and names[move.name] == 1
            else ": ".join(filter(None, (move.name, _dice(move))))
        )

    yield tuple(
        Button(cut(label(move), MAX_BUTTON_LABEL), Use(opened.panel.id, move.key), "primary")
        for move in moves[:shown]
    )
    if rest := moves[shown : shown + MAX_MENU_ENTRIES]:
        entries = (
            MenuEntry(cut(label(move), _MAX_ENTRY), move.key, cut(_dice(move), _MAX_ENTRY)) for move in rest
        )
        yield Menu("Other rolls…", Use(opened.panel.id, None), tuple(entries))


def _dice(move: Move) -> str:
    return written(
        [Part(Expression(part.expression.total, part.expression.test), part.times) for part in move.parts]
    )


def _actors(opened: Opened) -> Iterator[Menu]:
    """For a reaction, or a companion."""
    others = [
        f
        for f in opened.state.fight.order
        if opened.viewer.runs(f) and not f.out and f.id != opened.panel.actor
    ]
    if others:
        entries = (MenuEntry(f"As {each.name}", str(each.id)) for each in others[:MAX_MENU_ENTRIES])
        yield Menu("Act as someone else…", ActAs(opened.panel.id), tuple(entries))
