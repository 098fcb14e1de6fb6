"""The card after someone has rolled in."""

from collections.abc import Iterator

from bot.engine.notation import reading
from bot.features.fights.actions.entering import Arrival, Entered
from bot.features.fights.cards.bonus_forms import bonus_form, bonus_note
from bot.features.fights.cards.buttons import Join
from bot.features.fights.cards.order_cards import order_card
from bot.features.fights.cards.status_cards import numbers_card
from bot.features.fights.rules import targets as names
from bot.text import listed
from bot.ui.card import Card, Field, Form, lines
from bot.ui.markdown import code, escape, mention
from bot.ui.rolls.faces import working


class JoinWithBonus(Join, tag="fight-join-bonus"):
    pass


def join_form(tap: Join) -> Form:
    return bonus_form(
        "Initiative",
        JoinWithBonus(tap.fight, tap.in_place),
        Field("Hit points, if I am to count them", "22", required=False),
        Field("Armour class", "15", required=False),
    )


def entered_card(entered: Entered) -> Card:
    notes = lines(*_notes(entered), bonus_note(entered.bonus))
    brief = f"-# {listed([escape(each.fighter.name) for each in entered.arrivals], 3)} rolled in."
    return order_card(
        entered.state,
        lines(*(_entry(entered, each) for each in entered.arrivals), notes),
        lines(brief, notes),
    )


def hidden_card(entered: Entered) -> Card | None:
    """The first answer is private, since anyone can open the options of a command answered in public."""
    monsters = [each.fighter for each in entered.arrivals if each.fighter.monster]
    if not (monsters and entered.options.has_numbers):
        return None
    heading = "🔒 A monster's numbers are for you and any GM. If this is a character, give its `player`."
    return numbers_card(heading, monsters, with_attacks=True)


def _entry(entered: Entered, arrival: Arrival) -> str:
    name, total = escape(arrival.fighter.name), arrival.fighter.total
    if not arrival.roll and not entered.options.dice:
        return f"-# {name}'s details were changed."
    how = (
        f": {code(reading(arrival.roll.expression), 40)} {working(arrival.roll, 6)}"
        if arrival.roll
        else " at the table"
    )
    return f"-# {name} rolled {total}{how}"


def _notes(entered: Entered) -> Iterator[str]:
    fight, [first, *_] = entered.state.fight, entered.arrivals
    fighter, was, name = first.fighter, first.was, escape(first.fighter.name)
    if was and fighter.player and was.player != fighter.player:
        yield f"🔗 The {name} who was already in the order is now {mention(fighter.player)}'s own."
    elif was and was.monster and entered.options.dice:
        yield f"-# That moves {name} from {was.total}. To add another, name it {code(f'{fighter.name} 2')}."
    elif not was and len(names.called(fight, fighter.name)) > 1:
        yield f"⚠️ Two fighters are called {name}. If they are one, `/fight remove` takes the other out."
    new = [each.fighter for each in entered.arrivals if not each.was or each.was.total != each.fighter.total]
    if any(each.total == other.total and each.id != other.id for each in new for other in fight.order):
        yield "-# A tie goes to whoever entered first. `/fight move` changes that."
