"""`boxcars creature`, and the books as other subcommands use them."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from bot.cli.subcommands import Subcommands
from bot.dnd.books import BOOKS, DEFAULT_BOOK
from bot.dnd.creature import Book, Creature
from bot.dnd.creature_files import MAX_FILE_BYTES, MAX_SECONDS, is_pdf, read_creature_file
from bot.dnd.monsters import find_monster
from bot.dnd.spell_rolls import book_names
from bot.engine.notation import Names
from bot.errors import Refusal
from bot.text import quoted
from bot.ui.card import Card
from bot.ui.markdown import escape, for_terminal
from bot.workers.answer import Answer


def declare(commands: Subcommands) -> None:
    command = commands.add_question(
        "creature", _creatures, "Print a book's monster, or read a stat block or a sheet.", chart=False
    )
    command.add_argument("creatures", nargs="+", metavar="NAME_OR_FILE", help="such as owlbear or lurker.txt")
    add_rules(command)


def add_rules(command: ArgumentParser) -> None:
    command.add_argument(
        "--rules", choices=sorted(BOOKS), default=DEFAULT_BOOK, help="which book; default: %(default)s"
    )


def names_in_book(arguments: Namespace) -> list[Names]:
    return [book_names(lambda: arguments.rules)]


def load_creature(name_or_file: str, book: Book) -> Creature:
    """A file of that name comes before a monster of that name."""
    path = Path(name_or_file)
    try:
        if not path.exists() or path.is_dir():
            return _named(name_or_file, book)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(path)}: {error.strerror}.") from None
    try:
        return _read_pdf(data, book) if is_pdf(data) else read_creature_file(data, book)
    except Refusal as refusal:
        raise Refusal(f"{quoted(path)}: {refusal}") from None


def _read_pdf(data: bytes, book: Book) -> Creature:
    from bot.workers.apart import run_apart

    too_much = "That PDF takes far more time or memory to read than a character sheet does, so I stopped."
    return run_apart(partial(read_creature_file, data, book), too_much=too_much, seconds=MAX_SECONDS)


def _named(name: str, book: Book) -> Creature:
    try:
        return find_monster(name, book)
    except Refusal as refusal:
        offers = () if Path(name).suffix else refusal.suggestions
        raise Refusal(
            f"{quoted(name[:200])} is neither a file nor a monster of the books.", suggestions=offers
        ) from None


def _creatures(arguments: Namespace) -> Answer:
    from bot.dnd.plain_lines import write_creature
    from bot.features.monsters.as_json import creature_json
    from bot.features.monsters.cards import from_other_book

    creatures = [load_creature(each, arguments.rules) for each in arguments.creatures]
    if (remark := from_other_book(creatures, arguments.rules)) and not arguments.json:
        print(for_terminal(remark), file=sys.stderr)  # what is printed can then be saved and read back
    text = "\n\n".join(map(write_creature, creatures))
    return Answer(
        lambda _: Card("\n".join(map(escape, text.split("\n")))),
        lambda: {"creatures": [creature_json(creature) for creature in creatures]},
    )
