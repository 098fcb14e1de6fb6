"""Puts the bot together from its settings and its list of features."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.config import Settings
from bot.db.database import Database
from bot.db.files import prepare
from bot.db.sharing import Clocks
from bot.engine.roller import FaceSource, at_random
from bot.gateway.client import Client
from bot.gateway.cog import Cog
from bot.gateway.services import Services
from bot.workers.pool import Workers
from cogs.features import FEATURES, HOOKS


class Boxcars(Client):
    def __init__(self, services: Services, shard_count: int | None = None) -> None:
        super().__init__(services, all_cogs(), shard_count)


def all_cogs() -> list[type[Cog]]:
    return [cog for feature in FEATURES for cog in feature.cogs]


@asynccontextmanager
async def open_services(
    settings: Settings, faces: FaceSource = at_random, clocks: Clocks | None = None
) -> AsyncIterator[Services]:
    path = Path(settings.database)
    prepare(path)
    database = Database(path, clocks)
    try:
        yield Services(settings, database, Workers(settings.workers, settings.heavy_per_minute), HOOKS, faces)
    finally:
        await database.close()
