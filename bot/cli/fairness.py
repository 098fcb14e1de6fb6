"""`boxcars fairness`."""

import sys
from argparse import Namespace
from pathlib import Path

from bot.cli.subcommands import Subcommands
from bot.engine.notation import read_dice
from bot.errors import Refusal
from bot.features.verdicts.terminal import file_fairness
from bot.text import quoted
from bot.workers.answer import Answer


def declare(commands: Subcommands) -> None:
    fairness = commands.add_question("fairness", _fairness, "Judge a text, CSV or xlsx log of rolls.")
    fairness.add_argument("file", metavar="FILE", help="- reads standard input")
    fairness.add_argument(
        "--dice", help="what was rolled, such as d20 or 2d6, or what to count, such as 2d6=8"
    )
    fairness.add_argument("--column", metavar="NAME", help="the column that holds the rolls")
    fairness.add_argument("--by", metavar="COLUMN", help="a report for each of its values; none pools all")
    fairness.add_argument(
        "--skip-impossible",
        "--skip_impossible",  # as the refusals, which Discord shares, spell it
        action="store_true",
        help="leave out values that the dice cannot show",
    )
    fairness.add_argument(
        "--planned", action="store_true", help="add the test for a number of rolls that was fixed beforehand"
    )


def _fairness(arguments: Namespace) -> Answer:
    from bot.logs import MAX_BYTES

    dice = None if arguments.dice is None else read_dice(arguments.dice, for_odds=True).one()
    piped = arguments.file == "-"
    try:
        with sys.stdin.buffer if piped else Path(arguments.file).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(arguments.file)}: {error.strerror}.") from None
    name = "standard input" if piped else Path(arguments.file).name
    return file_fairness(
        data, name, dice, arguments.column, arguments.by, arguments.skip_impossible, arguments.planned
    )
