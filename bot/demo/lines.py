"""Reads a command that is typed on one line, with or without the names of its options."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple, get_args

from bot.demo.commands import Command, Hint, Option, Players
from bot.table.stored.rolls import Secrecy

_QUOTED = r'["“”][^"“”]*["“”](?!\S)'  # phones curl their quotes
_QUOTED_OR_NAME = re.compile(rf"(?<![^\s:]){_QUOTED}|(?<!\S)(?P<name>[^\W\d]\w*) ?:")
_WORD = re.compile(rf"{_QUOTED}|\S+")
# Other bots' commands, for which the nearest of ours would be a roll in public.
_SECRET = "gm|dm|blind|self|secret|private|priv|hidden|whisper|[bghpsw]"
_SECRET_ROLL = re.compile(
    rf"[/!]?(?:(?:{_SECRET})[-_]?(?:roll|r)?|(?:roll|r)[-_]?(?:{_SECRET})) +(.*\d.*)", re.I
)
# Optional, but meant by whoever types on after the option before: `/record d20 3 17`.
_EXPECTED = {"faces"}


class TypedOption(NamedTuple):
    """One option's part of a line."""

    option: Option
    start: int
    text: str


def read_line(
    line: str, commands: Sequence[Command], players: Players, file: tuple[str, bytes] | None = None
) -> tuple[Command, dict[str, object]]:
    line = " ".join(line.splitlines()).strip()
    found = find_command(line, commands)
    if not found:
        raise _no_such_command(line, commands)
    command, start = found
    values: dict[str, object] = {}
    for option, _, text in fields(line, start, command):
        if not text:
            raise Hint(f"`{option.name}` is empty. {option.description}")
        values[option.name] = option.read(text, players)
    if file:
        if not command.file_option:
            takers = (f"/{each.name}" for each in commands if each.file_option)
            raise Hint(f"`/{command.name}` takes no file.", *takers)
        values[command.file_option.name] = file
    for option in command.options:
        if option.required and option.name not in values:
            whole = (f"{line} {option.name}: {choice.value}" for choice in option.offers(players))
            raise Hint(f"`/{command.name}` needs `{option.name}`. {option.description}", *whole)
    return command, values


def find_command(line: str, commands: Sequence[Command]) -> tuple[Command, int] | None:
    """The command that the line starts with, and where its options begin."""
    for command in commands:
        words = r"\s+".join(map(re.escape, command.name.split()))
        if found := re.match(rf"\s*/\s*{words}(?!\S)", line, re.IGNORECASE):
            return command, found.end()
    return None


def fields(line: str, start: int, command: Command) -> list[TypedOption]:
    marks = _option_names(line, start, command)
    ends = [*(mark.start() for mark in marks.values()), len(line)]
    named = [
        _field(option, line, mark.end(), end)
        for (option, mark), end in zip(marks.items(), ends[1:], strict=True)
    ]
    rest = [option for option in command.options if option not in marks and option != command.file_option]
    return [*_unnamed(line, start, ends[0], command, rest), *named]


def _option_names(line: str, start: int, command: Command) -> dict[Option, re.Match[str]]:
    options = {option.name: option for option in command.options}
    words = [found for found in _QUOTED_OR_NAME.finditer(line, start) if found["name"]]
    marks: dict[Option, re.Match[str]] = {}
    for word in words:
        if option := options.get(word["name"].lower()):
            if option.is_free_text and list(marks)[-1:] == [option]:
                continue  # its own text, as in a pasted "makes two attacks: one with"
            if option in marks:
                raise Hint(f"`{option.name}` is given twice. If one is only text, put that text in quotes.")
            marks[option] = word
    # Taken as text, `secrte: me` would be a roll in public.
    unused = [name for name, option in options.items() if option not in marks]
    for word in words:
        if close := get_close_matches(word["name"].lower(), unused, 1, 0.8):
            raise Hint(
                f"There is no option `{word['name']}`. If it is only text, put that text in quotes.",
                line[: word.start()] + close[0] + line[word.end("name") :],
            )
    return marks


def _unnamed(
    line: str, start: int, end: int, command: Command, options: list[Option]
) -> Iterator[TypedOption]:
    """Fills the options in order, a word each. Text takes all that is left, unless more must follow."""
    waiting = list(options)
    while word := _WORD.search(line, start, end):
        if not waiting:
            raise Hint(f"`{command.usage}` has no place for “{line[start:end].strip()}”.")
        option = waiting.pop(0)
        more_follows = any(each.required or each.name in _EXPECTED for each in waiting)
        takes_all = (
            (option.is_free_text or not waiting) and not more_follows and not re.fullmatch(_QUOTED, word[0])
        )
        start = end if takes_all else word.end()
        yield _field(option, line, word.start(), start)


def _field(option: Option, line: str, start: int, end: int) -> TypedOption:
    text = line[start:end].strip()
    return TypedOption(
        option, end - len(line[start:end].lstrip()), text[1:-1] if re.fullmatch(_QUOTED, text) else text
    )


def _no_such_command(line: str, commands: Sequence[Command]) -> Hint:
    if secret := _SECRET_ROLL.fullmatch(line):
        offers = (f"/roll {secret[1]} secret: {kind}" for kind in get_args(Secrecy))
        return Hint("A secret roll is `/roll` with the `secret` option.", *offers)
    if not line.startswith("/"):
        meant = ["/help"]
        if find_command(f"/{line}", commands):
            meant = [f"/{line}"]
        elif re.search(r"d\d", line, re.IGNORECASE):
            meant = [f"/roll {line}"]
        return Hint("Commands start with `/`. Type it to see them all.", *meant)
    words = line[1:].split()
    group = [each.name for each in commands if words and each.name.startswith(f"{words[0].lower()} ")]
    close = []
    for size in (1, 2):
        names = [name for name in group or (each.name for each in commands) if len(name.split()) == size]
        if len(words) >= size:
            for name in get_close_matches(" ".join(words[:size]).lower(), names, 1, 0.75):
                close.append(" ".join([f"/{name}", *words[size:]]))
    if group:
        meant = close or [f"/{name}" for name in group]
        return Hint(f"Which `/{words[0].lower()}` command?", *meant)
    return Hint(f"There is no command “/{''.join(words[:1])}”.", *(close or ["/help"]))
