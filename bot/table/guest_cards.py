"""Replies about guests, and the buttons with which a person claims one."""

from functools import partial

from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.table import guests
from bot.table.guests import ClaimedGuest, GuestClaim, GuestRolls
from bot.table.hooks import Addition
from bot.table.request import Request
from bot.table.stored.players import Player
from bot.text import name_key
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap

_MOST_CHOICES = 25


class ClaimGuest(Tap, tag="guest-claim"):
    """For the guest who has the name of whoever taps. Anyone else is asked which guest they are."""


class ChooseGuest(Tap, tag="guest-choose"):
    guest: int


class ConfirmGuest(Tap, tag="guest-confirm"):
    guest: int
    account: int  # the player, and not Discord's id


def claim_buttons(*guests: Player | None) -> tuple[Button, ...]:
    """One button, or none if there is no guest."""
    names = [guest.name for guest in guests if guest]
    label = f"I am {names[0]}" if len(names) == 1 else "I am one of the guests"
    return (Button(label, ClaimGuest()),) if names else ()


def namesake_note(guest: Player | None) -> str | None:
    return f"-# Are you the guest {escape(guest.name)}? One tap makes you one player." if guest else None


def offer_under_first_roll(db: Db, request: Request, rolls: list[Roll]) -> Addition | None:
    """For someone who has played here as a guest, and now rolls by their own account."""
    is_first = any(shown.player.seat is None for shown in request.receipt.shown)
    guest = guests.namesake(db, request) if is_first else None
    return partial(_with_offer, guest) if guest else None


def choice_card(choices: list[GuestRolls]) -> Card:
    newest = sorted(choices, key=lambda each: each.guest.id)[-_MOST_CHOICES:]
    buttons = (
        Button(f"I am {each.guest.name} ({count(each.rolls, 'roll')})", ChooseGuest(each.guest.id))
        for each in newest
    )
    text = lines(
        "Which guest are you? Their rolls and their place in a game become yours.",
        "-# The channel is told, someone there confirms it, and it cannot be undone.",
    )
    return Card(text, Colour.GOLD, tuple(buttons))


def confirm_question(claim: GuestClaim) -> Card:
    guest = claim.wanted.guest
    text = lines(
        f"🤝 Is **{who(claim.account)}** the guest **{escape(guest.name)}**?",
        f"They would get that guest's {count(claim.wanted.rolls, 'roll')} and any place in a game, for good.",
        "-# Whoever entered the guest can say so, as can anyone who was here before, or has Manage Channels. "
        "If it is not so, do nothing.",
    )
    return Card(text, Colour.GOLD, (Button("Yes, one person", ConfirmGuest(guest.id, claim.account.id)),))


def claimed_card(claimed: ClaimedGuest) -> Card:
    moved = [count(claimed.rolls, "roll")] if claimed.rolls else []
    if claimed.in_a_game:
        moved.append("a place in the game")
    if name_key(claimed.account.name) == name_key(claimed.guest.name):
        news = "is no longer a guest"
    else:
        news = f"and the guest **{escape(claimed.guest.name)}** are now one player"
    text = lines(
        f"🤝 **{who(claimed.account)}** {news}",
        f"-# Moved to their account: {' and '.join(moved)}." if moved else None,
    )
    return Card(text, Colour.GOOD)


def _with_offer(guest: Player, card: Card) -> Card:
    return replace(card, buttons=(*card.buttons, *claim_buttons(guest)))
