"""What a button needs that is never stored. It is held here for a day, where `/forget` can reach it."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import TTLCache

from bot.table.request import Request

Key = TypeVar("Key")
Value = TypeVar("Value")

_HELD_SECONDS = 86_400


class Sender(NamedTuple):
    user: int
    channel: int


class Cache(Generic[Key, Value]):
    """Holds the newest values, each with the person whose command it came from."""

    def __init__(self, size: int) -> None:
        self.entries: TTLCache[Key, tuple[Sender, Value]] = TTLCache(size, _HELD_SECONDS)

    def keep(self, key: Key, value: Value, request: Request) -> None:
        self.entries[key] = Sender(request.user, request.channel), value

    def get(self, key: Key) -> Value | None:
        entry = self.entries.get(key)
        return entry[1] if entry else None


class Memory:
    def __init__(self) -> None:
        self._caches: list[Cache[Any, Any]] = []

    def cache(self, size: int) -> Cache[Any, Any]:
        self._caches.append(cache := Cache[Any, Any](size))
        return cache

    def expire(self) -> None:
        """A cache drops its old values only when it is written to, which a quiet bot may not do for weeks."""
        for cache in self._caches:
            cache.entries.expire()

    def forget(self, is_forgotten: Callable[[Sender], bool]) -> None:
        self.expire()
        for cache in self._caches:
            for key in [key for key, (sender, _) in cache.entries.items() if is_forgotten(sender)]:
                cache.entries.pop(key, None)
