"""What subcommands share: how they are declared, and how they print an answer."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.errors import Refusal
from bot.text import quoted
from bot.ui.markdown import for_terminal
from bot.workers.answer import Answer

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Subcommands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(self, name: str, run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
        command = self._parsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    def add_question(
        self, name: str, ask: Callable[[Namespace], Answer], summary: str, *, chart: bool = True
    ) -> ArgumentParser:
        """One whose answer is printed as text or as JSON."""
        command = self.add(name, lambda arguments: _print(arguments, ask(arguments)), summary)
        command.add_argument("--json", action="store_true", help="print JSON")
        if chart:
            command.add_argument("--chart", type=_chart_file, metavar="FILE.png", help="save the chart")
        return command


def add_dice(command: ArgumentParser) -> None:
    command.add_argument("dice", nargs="+", metavar="DICE", help="such as 2d6+3")


def _chart_file(typed: str) -> Path:
    """A new file or an earlier chart, so that a slip cannot write over a log."""
    path = Path(typed)
    with suppress(OSError):  # writing it will say what is wrong
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_PNG_SIGNATURE)) not in (b"", _PNG_SIGNATURE):
                    raise ArgumentTypeError(
                        f"{quoted(path)} is not a PNG, and would be lost. Name a new file"
                    )
    return path


def _print(arguments: Namespace, answer: Answer) -> None:
    chart: Path | None = getattr(arguments, "chart", None)
    card = answer.card(sys.maxsize) if chart or not arguments.json else None  # no longest message here
    if chart and card:
        from bot.ui.charts.drawing import draw
        from bot.ui.charts.panels import NOTHING_TO_SHOW

        try:
            chart.write_bytes(draw(card.panels or [NOTHING_TO_SHOW]))
        except OSError as error:
            raise Refusal(f"Cannot write {quoted(chart)}: {error.strerror}.") from None
    print(for_terminal(card.text) if card and not arguments.json else json.dumps(answer.json()))
