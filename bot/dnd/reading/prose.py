"""One action of a stat block, from its sentences. The engine reads its dice, and this the rest."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.action_lines import notation
from bot.dnd.creature import Action, Kind, SavingThrow
from bot.dnd.reading.entries import LONGEST_ENTRY
from bot.dnd.reading.figures import CONDITIONS
from bot.engine.stat_blocks import MAX_DICE_NAMED
from bot.engine.stat_blocks.actions import LATER, SAVE, PastedAction, read_action
from bot.engine.stat_blocks.damage import amounts_in
from bot.engine.stat_blocks.loose_numbers import mended
from bot.engine.stat_blocks.paste import COUNTS, NamedParagraph, Paste, clean
from bot.errors import Refusal

_CONDITION = "|".join(each for each in CONDITIONS if each not in ("exhaustion", "invisible"))
_LAYS = re.compile(
    rf"(?:\b(?:has|have|gains?|with) the (?=[a-z, ]+ condition)|\b(?:be|becomes?|is|are|falls?|and|knocked) "
    rf"(?:also |magically |instantly |knocked )?)({_CONDITION})\b(?:(?:,| and|, and) ({_CONDITION})\b)?"
)
# An action lays one condition, so where its text has two, it is the one that matters more in a fight.
_WORST_FIRST = (
    *("petrified", "unconscious", "paralyzed", "stunned", "incapacitated", "restrained", "blinded"),
    *("frightened", "poisoned", "prone", "charmed", "grappled", "deafened"),
)
_SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)"
_USUALLY_SO = re.compile(  # of a player's character
    rf"if (?:the target|it) is (?:an? )?(?:{_SIZE} or smaller(?: creature)?|creature|humanoid)"
    r"(?: (?:other than|that isn't|and not) [a-z ]+)?,"
    r"|if (?:the target|it|a creature) (?:fails(?![^,]* by \d)|can see)[^,]*,"
)
_ONLY_SOMETIMES = re.compile(
    r"\b(?:if|by \d or more|second failure|subsequent|when|whenever|unless|until (?!th\w+ grapple))\b"
)
_TAKES_EFFECT = re.compile(r"hit ?:|on a hit|fail|(?:throw|save)(?: against [a-z ]+|,)? or ")
_FOLLOWS_ON = re.compile(r"while \w+|until (?:this|the) grapple ends|the \w+ (?:target|creature) is")
_REPEATS = re.compile(
    r"(?:repeats?|another \w+) (?:the |this )?sav[^.]*end of each"
    r"|end of each[^.]*(?:repeats?|another \w+) (?:the |this )?sav"
)
_LASTS = re.compile(r"(?:for|after) (\d+) minutes?|until the (?:start|end) of [^.,]*next turn")
_AREA = re.compile(
    r"\b(?:each|all|every|any) (?:[\w-]+ ){0,3}?(?:creatures?|enem(?:y|ies)|humanoids?|targets?)\b"
    r"|-foot[- ](?:cone|line|radius|cube)"
)
_NEEDS_A_STATE = re.compile(r"^[^.]*(?:grappled by|that has the \w+ condition|that is (?:prone|charmed))")
_TARGETS = re.compile(rf"up to ({'|'.join(COUNTS)}) (?:\w+ )?(?:creatures|targets)")
_HEALS = re.compile(r"\b(?:regains?|restores?) \d*$|\bgains? (?=$)")
_ONCE_A_ROUND = re.compile(r"can't take this action again until the start of its next turn")
_SENTENCE_END = re.compile(r"(?<=[.!])(?<![\d ]ft\.) |(?<=ft\.) (?=Hit)")
_NO_BEARING = re.compile(  # on the dice: distances and shapes, and how a condition ends
    r"(?:attack(?: roll)?: ?[-+] ?\d+|[-+]\d+ to hit)|\d+(?: ?/ ?\d+)?[ -](?:ft|feet|foot)\b|\bd20 tests?"
)
_SAYS_NOTHING_NEW = re.compile(r"success: half damage\.|on a success(?:ful save)?, [^.]*half[^.]*\.")


class ProseAction(Struct, frozen=True):
    action: Action
    pasted: PastedAction | None  # the engine's reading, by which a Multiattack finds it
    unread: list[str]  # its sentences that hold a number which was not used


def read_prose(name: str, sentences: str) -> ProseAction:
    """Where the dice depend on the case, it takes the usual one. Raises Refusal if they cannot be read."""
    sentences = clean(sentences)
    if len(sentences) > LONGEST_ENTRY or len(amounts_in(sentences)) > MAX_DICE_NAMED:
        raise Refusal("That is too long for one action.")
    text = mended(sentences.lower())
    pasted = read_action(NamedParagraph(name, text), Paste([]))
    dice, kind = _dice(pasted, text)
    attacks = bool(pasted and pasted.kind)
    lays = condition_laid(text) if attacks or SAVE.search(text) else {}
    if dice and " save dc " in dice:
        lays.pop("save", None)
    elif kind == "reminder" and "save" in lays:
        kind = "save"
    elif not attacks:
        lays = {}
    action = Action(
        name,
        dice,
        kind,
        ranged=bool(pasted and pasted.kind == "ranged"),
        magical="spell attack" in text or "against this magic" in text,
        area=not attacks
        and kind != "reminder"
        and bool(_AREA.search(text.partition("fail")[0]))
        and not _NEEDS_A_STATE.search(text),
        targets=COUNTS[several[1]] if kind != "reminder" and (several := _TARGETS.search(text)) else 1,
        on_self=kind in ("healing", "temp hp") and not re.search("creature|ally|target", text),
        recharge=1 if _ONCE_A_ROUND.search(text) else None,
        **lays,
    )
    left = list(_left_over(action, sentences))
    several_readings = bool(pasted and len(pasted.readings) > (2 if pasted.after_hit else 1))
    partly_read = kind != "reminder" and (bool(left or _NEEDS_A_STATE.search(text)) or several_readings)
    unread = [sentence for sentence in left if re.search(r"\d", sentence)]
    return ProseAction(replace(action, partly_read=partly_read), pasted, unread)


def condition_laid(text: str) -> dict[str, Any]:
    """The fields of an action that say what it lays on a hit or a failed save, and for how long."""
    laid: list[str] = []
    start = end = at = 0
    for sentence in _SENTENCE_END.split(text):
        found = list(_LAYS.finditer(sentence))
        before = _USUALLY_SO.sub("", sentence[: found[0].start()]) if found else ""
        takes_effect = _TAKES_EFFECT.search(text[: at + found[0].end()]) if found else None
        in_its_place = (
            bool(_FOLLOWS_ON.match(sentence)) and at == end + 1 if laid else not sentence.startswith("while")
        )
        if takes_effect and in_its_place and not _ONLY_SOMETIMES.search(before):
            start, end = (start if laid else at + found[0].start()), at + len(sentence)
            sure = [
                each for each in found if not _ONLY_SOMETIMES.search(sentence, found[0].end(), each.start())
            ]
            laid += [name for each in sure for name in each.groups() if name]
        at += len(sentence) + 1
    if not laid:
        return {}
    fields: dict[str, Any] = {"condition": min(laid, key=_WORST_FIRST.index)}
    if saves := list(SAVE.finditer(text, 0, start)):
        save = saves[-1]
        fields["save"] = SavingThrow((save[2] or save[3])[:3], int(save[1] or save[4]))
    if _REPEATS.search(text, start):
        fields["save_repeats"] = True
    if fields["condition"] == "prone":  # it lasts until the target stands up
        return fields
    if lasts := _LASTS.search(text, start, len(text) if "save_repeats" in fields else end):
        fields["rounds"] = 10 * int(lasts[1]) if lasts[1] else 1
    return fields


def _dice(pasted: PastedAction | None, text: str) -> tuple[str | None, Kind]:
    if not pasted:
        return None, "reminder"
    if pasted.kind and " for " not in pasted.usual:
        return notation(pasted.usual), "attack"
    if pasted.kind or " save dc " in pasted.usual:
        return notation("; ".join(filter(None, (pasted.usual, pasted.after_hit)))), "damage"
    first = amounts_in(text)[0]
    before, after = text[: first.start], text[first.end :]
    if _ONLY_SOMETIMES.search(before) or LATER.search(text) or SAVE.search(text):
        return None, "reminder"
    if _HEALS.search(before) and after.startswith((" hit points", " temporary hit points")):
        return notation(first.dice), "temp hp" if after.startswith(" temporary") else "healing"
    is_sure = first.is_damage and not pasted.doubt and not re.search(r"extra|additional|increases", before)
    return (notation(pasted.usual), "damage") if is_sure else (None, "reminder")


def _left_over(action: Action, sentences: str) -> Iterator[str]:
    """The sentences that say something which the action does not."""
    used = re.sub(r"\b1d", "d", action.dice or "")
    started = False
    for sentence in _SENTENCE_END.split(sentences):
        rest = text = mended(sentence.lower())
        for amount in reversed(amounts_in(text)):
            if re.sub(r"\b1d", "d", amount.dice) in re.split("[ ;#]", used):
                rest = rest[: amount.start] + rest[amount.end :]
        if action.save or " save dc " in used:
            rest = SAVE.sub("", rest)
        if action.rounds:
            rest = _LASTS.sub("", rest)
        was_used = (
            rest != text
            or bool(
                re.match(r"melee|ranged", text)
                or _SAYS_NOTHING_NEW.fullmatch(text)
                or _ONCE_A_ROUND.search(text)
            )
            or bool(
                action.condition and action.condition in text and _LAYS.search(text) and "second" not in text
            )
            or (action.save_repeats and bool(_REPEATS.search(text)))
        )
        says_more = re.search(r"\d", _NO_BEARING.sub("", rest))
        if says_more or (not was_used and (started or action.kind == "reminder")):
            yield sentence
        started = started or was_used
