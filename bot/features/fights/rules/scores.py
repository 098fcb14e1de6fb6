"""Who dealt and took how much, and hit how often. The figures follow every change, Undo and overruling."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.dnd.status import Damage
from bot.features.fights.rules.fight_state import Effect, Fight, Score


class PlayerScore(Struct, frozen=True):
    name: str
    user: int | None
    score: Score


class FightSummary(Struct, frozen=True):
    """It is stored for the session's recap, so its field names are part of the database format."""

    rounds: int
    won: bool
    players: tuple[PlayerScore, ...]
    session: int | None = None


def summary_of(fight: Fight, session: int | None = None) -> FightSummary:
    """Whoever dealt the most comes first. A monster's figures would show its numbers, so it has none."""
    players = [
        PlayerScore(each.name, each.player, fight.scores[each.id])
        for each in fight.order
        if each.character and each.id in fight.scores
    ]
    players.sort(key=lambda each: -each.score.dealt)
    return FightSummary(fight.round, fight.won, tuple(players), session)


def rescored(fight: Fight, before: Effect | None, after: Effect | None) -> Fight:
    """With what one version of an effect counted for taken off, and what another counts for added."""
    scores = dict(fight.scores)
    for sign, effect in ((-1, before), (1, after)):
        for id, score in _scores_in(effect) if effect else ():
            scores[id] = added(scores.get(id, Score()), score, sign)
    return replace(fight, scores={id: score for id, score in scores.items() if score != Score()})


def added(one: Score, other: Score, sign: int = 1) -> Score:
    pairs = zip(astuple(one), astuple(other), strict=True)
    return Score(*(round(mine + sign * theirs, 4) for mine, theirs in pairs))


def _scores_in(effect: Effect) -> Iterator[tuple[int, Score]]:
    """Damage counts in full, also past 0: what a monster could still take is its hidden hit points."""
    for recorded in effect.changes:
        if isinstance(recorded.change, Damage):
            yield recorded.fighter, Score(taken=recorded.change.amount)
            if effect.actor is not None and effect.actor != recorded.fighter:
                yield effect.actor, Score(dealt=recorded.change.amount)
    if effect.actor is None:
        return
    for blows in effect.blows:
        if blows.expected_hits is None:
            yield effect.actor, Score(attacks=blows.attacks, hits=blows.hits, unrated_attacks=blows.attacks)
        else:
            yield (
                effect.actor,
                Score(attacks=blows.attacks, hits=blows.hits, expected_hits=blows.expected_hits),
            )
