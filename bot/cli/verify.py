"""`boxcars verify`."""

from argparse import Namespace
from pathlib import Path

from bot.cli.subcommands import Subcommands
from bot.ui.markdown import for_terminal

DOES_NOT_HOLD = 1


def declare(commands: Subcommands) -> None:
    verify = commands.add("verify", _verify, "Check a sealed session's proof.")
    verify.add_argument("file", type=Path, metavar="FILE", help="as /session proof gave it")


def _verify(arguments: Namespace) -> int:
    from bot.features.proofs.cards import checked_card
    from bot.features.proofs.verifying import verify

    checked = verify(arguments.file)
    print(for_terminal(checked_card(checked).text))
    return 0 if checked.holds else DOES_NOT_HOLD
