"""What a button, a menu or a form sends back, and how that is written into its id."""

from typing import ClassVar, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

MAX_ID = 100


class Tap(Struct, array_like=True):
    """A subclass names its action with `tag=`, and its id is "tag:field:field".

    Posted buttons outlive an upgrade, so a tag never changes meaning, and a field is only ever added at the
    end, with a default. Only the last field may hold a colon. Empty text comes back as None. Anyone who can
    see the message can read the id.
    """

    # Otherwise the second half of a double tap on a public card does nothing.
    counts_every_time: ClassVar[bool] = False

    @property
    def id(self) -> str:
        fields = (
            "" if value is None else int(value) if isinstance(value, bool) else value
            for value in astuple(self)
        )
        return ":".join(map(str, (self.__struct_config__.tag, *fields)))

    def carried(self) -> "Tap | None":
        """What it is under a line that follows its card, such as a spoken one. Most stay behind."""
        return None


Kind = TypeVar("Kind", bound=Tap)


def read_tap(kind: type[Kind], written: str) -> Kind:
    fields = written.split(":", len(kind.__struct_fields__))
    return msgspec.convert([field or None for field in fields], kind, strict=False)
