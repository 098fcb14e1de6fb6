"""Chat copied from Roll20: `Ann:rolling 2d6+1`, then `(3+5)+1` with a token a line, and then `=9`."""

import re
from collections.abc import Iterator

from bot.engine.notation import reading
from bot.engine.tree import Dice, numbered_die, single_die
from bot.errors import Refusal
from bot.logs.cells import Word
from bot.logs.layout import Layout
from bot.logs.log import LogOptions
from bot.logs.shapes.transcripts import Entry, runs_of

_TIME = r"(?:[^:\n]{0,30}:\d\d\ ?[AP]M)?+"
# A name stands only before the first of a person's messages in a row, and may itself hold a colon. What was
# said follows it without a space, which tells it from a line of chat such as `note: the door is locked`.
_MESSAGE = re.compile(
    rf"""^(?=.) {_TIME} (?:
        (?P<roller>[^\n]{{0,80}}[:)])?\ * rolling\ (?=[-+\d({{\[]|d[\df%])
        (?P<roll>(?:(?!rolling\ ).){{1,10000}}?)\s=
      | (?P<speaker>[^\n]{{1,80}}?):(?![\ /])
    )""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_WHISPER = re.compile(r"\(To [^()]*\)|\(From ([^()]*)\)", re.IGNORECASE)
_LABEL = re.compile(r"\[[^][\n]*\]")
_POOL = re.compile(r"(?<![a-z\d])(\d{0,4})d([1-9]\d{0,5}|f)([a-z!<>=\d]*)", re.IGNORECASE)
_SHOWN = re.compile(r"\(([-+\d\s]+)\)")
_FACES = re.compile(r"\s*\d{1,9}(?:\s*\+\s*\d{1,9})*\s*")


def roll20_chat(text: str, options: LogOptions) -> Layout | None:
    if "rolling " not in text:
        return None
    entries: list[Entry] = []
    unread = 0
    for place, player, roll in _rolls(text):
        faces = _natural_faces(_LABEL.sub("", roll))
        entries += [(place, die, "", (face, player)) for die, face in faces]
        unread += not faces
    if not entries:
        return None
    dice = options.dice
    if options.column:
        raise Refusal("This is Roll20 chat, which has no columns. Leave out `column`.")
    if dice and not single_die(dice):
        raise Refusal(
            f"Roll20 chat is judged by each die's faces, so `dice` takes one die, and not `{reading(dice)}`.",
            suggestions=list(dict.fromkeys(reading(die) for _, die, _, _ in entries))[:5],
        )
    how = "as Roll20 chat: the natural faces after each `rolling`"
    how += f"; skipped {unread:,} whose faces are not plain" if unread else ""
    return Layout(how, [], runs_of(entries, ["player"], "line", dice))


def _rolls(text: str) -> Iterator[tuple[int, Word | None, str]]:
    player, place, start = None, 1, 0
    for message in _MESSAGE.finditer(text):
        if name := _WHISPER.sub(r"\1", message["roller"] or message["speaker"] or "").strip(": "):
            player = Word(name)
        if message["roll"]:
            place, start = place + text.count("\n", start, message.start()), message.start()
            yield place, player, message["roll"]


def _natural_faces(roll: str) -> list[tuple[Dice, int]]:
    """All that were thrown, kept or not. Nothing unless each pool has its own bracket of faces."""
    pools, shown = _POOL.findall(roll.lower()), _SHOWN.findall(roll)
    if len(pools) != len(shown):
        return []
    found = []
    for (count, sides, modifiers), text in zip(pools, shown, strict=True):
        # Compounding and penetrating dice show sums.
        if sides == "f" or "!!" in modifiers or "!p" in modifiers or not _FACES.fullmatch(text):
            return []
        faces, thrown = [int(face) for face in text.split("+")], int(count or 1)
        if len(faces) < thrown or (len(faces) > thrown and not {"r", "!"} & set(modifiers)):
            return []
        found += [(Dice(1, numbered_die(int(sides))), face) for face in faces if sides != "1"]
    return found
