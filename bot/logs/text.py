"""Plain text or CSV -> a sheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.logs.headings import OCCASION
from bot.logs.sheet import LogSheet, gather

# Digits give a detector little to go on, so it picks among the encodings that spreadsheets write.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_SEPARATORS = "\t;|,"  # a tie goes to the first, since a comma may be a decimal point
_SAMPLE = 50_000
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_COMMENT = re.compile(
    r"^([-+\d \t,;.]*\d,? +|[-+\d \t,;.]*\d| *)"
    r"(?://|#(?! *\d*[,;\t|]|\d+[.:)]? +\d+ *$|N/A|[A-Z/0]+[!?])).*",
    re.MULTILINE,
)
# `Ann: 3, 17` and `1 3,407` have commas, but not between all their cells.
_SPACED_START = re.compile(r"[^,]*[:=] +\d+ *,|\s*\d+ +\d")
_TOKEN = re.compile(
    r"""(?:nat|natural|die|dice)\ \d+\b | \b\d{1,4}\ or\ \d+\b
    | \([^\d()]{1,80}\) | \((?!nat)(?:\d+\ )?[a-z]{2}[^()]{0,80}\)
    | \b\d{1,3}(?:,\d{3})+\b | \d+,\d+\ ?% | [^\s,;|="]+(?:\ %)?""",
    re.IGNORECASE | re.VERBOSE,
)
# A heading may be set off, as `--- Blue d6 ---` is.
_PROSE = re.compile(r"\W*+(?!nat\w*[ .]*\d|unknown)[^\W\d]|\s*\d+ (?:rolls|throws)\b", re.IGNORECASE)
_BULLET = re.compile(r"^ *[-*•] +(?=\w)", re.MULTILINE)
_RUN = re.compile(r"\d[ ,;]+\d+[ ,;]+\d+(?![\d.%])")
_LABEL = re.compile(rf"(?:\d+ )?[^\W\d][^:]{{0,40}}:(?!\d)|{OCCASION.pattern}\.? \d+$", re.IGNORECASE)
# `1: 12`, `"1":12`, `1s = 12` or `1 x12 (10%)`
_PAIR = re.compile(r"""["']?(\d++)(?:['’]?s)?["']? *+[:=x×] *+(\d++)(?: times)?(?: \([\d.]++%\))?""")
_PAIRS = re.compile(rf"""[\s"]*+([^\W\d][^:]{{0,40}}:)?[\s{{]*+(?:{_PAIR.pattern}[\s,;|}}"]*+)++""")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None or _BINARY.search(text := str(decoded)):
        raise Refusal("That file is not text, CSV or xlsx. Save the log as one of those.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(text: str) -> LogSheet:
    if "#" not in text and "//" not in text:
        return _in_cells(text)
    lines = enumerate(io.StringIO(text), 1)
    comments = [
        (place, line) for place, line in lines if (found := _COMMENT.match(line)) and not found[1].strip()
    ]
    sheet = _in_cells(_COMMENT.sub(r"\1", text))
    return replace(sheet, comments=comments + sheet.comments)


def _in_cells(text: str) -> LogSheet:
    sample = re.sub(r'"[^"\n]*"', "0", text.lstrip()[:_SAMPLE]).split("\n")
    numeric = [line for line in sample if re.search(r"\d", line)]
    if 2 * sum(bool(_BULLET.match(line)) for line in numeric) > len(numeric):
        text, numeric = _BULLET.sub("", text), [_BULLET.sub("", line) for line in numeric]
    if 2 * sum(bool(_PAIRS.fullmatch(line)) for line in numeric) > len(numeric):
        return replace(gather("", _paired(text), "line", spaced=True), paired=True)
    if separator := _separator(sample, numeric):
        return gather("", _delimited(text, separator), "line")
    one_a_line = 2 * sum(len(_TOKEN.findall(line)) == 1 for line in numeric) > len(numeric)
    many_a_line = 4 * sum(bool(_RUN.search(line)) for line in numeric) > len(numeric)
    return gather("", _spaced(text, one_a_line, many_a_line), "line", spaced=not one_a_line)


def _separator(lines: list[str], numeric: list[str]) -> str | None:
    best = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    parted = [line for line in numeric if best in line.strip(" ")]
    if best == ",":
        parted = [line for line in parted if not _SPACED_START.match(line)]
    return best if 2 * len(parted) > len(numeric) else None


def _delimited(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or an unclosed quote would swallow the rolls below it.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            yield line, record
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {line} has a stray quotation mark, or a cell too long to read.") from None


def _paired(text: str) -> Iterator[tuple[int, Sequence[str]]]:
    """A row for each face and its count, however many share a line."""
    for place, line in enumerate(io.StringIO(text), 1):
        if pair := _PAIR.fullmatch(line.strip()):
            yield place, pair.groups()
        elif pairs := _PAIRS.fullmatch(line):
            yield place, [pairs[1] or ""]
            yield from ((place, pair.groups()) for pair in _PAIR.finditer(line, max(pairs.end(1), 0)))
        else:
            yield place, _TOKEN.findall(line)


def _spaced(text: str, one_a_line: bool, many_a_line: bool) -> Iterator[tuple[int, list[str]]]:
    for place, line in enumerate(io.StringIO(text), 1):
        if not (line := line.strip()):
            continue
        if line.replace(" ", "").isdecimal():
            yield place, line.split()
        elif one_a_line and _PROSE.match(line):
            yield place, [line.strip('",;')]
        elif many_a_line and (label := _LABEL.match(line)):
            yield place, [label[0], *_TOKEN.findall(line, label.end())]  # the 7 of `Night 7:` is no roll
        else:
            yield place, _TOKEN.findall(line)
