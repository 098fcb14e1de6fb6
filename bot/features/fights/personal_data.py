"""What fights and checks hold about one person: a copy of it, and its erasure."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.features.fights.actions import remembered, store, summaries
from bot.features.fights.checks import actions as checks
from bot.features.fights.rules import undo
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.players import Player


def copy_of_user(db: Db, user: int) -> dict[str, object]:
    held = ((player.channel, _in_channel(db, player.channel, user)) for player in players.of_user(db, user))
    return {"fights": [{"channel": channel, **found} for channel, found in held if found]}


def erase(db: Db, request: Request, player: Player) -> None:
    channel, user = player.channel, request.user
    checks.erase(db, channel, user)
    remembered.forget(db, channel, user)
    summaries.erase(db, channel, user)
    store.forget_party(db, channel)
    if state := store.load(db, channel):
        theirs = {each.id for each in state.fight.order if user in (each.player, each.entered_by)}
        state = store.with_fight(
            request, store.with_panel(state, request, None), undo.erase(state.fight, user)
        )
        kept = {each.id for each in state.fight.order} - theirs
        store.put(
            db,
            channel,
            replace(state, recent={id: names for id, names in state.recent.items() if id in kept}),
        )


def _in_channel(db: Db, channel: int, user: int) -> dict[str, object]:
    """Only fighters whose numbers they may see, and of their attacks only what they chose."""
    states = list(store.fight_and_party(db, channel, user))
    fighters = [
        each
        for state in states
        if not state.between_fights
        for each in (*state.fight.order, *state.fight.removed)
    ]
    called = checks.stored(db, channel)
    found: dict[str, object] = {
        "fighters": [each for each in fighters if user in (each.player, each.entered_by)],
        "actions": [
            each.intent
            for state in states
            for each in state.fight.effects
            if each.by == user and each.intent and each.intent.secrecy != "blind"
        ],
        "usual_numbers": remembered.of_user(db, channel, user),
        "checks_called_for": [replace(each, answers=()) for each in called if each.by == user],
        "answers": [
            {"check": each.name, "answer": given}
            for each in called
            for given in each.answers
            if given.user == user
        ],
        "scores": [
            replace(each, score=replace(each.score, expected_hits=each.score.about_expected))
            for summary in summaries.kept(db, channel)
            for each in summary.players
            if each.user == user
        ],
    }
    return {heading: value for heading, value in found.items() if value}
