"""`boxcars run`: connects to Discord, and stops cleanly on a signal."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Awaitable
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.http import Route

from bot import __version__, health
from bot.app import Boxcars, open_services
from bot.config import NO_TOKEN, RESET_THE_TOKEN, Settings
from bot.errors import Refusal, SetupError
from bot.features.forgetting.erasing import forget_idle_channels
from bot.gateway.memory import Memory
from bot.gateway.services import Services
from bot.workers.pool import load_heavy_modules, warm_up

log = logging.getLogger(__name__)

FINISH_SECONDS = 7.0  # container runtimes commonly kill after ten
_TOKEN_WAS_RESET = 4004
_SWEEP_SECONDS = 3_600
_DAY = 86_400_000


async def serve(settings: Settings) -> int:
    """The exit status."""
    if not settings.token.strip():
        raise SetupError(NO_TOKEN)
    rejected = SetupError(f"Discord refused the token. {RESET_THE_TOKEN}")
    if not (settings.token.isascii() and settings.token.strip().isprintable()):
        raise rejected
    discord.utils.setup_logging()
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # it warns that there is no guild cache
    logging.getLogger("discord.client").setLevel(logging.WARNING)  # it says only that it is logging in
    log.info("Boxcars %s", __version__)
    log.info("Database: %s", settings.database)
    # A command leaves a little cyclic garbage. Collecting it less often makes a roll about 15% cheaper.
    gc.freeze()
    gc.set_threshold(20_000)
    # A roll must win Python's lock some fifty times. Beside someone's slow report, each costs this long.
    sys.setswitchinterval(0.001)
    async with open_services(settings) as services, Boxcars(services) as bot:
        connected = asyncio.create_task(_connect(bot, settings.token))
        reporting = asyncio.create_task(health.keep_reporting(services.database.path, lambda: _online(bot)))
        warming = asyncio.create_task(warm_up(load_heavy_modules))
        sweeping = asyncio.create_task(_erase_idle_channels(services, settings.erase_idle_days))
        expiring = asyncio.create_task(_expire_memory(services.memory))
        try:
            await until_signal(asyncio.shield(connected))
        except discord.LoginFailure:
            raise rejected from None
        except discord.ConnectionClosed as error:
            if error.code == _TOKEN_WAS_RESET:
                raise rejected from None
            raise
        except discord.app_commands.CommandSyncFailure as error:
            hint = " Is User Install switched on in the developer portal?" if settings.user_install else ""
            raise SetupError(f"Discord rejected the slash commands.{hint}\n{error}") from None
        except (aiohttp.ClientError, TimeoutError, discord.HTTPException) as error:
            log.error("Cannot reach Discord: %s", error)
            return 1
        finally:
            for chore in (reporting, sweeping, expiring):
                chore.cancel()
            # A worker that is cancelled while it starts is not cleaned up, so warming may finish too.
            await asyncio.gather(bot.finish(FINISH_SECONDS), asyncio.wait([warming], timeout=FINISH_SECONDS))
            connected.cancel()
    return 0


async def _connect(bot: Boxcars, token: str) -> None:
    await bot.login(token)
    assert bot.application_id
    # Replies to interactions need no permission of the bot's own.
    invite = discord.utils.oauth_url(bot.application_id, permissions=discord.Permissions.none())
    log.info("Invite %s to a server with %s", bot.user, invite)
    await bot.connect()


def _online(bot: Boxcars) -> bool:
    shards = bot.shards.values()
    return len(shards) == bot.shard_count and not any(shard.is_closed() for shard in shards)


async def _expire_memory(memory: Memory) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        memory.expire()


async def _erase_idle_channels(services: Services, days: int) -> None:
    while days:
        try:
            unused_since = await _discords_time() - days * _DAY
            if erased := await forget_idle_channels(services.database, services.hooks, unused_since):
                log.info("Channels erased after %d idle days: %d", days, erased)
        except (aiohttp.ClientError, TimeoutError, Refusal) as error:
            log.warning("Idle channels must wait another hour: %s", error)
        except Exception:
            log.exception("Erasing idle channels failed")
        await asyncio.sleep(_SWEEP_SECONDS)


async def _discords_time() -> int:
    """By the host's own clock, one wrong date would erase every channel."""
    async with aiohttp.request("GET", Route("GET", "/gateway").url) as response:
        return round(parsedate_to_datetime(response.headers["Date"]).timestamp() * 1000)


async def until_signal(work: Awaitable[object]) -> None:
    """Waits for the work to end, or for SIGTERM or Ctrl-C."""
    loop, waiting = asyncio.get_running_loop(), asyncio.ensure_future(work)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(waiting.cancel))
    await asyncio.wait([waiting])
    if not waiting.cancelled():
        waiting.result()
