"""`boxcars odds`, `simulate` and `balance`."""

from argparse import Namespace

from bot.cli.creatures import add_rules, load_creature, names_in_book
from bot.cli.subcommands import Subcommands, add_dice
from bot.dnd.spells import find_spell
from bot.engine.notation import DiceRead, read_dice
from bot.engine.simulation import DEFAULT_ROLLS
from bot.features.odds import jobs
from bot.features.odds.balancing import DEFAULT_HIGH, DEFAULT_LOW, DEFAULT_RISK, goal_of
from bot.workers.answer import Answer


def declare(commands: Subcommands) -> None:
    odds = commands.add_question("odds", _odds, "Exact odds.")
    add_dice(odds)
    add_rules(odds)
    odds.add_argument(
        "--hp", type=int, metavar="N", help="the target's hit points, for the chance to drop it"
    )
    odds.add_argument("--ac", type=int, metavar="N", help="its armour class, where an attack gives none")
    odds.add_argument("--save", type=int, metavar="N", help="its bonus to save, where a save gives none")
    odds.add_argument("--target", metavar="NAME_OR_FILE", help="a creature, whose numbers and defences count")

    simulate = commands.add_question(
        "simulate", _simulate, "Roll many times and compare with the exact odds."
    )
    add_dice(simulate)
    add_rules(simulate)
    simulate.add_argument(
        "--rolls", type=int, default=DEFAULT_ROLLS, metavar="N", help="default: %(default)s"
    )
    simulate.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same run")

    balance = commands.add_question("balance", _balance, "Damage dice that frighten without killing.")
    balance.add_argument("--hp", type=int, required=True, metavar="N", help="the character's hit points")
    for flag, default, meaning in (
        ("--risk", DEFAULT_RISK, "how often one hit may drop them"),
        ("--low", DEFAULT_LOW, "the least of their hp that a hit should take"),
        ("--high", DEFAULT_HIGH, "the most of their hp that a hit should take"),
    ):
        balance.add_argument(flag, type=float, metavar="P", help=f"{meaning}; default: {default}%%")
    balance.set_defaults(risk=DEFAULT_RISK)
    balance.add_argument("--dice", help="weigh this attack instead of suggesting one")


def _odds(arguments: Namespace) -> Answer:
    read = read_dice(" ".join(arguments.dice), names_in_book(arguments), for_odds=True, with_tips=True)
    if arguments.target:
        return _odds_against(read, arguments)
    return jobs.odds(read.parts, read.tips, arguments.hp, arguments.ac, arguments.save)


def _odds_against(read: DiceRead, arguments: Namespace) -> Answer:
    from bot.features.odds.against_target import deeds_in, lone_matchup, odds_against

    book = arguments.rules
    deeds = deeds_in(read, lambda key: spell.without_dice if (spell := find_spell(key, book)) else None)
    matchup = lone_matchup(load_creature(arguments.target, book), book)
    return odds_against(deeds, read.tips, matchup, arguments.hp, arguments.ac, arguments.save)


def _simulate(arguments: Namespace) -> Answer:
    read = read_dice(" ".join(arguments.dice), names_in_book(arguments), for_odds=True)
    return jobs.simulation(read.one(), arguments.rolls, arguments.seed)


def _balance(arguments: Namespace) -> Answer:
    goal = goal_of(arguments.hp, arguments.risk, arguments.low, arguments.high)
    return jobs.balance(goal, None if arguments.dice is None else read_dice(arguments.dice).one())
