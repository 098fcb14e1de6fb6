"""The command line, gathered from the modules that declare its subcommands."""

import re
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from bot import __version__
from bot.cli import creatures, demo, fairness, forecast, hosting, odds, rolling, verify
from bot.cli.subcommands import Subcommands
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
    parser.add_argument("--version", action="version", version=f"boxcars {__version__}")
    commands = Subcommands(parser)
    for module in (demo, rolling, odds, creatures, forecast, fairness, verify, hosting):
        module.declare(commands)
    return parser
