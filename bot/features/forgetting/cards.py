"""Replies about being forgotten."""

from typing import Literal, TypeAlias

from bot.table.guest_cards import claim_buttons, left_behind
from bot.table.guests import Namesake
from bot.table.request import Request
from bot.ui.card import Button, Card, Colour, paragraphs
from bot.ui.taps import Tap

Forgettable: TypeAlias = Literal["me", "channel"]

_ERASES = {
    "me": "your rolls, tallies, saved rolls, die tests and names everywhere, and your place in any game",
    "channel": "every roll, session, tally, die test and game in this channel, for everyone",
}


class Erase(Tap, tag="erase"):
    what: Forgettable
    asker: int


def erase_question(what: Forgettable, request: Request, left: list[Namesake]) -> Card:
    """`left` are the guests with the person's name, whom it does not reach."""
    question = (
        f"This erases {_ERASES[what]}. **It cannot be undone.**\n-# `/session export` saves a copy first."
    )
    return Card(
        paragraphs(question, left_behind(left, request.channel)),
        Colour.BAD,
        (*_claim(request, left), Button("Erase", Erase(what, request.user), "danger")),
    )


def erased_card(what: Forgettable, request: Request, left: list[Namesake]) -> Card:
    text = paragraphs(f"Erased {_ERASES[what]}.", left_behind(left, request.channel))
    claim = _claim(request, left)
    return Card(text, Colour.QUIET, claim and (*claim, Button("Erase", Erase(what, request.user), "danger")))


def _claim(request: Request, left: list[Namesake]) -> tuple[Button, ...]:
    return claim_buttons(*(each.guest for each in left if each.guest.channel == request.channel))
