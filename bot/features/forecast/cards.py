"""The forecast as a GM reads it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.features.forecast.lineup import MAX_FIGHTERS, MAX_ROUNDS, Forecast
from bot.features.forecast.omissions import Omission
from bot.features.forecast.rating import DIFFICULTIES, Rating
from bot.features.forecast.report import ForecastQuestion, ForecastReport
from bot.features.forecast.taps import ForecastAgain, ForecastDetails, StartFight, pack
from bot.features.forecast.variations import SAFE_RISK, Variations
from bot.features.forecast.words import how_often, sampled_percent
from bot.features.monsters.cards import from_other_book
from bot.text import listed, shorten
from bot.ui.card import MAX_TEXT, Button, Card, Colour, cut, first_that_fits, lines, paragraphs
from bot.ui.charts.panels import Panel
from bot.ui.markdown import columns, escape
from bot.ui.numbers import count, decimal, fixed
from bot.ui.taps import MAX_ID

_DEADLY = 0.25
_HOPELESS = 0.9  # when the party loses this often, it does not matter who is attacked first
_ROOM_FOR_MONSTERS, _ROOM_FOR_PARTY = 300, 170  # characters, for what was not counted
_ASSUMED = "I assumed them, as no character is here. `party: 5 level 2` gives others."
_TOO_LONG = "-# That `party` is too long for the other buttons to hold. Fewer groups bring them back."
_NO_CHART = "-# It is too large a fight to chart in time. Ask again with other numbers to compare."
_SAFE = f"the risk of a death under {SAFE_RISK:.0%}"
_TACTICS = {"spread": "pick their targets at random", "focus": "gang up on whoever has the fewest hit points"}


def forecast_card(report: ForecastReport) -> Card:
    question, forecast = report.question, report.forecast
    of_monsters = _brief(
        [each for each in report.omissions if each.monster and each.things], _ROOM_FOR_MONSTERS
    )
    of_party = _brief(
        [each for each in report.omissions if not each.monster and each.things], _ROOM_FOR_PARTY
    )
    wanted = _buttons(report)
    rows = tuple(filter(None, (tuple(each for each in row if len(each.tap.id) <= MAX_ID) for row in wanted)))
    text = paragraphs(
        lines(
            _headline(forecast),
            _outlook(report),
            _what_is_safe(report.variations) if report.variations else _NO_CHART,
        ),
        lines(
            _cast(question),
            f"**Not counted:** {of_monsters}" if of_monsters else None,
            f"-# Not counted for the party: {of_party}" if of_party else None,
            _from_other_book(question),
            f"-# Played {forecast.fights:,} times. It knows no map and no clever play.",
            _TOO_LONG if sum(map(len, rows)) < sum(map(len, wanted)) else None,
        ),
    )
    panels = (_chart(report.variations),) if report.variations else ()
    return Card(cut(text, MAX_TEXT), _colour(forecast), panels=panels, rows=rows)


def details_card(report: ForecastReport, limit: int = MAX_TEXT, *, whole: bool = False) -> Card:
    """`whole` is for the terminal, where no card came before it."""
    question, forecast = report.question, report.forecast
    ends = (
        f"The party wins {sampled_percent(forecast.win, 1)} and loses {sampled_percent(forecast.wipe, 1)}, "
        f"in {fixed(forecast.rounds, 1)} rounds on average."
    )
    rows = [
        [shorten(each.name.replace("`", "'"), 10), _narrow(each.drop), _narrow(each.death)]
        for each in forecast.party
    ]
    weighty = _omissions([each for each in report.omissions if each.things], limit)
    harmless = dict.fromkeys(thing for each in report.omissions for thing in each.harmless)
    margin = decimal(98 / forecast.fights**0.5, 2)
    text = paragraphs(
        lines(_headline(forecast) if whole else "### The forecast in figures", ends, _undecided(forecast)),
        columns([["", "Drops", "Dies"], *rows, ["Someone", _narrow(forecast.drop), _narrow(forecast.death)]]),
        lines(_cast(question), _from_other_book(question), _rating(report.rating)),
        lines(
            f"-# Played {count(forecast.fights, 'time')}, so each chance is within {margin} "
            "percentage points, 19 times in 20.",
            f"-# Monsters {_TACTICS[question.lineup.tactics]}. After a loss all the party count as dead. "
            "It knows no map and no clever play.",
            f"-# Saves taken as +0: {escape(listed(report.unknown_saves, 8))}."
            if report.unknown_saves
            else None,
        ),
        lines(
            f"**Not counted:** {weighty}" if weighty else None,
            f"-# Nor these, which cannot change such a fight: {escape(', '.join(harmless))}"
            if harmless
            else None,
        ),
    )
    return Card(cut(text, limit), _colour(forecast))


def _headline(forecast: Forecast) -> str:
    who = escape(forecast.party[0].name) if len(forecast.party) == 1 else "Someone"
    return (
        f"### {who} drops in {how_often(forecast.drop, 'fight')}. {who} dies in {how_often(forecast.death)}."
    )


def _outlook(report: ForecastReport) -> str:
    forecast = report.forecast
    sentences = [f"The party loses {how_often(forecast.wipe, 'fight')}.", _undecided(forecast)]
    most = max(forecast.party, key=lambda member: member.drop)
    if len(forecast.party) > 1 and most.drop >= 0.01 and forecast.wipe < _HOPELESS:
        sentences.append(f"{escape(most.name)} is most at risk, and drops in {sampled_percent(most.drop)}.")
    rounds = count(max(round(forecast.rounds), 1), "round")
    sentences.append(
        f"About {rounds}, counting this one." if report.question.lineup.order else f"About {rounds}."
    )
    if report.ganging_up and forecast.wipe < _HOPELESS:
        sentences.append(
            f"If they gang up on one player, someone dies in {how_often(report.ganging_up.death)}."
        )
    return " ".join(filter(None, sentences))


def _undecided(forecast: Forecast) -> str | None:
    if forecast.undecided < 0.01:
        return None
    return f"In {how_often(forecast.undecided)}, nobody has won after {MAX_ROUNDS} rounds."


def _what_is_safe(variations: Variations) -> str:
    name, safe = escape(variations.monster), variations.safe_count
    if variations.safe_hp:
        return f"To keep {_SAFE}, {name} would need **{variations.safe_hp:,} hit points** or fewer."
    if variations.safe_hp == 0:
        return f"One {name} is too many to keep {_SAFE}, even with few hit points."
    if safe < 0:
        return f"Even with **no {name}**, the others are too many to keep {_SAFE}."
    if safe == 0 and variations.alone:
        return f"Even **one {name}** is too many to keep {_SAFE}."
    if safe == 0:
        return f"To keep {_SAFE}, leave out **every {name}**."
    if safe == variations.most_count:
        return f"Even **{safe} × {name}**, the most that a fight holds, keeps {_SAFE}."
    return f"To keep {_SAFE}, use at most **{safe} × {name}**."


def _cast(question: ForecastQuestion) -> str:
    lineup = question.lineup
    monsters = [f"{number} × {name}" if number > 1 else name for number, name in question.monsters]
    party = [each.creature.name for each in lineup.party]
    levels = {each.creature.level for each in lineup.party}
    note = ""
    if lineup.order:
        note = ", from the present turn"
    elif question.stock:
        stock = "stock characters" if len(party) > 1 else "a stock character"
        note = f", {stock} of level {levels.pop()}" if len(levels) == 1 else f", all {stock}"
    text = f"{escape(listed(monsters, 12))} against {escape(listed(party, 8))}{note}."
    return f"{text} {_ASSUMED}" if question.assumed else text


def _from_other_book(question: ForecastQuestion) -> str | None:
    lineup = question.lineup
    creatures = {each.creature.name: each.creature for each in lineup.monsters}
    return None if lineup.order else from_other_book(creatures.values(), lineup.book)


def _brief(omissions: Sequence[Omission], room: int) -> str:
    """Details has them all."""
    fullest_first = (_omissions(omissions, most) for most in (5, 3))
    fewer_creatures = (
        f"{_omissions(omissions[:shown], 3)}, and more under Details"
        for shown in range(len(omissions) - 1, 0, -1)
    )
    return first_that_fits(chain(fullest_first, fewer_creatures), room)


def _omissions(omissions: Sequence[Omission], most: int) -> str:
    return ", ".join(f"{escape(each.name)} ({escape(listed(each.things, most))})" for each in omissions)


def _rating(rating: Rating | None) -> str:
    if not rating:
        return "The book cannot rate it without every character's level and every monster's challenge rating."
    budgets = ", ".join(f"{name} {xp:,}" for name, xp in zip(DIFFICULTIES, rating.budgets, strict=True))
    return f"The 2024 book rates it **{rating.difficulty}**: {rating.xp:,} XP, against budgets of {budgets}."


def _narrow(share: float) -> str:
    return sampled_percent(share, 1).replace("under ", "<").replace("over ", ">")


def _colour(forecast: Forecast) -> Colour:
    if forecast.death < SAFE_RISK:
        return Colour.GOOD
    return Colour.GOLD if forecast.death < _DEADLY else Colour.BAD


def _chart(variations: Variations) -> Panel:
    forecasts = variations.points.values()
    curves = {
        "someone drops": [each.drop for each in forecasts],
        "someone dies": [each.death for each in forecasts],
        "party loses": [each.wipe for each in forecasts],
    }
    by_count = variations.varies == "count"
    return Panel(
        f"Risk by {'number' if by_count else 'hit points'}: {variations.monster}",
        [str(amount) for amount in variations.points],
        curves=tuple((name, _in_doubt(shares)) for name, shares in curves.items()),
        caption=f"{'how many' if by_count else 'its hit points'} (shaded: {variations.asked})",
        style="lines",
        leaders=[0 if amount == variations.asked else None for amount in variations.points],
    )


def _in_doubt(shares: list[float]) -> list[float]:
    """The chart's description prints them, and what was only sampled is never 0% or 100%."""
    return [min(max(share, 0.0005), 0.9995) for share in shares]


def _buttons(report: ForecastReport) -> tuple[tuple[Button, ...], ...]:
    question, tactics = report.question, report.question.lineup.tactics
    if question.lineup.order:
        return ((Button("Details", ForecastDetails(tactics, None, None)),),)
    monsters = pack(question.monsters)
    last_row = (
        Button("Start fight", StartFight(monsters), "primary"),
        Button("Details", ForecastDetails(tactics, question.stock, monsters)),
    )
    return tuple(_steps(report)), last_row


def _steps(report: ForecastReport) -> Iterator[Button]:
    if not report.variations:
        return
    question, lineup = report.question, report.question.lineup
    place = [name for _, name in question.monsters].index(report.variations.monster)
    number, name = question.monsters[place]
    for label, step, possible in (
        ("One fewer", -1, len(lineup.monsters) > 1 and number > 0),
        ("One more", 1, len(lineup.monsters) + len(lineup.party) < MAX_FIGHTERS),
    ):
        if possible:
            monsters = pack(
                (*question.monsters[:place], (number + step, name), *question.monsters[place + 1 :])
            )
            named = f"{label} {shorten(name, 24)}" if len(question.monsters) > 1 else label
            party = None if question.assumed else question.stock
            yield Button(named, ForecastAgain(lineup.tactics, party, place, monsters))
