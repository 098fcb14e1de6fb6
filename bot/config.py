"""Settings: the defaults, then the file, then the environment."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from platformdirs import user_data_path

from bot.errors import SetupError

DATA_FOLDER = user_data_path("boxcars", appauthor=False)
_PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = f"""There is no Discord token. To get one:
  1. Open {_PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Set DISCORD_TOKEN to it, or copy config.example.toml to config.toml and put it there.
To try Boxcars without a token, run `boxcars demo` or `make demo`."""
RESET_THE_TOKEN = (
    f"Choose Reset Token on your application's Bot page at {_PORTAL}, "
    "and put the new one in DISCORD_TOKEN or config.toml."
)


class Settings(Struct, frozen=True):
    token: str = ""
    database: Annotated[str, Meta(min_length=1)] = str(DATA_FOLDER / "boxcars.db")
    session_idle_hours: Annotated[float, Meta(gt=0, le=10_000)] = 6
    user_install: bool = False
    workers: Annotated[int, Meta(ge=1, le=64)] = 2
    heavy_per_minute: Annotated[int, Meta(ge=1)] = 60
    erase_idle_days: Annotated[int, Meta(ge=0, le=36_500)] = 0  # 0 is never
    privacy_url: Annotated[str, Meta(pattern=r"^(https?://[^\s<>]+)?\Z", max_length=500)] = ""

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r}, ...)"  # never the token


def variable(setting: str) -> str:
    return "DISCORD_TOKEN" if setting == "token" else f"BOXCARS_{setting.upper()}"


def settings_file(given: Path | None) -> Path | None:
    # Path.exists raises in a folder that this user may not enter, which is where sudo tends to leave one.
    return given or (Path("config.toml") if os.path.exists("config.toml") else None)  # noqa: PTH110


def token_file(given: Path | None) -> Path | None:
    """The settings file, if it holds a token."""
    file = settings_file(given)
    return file if file and file.is_file() and _read(file).get("token") else None


def load_settings(given: Path | None = None) -> Settings:
    file = settings_file(given)
    values = _read(file) if file else {}
    for setting in Settings.__struct_fields__:
        if value := os.environ.get(variable(setting), "").strip():
            values[setting] = _checked(setting, value, variable(setting), strict=False)
    if "database" in values:
        values["database"] = str(Path(values["database"]).expanduser().resolve())
    return Settings(**values)


def _read(file: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    except ValueError as error:
        raise SetupError(
            f'Cannot read {file}: {error}. Text needs straight quotes, as in token = "…".'
        ) from None
    for setting, value in values.items():
        if setting not in Settings.__struct_fields__:
            close = get_close_matches(setting.lower(), Settings.__struct_fields__, n=1)
            hint = f"Did you mean `{close[0]}`?" if close else "config.example.toml lists them all."
            raise SetupError(f"{file}: there is no setting `{setting}`. {hint}")
        values[setting] = _checked(setting, value, f"{file}: `{setting}`", strict=True)
    if "database" in values:
        values["database"] = str(file.parent / Path(values["database"]).expanduser())
    return values


def _checked(setting: str, value: object, where: str, *, strict: bool) -> object:
    try:
        return msgspec.convert(value, Settings.__annotations__[setting], strict=strict)
    except msgspec.ValidationError as error:
        reason = "Give a web address, starting with https://" if setting == "privacy_url" else f"{error}."
        raise SetupError(f"{where} is wrong. {reason}") from None
