"""The card that sums up a fight, and the lines that carry its figures into the session's recap."""

from functools import reduce

from msgspec.structs import replace

from bot.features.fights.cards.fighters import dotted
from bot.features.fights.rules.fight_state import Score
from bot.features.fights.rules.scores import FightSummary, PlayerScore, added
from bot.ui.card import MAX_TEXT, SPARE, Card, Colour, first_that_fits, length, lines, paragraphs
from bot.ui.markdown import escape
from bot.ui.numbers import count


def victory_card(summary: FightSummary) -> Card:
    return Card(
        _text(f"### 🏆 The last monster falls in round {summary.rounds}", list(summary.players)), Colour.GOOD
    )


def cleared_card(summary: FightSummary) -> Card:
    heading = f"🏁 The fight is over after {count(summary.rounds, 'round')}."
    return Card(_text(heading, list(summary.players)), Colour.QUIET)


def with_fights(card: Card, summaries: list[FightSummary]) -> Card:
    """A session's recap, with each player's figures added up over its fights."""
    scores: dict[tuple[str, int | None], list[Score]] = {}
    for player in (player for summary in summaries for player in summary.players):
        scores.setdefault((player.name, player.user), []).append(player.score)
    players = [PlayerScore(name, user, reduce(added, each)) for (name, user), each in scores.items()]
    players.sort(key=lambda each: -each.score.dealt)
    rounds = count(sum(each.rounds for each in summaries), "round")
    room = card.room - length(card.text) - 3 * SPARE  # a sealed session's digest may follow
    return replace(
        card,
        text=paragraphs(card.text, _text(f"⚔️ **{count(len(summaries), 'fight')}**, {rounds}", players, room)),
    )


def _text(heading: str, players: list[PlayerScore], room: int = MAX_TEXT - SPARE) -> str:
    versions = (
        lines(
            heading,
            *map(_row, players[:most]),
            f"-# And {len(players) - most} more" if len(players) > most else None,
        )
        for most in (40, 20, 10, 4, 0)
    )
    return first_that_fits(versions, room)


def _row(player: PlayerScore) -> str:
    score = player.score
    return lines(
        dotted(f"**{escape(player.name)}**", f"dealt {score.dealt:,}", f"took {score.taken:,}"),
        f"-# {_luck(score)}" if score.attacks else None,
    )


def _luck(score: Score) -> str:
    hit = f"hit {score.hits} of {score.attacks}"
    if score.unrated_attacks:
        return hit
    expected = score.about_expected
    return f"{hit}; {expected or 'none'} {'was' if expected <= 1 else 'were'} to be expected"
