"""/session."""

from contextlib import suppress
from typing import Literal

from discord import Interaction, Permissions, User, app_commands
from discord.utils import oauth_url

from bot.dnd.creature import Book
from bot.errors import Refusal
from bot.features.monsters import library
from bot.features.monsters.cards import rules_card
from bot.features.recaps import export, figures, jobs
from bot.features.sessions import cards
from bot.features.sessions.latest_rolls import latest_rolls
from bot.gateway.autocomplete import Choices, complete_dice, complete_player, complete_session, matching
from bot.gateway.cog import Cog, on_tap
from bot.gateway.mentions import as_name
from bot.gateway.responding import send, send_when_ready
from bot.table import gm_seat, hooks, people, sessions
from bot.table.choices import MAX_CHOICES
from bot.table.session_cards import started_card
from bot.table.stored.session_rows import Session
from bot.text import MENTION
from bot.ui.card import Card
from cogs.proofs import closing, send_proof, start_sealed

_EARLIER = "An earlier one, by number or name"


async def complete_session_or_season(interaction: Interaction, typed: str) -> Choices:
    season = matching(typed, [("All: the whole season", figures.SEASON)])
    return [*season, *await complete_session(interaction, typed)][:MAX_CHOICES]


class Sessions(Cog):
    group = app_commands.Group(name="session", description="This channel's sessions of play")

    @group.command(description="Start a new session. The first roll also starts one")
    @app_commands.describe(
        name="What to call it",
        gm="The channel's GM from now on",
        sealed="Fix every roll in advance, so that anyone can check them afterwards",
    )
    async def start(
        self, interaction: Interaction, name: str | None = None, gm: User | None = None, sealed: bool = False
    ) -> None:
        gm_id = _person(gm) if gm else None
        if sealed:
            await start_sealed(self, interaction, name, gm_id)
        else:
            started = await self.write(interaction, sessions.start, name, gm_id)
            card = started_card(started, self.services.settings.session_idle_hours)
            await send(interaction, await closing(self, interaction, card, started.replaced))

    @group.command(description="The file with which anyone can check a sealed session's rolls")
    @app_commands.describe(session="By number or name: the latest sealed one unless you say")
    @app_commands.autocomplete(session=complete_session)
    async def proof(self, interaction: Interaction, session: str | None = None) -> None:
        await send_proof(self, interaction, session)

    @group.command(description="Read each public roll aloud, for people whose eyes are not on the chat")
    @app_commands.describe(on="Whether to, in this channel")
    async def speak(self, interaction: Interaction, on: bool) -> None:
        if on and not interaction.app_permissions.send_tts_messages:
            await send(interaction, cards.cannot_speak_card(_link_to_allow_speech(interaction)), private=True)
            return
        await self.write(interaction, sessions.set_speaking, on)
        await send(interaction, cards.speaking_card(on))

    @group.command(description="Choose which D&D rules this channel's monsters and spells follow")
    @app_commands.describe(book="2024 unless you choose otherwise")
    async def rules(self, interaction: Interaction, book: Book) -> None:
        await self.write(interaction, library.set_book, book)
        await send(interaction, rules_card(book))

    @group.command(description="Take the GM's empty seat, see who has it, or hand it over")
    @app_commands.describe(user="The new GM, who will see the rolls made for the GM")
    async def gm(self, interaction: Interaction, user: User | None = None) -> None:
        if user:
            await self.write(interaction, gm_seat.give, _person(user))
            await send(interaction, cards.gm_card(user.id))
        elif sitting := await self.write(interaction, gm_seat.take_if_empty):
            await send(interaction, cards.gm_is_card(sitting, self.request(interaction)), private=True)
        else:
            await send(interaction, cards.gm_card(interaction.user.id))

    @group.command(description="End the session and post a recap")
    async def end(self, interaction: Interaction) -> None:
        session = await self.write(interaction, sessions.end)
        await send_when_ready(interaction, recap_of(self, interaction, session))

    @on_tap(cards.Recap)
    async def recap(self, interaction: Interaction, tap: cards.Recap) -> None:
        session = await self.read(interaction, sessions.find, str(tap.session))
        assert session
        await send_when_ready(interaction, recap_of(self, interaction, session))

    @group.command(description="Rolls per player, and the most-rolled dice against theory")
    @app_commands.describe(
        dice="Only these dice", player="Only this player", session=f"{_EARLIER}, or all for the season"
    )
    @app_commands.autocomplete(dice=complete_dice, player=complete_player, session=complete_session_or_season)
    async def tally(
        self,
        interaction: Interaction,
        dice: str | None = None,
        player: str | None = None,
        session: str | None = None,
    ) -> None:
        async def card() -> Card:
            whose = await player_with_rolls(self, interaction, player)
            if asked := await self.read(interaction, figures.tally_question, dice, whose, session):
                return await self.in_worker(interaction, jobs.tally, self.services.database.path, asked)
            return cards.NO_ROLLS

        await send_when_ready(interaction, card())

    @group.command(description="The session's last dozen rolls")
    @app_commands.describe(session=_EARLIER)
    @app_commands.autocomplete(session=complete_session)
    async def log(self, interaction: Interaction, session: str | None = None) -> None:
        latest = await self.read(interaction, latest_rolls, session)
        await send(interaction, cards.latest_rolls_card(latest))

    @group.command(name="list", description="This channel's latest sessions")
    async def list_(self, interaction: Interaction) -> None:
        await send(interaction, cards.list_card(await self.read(interaction, sessions.overview)))

    @group.command(description="The public rolls as a CSV file, sent to you alone")
    @app_commands.describe(scope="One session, or all of them", session=_EARLIER)
    @app_commands.autocomplete(session=complete_session)
    async def export(
        self,
        interaction: Interaction,
        scope: Literal["session", "all"] = "session",
        session: str | None = None,
    ) -> None:
        if session and scope == "all":
            raise Refusal("Give a `session` or `scope: all`, not both.")

        async def files() -> list[Card]:
            request, services = self.request(interaction), self.services
            asked = await self.read(interaction, sessions.find, session) if session else None
            arguments = (
                services.database.path,
                request.channel,
                scope == "all",
                interaction.filesize_limit,
                asked,
            )
            return await services.workers.run(
                request.user, export.export, *arguments, seconds=export.DEADLINE_SECONDS
            )

        await send_when_ready(interaction, files(), private=True)


async def recap_of(cog: Cog, interaction: Interaction, session: Session) -> Card:
    asked = figures.SessionQuestion(cog.request(interaction).channel, session)
    try:
        card = await cog.in_worker(interaction, jobs.recap, cog.services.database.path, asked)
    except Refusal:  # it has ended all the same
        card = cards.postponed_recap_card(session)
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


def _link_to_allow_speech(interaction: Interaction) -> str | None:
    if not interaction.guild:
        return None
    speech = Permissions(send_tts_messages=True)
    return oauth_url(
        interaction.application_id, permissions=speech, guild=interaction.guild, disable_guild_select=True
    )


def _person(user: User) -> int:
    if user.bot:
        raise Refusal("A bot cannot be the GM: it could never view a secret roll.")
    return user.id
