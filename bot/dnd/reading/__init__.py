"""The one reader of a creature as text: a stat block, a character sheet's lines, or the plain lines.

Its patterns are slow to compile, so what the bot loads at start-up imports it only inside a function.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.dnd.action_lines import read_action_line
from bot.dnd.books import DEFAULT_BOOK
from bot.dnd.creature import MAX_ACTIONS, TRAITS, Action, Book, Creature
from bot.dnd.notes import split_notes
from bot.dnd.reading.entries import LONGEST_ENTRY, SPELL_GROUP, Entry, clean_lines, entries_in
from bot.dnd.reading.figures import Draft, read_figures, skill_name, split_list
from bot.dnd.reading.rolls import RollLine, rolls_in
from bot.dnd.reading.spellcasting import read_spell_item, read_spellcasting
from bot.dnd.reading.stat_block import read_stat_block
from bot.engine.stat_blocks.paste import ABILITY
from bot.errors import Refusal
from bot.text import MAX_NAME, name_key, one_line, quoted, shorten

__all__ = ["MAX_TEXT", "NOT_READ", "RollLine", "read_creature", "roll_lines", "why_unread"]

NOT_READ = "Not read: "  # before a plain line that is only kept
MAX_TEXT = 20_000
MAX_LINES = 1000
MAX_SPELLS = 300
_LONGEST_UNREAD = 300
_NAME_LINE = re.compile(r"(?:character |monster )?name ?: ?(.+)", re.IGNORECASE)
_NO_NAME = re.compile(
    r"(?:ac|armou?r class|hp|hit points|str)\b\W*\d|.*(?:: ?\S*d\d| [-+]\d+$|\. .*\d)", re.IGNORECASE
)
_PRIVATE = re.compile(r"(?:player(?: name)?|notes?|back ?story) ?:", re.IGNORECASE)
_BONUS_ONLY = re.compile(r"1?d20 ?([-+] ?\d{1,3})?")
_SAVE_NAME = re.compile(rf"({ABILITY}) sav(?:e|ing throw)|sav(?:e|ing throw) ({ABILITY})")


def read_creature(text: str, book: Book = DEFAULT_BOOK) -> Creature:
    """Its spells are those of this book, unless a line names the other. What has a number in it and
    could not be used is in `unread`. A refusal names the line at fault."""
    lines = _lines(text)
    name, first = _name(lines)
    draft = Draft(book, unread=[line.removeprefix(NOT_READ) for line in lines if line.startswith(NOT_READ)])
    lines = ["" if line.startswith(NOT_READ) else line for line in lines]
    entries = [entry for entry in entries_in(lines[first:], first + 1) if not _is_private(draft, entry)]
    others = [entry for entry in entries if not entry.prose and not _read_as_figures(draft, entry)]
    actions = read_stat_block(draft, [entry for entry in entries if entry.prose])
    actions = _with_rolls(draft, others, actions)
    own_spells = [action for action in actions if action.spell and action.name in draft.spells]
    actions = [action for action in actions if action not in own_spells]
    if len(actions) > MAX_ACTIONS or len(draft.spells) > MAX_SPELLS:
        raise Refusal(f"The limit is {MAX_ACTIONS} actions and {MAX_SPELLS} spells for a creature.")
    draft.fields["traits"] = tuple(trait for trait in TRAITS if trait in draft.fields.get("traits", ()))
    unread = dict.fromkeys(one_line(each, _LONGEST_UNREAD) for each in draft.unread)
    creature = Creature(name, actions=tuple(actions), unread=tuple(unread), **draft.fields)
    return replace(creature, spells=_spells(draft, creature, own_spells))


def roll_lines(text: str) -> list[RollLine]:
    """Each line as a name and dice, for those who want rolls and no creature."""
    lines: list[RollLine] = []
    for entry in entries_in(_lines(text)):
        if entry.prose and (name := entry.name_and_sentences()[0]):
            lines.append(RollLine(entry.text, name.partition("(")[0].strip(), entry.text))
        else:
            lines += [replace(line, name=re.sub(r" *\([^()]*\)", "", line.name)) for line in rolls_in(entry)]
    return lines


def why_unread(line: str) -> str | None:
    """What is wrong with the dice of an unread line, if it has a name and dice."""
    roll = next(iter(roll_lines(line)), RollLine(line))
    try:
        if roll.name and re.search(r"\dd|d\d", roll.dice):
            read_action_line(roll.name, roll.dice, ())
    except Refusal as refusal:
        return str(refusal)
    return None


def _lines(text: str) -> list[str]:
    if len(text) > MAX_TEXT or text.count("\n") > MAX_LINES:
        raise Refusal(f"The limit is {MAX_TEXT:,} characters and {MAX_LINES:,} lines for a creature.")
    lines = clean_lines(text)
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > LONGEST_ENTRY), None):
        raise Refusal(f"Line {long} is too long. Give each figure and each action a line of its own.")
    return lines


def _name(lines: Sequence[str]) -> tuple[str, int]:
    """The name, and how many lines it takes up."""
    number, line = next(((number, line) for number, line in enumerate(lines, 1) if line), (0, ""))
    if not line:
        raise Refusal("There is nothing to read. Start with the creature's name, then lines such as `AC 15`.")
    if found := _NAME_LINE.fullmatch(line):
        line = found[1]
    elif _NO_NAME.match(line) or len(line) > 2 * MAX_NAME:
        raise Refusal(
            f"Line {number} should be the creature's name alone, and is {quoted(shorten(line, 60))}."
        )
    elif line.isupper():
        line = " ".join(word.capitalize() for word in line.split())
    if not re.search(r"\w", name := one_line(line, MAX_NAME)):
        raise Refusal(f"Line {number} should be the creature's name, and has no letter or digit.")
    return name, number


def _is_private(draft: Draft, entry: Entry) -> bool:
    """A player's name and notes are never kept, not even as unread."""
    private = entry.section == "private" or bool(_PRIVATE.match(entry.text))
    if private and re.search(r"\d", entry.text):
        draft.unread.append("The player's name and notes, which are never kept")
    return private


def _read_as_figures(draft: Draft, entry: Entry) -> bool:
    among_spells = entry.section == "spells" or (draft.spells and not re.search(r"d\d", entry.text))
    if among_spells and re.match(rf"(?i)(?:{SPELL_GROUP}) ?:", entry.text):
        return read_spellcasting(draft, "Spells", {"cost": "action"}, entry.text)
    try:
        is_save = entry.section == "saves" and re.fullmatch(rf"(?i){ABILITY}:? \d", entry.text)
        return not is_save and read_figures(draft, entry.text)
    except Refusal as refusal:
        raise Refusal(f"Line {entry.line}, {quoted(shorten(entry.text, 60))}, {refusal}") from None


def _with_rolls(draft: Draft, entries: Sequence[Entry], from_prose: list[Action]) -> list[Action]:
    """In the order of their lines. A line may name an action that comes later, so it gets a second try."""
    lines = [
        line for entry in entries for line in _action_lines(draft, entry) if not _read_as_bonus(draft, line)
    ]
    read: dict[int, Action] = {}
    for _ in range(2):
        for place, line in enumerate(lines[: MAX_ACTIONS + MAX_SPELLS]):
            if place not in read and (action := _action(line, [*from_prose, *read.values()])):
                read[place] = action
    named = {(name_key(action.name), action.spell): action for action in from_prose}
    for place, line in enumerate(lines):
        action = read.get(place)
        if not action or named.setdefault((name_key(action.name), action.spell), action) != action:
            draft.unread += [line.text] if re.search(r"\d", line.text) or ":" in line.text else []
    return list(named.values())


def _action_lines(draft: Draft, entry: Entry) -> list[RollLine]:
    has_number = re.search(r"\d", entry.text)
    if entry.section == "spells" and not re.search(r":|d\d|[-+]\d", entry.text):
        draft.spells += split_list(entry.text)
    elif entry.section == "traits" and not has_number and ":" not in entry.text:
        read_figures(draft, f"Traits {entry.text}")
    elif split_notes(entry.text)[1] and ":" not in entry.text and not re.search(r"d\d", entry.text):
        return [RollLine(entry.text, entry.text)]
    else:
        costs = {"bonus": "bonus action", "reaction": "reaction", "legendary": "legendary"}
        note = f" ({costs[entry.section]})" if entry.section in costs else ""
        return [
            replace(line, name=line.name + note) if line.dice and "(" not in line.name else line
            for line in rolls_in(entry)
        ]
    return []


def _action(line: RollLine, others: Sequence[Action]) -> Action | None:
    try:
        action = read_action_line(line.name, line.dice, others)
    except Refusal:
        return None
    is_bare_number = action.kind == "check" and (action.dice or "").isdecimal()  # as in `Age: 30`
    is_figure = name_key(action.name) in ("hp", "ac", "hit points", "armor class")  # as in `HP -5`
    return action if action.name and not is_bare_number and not is_figure else None


def _read_as_bonus(draft: Draft, line: RollLine) -> bool:
    """Whether it is the bonus to a save or a skill."""
    if not (found := _BONUS_ONLY.fullmatch(line.dice)):
        return False
    bonus = int((found[1] or "0").replace(" ", ""))
    if save := _SAVE_NAME.fullmatch(line.name.lower()):
        draft.put("saves", (save[1] or save[2])[:3], bonus)
    elif skill := skill_name(re.sub(rf"^{ABILITY} ", "", line.name.lower()).strip("()")):
        draft.put("skills", skill, bonus)
    else:
        return False
    return True


def _spells(draft: Draft, caster: Creature, own: Sequence[Action]) -> tuple[Action, ...]:
    """A spell in the list that has a line of its own takes its figures from there."""
    by_name = {action.name: action for action in own}
    spells: dict[str, Action] = {}
    for item in draft.spells:
        spell = by_name.get(item) or read_spell_item(item, caster, draft.book)
        spells.setdefault(name_key(spell.name), spell)
    return tuple(spells.values())
