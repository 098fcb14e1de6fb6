"""Replies about guests, and the button with which a person claims one."""

from bot.table.guests import ClaimedGuest, Namesake
from bot.table.stored.players import Player
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap


class ClaimGuest(Tap, tag="guest-claim"):
    """For the guest who has the name of whoever taps."""


def claim_buttons(*guests: Player | None) -> tuple[Button, ...]:
    """One button, or none if there is no guest."""
    names = [guest.name for guest in guests if guest]
    label = f"I am {names[0]}" if len(names) == 1 else "I am one of the guests"
    return (Button(label, ClaimGuest()),) if names else ()


def namesake_note(guest: Player | None) -> str | None:
    return f"-# Are you the guest {escape(guest.name)}? One tap makes you one player." if guest else None


def claimed_card(claimed: ClaimedGuest) -> Card:
    moved = [count(claimed.rolls, "roll")] * bool(claimed.rolls) + ["a place in the game"] * claimed.in_a_game
    text = lines(
        f"🤝 **{who(claimed.account)}** is no longer a guest",
        f"-# Moved to their account: {' and '.join(moved)}." if moved else None,
    )
    return Card(text, Colour.GOOD)


def left_behind(namesakes: list[Namesake], channel: int) -> str | None:
    """What erasing an account does not reach. `channel` is the one that this is shown in."""
    if not namesakes:
        return None
    here_first = sorted(namesakes, key=lambda each: each.guest.channel != channel)
    places = (
        f"- **{escape(each.guest.name)}**, {count(each.rolls, 'roll')}, in "
        + ("this channel" if each.guest.channel == channel else f"<#{each.guest.channel}>")
        for each in here_first[:10]
    )
    first = here_first[0].guest
    how = f"tap **I am {escape(first.name)}**" if first.channel == channel else "claim it by `/forget` there"
    return lines(
        "**Not erased:** a guest who has your name.",
        *places,
        f"- and {len(namesakes) - 10} more" if len(namesakes) > 10 else None,
        f"If that is you, {how}, then **Erase**.",
    )
