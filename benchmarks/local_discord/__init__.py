"""A stand-in for Discord on 127.0.0.1, and the real bot as a process connected to it."""

from .process import EMPTY_BOT, BotProcess, until
from .server import TOKEN, LocalDiscord, Reply

__all__ = ["EMPTY_BOT", "TOKEN", "BotProcess", "LocalDiscord", "Reply", "until"]
