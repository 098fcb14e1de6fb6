"""Tells a paste from notation, cleans it, and cuts it into named entries."""

import re
import unicodedata

from msgspec import Struct

from bot.text import MAX_LABEL, one_line

ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"
ATTACK = r"(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack(?: roll)? ?:"
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS, 1)} | {"once": 1, "twice": 2}

_PASTED = re.compile(
    rf"{ATTACK}|attack roll ?: ?[-+] ?\d|to hit[,.]? (?:reach|range) \d|\bhit ?: ?\d+ ?\(\d"
    rf"|{ABILITY} saving throw ?: ?dc ?\d"
    rf"|(?:makes?|succeeds?|fails?|failed)(?: on)? an? dc ?\d+ {ABILITY} sav"
    r"|(?:takes?|deals?|taking)(?: an extra)? \d+ ?\(\d+d\d|^multiattack\b.{0,80} (?:makes|attacks)\b"
    r"|^the .{1,40} makes \w+ .{0,30}attacks",
    re.IGNORECASE,
)
_DICE_FIRST = re.compile(r"[\W\d]*d[\d%f{]", re.IGNORECASE)
_SIGNS = str.maketrans({**dict.fromkeys("−–‒‐‑", "-"), "’": "'", **dict.fromkeys('*_`|"“”')})
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*/[^()\s]*\)")
# Quotes, headings and bullets, also where a slash command has turned the line break before them into a space.
_LINE_MARKS = re.compile(r"(?<!\S)(?:[>•]+|##+|-(?= [A-Z]))(?=\s)|^[#>•]+", re.MULTILINE)
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\s+(?=[a-z])")
_NO_ACTION = re.compile(
    r"\b(?:Hit Points|HP):? \d+ ?\([^()]*\)"
    r"|(?:^|(?<=[.)] ))(?i:(?:bonus |legendary |re)?actions|traits)\.? (?=[A-Z])"
)

_SEMICOLON = re.compile(r"[;；](?![^()]*\))")
_SENTENCE_IS_OVER = re.compile(r"(?:[.)]|damage|#.*|\b(?:adv\w*|dis\w*|\d+))[\s*_]*$")
_PROSE = re.compile(r"\w\.(?:\s|$)(?<!vs\.\s)|\d \(\d")
_LABEL = re.compile(r"#(?!.*(?:\dd\d|\. ))(.*)")  # more of the action may follow a stray "#"
_REPEAT = re.compile(r"(\d{1,3}) ?[#x] ?")
_ADJUSTMENT = (
    r"(?:with )?(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)|(?:vs\.?(?: ac)?|ac) ?\d+|crit(?:(?: on |>=)\d+)?"
)
_LEADING = re.compile(r"(?:(?:adv|dis|crit) )+")
_TRAILING = re.compile(rf"(?:(?<=[.)])|(?<=damage)),?((?: (?:{_ADJUSTMENT}))+)$", re.IGNORECASE)
# A stat block's sentences start with a capital, so anything else after the last of them was typed.
_TYPED_AFTER = re.compile(r"(?<=\.)(?<!\bft\.)( (?![A-Z]|\w+ ?:|.*\d ?\()[^.]{1,40})$")
_SECRET_BEFORE = re.compile(r"(secret|blind|private|hidden|whisper|gm):? (?=[A-Z])")

_WORD = r"[A-Z][\w'-]*"
TITLE = rf"{_WORD}(?: (?:(?:of|the|and|or|with|in|to|a) )*{_WORD}){{0,4}}(?:,? \+\d)?"
_USES = r"(?: ?\((?![^()]*d\d)[^()]{1,60}\))?"  # such as (Recharge 5-6)
_OPENS_ATTACK = rf"(?<!\bor )\b(?=(?i:{ATTACK}))"
# A slash command loses line breaks, so a name is known by its capitals, or by what follows it.
_HEADING = re.compile(
    rf"^(?![^.:(]*d\d)([^.:()]{{1,40}}?){_USES}[.:]? ?(?:{_OPENS_ATTACK}|(?=(?i:{ABILITY} saving throw:)))"
    rf"|(?:^|(?<=[.)] ))({TITLE}){_USES}[.!] "
    rf"|(?:\b({TITLE}){_USES}[.:]? )?{_OPENS_ATTACK}"
)


class NamedParagraph(Struct, frozen=True):
    name: str
    text: str  # in lower case
    brackets: str = ""  # after its name, such as "(Recharge 5-6)"


class Paste(Struct, frozen=True):
    """Its entries, and what was typed around them."""

    entries: list[NamedParagraph]
    times: int = 1
    to_hit: str = ""  # such as " adv vs 15"
    tail: str = ""  # left for the grammar to ask about
    label: str = ""


def looks_pasted(text: str) -> bool:
    text = clean(text)
    if repeat := _REPEAT.match(text):
        text = text[repeat.end() :]
    return not _DICE_FIRST.match(text) and bool(_PASTED.search(text.partition("#")[0]))


def without_typed_rolls(text: str) -> tuple[list[str], str, list[str]]:
    """The rolls typed before a paste, the paste, and those after it, as in `...damage.; fireball`."""
    before: list[str] = []
    pasted: list[str] = []
    after: list[str] = []
    for piece in _SEMICOLON.split(text):
        between_sentences = not pasted or _SENTENCE_IS_OVER.search(pasted[-1])
        if between_sentences and not looks_pasted(piece) and not _PROSE.search(piece):
            (after if pasted else before).extend(filter(None, [piece.strip()]))
        else:
            pasted.append(piece)
    return before, re.sub(r"(?<=\.) ?;", " ", ";".join(pasted)), after


def unpack(text: str) -> Paste:
    text, times, to_hit, tail, label = clean(text), 1, "", "", ""
    if repeat := _REPEAT.match(text):
        text, times = text[repeat.end() :], int(repeat[1])
    if named := _LABEL.search(text):
        text, label = text[: named.start()], named[1]
    text = " ".join(_NO_ACTION.sub(". ", text).replace("#", " ").split()).lstrip(". ")
    if secret := _SECRET_BEFORE.match(text):
        text, tail = text[secret.end() :], f" {secret[1]}"
    if leading := _LEADING.match(text):
        text, to_hit = text[leading.end() :], f" {leading[0].strip()}"
    if trailing := _TRAILING.search(text):
        text, to_hit = text[: trailing.start()], to_hit + trailing[1].lower().replace("with ", "")
    if typed := _TYPED_AFTER.search(text):
        text, tail = text[: typed.start()], typed[1] + tail
    return Paste(_entries(text), times, to_hit, tail, _as_label(label))


def clean(text: str) -> str:
    text = _LINE_MARKS.sub("", _LINK.sub(r"\1", unicodedata.normalize("NFKC", text)))
    text = _BROKEN_WORD.sub("", text.translate(_SIGNS))
    text = re.sub(r"(?<=\d) ?— ?(?=\d)", "-", text).replace("--", "—").replace("—", ", ")
    text = text.replace("D20 Test", "Test")  # the 2024 name for checks, attacks and saves
    return one_line(text, len(text))


def _entries(text: str) -> list[NamedParagraph]:
    entries, name, brackets, start = [], "", "", 0
    for heading in _HEADING.finditer(text):
        if body := text[start : heading.start()].strip():
            entries.append(NamedParagraph(name, body.lower(), brackets))
            name = brackets = ""
        name, start = _as_label(heading[heading.lastindex] if heading.lastindex else name), heading.end()
        brackets = "".join(re.findall(r"\(.*\)", heading[0])) or brackets
    return [*entries, NamedParagraph(name, text[start:].lower(), brackets)]


def _as_label(text: str) -> str:
    return one_line(re.sub(r"[;#\[\]]", " ", text), MAX_LABEL)
