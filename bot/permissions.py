"""Keeps the token and the stored rolls from the machine's other accounts."""

import os
import shlex
import stat
from pathlib import Path

from bot.errors import SetupError

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def is_open_to_others(path: Path) -> bool:
    """Never on Windows, where a file's mode says nothing of other accounts."""
    return os.name == "posix" and path.exists() and bool(path.stat().st_mode & _OTHERS)


def make_private(path: Path) -> None:
    try:
        if is_open_to_others(path):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
    except OSError as error:
        raise SetupError(f"{how_to_make_private(path)} Boxcars could not: {error.strerror}.") from None


def how_to_make_private(*paths: Path) -> str:
    names = [str(path) for path in paths]
    return f"Other accounts can read {', '.join(names)}. Run `chmod go-rwx {shlex.join(names)}`."
