"""The subcommands that run the bot or look after its data."""

import os
import signal
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from bot.errors import SetupError


def run(arguments: Namespace) -> int:
    # Until the bot is far enough up to stop by itself. A SystemExit could be swallowed during an import.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    import asyncio

    from bot.config import load_settings
    from bot.service import serve

    return asyncio.run(serve(load_settings(arguments.config)))


def demo(arguments: Namespace) -> None:
    if not find_spec("simcord"):
        raise SetupError('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    import asyncio

    from bot.demo import serve_demo

    asyncio.run(serve_demo(arguments.port, open_browser=not arguments.no_browser))


def backup(arguments: Namespace) -> None:
    from bot.config import load_settings
    from bot.storage.files import back_up

    database = Path(load_settings(arguments.config).database)
    back_up(database, arguments.file)
    print(f"Copied {database} to {arguments.file}")
