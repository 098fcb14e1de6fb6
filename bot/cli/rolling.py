"""`boxcars roll`."""

from argparse import Namespace

from bot.cli.creatures import add_rules, names_in_book
from bot.cli.subcommands import Subcommands, add_dice
from bot.engine.notation import read_dice
from bot.engine.roller import roll_all
from bot.text import quoted
from bot.ui.rolls import as_json
from bot.ui.rolls.card import roll_card
from bot.workers.answer import Answer


def declare(commands: Subcommands) -> None:
    roll = commands.add_question("roll", _roll, "Roll dice. Nothing is stored.", chart=False)
    add_dice(roll)
    add_rules(roll)


def _roll(arguments: Namespace) -> Answer:
    read = read_dice(" ".join(arguments.dice), names_in_book(arguments), with_tips=True)
    parts, tips = read.parts, read.tips
    rolled = roll_all((part.expression for part in parts for _ in range(part.times)), arguments.faces)
    advice = [f"{tip.text} The other reading is {quoted(tip.suggestion)}." for tip in tips]
    return Answer(
        lambda _: roll_card(rolled, runs=[0] * len(rolled), tips=advice),
        lambda: as_json.rolls(rolled, [tip.suggestion for tip in tips]),
    )
