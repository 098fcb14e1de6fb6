"""Reads dice logs as people keep them: bytes -> sheets of cells -> a table -> a layout -> counts."""

from bot.fairness.logs.log import MAX_BYTES, MAX_ROLLS, Log, Series
from bot.fairness.logs.reader import read_log

__all__ = ["MAX_BYTES", "MAX_ROLLS", "Log", "Series", "read_log"]
