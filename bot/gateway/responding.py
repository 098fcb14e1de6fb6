"""Sends cards, edits them in place, and opens forms."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
from discord import HTTPException, Interaction, InteractionResponseType, Message, WebhookMessage
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.gateway import layout, quick_reply
from bot.gateway.mentions import named
from bot.gateway.progress import progress
from bot.table.sealed_numbers import keeping_numbers, numbers_card, numbers_line
from bot.table.speech import spoken_card
from bot.ui.card import Card, Colour, Form, length, lines
from bot.ui.refusals import refusal_card

T = TypeVar("T")

log = logging.getLogger(__name__)

# Privacy is fixed when a reply is deferred. Waiting this long first keeps quick refusals wholly private.
PATIENCE_SECONDS = 1.25
RESTARTING = "I am restarting. Try again in a few seconds."
UNDELIVERED = HTTPException, aiohttp.ClientError, OSError
_QUICK_UPLOAD_BYTES = 250_000
_UPDATES = InteractionResponseType.message_update, InteractionResponseType.deferred_message_update


class _Edit(Struct, weakref=True):
    card: Card


_newest_edits: WeakValueDictionary[int, _Edit] = WeakValueDictionary()  # by message, while any is under way


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> None:
    """A new message. One interaction may send several."""
    if not private:
        progress(interaction).last_public = card
    card = await named(interaction, card if private else _with_numbers(interaction, card))
    if card.file and len(card.file[1]) > _QUICK_UPLOAD_BYTES:
        await _defer(interaction, private)
    if interaction.response.is_done():
        if not await _finish_thinking(interaction, card, private):
            await interaction.followup.send(**layout.message(card), ephemeral=private)
    elif quick_reply.suits(card, private):
        await quick_reply.send(interaction, card)
    else:
        await interaction.response.send_message(**layout.message(card), ephemeral=private)


async def send_all(interaction: Interaction, cards: Iterable[Card], *, private: bool = False) -> None:
    for card in cards:
        await send(interaction, card, private=private)


async def update(interaction: Interaction, card: Card) -> None:
    """Takes the place of the message that was tapped, so it comes before any `send`.

    Where nothing was tapped, as in a command, the card is sent.
    """
    response, tapped = interaction.response, interaction.message
    if not tapped or progress(interaction).invocation or response.type not in (None, *_UPDATES):
        await send(interaction, card)
        return
    progress(interaction).speech = progress(interaction).speech or card.speech
    if not tapped.flags.ephemeral:
        progress(interaction).last_public = card
    # Discord may apply overlapping edits in any order, so one that was overtaken sends the newest again.
    newest = _newest_edits.setdefault(tapped.id, _Edit(card))
    newest.card = card
    await _edit(interaction, tapped, card)
    while card is not newest.card:
        await _edit(interaction, tapped, card := newest.card)


async def send_and_keep(interaction: Interaction, card: Card) -> WebhookMessage:
    """A public follow-up whose id is needed, or that `rewrite` will change."""
    message: WebhookMessage = await interaction.followup.send(**layout.message(card), wait=True)
    return message


async def rewrite(message: WebhookMessage, card: Card) -> None:
    await message.edit(**layout.edit(card))


async def open_form(interaction: Interaction, form: Form) -> None:
    if interaction.response.is_done():  # a form can only be the first response
        raise Refusal("That reached me too late to open its form. Try again.")
    await interaction.response.send_modal(layout.modal(form, interaction.id))


async def send_when_ready(
    interaction: Interaction, work: Coroutine[Any, Any, Card | list[Card]], *, private: bool = False
) -> None:
    """For work that may outlast Discord's three seconds. Its reads and writes belong inside it too."""
    cards = await _when_ready(interaction, work, partial(_defer, interaction, private))
    await send_all(interaction, cards if isinstance(cards, list) else [cards], private=private)


async def update_when_ready(interaction: Interaction, work: Coroutine[Any, Any, Card]) -> None:
    """The same for a card that takes the place of the one that was tapped."""

    async def defer() -> None:
        if not interaction.response.is_done():
            await interaction.response.defer()

    await update(interaction, await _when_ready(interaction, work, defer))


async def _when_ready(
    interaction: Interaction, work: Coroutine[Any, Any, T], defer: Callable[[], Awaitable[None]]
) -> T:
    task = asyncio.create_task(work)
    try:
        await asyncio.wait(
            [task], timeout=max(progress(interaction).began + PATIENCE_SECONDS - time.monotonic(), 0)
        )
        if not task.done():
            async with progress(interaction).acknowledging:
                await defer()
        return await task
    except asyncio.CancelledError:
        await refuse(interaction, refusal_card(Refusal(RESTARTING)))
        raise
    finally:
        task.cancel()


async def wind_up(interaction: Interaction) -> None:
    """Follows an answer with the sealed numbers that it did not show, and with its rolls read aloud."""
    state, cards = progress(interaction), []
    if state.unseen_numbers:
        cards.append(numbers_card(state.unseen_numbers))
        state.unseen_numbers = []
    if state.unspoken and interaction.app_permissions.send_tts_messages:
        cards.append(spoken_card(state.unspoken, state.speech))
    if cards and state.last_public:
        cards[-1] = state.last_public.followed_by(cards[-1])
    await send_all(interaction, cards)


async def refuse(interaction: Interaction, reason: Card) -> None:
    """The reason is always private."""
    try:
        if progress(interaction).thinking == "in public":
            await send(interaction, Card("That one could not be answered.", Colour.QUIET))
        await send(interaction, reason, private=True)
    except UNDELIVERED as failure:
        log.warning("Interaction %s could not be answered: %s", interaction.id, failure)


def chosen(interaction: Interaction) -> list[str]:
    """The values of the entries that were picked from a menu."""
    data: Any = interaction.data
    return list(data["values"])


def typed_in(interaction: Interaction) -> list[str]:
    """The texts of a form's fields, in order."""
    data: Any = interaction.data
    return [label["component"].get("value") or "" for label in data["components"]]


async def _edit(interaction: Interaction, tapped: Message, card: Card) -> None:
    card = await named(interaction, keeping_numbers(card, layout.text_of(tapped)))
    if tapped.flags.components_v2:  # Discord never takes a frame off again
        card = replace(card, plain=False)
    if interaction.response.is_done():
        await interaction.edit_original_response(**layout.edit(card))
    else:
        await interaction.response.edit_message(**layout.edit(card))


def _with_numbers(interaction: Interaction, card: Card) -> Card:
    """The first public message after a roll is the one that tells of it."""
    state = progress(interaction)
    state.speech = state.speech or card.speech
    if (
        state.unseen_numbers
        and length(text := lines(card.text, numbers_line(state.unseen_numbers))) <= card.room
    ):
        state.unseen_numbers = []
        return replace(card, text=text)
    return card


async def _defer(interaction: Interaction, private: bool) -> None:
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        progress(interaction).thinking = "in private" if private else "in public"


async def _finish_thinking(interaction: Interaction, card: Card, private: bool) -> bool:
    """Whether the card took the place of a deferred reply. An edit keeps its privacy, and alerts nobody."""
    state = progress(interaction)
    if not state.thinking:
        return False
    fits = private == (state.thinking == "in private") and not card.pings and not card.spoken
    if fits:
        await interaction.edit_original_response(**layout.edit(card))
    else:
        await interaction.delete_original_response()
    state.thinking = None
    return fits
