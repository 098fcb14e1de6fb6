"""The subcommands that run the bot or look after its data."""

import os
import signal
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import nullcontext
from pathlib import Path

from bot.cli.subcommands import Subcommands
from bot.errors import Refusal, SetupError
from bot.ui.numbers import count


def declare(commands: Subcommands) -> None:
    run = commands.add("run", _run, "Connect to Discord.")
    check = commands.add("check", _check, "Say whether the set-up is in order, without connecting.")
    health = commands.add("health", _health, "Exit with 0 if the bot is connected just now, and else with 1.")
    backup = commands.add("backup", _backup, "Copy the database. This is safe while the bot runs.")
    backup.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    restore = commands.add("restore", _restore, "Put a backup in the database's place. Stop the bot first.")
    restore.add_argument("file", metavar="FILE", help="the backup, or - for standard input")
    forget = commands.add(
        "forget", _forget, "Erase a user, a channel or a server. This is safe while the bot runs."
    )
    forget.add_argument("subject", choices=("user", "channel", "server"))
    forget.add_argument("id", type=_discord_id, metavar="ID", help="Discord's id for it")
    forget.add_argument("--yes", action="store_true", help="do not ask first")
    for command in (run, check, health, backup, restore, forget):
        command.add_argument(
            "--config", type=Path, metavar="FILE", help="default: config.toml, if there is one"
        )


def _run(arguments: Namespace) -> int:
    # Until the bot is far enough up to stop by itself. A SystemExit could be swallowed during an import.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))

    from bot.config import load_settings
    from bot.service import serve

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run  # a quicker event loop, which is not made for Windows

    _protect_token(arguments.config)
    return run(serve(load_settings(arguments.config)))


def _check(arguments: Namespace) -> None:
    from bot.cli.check import all_in_order

    if not all_in_order(arguments.config):
        raise SetupError("The set-up is not in order. Mend what failed, and check again.")
    print("All is in order.")


def _health(arguments: Namespace) -> int:
    from bot.health import is_connected

    connected = is_connected(_database(arguments))
    print("Boxcars is connected to Discord." if connected else "Boxcars is not connected to Discord.")
    return 0 if connected else 1


def _backup(arguments: Namespace) -> None:
    from bot.db.backups import back_up

    _protect_token(arguments.config)
    back_up(database := _database(arguments), arguments.file)
    print(f"Copied {database} to {arguments.file}")


def _restore(arguments: Namespace) -> None:
    from bot.db.backups import STILL_RUNNING, restore
    from bot.health import is_connected

    database, file = _database(arguments), arguments.file
    if is_connected(database):
        raise Refusal(STILL_RUNNING)
    try:
        if (log := Path(f"{file}-wal")).is_file() and log.stat().st_size:
            raise Refusal(f"The latest rolls of {file} are in {log}. Run `boxcars backup` on it first.")
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as backup:
            replaced = restore(database, backup)
    except OSError as error:
        raise Refusal(f"Cannot restore {file} to {database}: {error.strerror or error}.") from None
    print(f"Restored {database}.")
    if replaced:
        print(f"The database that it replaces is kept in {replaced}.")


def _forget(arguments: Namespace) -> None:
    import asyncio

    from bot.db import files
    from bot.db.database import Database
    from bot.features.forgetting.erasing import forget_for_host, holdings
    from cogs.features import HOOKS

    path, subject = _database(arguments), arguments.subject
    with files.preview(path) as db:
        held = holdings(db, subject, arguments.id)
    if not held.channels and subject != "user":  # who may still have saved rolls, or be a GM
        older = " A channel with no server on record goes by its own id." if subject == "server" else ""
        raise Refusal(f"Nothing is stored under {subject} {arguments.id}.{older}")
    where = "" if subject == "channel" else f" in {count(len(held.channels), 'channel')}"
    what = f"all that is stored about {subject} {arguments.id}, with {count(held.rolls, 'roll')}{where}"
    if not arguments.yes:
        _confirm(f"Erase {what}? It cannot be undone. [y/N] ")
    files.prepare(path)

    async def erase() -> None:
        database = Database(path)
        try:
            await forget_for_host(database, HOOKS, subject, arguments.id)
            await database.flushed()
        finally:
            await database.close()

    asyncio.run(erase())
    print(f"Erased {what}.")
    for copy in files.safety_copies(path):
        print(f"It is gone from {copy} too.")


def _database(arguments: Namespace) -> Path:
    from bot.config import load_settings

    return Path(load_settings(arguments.config).database)


def _protect_token(config: Path | None) -> None:
    from bot.config import token_file
    from bot.permissions import make_private

    if file := token_file(config):
        make_private(file)


def _confirm(question: str) -> None:
    try:
        answer = input(question)
    except EOFError:
        raise Refusal("Nothing was erased. With nobody to ask, add `--yes`.") from None
    if answer.strip().lower() not in ("y", "yes"):
        raise Refusal("Nothing was erased.")


def _discord_id(text: str) -> int:
    if not (text.strip().isdecimal() and 0 < int(text) < 2**63):
        raise ArgumentTypeError("give the digits that Copy ID gives in Discord")
    return int(text)
