"""What every cog has: the database, the workers, and a way to answer taps."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, TypeVarTuple

from discord import Interaction
from discord.ext import commands

from bot.db.connection import Db
from bot.gateway.lateness import prove_alive
from bot.gateway.progress import progress
from bot.gateway.services import Services
from bot.table.choices import Meaning
from bot.table.request import Request
from bot.table.stored import channels
from bot.text import MAX_NAME, one_line
from bot.ui.card import Card
from bot.ui.taps import Tap
from bot.workers.answer import Answer, as_card

P = ParamSpec("P")
T = TypeVar("T")
Args = TypeVarTuple("Args")
Method = TypeVar("Method", bound=Callable[[Any, Interaction, Any], Awaitable[None]])
Handler: TypeAlias = Callable[[Interaction, Any], Awaitable[None]]
Route: TypeAlias = tuple[type[Tap], Handler]

_HOUR = 3_600_000


def on_tap(*kinds: type[Tap]) -> Callable[[Method], Method]:
    """Marks the method that answers these buttons, menus or forms."""

    def mark(method: Method) -> Method:
        method.__dict__["taps"] = kinds
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    def routes(self) -> dict[str, Route]:
        """By tag."""
        return {
            kind.__struct_config__.tag: (kind, getattr(self, name))
            for name, method in vars(type(self)).items()
            for kind in getattr(method, "taps", ())
        }

    def request(self, interaction: Interaction) -> Request:
        assert interaction.channel_id
        return Request(
            id=interaction.id,
            time=round(interaction.created_at.timestamp() * 1000),
            channel=interaction.channel_id,
            user=interaction.user.id,
            name=one_line(interaction.user.display_name, MAX_NAME) or interaction.user.name,
            manages_channel=interaction.permissions.manage_channels or interaction.context.dm_channel,
            idle_limit=round(self.services.settings.session_idle_hours * _HOUR),
            server=interaction.guild_id,
            hooks=self.services.hooks,
            faces=self.services.faces,
        )

    async def read(
        self,
        interaction: Interaction,
        work: Callable[Concatenate[Db, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.services.database.read_for(
            interaction.user.id, work, self.request(interaction), *args, **kwargs
        )

    async def write(
        self,
        interaction: Interaction,
        work: Callable[Concatenate[Db, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        await prove_alive(interaction)
        request = self.request(interaction)

        def action(db: Db) -> T:
            channels.note_use(db, request.channel, request.server, request.time)
            return work(db, request, *args, **kwargs)

        result = await self.services.database.write_for(request.user, action)
        progress(interaction).note(request.receipt)
        return result

    async def in_worker(
        self, interaction: Interaction, job: Callable[[*Args], Answer | Card], *args: *Args
    ) -> Card:
        return await self.services.workers.run(interaction.user.id, as_card, job, *args)

    def other_meaning(self, interaction: Interaction, typed: str) -> Meaning | None:
        """For autocomplete: what this text means to the command, if it takes something besides dice."""
        return None
