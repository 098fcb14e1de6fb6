"""Starts, watches and stops a bot whose Discord is the stand-in."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from .server import TOKEN, LocalDiscord

PATIENCE_SECONDS = 60.0  # only a fault waits this long
_HERE = Path(__file__).parent
EMPTY_BOT = _HERE / "empty_bot.py"


async def until(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


class BotProcess:
    """It is `boxcars run`, or else `script`. Leaving its `async with` kills whatever is left of it."""

    def __init__(
        self, discord: LocalDiscord, folder: Path, *, python: str = sys.executable, script: Path | None = None
    ) -> None:
        self.discord = discord
        self.folder = folder
        self.database = folder / "boxcars.db"
        self.environment = {
            **{
                name: value
                for name, value in os.environ.items()
                if not name.startswith(("BOXCARS_", "PYTHON"))
            },
            "DISCORD_TOKEN": TOKEN,
            "BOXCARS_DATABASE": str(self.database),
            "BOXCARS_HEAVY_PER_MINUTE": "100000",
        }
        self.log = ""
        # -I keeps the launcher's folder, and so the checkout, off the bot's import path.
        self._command = [python, "-I", str(_HERE / "launch.py"), str(discord.port)]
        self._command += [str(script)] if script else []
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill_all()

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    async def launch(self) -> None:
        await self.kill_all()
        self.discord.sockets.clear()
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self.folder,
            env=self.environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        assert self._process.stdout
        self._logging = asyncio.create_task(self._keep_log(self._process.stdout))

    async def start(self) -> None:
        """Returns once every shard is connected."""
        await self.launch()
        await until(lambda: len(self.discord.sockets) == self.discord.shards or self._logging.done())
        if self._logging.done():
            raise RuntimeError(f"The bot did not start:\n{self.log}")

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        os.kill(self.pid, how)
        return await self.exit_status()

    async def exit_status(self) -> int:
        assert self._process
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.shield(self._logging)
            return await self._process.wait()

    async def kill_all(self) -> None:
        if self._process:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
                os.killpg(self.pid, signal.SIGKILL)
            await self.exit_status()
            self._process = None

    def workers(self) -> list[int]:
        """The other live processes in the bot's group, even after it has gone. Linux only."""
        found = []
        for pid in (int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit()):
            with suppress(OSError):
                if pid != self.pid and os.getpgid(pid) == self.pid and _status(pid, "State") != "Z":
                    found.append(pid)
        return found

    def status(self, field: str) -> str:
        """From the kernel's account of the main process. Linux only."""
        return _status(self.pid, field)

    async def _keep_log(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            self.log += line.decode(errors="replace")


def _status(pid: int, field: str) -> str:
    return Path(f"/proc/{pid}/status").read_text().partition(f"\n{field}:")[2].split()[0]
