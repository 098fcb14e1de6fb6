"""Puts a file's content into messages, short and harmless."""

from collections.abc import Sequence


def shortened(content: object, limit: int = 40) -> str:
    start = str(content)[: 4 * limit].replace("`", "")
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in start).split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(content: object) -> str:
    return f"`{shortened(content) or '?'}`"


def listed(items: Sequence[str], limit: int = 4) -> str:
    shown = [*items[: limit - 1], f"{len(items) - limit + 1} more"] if len(items) > limit else list(items)
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)
