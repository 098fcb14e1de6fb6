"""The errors that people are meant to read. Anything else is a bug."""

from collections.abc import Iterable


class Refusal(ValueError):
    """A request that is turned down, and why. Nothing was stored.

    The message is plain text, in which `backticks` mark something to type or something that was typed.
    `suggestions` are dice that can be used as they stand, and `place` is the text and the index at fault.
    """

    def __init__(
        self, message: str, *, suggestions: Iterable[str] = (), place: tuple[str, int] | None = None
    ) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)
        self.place = place
        self.about_dice = False  # set by the parser, so that the reply can show an example


class SetupError(Exception):
    """The settings, the token or the database file keep the program from starting."""
