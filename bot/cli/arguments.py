"""The subcommands and their options."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from bot.cli import dice, hosting
from bot.engine.balance import DEFAULT_HIGH, DEFAULT_LOW, DEFAULT_RISK
from bot.engine.simulation import DEFAULT_ROLLS
from bot.errors import Refusal

_SIGNED_DICE = re.compile(r"-(?:[0-9]*d|[0-9]+[^0-9.]|\(|m(?:in|ax)\()", re.IGNORECASE)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See `{self.prog} --help`.")


def parse_arguments(words: list[str]) -> Namespace:
    # argparse takes -1d4+3 for an option, but not with a space in front, which the dice language ignores.
    return build_parser().parse_args([f" {word}" if _SIGNED_DICE.match(word) else word for word in words])


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="boxcars", description="A Discord dice bot that knows the exact odds.", allow_abbrev=False
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    run = add("run", hosting.run, "Connect to Discord.")
    demo = add("demo", hosting.demo, "Try the bot in a local browser page, with no token.")
    roll = add("roll", dice.roll, "Roll dice. Nothing is stored.")
    odds = add("odds", dice.odds, "Exact odds.")
    simulate = add("simulate", dice.simulate, "Roll many times and compare with the exact odds.")
    balance = add("balance", dice.balance, "Damage dice that frighten without killing.")
    fairness = add("fairness", dice.fairness, "Judge a text, CSV or xlsx log of rolls.")
    backup = add("backup", hosting.backup, "Copy the database. This is safe while the bot runs.")

    demo.add_argument("--port", type=int, metavar="N", help="default: any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    for command in (roll, odds, simulate):
        command.add_argument("dice", nargs="+", metavar="DICE", help="such as 2d6+3")
    simulate.add_argument(
        "--rolls", type=int, default=DEFAULT_ROLLS, metavar="N", help="default: %(default)s"
    )
    simulate.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same run")
    balance.add_argument("--hp", type=int, required=True, metavar="N", help="the character's hit points")
    for flag, default, meaning in (
        ("--risk", DEFAULT_RISK, "how often one hit may drop them"),
        ("--low", DEFAULT_LOW, "the least of their hp that a hit should take"),
        ("--high", DEFAULT_HIGH, "the most of their hp that a hit should take"),
    ):
        balance.add_argument(
            flag, type=float, default=default, metavar="P", help=f"{meaning}; default: {default}%%"
        )
    balance.add_argument("--dice", help="weigh this attack instead of suggesting one")
    fairness.add_argument("file", metavar="FILE", help="- reads standard input")
    fairness.add_argument("--dice", help="what was rolled, such as d20 or 2d6")
    fairness.add_argument("--column", metavar="NAME", help="the column that holds the rolls")
    backup.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    for command in (roll, odds, simulate, balance, fairness):
        command.add_argument("--json", action="store_true", help="print JSON")
    for command in (odds, simulate, balance, fairness):
        command.add_argument("--chart", type=Path, metavar="FILE.png", help="save the chart")
    for command in (run, backup):
        command.add_argument(
            "--config", type=Path, metavar="FILE", help="default: config.toml, if there is one"
        )
    return parser
