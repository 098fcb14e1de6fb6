"""The text in a PDF's form fields."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from msgspec import Struct

from bot.errors import Refusal

MAX_PAGES = 50
_MAX_TEXT = 20_000  # in one field, which is several times what a sheet's largest box shows
_DASHES = str.maketrans("−–—", "---")
_NUMBER = re.compile(r"([-+]?) *([0-9]{1,4})")
_D20 = re.compile(r"^1?d20\b", re.IGNORECASE)


class PdfForm(Struct, frozen=True):
    """Names are in lower case with no spaces, since sheets have stray and doubled ones."""

    fields: list[tuple[str, str]]  # in the order of the pages, where a name may come again

    def has(self, name: str) -> bool:
        return any(each == name for each, _ in self.fields)

    def line(self, *names: str) -> str:
        """The first text under any of these names, as one line."""
        return " ".join(next((text for name, text in self.fields if text and name in names), "").split())

    def number(self, *names: str) -> int | None:
        return next(iter(numbers_in(self.line(*names))), None)

    def matching(self, pattern: str) -> list[tuple[str, str]]:
        """The fields that are filled in and have such a name, less exact repeats."""
        return list(dict.fromkeys(each for each in self.fields if each[1] and re.fullmatch(pattern, each[0])))


def numbers_in(text: str) -> list[int]:
    """A bonus may be written as its roll, `d20+2`."""
    return [int(sign + digits) for sign, digits in _NUMBER.findall(_D20.sub("", text))]


def read_form(data: bytes) -> PdfForm:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file
    try:
        reader = pypdf.PdfReader(BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise pypdf.errors.FileNotDecryptedError
        if len(reader.pages) > MAX_PAGES:
            raise Refusal(f"That PDF has over {MAX_PAGES} pages, so it is more than a character sheet.")
        fields = [field for page in reader.pages for field in _fields_on(page)]
        has_print = not fields and any("/Font" in page.get("/Resources", {}) for page in reader.pages)
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise Refusal("That PDF is locked. Save it with no password.") from None
    except (Refusal, MemoryError):
        raise
    except Exception:  # a damaged file fails inside pypdf with errors of every built-in kind
        raise Refusal("That PDF is broken, perhaps by a download that was cut short.") from None
    if has_print:
        raise Refusal("That PDF was flattened, as by Print to PDF, so it has no form fields to read.")
    if not fields:
        raise Refusal("That PDF is a scan or a picture, with no form fields to read.")
    return PdfForm(fields)


def _fields_on(page: Any) -> Iterator[tuple[str, str]]:  # noqa: ANN401 (a PDF's objects may be of any kind)
    """D&D Beyond's files list few of their fields for the whole document, so each page is asked."""
    for annotation in page.annotations or ():
        if not isinstance(widget := annotation.get_object(), dict) or widget.get("/Subtype") != "/Widget":
            continue
        field = widget if "/T" in widget or "/Parent" not in widget else widget["/Parent"]
        if "/T" in field:
            value = field["/V"] if "/V" in field else ""  # noqa: SIM401 (`get` follows no reference)
            if isinstance(value, bytes):  # one odd character keeps pypdf from decoding any of it
                value = value.decode("latin-1")
            text = value[:_MAX_TEXT] if isinstance(value, str) else ""
            text = "\n".join(unicodedata.normalize("NFKC", text).translate(_DASHES).splitlines())
            yield "".join(str(field["/T"]).lower().split()), text.strip()
