"""Discord's markdown: keeping people's text out of it, and taking it off for the terminal."""

import re
from collections.abc import Sequence
from typing import Protocol

from bot.text import EMOJI, MENTION, shorten

_MARKUP = re.compile(r"[\\*_~`|\[\]]|^[-+#>]|(?<=\d)\.(?= )")
# No backslash stops these, but a zero-width space does: mentions, <t:..> and <#..>, addresses, invites.
_LIVE = re.compile(r"[@<]|:(?=//)|(?<=\w)\.(?=[^\W\d]{2})")
_KEPT = re.compile(f"{MENTION.pattern}|{EMOJI.pattern}", re.ASCII)
_CODE = re.compile(r"`([^`]+)`")
_DECORATION = re.compile(r"\\(.)|^```\n?|`([^`\n]+)`|\*\*|~(?=~)|^(?:#+|-#) |\u200b", re.MULTILINE)


class Someone(Protocol):
    """A player, as far as a reply needs to know."""

    @property
    def name(self) -> str: ...
    @property
    def user(self) -> int | None: ...
    @property
    def shares_name(self) -> bool: ...


def escape(text: str) -> str:
    """A person's mention and a server's emoji stay as they are, and ping nobody."""
    if not text or text.isalnum():
        return text
    pieces, start = [], 0
    for kept in _KEPT.finditer(text):
        pieces += [_escaped(text[start : kept.start()]), kept[0]]
        start = kept.end()
    return "".join([*pieces, _escaped(text[start:])])


def _escaped(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def escape_around_code(message: str) -> str:
    """For plain text in which backticks quote something. A stray backtick cannot let anything out."""
    pieces = _CODE.split(message)
    return "".join(f"`{piece}`" if place % 2 else escape(piece) for place, piece in enumerate(pieces))


def code(dice: str, limit: int = 120) -> str:
    return "`" + shorten(dice, limit).replace("`", "'") + "`"


def who(player: Someone) -> str:
    if not player.name:
        return mention(player.user)
    return f"{escape(player.name)} (guest)" if player.shares_name else escape(player.name)


def mention(user: int | None) -> str:
    """Shows the person's name. It pings nobody: the client allows no mentions."""
    return f"<@{user}>"


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Right-aligned columns in a code block. A phone shows about 26 characters of a line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = (" ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "```\n" + "\n".join(aligned) + "\n```"


def for_terminal(markdown: str) -> str:
    return _DECORATION.sub(lambda found: found[1] or found[2] or "", markdown).rstrip()
