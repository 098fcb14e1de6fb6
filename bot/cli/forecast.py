"""`boxcars forecast`."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from bot.cli.creatures import add_rules, load_creature
from bot.cli.subcommands import Subcommands
from bot.dnd.creature import Book, Creature
from bot.dnd.encounters import read_encounter
from bot.dnd.scene import unhurt
from bot.features.forecast.lineup import USUAL_FIGHTS, fresh_lineup
from bot.workers.answer import Answer


def declare(commands: Subcommands) -> None:
    command = commands.add_question(
        "forecast", _forecast, "How likely an encounter is to kill the players.", chart=False
    )
    command.add_argument("--monsters", required=True, metavar="LIST", help='such as "3 goblins, lurker.txt"')
    command.add_argument(
        "--party", required=True, metavar="LIST", help='such as "4 level 3" or ash.txt,elm.pdf'
    )
    command.add_argument(
        "--tactics",
        choices=("spread", "focus"),
        default="spread",
        help="monsters pick targets at random, or gang up on the weakest; default: %(default)s",
    )
    add_rules(command)
    command.add_argument("--fights", type=int, default=USUAL_FIGHTS, metavar="N", help="default: %(default)s")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same answer")


def _forecast(arguments: Namespace) -> Answer:
    from bot.features.forecast import jobs
    from bot.features.forecast.report import ForecastQuestion

    monsters = read_encounter(arguments.monsters, partial(load_creature, book=arguments.rules))
    party = [unhurt(0, creature) for creature in _party(arguments.party, arguments.rules)]
    lineup = fresh_lineup(party, monsters, arguments.rules, arguments.tactics)
    question = ForecastQuestion(lineup, tuple((count, creature.name) for count, creature in monsters))
    return jobs.alone(question, arguments.fights, arguments.seed)


def _party(text: str, book: Book) -> list[Creature]:
    """Each item is stock characters, or else files or the books' creatures, as in a list of monsters."""
    from bot.features.forecast import stock_party

    party = []
    for item in stock_party.items_of(text):
        if stock_party.names_a_level(item) and not Path(item).suffix and not Path(item).exists():
            party += stock_party.creatures_of(stock_party.read_groups(item))
        else:
            listed = read_encounter(item, partial(load_creature, book=book))
            party += [creature for count, creature in listed for _ in range(count)]
    return party
