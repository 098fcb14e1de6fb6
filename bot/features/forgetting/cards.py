"""Replies about being forgotten."""

from typing import Literal, TypeAlias

from bot.table.guest_cards import ClaimGuest, claim_buttons
from bot.table.guests import GuestRolls, LeftBehind
from bot.table.request import Request
from bot.ui.card import Button, Card, Colour, lines, paragraphs
from bot.ui.markdown import escape
from bot.ui.numbers import count
from bot.ui.taps import Tap
from bot.ui.uploads import Upload, part_of

Forgettable: TypeAlias = Literal["me", "channel"]

_ERASES = {
    "me": "your rolls, saved rolls, characters, names and all else about you, in every channel",
    "channel": "every roll, session, tally, die test, party and game in this channel, for everyone",
}
_GUESTS_LISTED = 10

ERASING = Card("Erasing…", Colour.QUIET)


class Erase(Tap, tag="erase"):
    what: Forgettable
    asker: int


class SendCopy(Tap, tag="my-data"):
    """Of the data of whoever taps."""


def erase_me_question(request: Request, left: LeftBehind) -> Card:
    hint, claim = None, _claim_namesake(left, request)
    if left.guests_here and not claim:
        hint = "-# If you played here as a guest, claim that guest first, or it stays."
        claim = (Button("I played as a guest", ClaimGuest()),)
    return Card(
        paragraphs(_warning("me"), _namesakes(left.namesakes, request.channel) or hint),
        Colour.BAD,
        (Button("Get a copy first", SendCopy()), *claim, _erase("me", request)),
    )


def erase_channel_question(request: Request) -> Card:
    advice = "-# `/session export scope: all` first saves its public rolls, and nothing else."
    return Card(lines(_warning("channel"), advice), Colour.BAD, (_erase("channel", request),))


def erased_me_card(request: Request, left: LeftBehind) -> Card:
    claim = _claim_namesake(left, request)
    return Card(
        paragraphs(f"Erased {_ERASES['me']}.", _namesakes(left.namesakes, request.channel)),
        Colour.QUIET,
        (*claim, _erase("me", request)) if claim else (),
    )


ERASED_CHANNEL = Card(f"Erased {_ERASES['channel']}.", Colour.QUIET)


def copy_cards(files: list[Upload]) -> list[Card]:
    return [
        Card(
            lines(
                f"📄 All that is stored about you{part_of(number, files)}. Nothing has been erased.",
                "-# It leaves out only what a game hides from you, such as the result of a blind roll.",
            ),
            file=(file.name, file.data),
        )
        for number, file in enumerate(files, 1)
    ]


def _claim_namesake(left: LeftBehind, request: Request) -> tuple[Button, ...]:
    return claim_buttons(*(each.guest for each in left.namesakes if each.guest.channel == request.channel))


def _warning(what: Forgettable) -> str:
    return f"This erases {_ERASES[what]}. **It cannot be undone.**"


def _erase(what: Forgettable, request: Request) -> Button:
    return Button("Erase", Erase(what, request.user), "danger")


def _namesakes(namesakes: list[GuestRolls], here: int) -> str | None:
    if not namesakes:
        return None
    here_first = sorted(namesakes, key=lambda each: each.guest.channel != here)
    places = (
        f"- **{escape(each.guest.name)}**, {count(each.rolls, 'roll')}, in "
        + ("this channel" if each.guest.channel == here else f"<#{each.guest.channel}>")
        for each in here_first[:_GUESTS_LISTED]
    )
    first = here_first[0].guest
    how = f"tap **I am {escape(first.name)}**" if first.channel == here else "claim it by `/forget` there"
    return lines(
        "**Not erased:** a guest who has your name.",
        *places,
        f"- and {len(namesakes) - _GUESTS_LISTED} more" if len(namesakes) > _GUESTS_LISTED else None,
        f"If that is you, {how}, then **Erase**.",
    )
