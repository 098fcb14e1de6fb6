"""The card after someone has rolled in."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.errors import Refusal
from bot.features.fights.actions import typed
from bot.features.fights.actions.entering import Arrival, Entered, JoinAnswers
from bot.features.fights.cards.bonus_forms import bonus_form, bonus_note
from bot.features.fights.cards.fight_buttons import Join
from bot.features.fights.cards.order_cards import order_card
from bot.features.fights.cards.status_cards import numbers_card
from bot.features.fights.rules import fighter_names
from bot.features.monsters.cards import from_other_book
from bot.text import listed
from bot.ui.card import Card, Field, Form, lines
from bot.ui.markdown import code, escape, mention
from bot.ui.rolls.faces import working
from bot.ui.taps import Tap

_LONGEST_HP = 40  # bytes, so that it fits a button's id


class JoinWithBonus(Join, tag="fight-join-bonus"):
    pass


class JoinAs(Tap, tag="fight-join-as"):
    """The answer to whether the form's bonus was a score, with the rest of that form."""

    fight: int
    bonus: int
    ac: int | None
    hp: str | None


def join_form(tap: Join, known: JoinAnswers) -> Form:
    return bonus_form(
        "Initiative",
        JoinWithBonus(tap.fight, tap.in_place),
        Field("Hit points, if I am to count them", "22", known.hp or None, required=False),
        Field("Armour class", "15", known.ac or None, required=False),
        known=known.bonus or None,
    )


def join_as(tap: Join, bonus: int, answers: JoinAnswers) -> JoinAs:
    hp = answers.hp.strip()
    if len(hp.encode()) > _LONGEST_HP:
        raise Refusal("Give hit points as a number, such as `22`. Nothing was rolled.")
    return JoinAs(tap.fight, bonus, typed.armour_class(answers.ac), hp or None)


def entered_card(entered: Entered) -> Card:
    notes = lines(*_notes(entered), bonus_note(entered.bonus))
    brief = f"-# {listed([escape(each.fighter.name) for each in entered.arrivals], 3)} rolled in."
    if entered.book:  # nobody typed these dice, and the order has their totals
        return order_card(entered.state, lines(brief, notes))
    return order_card(entered.state, lines(*map(_entry, entered.arrivals), notes), lines(brief, notes))


def hidden_card(entered: Entered) -> Card | None:
    """The first answer is private, since anyone can open the options of a command answered in public."""
    monsters = [each.fighter for each in entered.arrivals if each.fighter.monster]
    if not (monsters and entered.gave_numbers):
        return None
    advice = (
        " If this is a character, give its `player`."
        if len(entered.arrivals) == 1 and not entered.book
        else ""
    )
    kinds = {each.name.rstrip("0123456789 "): each.creature for each in monsters}
    borrowed = entered.book and from_other_book(
        (replace(each, name=name) for name, each in kinds.items()), entered.book
    )
    heading = lines(f"🔒 A monster's numbers are for you and any GM.{advice}", borrowed)
    return numbers_card(heading, monsters, with_actions=True)


def _entry(arrival: Arrival) -> str:
    name, total = escape(arrival.fighter.name), arrival.fighter.total
    if not arrival.placed:
        return f"-# {name}'s details were changed."
    if not arrival.roll:
        return f"-# {name} rolled {total} at the table"
    return (
        f"-# {name} rolled {total}: {code(reading(arrival.roll.expression), 40)} {working(arrival.roll, 6)}"
    )


def _notes(entered: Entered) -> Iterator[str]:
    fight, [first, *_] = entered.state.fight, entered.arrivals
    fighter, was, name = first.fighter, first.was, escape(first.fighter.name)
    if was and fighter.player and was.player != fighter.player:
        yield f"🔗 The {name} who was already in the order is now {mention(fighter.player)}'s own."
    elif was and was.monster and first.placed:
        yield f"-# That moves {name} from {was.total}. To add another, name it {code(f'{fighter.name} 2')}."
    elif not was and first.placed and len(fighter_names.called(fight, fighter.name)) > 1:
        yield f"⚠️ Two fighters are called {name}. If they are one, `/fight remove` takes the other out."
    new = [each.fighter for each in entered.arrivals if each.placed]
    if any(each.total == other.total and each.id != other.id for each in new for other in fight.order):
        yield "-# A tie goes to whoever entered first. `/fight move` changes that."
