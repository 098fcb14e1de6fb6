"""The errors that people are meant to read. Anything else is a bug."""

from collections.abc import Iterable
from typing import NamedTuple


class Remedy(NamedTuple):
    """Options with which the refused command would go ahead."""

    label: str
    options: dict[str, object]
    command: str | None = None  # another one to run instead, with only these options


class Refusal(ValueError):
    """A request that is turned down, and why. Nothing was stored.

    The message is plain text, in which `backticks` mark something to type or something that was typed.
    `suggestions` are dice that can be used as they stand, and `place` is the text and the index at fault.
    In Discord, each suggestion and each remedy is a button that runs the command again.
    """

    def __init__(
        self,
        message: str,
        *,
        suggestions: Iterable[str] = (),
        place: tuple[str, int] | None = None,
        remedies: Iterable[Remedy] = (),
    ) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)
        self.place = place
        self.remedies = tuple(remedies)
        self.option = "dice"  # the command's option that a suggestion is for
        self.example = ""  # of what would work, for a reply that has no suggestion


class SetupError(Exception):
    """The settings, the token or the database file keep the program from starting."""
