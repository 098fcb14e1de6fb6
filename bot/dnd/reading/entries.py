"""Cuts a pasted creature into entries of one subject each, however its layout wrapped or tabled them."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from bot.dnd.creature import ABILITIES
from bot.dnd.reading.figures import CONDITIONS, starts_with_a_figure
from bot.engine.stat_blocks.paste import ABILITY, ATTACK, TITLE
from bot.engine.tree import DAMAGE_TYPES

LONGEST_ENTRY = 3000

_SECTIONS = {
    "traits": r"(?:special |racial )?traits|(?:class )?features(?: (?:&|and) traits)?|feats",
    "action": r"actions|attacks(?: (?:&|and) spellcasting)?|weapons|weapon attacks(?: & cantrips)?",
    "bonus": "bonus actions?",
    "reaction": "reactions?",
    "legendary": "legendary actions?",
    "lair": "(?:lair|mythic|villain) actions|regional effects",
    "saves": "saving throws?|saves",
    "spells": r"spells(?: known| prepared)?|prepared spells|cantrips|spellcasting",
    "private": r"notes|back ?story|biography|personality(?: traits)?|appearance|ideals|bonds|flaws",
    "other": r"skills|abilities|ability scores|stats|combat|equipment|inventory|proficiencies|defen[cs]es",
}
_SECTION = re.compile("|".join(f"(?P<{name}>{words}):?" for name, words in _SECTIONS.items()), re.IGNORECASE)

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
_MARKS = re.compile(
    r"^(?:[ >]+|#+(?= )|#+(?=[A-Z#])|[-*·] +(?!\d)|[•◦●○▪])+"  # quotes, headings and bullets
    r"|\*{2,}|__+|`|(?<![\w)])\*(?=[^\s\d(])(?!d\d)"  # emphasis
    r"|(?<=[.:,])\*|(?<=[a-zA-Z])\*(?! ?[\dd(])|(?<!\w)_|_(?!\w)"
    r"|</?[a-z]+ ?/?>|^\{\{.*|^\}\}$"  # HTML, and the Homebrewery's frames
)
_PAGE_FOOT = re.compile(r"(?:Not for resale\..*)?(?:\d+ )?System Reference Document 5\.[12][. \d]*")
_NUMBERED = re.compile(r"^(?:[0-9]+[.)] (?=\D)|- (?=\d.*:))")
_RULED = re.compile(r"[-=:+ ]*|(?:(?:ability|score|mod|save) ?)+", re.IGNORECASE)
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–‒‐‑", "-"), "’": "'", "⁄": "/", "|": " ", **dict.fromkeys("\u00ad\u200b\ufeff")}
)
_SCORE = r"\d{1,2}(?: ?\([-+]? ?\d{1,2}\))?"
_SIGNED_ROW = r"(?:\s+[-+]\d{1,2}){6}"
_ABILITY_TABLE = re.compile(
    r"\s+".join(rf"\b{ability}[a-z]*" for ability in ABILITIES)
    + rf"(?:\s+scores?)?((?:\s+{_SCORE}){{6}})"
    + rf"(?:(?:\s+mod[a-z]*)?{_SIGNED_ROW})?(?:\s+saves?({_SIGNED_ROW}))?",
    re.IGNORECASE,
)

_COLUMN = re.compile(
    r"ac|armou?r class|hp|hit points|init(?:iative)?|speed|level|proficiency(?: bonus)?", re.I
)
_CELL = re.compile(r"[-+]?\d+(?:/\d+| ?ft\.?)?")
_TABLE_OF_FIGURES = re.compile(
    rf"^((?:(?:{_COLUMN.pattern})\b ?){{2,8}})(\n+)((?:{_CELL.pattern}(?: |$)){{2,8}})$", re.I | re.MULTILINE
)

_NOT_A_NAME = (
    r"(?!(?:Hit|Miss|Failure|Success|Trigger|Response|(?:First|Second|Subsequent) Failures?)\b[^.]{0,20}:"
    r"|(?:(?:Melee|Ranged|or) )*(?:(?:Weapon|Spell) Attack|Attack Roll):|Attack: [-+]\d+ to\b)"
)
_SENTENCE_OPENER = (
    r"(?!(?:The|If|An?|It|Its|On|In|At|While|Each|When|Any|This|Otherwise|Until|After),? [a-z])"
)
_BRACKETS = r"(?: ?\([^()]{1,80}\))?"
_OPENS_ACTION = rf"(?i:{ATTACK}|attack roll ?:|{ABILITY} saving throw ?:|[-+]\d+ to hit, r)"
_SURELY_PROSE = re.compile(
    rf"{_NOT_A_NAME}(?![^.:(]*d\d)([A-Z][^.:()]{{0,50}}?{_BRACKETS})(?:[.:] ?|(?<!\bor) ){_OPENS_ACTION}"
)
_NEXT_ACTION = re.compile(rf"(?<=[a-z)]\.) (?={TITLE}{_BRACKETS}\. {_OPENS_ACTION})")  # on the same line
_PROSE = re.compile(
    rf"{_NOT_A_NAME}{_SENTENCE_OPENER}((?:{TITLE}|[A-Z][\w'/-]*(?: [a-z'-]+){{0,2}}){_BRACKETS})"
    r"(?:[.!](?: |$)|: (?=(?:The|An?|Each|It|If|When|While|This) ))"
)
_NAME_AND_USES = re.compile(rf"{TITLE} \((?:Recharge|Costs|\d/Day)[^()]*(?:\)\.|$)")
_NAME_WITH_A_FULL_STOP = re.compile(r"\w{1,4}\. [^.:]{1,40}: ?(?:[-+]\d|\d*#?\d*d\d)")  # St. Ann's mace: d6
_PROSE_WITH_OPEN_BRACKET = re.compile(rf"{_SENTENCE_OPENER}{TITLE} \([^()]*$")
_SURELY_A_FIGURE = re.compile(r"(?:AC|Armou?r Class|HP|Hit Points):? \d+(?: \([^()]*\)| Initiative.*)?")
_ROLL = re.compile(
    rf"{_NOT_A_NAME}{_SENTENCE_OPENER}(?!\w+(?: [a-z]+){{4}}[^:]*$|[^:]*\d \(\d+d\d)"
    r"[^\W\d][^.:]{0,120}"
    r"(?:: ?[-+\d]|: ?d\d| [-+]\d+(?: |$)| \d*d\d[^.]*$|\)$)"
)
SPELL_GROUP = (
    r"cantrips(?: \(at will\))?|at will|\d ?/ ?day(?: each)?"
    r"|(?:\d(?:st|nd|rd|th)[ -]level|level \d)(?: \((?:\d slots?|at will)\))?"
)
_SPELL_GROUP = re.compile(rf"\b(?:{SPELL_GROUP}) ?:", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"(?:(?<![\d ]ft)[.!]['\"”)]?|following [a-z ]+:)$")
_LIST = re.compile(
    r"(?P<bonuses>sav(?:es|ing throws)|skills)\b|(?P<defences>(?:damage |condition )?(?:resist|immun|vulner))"
    r"|(?P<remarks>senses|languages|gear|speed)\b|spells\b",
    re.IGNORECASE,
)
_DEFENCE = re.compile("|".join((*DAMAGE_TYPES, *CONDITIONS)) + r"(?! ?[-+:\d])", re.IGNORECASE)
_BONUSES = re.compile(r"(?:[A-Za-z ]*[-+] ?\d+(?:, ?|$))+(?:[A-Za-z][A-Za-z ]*)?")
_VALUE = re.compile(r"\(?(?:[-+] ?)?\d+(?:/\d+)?\)?(?: ?\([^()]*\))?(?: ft\..*)?")
_DAMAGE = re.compile(r"(?!1?d20)\d*d\d+\b[^:]*")
_SCORES = re.compile(rf"(?:{ABILITY}\b[-+\d(): ]*)+", re.IGNORECASE)


class Entry(Struct):
    line: int  # where it starts, from 1
    text: str
    section: str = ""  # a key of _SECTIONS, or empty before the first heading
    prose: bool = False  # a name and sentences, as a stat block's traits and actions are

    def name_and_sentences(self) -> tuple[str, str]:
        if found := _SURELY_PROSE.match(self.text):
            return found[1], self.text[found.end(1) :].lstrip(".: ")
        found = _PROSE.match(self.text)
        return (found[1], self.text[found.end() :]) if found else ("", self.text)


def clean_lines(text: str) -> list[str]:
    """Without Markdown, and with a table of figures on one line. Each line keeps its number."""
    text = "…".join(unicodedata.normalize("NFKC", piece) for piece in text.split("…"))
    text = text.translate(_SIGNS).replace("::", " ")
    lines = (
        " ".join(_MARKS.sub("", _LINK.sub(r"\1", line.expandtabs(1))).split()) for line in text.splitlines()
    )
    text = "\n".join("" if _RULED.fullmatch(line) else line for line in lines)
    text = _TABLE_OF_FIGURES.sub(_each_under_its_heading, text)
    return _ABILITY_TABLE.sub(_on_one_line, text).split("\n")


def entries_in(lines: list[str], first_line: int = 1) -> list[Entry]:
    entries: list[Entry] = []
    last: Entry | None = None
    section, after_blank = "", False
    for number, line in _numbered(lines, first_line):
        if not line:
            after_blank = True
            continue
        if _PAGE_FOOT.fullmatch(line):
            continue
        if last and last.prose and line.isdecimal():  # a page's number, which must not pass for an amount
            entries.append(Entry(number, line, section))
            continue
        if not _is_mid_sentence(last):
            line = _NUMBERED.sub("", line)
        may_be_wrapped = _is_mid_sentence(last) or not line.endswith(":")
        is_wrapped = last and line.islower() and not after_blank and may_be_wrapped
        if (heading := _SECTION.fullmatch(line)) and not is_wrapped:
            section, last = heading.lastgroup or "", None
        elif last and len(last.text) < LONGEST_ENTRY and _continues(last, line, after_blank):
            last.text = _joined(last.text, line)
            last.prose = last.prose or bool(_SURELY_PROSE.match(last.text))
        else:
            entries.append(last := Entry(number, line, section, _starts_prose(line, section)))
        after_blank = False
    return entries


def _numbered(lines: list[str], first_line: int) -> Iterator[tuple[int, str]]:
    return ((at, piece) for at, line in enumerate(lines, first_line) for piece in _NEXT_ACTION.split(line))


def _on_one_line(table: re.Match[str]) -> str:
    scores = " ".join(_paired(re.findall(_SCORE, table[1])))
    saves = f" Saves {', '.join(_paired(table[2].split()))}" if table[2] else ""
    return scores + saves + "\n" * table[0].count("\n")


def _each_under_its_heading(table: re.Match[str]) -> str:
    headings, cells = _COLUMN.findall(table[1]), _CELL.findall(table[3])
    if len(headings) != len(cells):
        return table[0]
    pairs = [f"{heading} {cell}" for heading, cell in zip(headings, cells, strict=True)]
    return ", ".join(sorted(pairs, key=lambda pair: pair.lower().startswith(("speed", "prof")))) + table[2]


def _paired(figures: list[str]) -> Iterator[str]:
    return (f"{ability} {figure}" for ability, figure in zip(ABILITIES, figures, strict=True))


def _starts_prose(line: str, section: str) -> bool:
    if _SURELY_PROSE.match(line) or (
        section == "legendary" and line.startswith(("The ", "Legendary Action U"))
    ):
        return True
    if _PROSE.match(line):
        return not _NAME_WITH_A_FULL_STOP.match(line)
    return bool(_PROSE_WITH_OPEN_BRACKET.match(line)) and not starts_with_a_figure(line)


def _is_mid_sentence(last: Entry | None) -> bool:
    """If so, what looks like the number of an item is only its next word."""
    return bool(last and last.prose and not _ENDS_SENTENCE.search(last.text))


def _continues(last: Entry, line: str, after_blank: bool) -> bool:
    if last.text.count("(") > last.text.count(")") and ")" in line.partition("(")[0]:
        return True
    if last.prose:
        return _continues_prose(last, line, after_blank)
    is_only_a_name = not re.search(r"\d", last.text)
    if _VALUE.fullmatch(line):
        lacks_a_bonus = _LIST.match(last.text) and last.text[-1].isalpha()
        return is_only_a_name or bool(lacks_a_bonus or _SCORES.fullmatch(last.text))
    if _DAMAGE.fullmatch(line):
        return not re.search(r"d\d", last.text) and not starts_with_a_figure(last.text)
    if re.match(_OPENS_ACTION, line):
        return is_only_a_name
    if _VALUE.fullmatch(last.text):  # a bonus above its name
        return not re.search(r"\d", line)
    awaits_its_number = starts_with_a_figure(f"{line} 1") and not line[-1].isdecimal()
    if starts_with_a_figure(line) or awaits_its_number or _starts_prose(line, last.section):
        return False
    listed = _LIST.match(last.text)
    return bool(listed and not after_blank and _continues_list(last.text, listed.lastgroup, line))


def _continues_prose(last: Entry, line: str, after_blank: bool) -> bool:
    if _SPELL_GROUP.match(line):
        return True
    if _NAME_AND_USES.match(line):  # even after a sentence that has lost its full stop
        return False
    named = _SURELY_PROSE.match(line)
    if named and _is_mid_sentence(last) and named[1].split()[-1].isalpha() and named[1].split()[-1].islower():
        return not _SPELL_GROUP.search(last.text)  # as in "Piercing damage. Strength Saving Throw:"
    if named or _SURELY_A_FIGURE.fullmatch(line):
        return bool(re.match(_OPENS_ACTION, line))
    lists_spells = _SPELL_GROUP.search(last.text) and not last.text.endswith((",", ":"))
    if not (after_blank or lists_spells or _ENDS_SENTENCE.search(last.text)) or (
        line[0].islower() and not after_blank
    ):
        return True
    if last.text.count("(") > last.text.count(")") and not after_blank:
        return True
    is_roll = _ROLL.match(line) and not lists_spells
    return not (_starts_prose(line, "") or starts_with_a_figure(line) or is_roll)


def _continues_list(text: str, kind: str | None, line: str) -> bool:
    if kind == "bonuses":
        unfinished = not text[-1].isdecimal() and not re.search(r", [a-z][a-z ]*$", text)
        return (unfinished and bool(_BONUSES.fullmatch(line.rstrip(",")))) or line.startswith(",")
    if kind == "remarks":
        return not _ROLL.match(line) or line.endswith(")")
    if ":" in line or re.search(r"[-+] ?\d|d\d", line):
        return False
    return (
        text.endswith((",", ";")) or line[0].islower() or (kind == "defences" and bool(_DEFENCE.match(line)))
    )


def _joined(text: str, line: str) -> str:
    """A word that the page broke is mended, and a compound such as 30-foot keeps its hyphen."""
    if re.search(r"[A-Za-z] ?-$", text) and line[0].islower() and not re.search(r"foot-$", text):
        return text.rstrip(" -") + line
    return text + line if re.search(r"\w-$", text) else f"{text} {line}"
