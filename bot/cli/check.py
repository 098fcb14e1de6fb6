"""`boxcars check`: whether the bot would start. It connects to nothing and changes nothing."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path

from anyio import BrokenWorkerProcess

from bot import __version__
from bot.config import NO_TOKEN, RESET_THE_TOKEN, Settings, load_settings, settings_file, token_file
from bot.db import files
from bot.errors import SetupError
from bot.permissions import how_to_make_private, is_open_to_others
from bot.workers.pool import load_heavy_modules, warm_up

_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
_WORKER_SECONDS = 120  # the first start builds a cache of fonts


def all_in_order(config: Path | None) -> bool:
    """Prints a line for each part of the set-up."""
    print(f"Boxcars {__version__}")
    if not _report("Settings", lambda: _settings(config)):
        return False
    settings = load_settings(config)
    database = Path(settings.database)
    results = [
        _report("Token", lambda: _token(settings.token.strip())),
        _report("Database", lambda: _database(database)),
        _report("Permissions", lambda: _permissions(database, token_file(config))),
        _report("Workers", lambda: _workers(settings)),
    ]
    return all(results)


def _report(part: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok      {part}: {check()}")
    except (SetupError, OSError) as error:
        print(f"FAILED  {part}: {error}")
        return False
    return True


def _settings(config: Path | None) -> str:
    load_settings(config)
    file = settings_file(config)
    return f"from {file} and the environment." if file else "from the environment, with no config.toml."


def _token(token: str) -> str:
    if not token:
        raise SetupError(NO_TOKEN)
    if not _TOKEN.fullmatch(token):
        raise SetupError(
            "A bot's token is three parts joined by dots, with no quotes, spaces or `Bot` before it. "
            f"It is not the application's ID, public key or client secret. {RESET_THE_TOKEN}"
        )
    return "it has the right form. Only Discord can say whether it is current."


def _database(path: Path) -> str:
    version = files.schema_version(path)
    if not version:
        return f"{path} will be created at the first start."
    if version < len(files.migration_scripts()):
        return f"{path} is sound. The next start will copy it, and then upgrade it."
    return f"{path} is sound and up to date."


def _permissions(database: Path, with_token: Path | None) -> str:
    folder = next(folder for folder in database.parents if folder.exists())
    for path in (folder, database):
        if path.exists() and not (os.access(path, os.W_OK) and folder.is_dir()):
            raise SetupError(
                f"This account cannot write to {path}. Give it to the account that runs Boxcars, "
                "or set `database` to another path."
            )
    private = filter(None, [with_token, *files.private_paths(database)])
    if exposed := [path for path in private if is_open_to_others(path)]:
        raise SetupError(how_to_make_private(*exposed))
    return "this account can write the database, and no other can read it or the settings' token."


def _workers(settings: Settings) -> str:
    try:
        asyncio.run(asyncio.wait_for(warm_up(load_heavy_modules), _WORKER_SECONDS))
    except (BrokenWorkerProcess, ImportError, MemoryError, OSError) as error:
        raise SetupError(
            f"A worker could not start: {error!r}. Install Boxcars again, and see that memory is free."
        ) from None
    return f"one started and loaded its libraries. Up to {settings.workers} will run."
