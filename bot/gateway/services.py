"""What the cogs are given to work with."""

from discord import Interaction
from msgspec import Struct, field

from bot.config import Settings
from bot.db.database import Database
from bot.engine.roller import FaceSource, at_random
from bot.gateway.memory import Memory
from bot.table.hooks import Hooks
from bot.workers.pool import Workers


class Services(Struct, frozen=True):
    settings: Settings
    database: Database
    workers: Workers
    hooks: tuple[Hooks, ...]
    faces: FaceSource = at_random
    memory: Memory = field(default_factory=Memory)


def services_of(interaction: Interaction) -> Services:
    services: Services = interaction.client.services  # type: ignore[attr-defined]
    return services
