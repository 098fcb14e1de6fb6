"""The private panels. A button is one tap and a menu two, so the likeliest choices are buttons.

At its fullest, Act has 38 of the 40 components that Discord allows.
"""

from collections import Counter
from collections.abc import Iterator

from bot.dnd.creature import Action
from bot.dnd.spending import shortage, slots_for, uses_left
from bot.dnd.volleys import expressions_of
from bot.engine.notation import written
from bot.engine.tree import Expression, Part
from bot.features.fights.actions.act_panel import PAGE, OpenAct, OpenApply
from bot.features.fights.actions.applying import Share
from bot.features.fights.actions.panel_offers import Offer
from bot.features.fights.actions.recorder import Changed
from bot.features.fights.cards.fight_buttons import RollDeathSave
from bot.features.fights.cards.fighters import afflictions, bold_name, dotted, health
from bot.features.fights.cards.status_cards import numbers, numbers_card, reserves
from bot.features.fights.rules.fight_state import Fighter
from bot.features.fights.rules.rights import foes_of, owes_death_save
from bot.text import listed
from bot.ui.card import MAX_BUTTON_LABEL, MAX_MENU_ENTRIES, Button, Card, Menu, MenuEntry, cut, lines
from bot.ui.markdown import code, escape
from bot.ui.taps import Tap

_TARGET_BUTTONS = 10
_ROLL_BUTTONS = 5
_SPELL_MENUS = 2
_MAX_ENTRY = 100
_ATTACK = "d20+5 for d8+3"


class Aim(Tap, tag="fight-aim"):
    panel: int
    fighter: int


class AimAtSeveral(Tap, tag="fight-aim-several"):
    panel: int
    page: int


class AimAtAllFoes(Tap, tag="fight-aim-all"):
    panel: int


class Adjust(Tap, tag="fight-adjust"):
    panel: int
    button: int  # keeps the ids of one message apart
    edge: int | None  # None leaves it to the rules
    blessed: bool
    sneak_attack: bool = False


class ActAs(Tap, tag="fight-act-as"):
    panel: int


class Use(Tap, tag="fight-use"):
    panel: int
    key: str | None  # None for a menu, whose entry says it


class UseSpell(Tap, tag="fight-spell"):
    panel: int
    page: int


class UseChosen(Tap, tag="fight-cast"):
    panel: int
    slot: int | None


class ChooseAnother(Tap, tag="fight-choose-again"):
    panel: int


class ApplyShare(Tap, tag="fight-share"):
    panel: int
    share: Share


def panel_card(opened: OpenAct | OpenApply) -> Card:
    if isinstance(opened, OpenApply):
        return _apply_card(opened)
    return _chosen_card(opened, opened.chosen) if opened.chosen else _act_card(opened)


def used_card(changed: Changed) -> Card:
    """Takes the panel's place. Whoever runs the monsters reads their hit points here."""
    touched = changed.state.fight.among(changed.effect.touched)
    return numbers_card(
        "✔️ Done.", (each for each in touched if each.monster and changed.viewer.may_see(each))
    )


def _act_card(opened: OpenAct) -> Card:
    fight, actor = opened.state.fight, opened.actor
    about = dotted(bold_name(actor), numbers(actor), *afflictions(fight, actor))
    turn = None if actor.id == fight.current.id else f"It is {escape(fight.current.name)}'s turn."
    small_print = dotted(turn, reserves(actor))
    buttons, *menus = _offers(opened)
    return Card(
        lines(
            about, _aimed(opened), _by_the_rules(opened), _advice(opened), small_print and f"-# {small_print}"
        ),
        rows=(
            _targets(opened),
            _adjustments(opened),
            buttons,
            *menus,
            *_target_menus(opened),
            *_actors(opened),
        ),
    )


def _chosen_card(opened: OpenAct, chosen: Offer) -> Card:
    panel, actor, action = opened.panel, opened.actor, chosen.action
    go = "Cast" if action.spell else "Roll"
    levels = slots_for(actor.creature, actor.status, action)
    lowest, higher = levels[0] if levels else None, levels[1:]
    first = go if lowest in (None, action.level) else f"{go} at level {lowest}"
    slots = [Button(first, UseChosen(panel.id, lowest), "primary")]
    slots += [Button(f"Level {level}", UseChosen(panel.id, level)) for level in higher]
    whom = "each target" if chosen.for_several else "a target"
    advice = f"Tap {whom}, and then **{go}**" if chosen.needs_a_target else f"Tap **{go}**"
    text = lines(
        dotted(f"**{escape(action.name)}**", _dice(action) and code(_dice(action), 80)),
        _aimed(opened),
        _by_the_rules(opened),
        f"{advice}, or a higher slot." if higher else f"{advice}.",
        f"-# {reserves(actor)}" if action.slot and actor.creature.slots else None,
    )
    rows: list[tuple[Button, ...] | Menu] = []
    if chosen.needs_a_target:
        rows += [_targets(opened), *_target_menus(opened)]
    if chosen.rolls_to_hit:
        rows.append(_adjustments(opened))
    several = chosen.for_several and len(foes_of(opened.state.fight, actor)) > 1
    everyone = [Button("All foes", AimAtAllFoes(panel.id))] if several else []
    return Card(
        text,
        rows=(*rows, (*everyone, Button("Something else", ChooseAnother(panel.id)))),
        buttons=tuple(slots),
    )


def _apply_card(opened: OpenApply) -> Card:
    panel, total = opened.panel, opened.amounts["full"]
    attack = any(each.attack for each in opened.attempts)
    harm = [
        Button(
            share.title() if attack else f"{share.title()}: {amount}", ApplyShare(panel.id, share), "danger"
        )
        for share, amount in opened.amounts.items()
    ]
    if any(each.save and each.save.passed is None for each in opened.attempts):
        harm.insert(0, Button("With saves", ApplyShare(panel.id, "saves"), "primary"))
    kindly: tuple[Button, ...] = (
        Button(f"Heal: {total}", ApplyShare(panel.id, "heal"), "success"),
        Button(f"Temporary HP: {total}", ApplyShare(panel.id, "temp"), "success"),
    )
    heading = "**Apply that attack**, against each target's armour class" if attack else f"**Apply {total}**"
    advice = "Now tap how much." if panel.targets else "Tap a target, and then how much."
    rows: tuple[tuple[Button, ...] | Menu, ...] = (
        _targets(opened),
        tuple(harm),
        () if opened.kind == "damage" else kindly,
        *_target_menus(opened),
    )
    return Card(lines(heading, _aimed(opened), advice), rows=rows)


def _aimed(opened: OpenAct | OpenApply) -> str | None:
    targets = opened.state.fight.among(opened.panel.targets)
    named = [
        f"{bold_name(each)} ({note})" if (note := _note(opened, each)) else bold_name(each)
        for each in targets
    ]
    return f"🎯 {listed(named, 6)}" if named else None


def _by_the_rules(opened: OpenAct) -> str | None:
    modifiers = opened.by_the_rules
    effects = {
        "advantage": modifiers.advantage,
        "disadvantage": modifiers.disadvantage,
        "+d4": modifiers.plus_d4,
        "−d4": modifiers.minus_d4,
        "any hit is critical": modifiers.critical,
    }
    told = [f"{effect} ({', '.join(rules)})" for effect, rules in effects.items() if rules]
    overruled = ". You have overruled that" if opened.panel.edge not in (None, modifiers.edge) else ""
    return f"⚙️ By the rules: {', '.join(told)}{overruled}." if told else None


def _advice(opened: OpenAct) -> str:
    if opened.offers:
        return "Tap a roll." if opened.panel.targets else "Tap a target, and then a roll."
    if opened.actor.monster:
        command = code(f"/initiative name: {opened.actor.name} attacks: {_ATTACK}")
        return f"It has no attacks yet. Add them as in {command}."
    return f"Your saved rolls are buttons here. Add one as in `/saved add name: sword dice: {_ATTACK}`."


def _note(opened: OpenAct | OpenApply, fighter: Fighter) -> str | None:
    return (numbers(fighter) if opened.viewer.may_change(fighter) else health(fighter)) or None


def _targets(opened: OpenAct | OpenApply) -> tuple[Button, ...]:
    """Foes come first, or friends for what helps. Nobody changes place as they are tapped."""
    fight, panel = opened.state.fight, opened.panel
    actor = fight.fighter(panel.actor)
    helps = isinstance(opened, OpenAct) and bool(opened.chosen and not opened.chosen.hostile)
    standing = [each for each in fight.order if not each.out]
    standing.sort(
        key=lambda each: (bool(actor and each.monster == actor.monster) != helps, each == actor, abs(each.id))
    )
    return tuple(
        Button(f"🎯 {each.name}", Aim(panel.id, each.id), "success")
        if each.id in panel.targets
        else Button(each.name, Aim(panel.id, each.id))
        for each in standing[:_TARGET_BUTTONS]
    )


def _target_menus(opened: OpenAct | OpenApply) -> Iterator[Menu]:
    """They have everyone, and take several at once."""
    order, panel = opened.state.fight.order, opened.panel
    toggled = isinstance(opened, OpenAct) and opened.chosen
    if len(order) <= (_TARGET_BUTTONS if toggled else 2) and (toggled or not any(each.out for each in order)):
        return
    ticked = panel.targets if len(panel.targets) > 1 else ()
    for page, start in enumerate(range(0, len(order), PAGE)):
        entries = tuple(
            MenuEntry(each.name, str(each.id), _note(opened, each), each.id in ticked)
            for each in order[start : start + PAGE]
        )
        yield Menu(
            "More targets…" if page else "Several targets…", AimAtSeveral(panel.id, page), entries, PAGE
        )


def _adjustments(opened: OpenAct) -> tuple[Button, ...]:
    """What the rules give is lit from the start, and a tap overrules it."""
    panel, state, actor = opened.panel, opened.state, opened.actor
    by_the_rules = opened.by_the_rules.edge
    edge = by_the_rules if panel.edge is None else panel.edge

    def toggled(wanted: int) -> int | None:
        after = 0 if edge == wanted else wanted
        return None if after == by_the_rules else after

    blessed, sneak = panel.blessed, panel.sneak_attack
    toggles = [
        ("Advantage", edge > 0, Adjust(panel.id, 0, toggled(1), blessed, sneak)),
        ("Disadvantage", edge < 0, Adjust(panel.id, 1, toggled(-1), blessed, sneak)),
        ("+d4", blessed, Adjust(panel.id, 2, panel.edge, not blessed, sneak)),
    ]
    if actor.creature.sneak_attack:
        toggles.append(("Sneak Attack", sneak, Adjust(panel.id, 3, panel.edge, blessed, not sneak)))
    buttons = [
        Button(f"✓ {label}", tap, "success") if on else Button(label, tap)
        for label, on, tap in toggles
        if opened.offers
    ]
    if owes_death_save(state, actor):
        buttons.append(Button("Death save", RollDeathSave(actor.id, state.step), "danger"))
    return tuple(buttons)


def _offers(opened: OpenAct) -> Iterator[tuple[Button, ...] | Menu]:
    """A row of buttons, the spells, and then the rest. Checks get buttons only if nothing else does."""
    panel, actor = opened.panel, opened.actor
    names = Counter(each.action.name for each in opened.offers)

    def label(offer: Offer) -> str:
        name = offer.action.name
        text = name if name and names[name] == 1 else ": ".join(filter(None, (name, _dice(offer.action))))
        return f"{text} (spent)" if uses_left(offer.action, actor.status) == 0 else text

    def menu(prompt: str, tap: Tap, offers: list[Offer]) -> Menu:
        entries = (
            MenuEntry(
                cut(label(each), _MAX_ENTRY), each.key, cut(_about(actor, each.action), _MAX_ENTRY) or None
            )
            for each in offers[:MAX_MENU_ENTRIES]
        )
        return Menu(prompt, tap, tuple(entries))

    likeliest = [each for each in opened.offers if each.prominent]
    shown = (likeliest or [each for each in opened.offers if each.saved])[:_ROLL_BUTTONS]
    yield tuple(
        Button(cut(label(each), MAX_BUTTON_LABEL), Use(panel.id, each.key), "primary") for each in shown
    )
    rest = [each for each in opened.offers if each not in shown]
    spells = [each for each in rest if each.action.spell]
    spells.sort(key=lambda each: (each.action.kind == "reminder", each.action.level or 0))
    for page, start in enumerate(range(0, len(spells), MAX_MENU_ENTRIES)[:_SPELL_MENUS]):
        yield menu("More spells…" if page else "Spells…", UseSpell(panel.id, page), spells[start:])
    if others := [each for each in rest if not each.action.spell]:
        yield menu("Other rolls…", Use(panel.id, None), others)


def _about(actor: Fighter, action: Action) -> str:
    level = None if action.level is None else f"Level {action.level}" if action.level else "Cantrip"
    cost = None if action.cost == "action" else f"{action.cost.capitalize()}"
    lacking = shortage(actor.creature, actor.status, action) and not slots_for(
        actor.creature, actor.status, action
    )
    return dotted(level, cost, "none left" if lacking else None, _dice(action) or action.condition)


def _dice(action: Action) -> str:
    expressions = Counter(Expression(each.total, each.test) for each in expressions_of(action))
    return written(Part(expression, times) for expression, times in expressions.items())


def _actors(opened: OpenAct) -> Iterator[Menu]:
    """For a reaction, a legendary action or a companion."""
    others = [
        each
        for each in opened.state.fight.order
        if opened.viewer.runs(each) and not each.out and each.id != opened.actor.id
    ]
    if others:
        entries = (MenuEntry(f"As {each.name}", str(each.id)) for each in others[:MAX_MENU_ENTRIES])
        yield Menu("Act as someone else…", ActAs(opened.panel.id), tuple(entries))
