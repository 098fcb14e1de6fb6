"""The replies to `/monopoly odds`."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.monopoly.board_odds import InJail, TokenPlace, chance_in_a_turn, long_run
from bot.features.monopoly.landing_odds import LandingOdds
from bot.features.monopoly.rules import JAIL_TRIES
from bot.features.monopoly.squares import COLOURS, IN_JAIL, Edition, Place, edition_of, name_of, sets
from bot.text import listed
from bot.ui.card import Card, lines
from bot.ui.markdown import columns
from bot.ui.numbers import count, fixed, percent

_DECKS = "-# With doubles, Go to Jail and the classic cards. Other editions' decks differ a little."
_MOST_LISTED = 12
_LIKELIEST = 5
_WAYS: tuple[InJail, ...] = ("pays", "stays")


def spaces_card(odds: LandingOdds) -> Card:
    chance, spaces = odds.in_the_turn, [str(each) for each in odds.each]
    ahead = count(1, "space") if spaces == ["1"] else f"{_any_of(spaces, len(spaces))} spaces"
    each = " · ".join(f"**{ahead}**:\u00a0{percent(own)}" for ahead, own in odds.each.items())
    text = lines(
        f"## {percent(chance)} to land there",
        f"{ahead} ahead, in one turn" + (f" ({chance})" if 0 < chance < 1 else ""),
        f"With the first throw alone: {percent(odds.first_throw)}",
        each if len(spaces) > 1 else None,
        "-# With the throws after doubles. To count the cards and Go to Jail too, give `from` and `to`.",
    )
    return Card(text)


def board_card(start: Place | None, targets: Sequence[Place]) -> Card:
    """For a worker, since it draws the board."""
    edition = edition_of([start, *targets] if start else targets)
    squares = sorted({square for place in targets for square in place.squares})
    names = _any_of([_name(place, edition) for place in targets], 3)
    return (
        _turn_card(start.squares[0], squares, names, edition)
        if start
        else _long_run_card(squares, names, edition)
    )


def _turn_card(start: int, targets: list[int], names: str, edition: Edition) -> Card:
    from bot.features.monopoly.board_picture import board_picture

    each = [chance_in_a_turn(TokenPlace(start), [square]) for square in range(IN_JAIL + 1)]
    origin = "jail, by paying" if start == IN_JAIL else name_of(start, edition)
    likeliest = _likeliest(each)
    if targets:
        chance = percent(chance_in_a_turn(TokenPlace(start), targets))
        head, heading = f"## {chance} to stop on {names}", [chance, f"to stop on {names}"]
    else:
        best = name_of(likeliest[0], edition)
        head, heading = f"## {best} is the likeliest stop", ["Next turn"]
    shown = [] if len(targets) == 1 else targets or likeliest
    text = lines(
        head,
        f"From {origin}, in the next turn",
        _by_trying_for_doubles(targets) if start == IN_JAIL and targets else None,
        *(f"**{percent(each[square])}** {name_of(square, edition)}" for square in shown[:_MOST_LISTED]),
        "The others are in the picture." if shown[_MOST_LISTED:] else None,
        "-# One turn can stop on several, so these add up to more." if _overlap(start, shown, each) else None,
        _DECKS,
    )
    return Card(
        text,
        picture=board_picture(list(map(float, each)), edition, [*heading, f"from {origin}"], start, targets),
    )


def _by_trying_for_doubles(targets: list[int]) -> str:
    early, last = (
        percent(chance_in_a_turn(TokenPlace(IN_JAIL, failed_tries=tries), targets, "stays"))
        for tries in (0, JAIL_TRIES - 1)
    )
    return f"Trying for doubles instead: **{early}**, or **{last}** on the third try, which must move."


def _overlap(start: int, squares: list[int], each: list[Fraction]) -> bool:
    return sum(each[square] for square in squares) - chance_in_a_turn(TokenPlace(start), squares) > 0.001


def _long_run_card(targets: list[int], names: str, edition: Edition) -> Card:
    from bot.features.monopoly.board_picture import board_picture

    paying = long_run("pays")
    if targets:
        pays, stays = (percent(_share(targets, way)) for way in _WAYS)
        head = lines(
            f"## {pays} of throws end on {names}",
            f"In the long run. For a player who stays in jail, **{stays}**.",
        )
        shown, heading = targets if len(targets) > 1 else [], [pays, f"of throws end on {names}"]
    else:
        colour = max(COLOURS, key=lambda colour: _share(COLOURS[colour], "pays"))
        pays = percent(_share(COLOURS[colour], "pays"))
        head = lines(
            f"## {colour.capitalize()} is the colour most landed on",
            f"**{pays}** of throws end there, in the long run.",
        )
        shown, heading = _likeliest(paying), ["The long run"]
    by_set = sorted(sets(edition).items(), key=lambda entry: -_share(entry[1], "pays"))
    text = lines(
        head,
        "-# For a player who pays to leave jail, and for one who stays and tries for doubles:",
        *(
            "**{}%** / {}% {}".format(*_both_ways([square]), name_of(square, edition))
            for square in shown[:_MOST_LISTED]
        ),
        columns([["%", "Paying", "Staying"], *([name, *_both_ways(squares)] for name, squares in by_set)]),
        _DECKS,
    )
    picture = board_picture(paying, edition, [*heading, "paying to leave jail"], None, targets)
    return Card(text, picture=picture)


def _likeliest(shares: Sequence[float | Fraction]) -> list[int]:
    return sorted(range(len(shares)), key=lambda square: -shares[square])[:_LIKELIEST]


def _both_ways(squares: Sequence[int]) -> list[str]:
    return [fixed(100 * _share(squares, way), 2) for way in _WAYS]


def _share(squares: Sequence[int], in_jail: InJail) -> float:
    return sum(long_run(in_jail)[square] for square in squares)


def _name(place: Place, edition: Edition) -> str:
    if len(place.squares) == 1:
        return name_of(place.squares[0], edition)
    return next((name for name, squares in sets(edition).items() if squares == place.squares), place.name)


def _any_of(names: Sequence[str], most: int) -> str:
    return listed(names, most).replace(" and ", " or ") if names else ""
