"""Derives the files in bot/dnd/books from the books' pages. That folder's README says how to run it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.dnd import books, spells
from bot.dnd.books import BOOKS, lookup_key
from bot.dnd.creature import Book, Creature
from bot.dnd.plain_lines import write_creature
from bot.dnd.reading import read_creature
from scripts.books.comparing import differences
from scripts.books.monsters import forms, read_monsters, second_source
from scripts.books.spells import descriptions, spell_line, with_duration

CREDITS = {
    "2014": "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. "
    "The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "2024": "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by "
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
}
_LINE_NAME = re.compile(r"[^:]*?(?= \((?![A-Z])|:| [-+]?\d|$)|.*")


def main(sources: Path) -> None:
    for book in BOOKS:  # first, because a monster's spells come from these files
        texts = {name: (level, text) for name, level, text in descriptions(sources, book)}
        lines = {name: spell_line(name, level, text) for name, (level, text) in texts.items()}
        for line in (line for named, lines in corrections("spell") if book in named for line in lines):
            name = line.partition(" (")[0]
            assert name in lines, f"{book} has no {name}"
            lines[name] = line
        write("spells", book, "\n".join(with_duration(lines[name], texts[name][1]) for name in sorted(lines)))
    spells.spell_lines.cache_clear()
    for book in BOOKS:
        monsters = corrected(read_monsters(sources, book), book)
        if book == "2014":
            monsters += forms(monsters, second_source(sources))
        monsters.sort(key=lambda monster: lookup_key(monster.name))
        write("monsters", book, "\n\n".join(map(write_creature, monsters)))
        actions = [action for monster in monsters for action in monster.actions]
        reminders = sum(action.kind == "reminder" for action in actions)
        partly = sum(action.partly_read for action in actions)
        print(
            f"{book}: {len(monsters)} monsters and {len(actions)} actions, of which {partly} are read "
            f"in part and {reminders} are left as reminders"
        )
        if book == "2014":
            print(*differences(monsters, second_source(sources)), sep="\n")


def corrections(subject: str) -> Iterator[tuple[str, list[str]]]:
    """Each heading in square brackets, and the lines under it."""
    text = Path(__file__).with_name(f"{subject}-corrections.txt").read_text(encoding="utf-8")
    _, *sections = re.split(r"^\[(.*)\]$", text, flags=re.MULTILINE)
    for heading, lines in zip(sections[::2], sections[1::2], strict=True):
        yield heading, [line for line in lines.splitlines() if line and not line.startswith("#")]


def corrected(monsters: list[Creature], book: Book) -> list[Creature]:
    by_name = {monster.name: monster for monster in monsters}
    for heading, changes in corrections("monster"):
        if heading.startswith(book):
            name, _, original = heading[len(book) + 1 :].partition(" = ")
            lines = write_creature(by_name[original or name]).splitlines()[1:]
            by_name[name] = read_creature("\n".join([name, *_changed(lines, changes)]), book)
            assert not by_name[name].unread, f"{heading}: {by_name[name].unread}"
    return list(by_name.values())


def _changed(lines: list[str], changes: list[str]) -> list[str]:
    """A line takes the place of the one with its name, and `- Name` takes away all that start so."""
    for change in changes:
        if change.startswith("- "):
            assert any(line.startswith(change[2:]) for line in lines), change
            lines = [line for line in lines if not line.startswith(change[2:])]
        elif any(_name_of(line) == _name_of(change) for line in lines):
            lines = [change if _name_of(line) == _name_of(change) else line for line in lines]
        else:
            lines = [*lines, change]
    return lines


def _name_of(line: str) -> str:
    found = _LINE_NAME.match(line)
    return found[0] if found else line


def write(subject: str, book: Book, text: str) -> None:
    head = f"# Names and figures only, rewritten in Boxcars' own form: see README.md.\n# {CREDITS[book]}"
    Path(books.__file__).with_name(f"{subject}-{book}.txt").write_text(
        f"{head}\n\n{text}\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
