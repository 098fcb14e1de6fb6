"""What the commands that report on a channel's rolls have in common."""

from contextlib import suppress

from discord import Interaction

from bot.errors import Refusal
from bot.features.recaps import jobs
from bot.features.recaps.figures import SEASON, SessionQuestion
from bot.features.sessions.cards import postponed_recap_card
from bot.gateway.autocomplete import Choices, complete_session, matching
from bot.gateway.cog import Cog
from bot.gateway.mentions import as_name
from bot.table import hooks, people
from bot.table.choices import MAX_CHOICES
from bot.table.stored.session_rows import Session
from bot.text import MENTION
from bot.ui.card import Card
from cogs.proofs import closing


async def recap_of(cog: Cog, interaction: Interaction, session: Session) -> Card:
    asked = SessionQuestion(cog.request(interaction).channel, session)
    try:
        card = await cog.in_worker(interaction, jobs.recap, cog.services.database.path, asked)
    except Refusal:  # it has ended all the same
        card = postponed_recap_card(session)
    for add_to in await cog.read(interaction, hooks.additions_to_recap, session.id):
        card = add_to(card)
    return await closing(cog, interaction, card, session)


async def player_with_rolls(cog: Cog, interaction: Interaction, typed: str | None) -> str | None:
    """Someone who is mentioned, but has rolled only as a guest, is found by their name."""
    if typed and MENTION.search(typed):
        with suppress(Refusal):
            if (await cog.read(interaction, people.find, typed)).seat:
                return typed
        return await as_name(interaction, "name", typed)
    return typed


async def complete_session_or_season(interaction: Interaction, typed: str) -> Choices:
    season = matching(typed, [("All: the whole season", SEASON)])
    return [*season, *await complete_session(interaction, typed)][:MAX_CHOICES]
