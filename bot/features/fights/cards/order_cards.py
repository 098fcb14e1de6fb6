"""The turn order, and the call to a player's turn."""

from collections.abc import Iterator

from bot.features.fights.actions.passing_turns import Reordered
from bot.features.fights.cards.change_lines import all_lines
from bot.features.fights.cards.fight_buttons import (
    Join,
    Undo,
    overrule_button,
    overrule_now_buttons,
    with_order_buttons,
)
from bot.features.fights.cards.fighters import afflictions, dotted, health
from bot.features.fights.cards.ruling_cards import with_sequels
from bot.features.fights.rules import turn_order
from bot.features.fights.rules.fight_state import Fight, Fighter, FightState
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

KEPT = Card("The fight goes on.", Colour.QUIET)
ENDED = Card("✔️ Ended.", Colour.QUIET)
_UP_NEXT = 8
_ROOM_FOR_NEWS = 600


class ClearNow(Tap, tag="fight-clear"):
    fight: int


class KeepFighting(Tap, tag="fight-keep"):
    pass


def order_card(state: FightState | None, *news: str, extras: tuple[Button, ...] = ()) -> Card:
    """`news` are ever shorter versions of what has just happened."""
    if not state or not state.fight.order:
        text = "No fight is on. Tap **Join**, or use `/initiative` with dice or a number rolled at the table."
        return Card(paragraphs(*news[-1:], text), Colour.QUIET, (Button("Join", Join(0, True), "primary"),))
    return with_order_buttons(Card(_text(state.fight, None, news, MAX_TEXT)), state, *extras)


def turn_call(state: FightState, *news: str, extras: tuple[Button, ...] = ()) -> Card:
    """A player's turn is a plain message, since only that reaches their phone as a notification."""
    fight = state.fight
    if not fight.order or not fight.begun or not (player := fight.current.player):
        return order_card(state, *news, extras=extras)
    text = _text(fight, f"{mention(player)}, you are up.", news, MAX_PLAIN_TEXT)
    return with_order_buttons(Card(text, plain=True, pings=player), state, *extras)


def reordered_cards(reordered: Reordered) -> list[Card]:
    """After the turn has been passed, or a fighter moved or taken out."""
    changed = reordered.changed
    by, effect = escape(changed.by), changed.effect
    over = [f"{escape(fighter.name)}: {escape(condition.text)}" for fighter, condition in reordered.ran_out]
    news = lines(
        f"↕️ {by} moved {_names(reordered.moved)}." if reordered.moved else None,
        f"🚪 {by} took {_names(list(effect.removed))} out of the fight." if effect.removed else None,
        f"⌛ Run out: {listed(over)}" if over else None,
        all_lines(changed, _ROOM_FOR_NEWS),
    )
    overruling = (*overrule_now_buttons(changed), *overrule_button(changed))
    extras = (Button("Undo", Undo(effect.id)),) if effect.removed else overruling
    card = (turn_call if reordered.passed_on else order_card)(changed.state, news, extras=extras)
    return with_sequels(card, changed)


def clear_question(state: FightState) -> Card:
    return Card(
        f"End this fight? Its order of {count(len(state.fight.order), 'fighter')} cannot be brought back.",
        Colour.GOLD,
        (Button("End the fight", ClearNow(state.id), "danger"), Button("Keep fighting", KeepFighting())),
    )


def _names(fighters: list[Fighter]) -> str:
    return listed([escape(each.name) for each in fighters])


def _text(fight: Fight, call: str | None, news: tuple[str, ...], room: int) -> str:
    if fight.begun:
        heading = lines(f"### ⚔️ Round {fight.round}: {escape(fight.current.name)}'s turn", call)
    else:
        first = escape(turn_order.begin(fight).current.name)
        heading = f"### ⚔️ Rolling initiative\nPeople are still rolling in. **Begin** starts {first}'s turn."
    versions = (paragraphs(lines(heading, rows), each) for rows in _lists(fight) for each in news or ("",))
    return first_that_fits(versions, room - SPARE)


def _lists(fight: Fight) -> Iterator[str]:
    """Ever shorter versions of the order."""
    yield lines(*(_row(fight, each, None, detailed=True) for each in fight.order))
    more = "-# `/fight status` has it all."
    for longest in (None, 14):
        yield lines(
            *(_row(fight, each, longest, detailed=each.id == fight.current.id) for each in fight.order), more
        )
    coming = (fight.order[fight.turn :] + fight.order[: fight.turn])[:_UP_NEXT]
    yield lines(*(_row(fight, each, 20, detailed=each.id == fight.current.id) for each in coming), more)


def _row(fight: Fight, fighter: Fighter, longest: int | None, *, detailed: bool) -> str:
    name = fighter.name
    if longest and len(name) > longest:  # its end tells one of a kind from the next
        name = shorten(name, longest - 3) + name[-3:]
    name = escape(name)
    if fight.begun and fighter.id == fight.current.id:
        name = f"**{name}** 👈"
    elif fighter.out:
        name = f"~~{name}~~"
    troubles = afflictions(fight, fighter)
    told = ", ".join(troubles) if detailed else f"+{len(troubles)}" if troubles else ""
    state = health(fighter)
    if state == "is down":
        return dotted(f"`{fighter.total:>2}` {name} {state}", told)
    return dotted(f"`{fighter.total:>2}` {name}", state, told)
