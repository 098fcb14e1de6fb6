"""What was read of a character, the forms that take its text, and choosing or removing one."""

from collections.abc import Iterator

from bot.dnd.creature import Action, Creature
from bot.errors import Refusal
from bot.features.characters import rolls
from bot.features.characters.cards import status_lines
from bot.features.characters.cards.panel_cards import Edit, ShowPanel
from bot.features.characters.own_characters import NOBODY, RemovedCharacter, SavedCharacter
from bot.features.characters.store import Character
from bot.text import listed, name_key
from bot.ui.card import (
    MAX_TEXT,
    Button,
    Card,
    Colour,
    Form,
    cut,
    first_that_fits,
    lines,
    paragraphs,
)
from bot.ui.long_text import long_text_fields
from bot.ui.markdown import code, escape
from bot.ui.refusals import refusal_card
from bot.ui.taps import Tap

_EXAMPLE = "Thorin\nFighter 5\nAC 18\nHP 44\nStr 16 Dex 12 Con 14\nGreatsword: d20+6 for 2d6+3 slashing"


class Submit(Tap, tag="character-text"):
    character: int | None = None  # the one that is being edited


class Retype(Tap, tag="character-retype"):
    character: int | None = None
    held: int | None = None  # the interaction whose text was refused


class UndoChange(Tap, tag="character-undo"):
    character: int
    change: int


class Remove(Tap, tag="character-remove"):
    character: int


def text_form(text: str = "", character: int | None = None) -> Form:
    fields = long_text_fields("Its name, then a line for each thing", _EXAMPLE, text)
    return Form("Edit your character" if character else "Import a character", Submit(character), fields)


def file_refused_card(refusal: Refusal) -> Card:
    advice = "Upload the PDF from D&D Beyond's Export to PDF, or paste the sheet's lines instead."
    card = refusal_card(Refusal(f"{refusal} {advice}"))
    return Card(card.text, card.colour, (Button("Paste instead", Retype(), "primary"),))


def text_refused_card(refusal: Refusal, character: int | None, interaction: int) -> Card:
    card = refusal_card(refusal)
    return Card(
        card.text, card.colour, (Button("Edit what I typed", Retype(character, interaction), "primary"),)
    )


def saved_card(saved: SavedCharacter) -> Card:
    character = saved.character
    buttons = [Button("Show rolls", ShowPanel(character.id), "primary"), Button("Edit", Edit(character.id))]
    if saved.undo:
        buttons.append(Button("Undo", UndoChange(character.id, saved.undo)))
    text = cut(first_that_fits(_reports(saved)), MAX_TEXT)
    return Card(text, Colour.GOLD if character.creature.unread else Colour.GOOD, tuple(buttons))


def chosen_card(character: Character | None) -> Card:
    if not character:
        return Card("You play nobody in this channel, so only your saved rolls work here.", Colour.QUIET)
    text = lines(
        f"You now play {status_lines.title(character.creature)} here.", status_lines.vitals(character)
    )
    return Card(text, buttons=(Button("Show rolls", ShowPanel(character.id), "primary"),))


def remove_question(character: Character) -> Card:
    text = f"Remove {status_lines.title(character.creature)} from every channel? That cannot be undone."
    return Card(text, Colour.GOLD, (Button("Remove", Remove(character.id), "danger"),))


def removed_card(removed: RemovedCharacter) -> Card:
    instead = (
        f"You play {status_lines.title(removed.now_played.creature)} here." if removed.now_played else None
    )
    return Card(lines(f"Removed **{escape(removed.name)}**.", instead), Colour.QUIET)


def name_choices(characters: list[Character], *, or_nobody: bool) -> list[tuple[str, str]]:
    choices = [(character.name, character.name) for character in characters]
    return [*choices, (NOBODY, NOBODY)] if or_nobody and characters else choices


def _reports(saved: SavedCharacter) -> Iterator[str]:
    """From the fullest down. What was not read is the last to be cut."""
    creature = saved.character.creature
    for most_actions, most_unread in ((20, 12), (8, 8), (0, 4)):
        yield paragraphs(
            lines(_heading(saved), status_lines.vitals(saved.character), _changes(saved.before, creature)),
            _gaps(creature, most_unread),
            None if saved.before else lines(*_figures(creature)),
            lines(*_action_lines(saved, most_actions)),
            None if saved.before else _how_to_roll(creature),
        )


def _heading(saved: SavedCharacter) -> str:
    title = status_lines.title(saved.character.creature)
    if not saved.before:
        return f"✅ You now play {title}"
    return f"✅ Updated {title}" if saved.undo else f"↩️ Back as before: {title}"


def _changes(before: Creature | None, after: Creature) -> str | None:
    if not before:
        return None
    old, new = _numbers(before), _numbers(after)
    numbers = [
        f"{name} {old.get(name, 'none')} → {new.get(name, 'none')}"
        for name in new | old
        if old.get(name) != new.get(name)
    ]
    had, has = ({name_key(each.name): each.name for each in (*c.actions, *c.spells)} for c in (before, after))
    gained, lost = [has[key] for key in has if key not in had], [had[key] for key in had if key not in has]
    return lines(
        escape(listed(numbers, 12)),
        f"New: {escape(listed(gained, 10))}" if gained else None,
        f"Gone: {escape(listed(lost, 10))}" if lost else None,
        "-# Nothing changed." if before == after else "-# Wounds and spent slots stay as they were.",
    )


def _numbers(creature: Creature) -> dict[str, object]:
    """Those that a change is told of, by what a player calls them."""
    defences = creature.defences
    numbers = {
        "Level": creature.level,
        "HP": creature.hp,
        "AC": creature.ac,
        "Attacks": creature.attacks_per_action,
        "Sneak Attack": creature.sneak_attack,
        "Spell DC": creature.spell_dc,
        "Slots": " ".join(map(str, creature.slots)),
        **{ability.title(): score for ability, score in creature.abilities.items()},
        "Initiative": None if creature.initiative is None else f"{creature.initiative:+}",
        "Resistances": "/".join(defences.resistances),
        "Immunities": "/".join(defences.immunities),
        "Vulnerabilities": "/".join(defences.vulnerabilities),
        **{f"{ability.title()} save": f"{bonus:+}" for ability, bonus in creature.saves.items()},
        **{rolls.skill_title(skill): f"{bonus:+}" for skill, bonus in creature.skills.items()},
    }
    return {name: number for name, number in numbers.items() if number}


def _gaps(creature: Creature, most: int) -> str:
    unknown = [
        name for name, number in (("hit points", creature.hp), ("armour class", creature.ac)) if not number
    ]
    spells = {name_key(spell.name) for spell in creature.spells}
    lacking = [line for line in creature.unread if name_key(line) in spells]
    unread = [code(line, 80) for line in creature.unread if name_key(line) not in spells]
    example = "HP 44" if not creature.hp else "AC 15" if not creature.ac else "Sling: d20+4 for d4+2"
    return lines(
        f"⚠️ It has no {' and no '.join(unknown)}." if unknown else None,
        "⚠️ **Not read**" if unread else None,
        *unread[:most],
        f"and {len(unread) - most} more" if len(unread) > most else None,
        f"⚠️ **Not in my books**, so with no dice: {escape(listed(lacking, most // 2))}" if lacking else None,
        f"-# Tap **Edit** to add a line such as `{example}`." if unknown or creature.unread else None,
    )


def _figures(creature: Creature) -> Iterator[str]:
    """Of the saves and skills, only those that are more than an ability's modifier."""
    yield status_lines.in_threes(
        [f"{ability.title()} {score}" for ability, score in creature.abilities.items()]
    )
    bare = Creature("", abilities=creature.abilities)
    lists = {
        "Initiative": [] if creature.initiative_bonus is None else [f"{creature.initiative_bonus:+}"],
        "Saves": [f"{key.title()} {n:+}" for key, n in creature.saves.items() if n != bare.save_bonus(key)],
        "Skills": [
            f"{rolls.skill_title(key)} {n:+}"
            for key, n in creature.skills.items()
            if n != bare.skill_bonus(key)
        ],
        "Resistances": list(creature.defences.resistances),
        "Immunities": list(creature.defences.immunities),
        "Vulnerabilities": list(creature.defences.vulnerabilities),
    }
    yield from (f"{heading} {escape(', '.join(items))}" for heading, items in lists.items() if items)
    yield status_lines.dotted(
        f"Spell DC {creature.spell_dc}" if creature.spell_dc else None,
        f"Slots {' '.join(map(str, creature.slots))}" if creature.slots else None,
    )
    if creature.spells:
        with_dice_first = sorted(creature.spells, key=lambda spell: spell.dice is None)
        yield f"Spells {escape(listed([spell.name for spell in with_dice_first], 7))}"
    yield status_lines.dotted(
        f"{creature.attacks_per_action} attacks in an action" if creature.attacks_per_action > 1 else None,
        f"Sneak Attack {code(creature.sneak_attack)}" if creature.sneak_attack else None,
    )


def _action_lines(saved: SavedCharacter, most: int) -> Iterator[str]:
    """After a change, only those that differ."""
    unchanged = saved.before.actions if saved.before else ()
    actions = [action for action in saved.character.creature.actions if action not in unchanged]
    yield from map(_action_line, actions[:most])
    if len(actions) > most:
        yield f"and {len(actions) - most} more actions"


def _action_line(action: Action) -> str:
    uses = action.uses and f"{action.uses} per {'short' if action.short_rest else 'long'} rest"
    magical = "magical" if action.magical and not action.spell else None  # often known only by its name
    words = (f"**{escape(action.name)}**", action.dice and code(action.dice), magical, uses or None)
    return " ".join(filter(None, words))


def _how_to_roll(creature: Creature) -> str | None:
    names = ["stealth"] if creature.skill_bonus("stealth") is not None else []
    names += [min((roll.name, *roll.other_names), key=len).lower() for roll in rolls.actions(creature)[:1]]
    return f"-# Try {' or '.join(code(f'/roll {name}') for name in names)}." if names else None
