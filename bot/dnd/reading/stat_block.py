"""A stat block's traits and actions, which may refer to one another."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.dnd.action_lines import made_of
from bot.dnd.creature import MULTIATTACK, TRAITS, Action, Cost
from bot.dnd.notes import read_note
from bot.dnd.reading.entries import Entry
from bot.dnd.reading.figures import Draft
from bot.dnd.reading.prose import ProseAction, read_prose
from bot.dnd.reading.spellcasting import read_spellcasting, spell_cast
from bot.engine.stat_blocks import multiattack
from bot.engine.stat_blocks.paste import COUNTS, clean
from bot.engine.tree import DAMAGE_TYPES
from bot.errors import Refusal
from bot.text import name_key

_COSTS: dict[str, Cost] = {"bonus": "bonus", "reaction": "reaction", "legendary": "legendary"}
_LEGENDARY_USES = re.compile(r"can take (\w+) legendary actions|Legendary Action Uses: (\d)")
_USUAL_LEGENDARY_USES = 3
_MAGIC_WEAPONS = re.compile(r"weapon attacks are magical")
_A_CHOICE = re.compile(r"uses one of the following")
_MORE_THAN_ATTACKS = re.compile(r"\b(?:uses?|replace|in place of|instead|casts?|if|only|different)\b")
_MOST_MULTIATTACKS = 4


def read_stat_block(draft: Draft, entries: Sequence[Entry]) -> list[Action]:
    """Its actions. What its traits and its spellcasting say goes into the draft."""
    has_headings = any(entry.section == "action" for entry in entries)
    read: list[tuple[ProseAction, str]] = []
    chosen_from: tuple[str, dict[str, Any]] = ("", {})
    for entry in entries:
        heading, sentences = entry.name_and_sentences()
        name, notes = _name_and_notes(draft, heading)
        notes = {"cost": _COSTS.get(entry.section, "action"), **notes}
        if _read_trait(draft, heading, sentences) or read_spellcasting(draft, name, notes, sentences):
            continue
        if _A_CHOICE.search(sentences) and not re.search(r"\d", sentences):
            chosen_from = (name, notes)  # as Breath Weapons, whose recharge is that of each breath
            continue
        if chosen_from[0] and set(name.split()) & set(chosen_from[0].split()):
            notes = chosen_from[1]
        prose = _prose(name, sentences)
        is_attack = prose.pasted and prose.pasted.kind
        among_traits = entry.section in ("traits", "lair") or (has_headings and not entry.section)
        if not name:
            draft.unread.append(entry.text)
        elif among_traits and not is_attack:
            draft.add("reminders", name)
            draft.unread += [entry.text] if re.search(r"\d", entry.text) else []
        else:
            read.append((replace(prose, action=replace(prose.action, **notes)), clean(sentences).lower()))
    if any(_MAGIC_WEAPONS.search(entry.text) for entry in entries):
        read = [(_made_magical(prose), text) for prose, text in read]
    actions = _named_apart([action for prose, text in read for action in _linked(draft, prose, text, read)])
    if any(action.cost == "legendary" for action in actions):
        draft.fields.setdefault("legendary_actions", _USUAL_LEGENDARY_USES)
    return actions


def _name_and_notes(draft: Draft, heading: str) -> tuple[str, dict[str, Any]]:
    name, _, brackets = heading.partition("(")
    notes: dict[str, Any] = {}
    for note in re.split("[,;]", brackets.rstrip(")")):
        if fields := read_note(note):
            notes |= fields
        elif re.search(r"\d", note) and "lair" not in note.lower():
            draft.unread.append(heading)
    return name.strip().title() if name.isupper() else name.strip(), notes


def _read_trait(draft: Draft, heading: str, sentences: str) -> bool:
    """Whether it is one that the rules apply."""
    name, text = heading.partition("(")[0].strip().title(), sentences.lower()
    if uses := _LEGENDARY_USES.search(sentences):
        count = uses[1] or uses[2]
        draft.set("legendary_actions", int(count) if count.isdecimal() else COUNTS.get(count, 3))
    elif name == "Legendary Resistance" and (uses := re.search(r"\d", heading)):
        draft.set("legendary_resistances", int(uses[0]))
    elif name == "Regeneration" and (amount := re.search(r"regains (\d{1,4}) hit points at the start", text)):
        draft.add("traits", name)
        draft.set("regeneration", int(amount[1]))
        draft.add("regeneration_stopped_by", *re.findall("|".join(DAMAGE_TYPES), text))
        draft.set("regenerates_from_zero", "dies only if" in text)
    elif name in TRAITS and name != "Regeneration":
        draft.add("traits", name)
    else:
        return bool(_MAGIC_WEAPONS.search(text)) and text.count(".") == 1
    return True


def _prose(name: str, sentences: str) -> ProseAction:
    try:
        return read_prose(name, sentences)
    except Refusal:
        return ProseAction(Action(name, kind="reminder"), None, [sentences])


def _made_magical(prose: ProseAction) -> ProseAction:
    is_attack = prose.pasted and prose.pasted.kind
    return replace(prose, action=replace(prose.action, magical=True)) if is_attack else prose


def _linked(
    draft: Draft, prose: ProseAction, text: str, read: Sequence[tuple[ProseAction, str]]
) -> list[Action]:
    """The action, with the dice of any others that it only names."""
    action = prose.action
    others = [each for each, _ in read if each is not prose and each.action.cost == "action"]
    only_refers = action.cost == "legendary" and action.kind == "reminder"
    if action.name.title() == MULTIATTACK and (multiattacks := _multiattacks(text, others)):
        linked, unread = multiattacks, prose.unread if multiattacks[0].partly_read else []
    elif only_refers and (used := _action_used(text, others) or spell_cast(draft, text)):
        limits = {"cost": action.cost, "legendary_cost": action.legendary_cost, "recharge": action.recharge}
        linked, unread = [replace(used, name=action.name, **limits)], [] if used.spell else prose.unread
    else:
        linked, unread = [action], prose.unread
    if unread:
        draft.unread.append(f"{action.name}. {' '.join(unread)}")
    return linked


def _multiattacks(text: str, others: Sequence[ProseAction]) -> list[Action]:
    """One for each choice that it gives. Those after the first are named for what they add."""
    usable = {
        each.action.name: each
        for each in others
        if each.pasted and each.action.kind == "damage" and not (each.action.recharge or each.action.uses)
    }
    attacks = [each.pasted for each in usable.values() if each.pasted]
    made: list[Action] = []
    for routine in multiattack.routines(re.sub(r"\b[2-9]\b", _in_words, text), attacks)[:_MOST_MULTIATTACKS]:
        names = list(dict.fromkeys(attack.name for _, attack in routine))
        added = [name for name in names if made and name not in made[0].parts] or names
        name = f"{MULTIATTACK} ({', '.join(added)})" if made else MULTIATTACK
        try:
            action = made_of(name, [(count, usable[attack.name].action) for count, attack in routine])
        except Refusal:
            continue
        if all(action.dice != other.dice and action.name != other.name for other in made):
            left = re.sub("|".join(f"uses? (?:its )?{re.escape(each.lower())}" for each in usable), "", text)
            made.append(replace(action, partly_read=bool(_MORE_THAN_ATTACKS.search(left))))
    return made


def _in_words(digit: re.Match[str]) -> str:
    return next(word for word, count in COUNTS.items() if count == int(digit[0]))


def _action_used(text: str, others: Sequence[ProseAction]) -> Action | None:
    """As in "the dragon makes a tail attack"."""
    for other in others:
        action, stem = other.action, re.escape(other.action.name.lower().removesuffix("s"))
        named = re.search(
            rf"\b(?:makes (?:an?|one) (?:attack with its |\w+ or )?|uses (?:its )?){stem}", text
        )
        if (
            named
            and action.kind != "reminder"
            and not (action.recharge or action.uses or text.startswith("if"))
        ):
            return action
    return None


def _named_apart(actions: Sequence[Action]) -> list[Action]:
    """A legendary or bonus action may have the name of the action that it repeats."""
    named: dict[str, Action] = {}
    for action in actions:
        if name_key(action.name) in named:
            action = replace(action, name=f"{action.cost.title()} {action.name}")
        named[name_key(action.name)] = action
    return list(named.values())
