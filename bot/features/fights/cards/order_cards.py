"""The turn order, and the call to a player's turn."""

from collections.abc import Iterator

from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState
from bot.features.fights.actions.turns import Passed
from bot.features.fights.cards.buttons import Join, order_buttons
from bot.features.fights.cards.fighters import afflictions, health
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules.state import Fight, Fighter
from bot.text import listed, shorten
from bot.ui.card import (
    MAX_PLAIN_TEXT,
    MAX_TEXT,
    SPARE,
    Button,
    Card,
    Colour,
    first_that_fits,
    lines,
    paragraphs,
)
from bot.ui.markdown import escape, mention
from bot.ui.numbers import count
from bot.ui.taps import Tap

_UP_NEXT = 8


class ClearNow(Tap, tag="fight-clear"):
    fight: int


class KeepFighting(Tap, tag="fight-keep"):
    pass


def order_card(state: FightState | None, *news: str) -> Card:
    """`news` are ever shorter versions of what has just happened."""
    if not state or not state.fight.order:
        text = "No fight is on. Tap **Join**, or use `/initiative` with dice or a number rolled at the table."
        return Card(paragraphs(*news[-1:], text), Colour.QUIET, (Button("Join", Join(0, True), "primary"),))
    return Card(_text(state.fight, None, news, MAX_TEXT), buttons=order_buttons(state))


def turn_card(passed: Passed) -> Card:
    over = [f"{escape(fighter.name)}: {escape(condition.text)}" for fighter, condition in passed.ran_out]
    return call_card(passed.state, *[f"⌛ Run out: {listed(over)}"] * bool(over))


def call_card(state: FightState, *news: str) -> Card:
    """A player's turn is a plain message, since only that reaches their phone as a notification."""
    fight = state.fight
    if not fight.order or not fight.begun or not (player := fight.current.player):
        return order_card(state, *news)
    text = _text(fight, f"{mention(player)}, you are up.", news, MAX_PLAIN_TEXT)
    return Card(text, buttons=order_buttons(state), plain=True, pings=player)


def reordered_card(changed: Changed, news: str) -> Card:
    """Taking out or moving the fighter whose turn it is passes that on."""
    passed_on = changed.state.step == changed.effect.id
    return (call_card if passed_on else order_card)(changed.state, news)


def moved_card(changed: Changed) -> Card:
    moved = listed([escape(each.name) for each in changed.state.fight.among(changed.effect.aimed_at)])
    return reordered_card(changed, f"↕️ {escape(changed.by)} moved {moved}.")


def clear_question(state: FightState) -> Card:
    return Card(
        f"End this fight? Its order of {count(len(state.fight.order), 'fighter')} cannot be brought back.",
        Colour.GOLD,
        (Button("End the fight", ClearNow(state.id), "danger"), Button("Keep fighting", KeepFighting())),
    )


def cleared_card(fight: Fight) -> Card:
    return Card(f"🏁 The fight is over after {count(fight.round, 'round')}.", Colour.QUIET)


KEPT = Card("The fight goes on.", Colour.QUIET)
ENDED = Card("✔️ Ended.", Colour.QUIET)


def _text(fight: Fight, call: str | None, news: tuple[str, ...], room: int) -> str:
    if fight.begun:
        heading = lines(f"### ⚔️ Round {fight.round}: {escape(fight.current.name)}'s turn", call)
    else:
        first = escape(order.begin(fight).current.name)
        heading = f"### ⚔️ Rolling initiative\nPeople are still rolling in. **Begin** starts {first}'s turn."
    versions = (paragraphs(lines(heading, rows), each) for rows in _lists(fight) for each in news or ("",))
    return first_that_fits(versions, room - SPARE)


def _lists(fight: Fight) -> Iterator[str]:
    """Ever shorter versions of the order."""
    yield lines(*(_row(fight, each, None, detailed=True) for each in fight.order))
    more = "-# `/fight status` has it all."
    for longest in (None, 14):
        yield lines(
            *(_row(fight, each, longest, detailed=each == fight.current) for each in fight.order), more
        )
    coming = (fight.order[fight.turn :] + fight.order[: fight.turn])[:_UP_NEXT]
    yield lines(*(_row(fight, each, 20, detailed=each == fight.current) for each in coming), more)


def _row(fight: Fight, fighter: Fighter, longest: int | None, *, detailed: bool) -> str:
    name = fighter.name
    if longest and len(name) > longest:  # its end tells one of a kind from the next
        name = shorten(name, longest - 3) + name[-3:]
    name = escape(name)
    if fight.begun and fighter == fight.current:
        name = f"**{name}** 👈"
    elif fighter.out:
        name = f"~~{name}~~"
    troubles = afflictions(fight, fighter)
    told = ", ".join(troubles) if detailed else f"+{len(troubles)}" * bool(troubles)
    state = health(fighter)
    joint = " " if state == "is down" else " · "
    return f"`{fighter.total:>2}` {name}" + (joint + state) * bool(state) + f" · {told}" * bool(told)
