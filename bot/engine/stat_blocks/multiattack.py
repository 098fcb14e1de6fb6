"""A Multiattack, as turns made of the attacks that were pasted with it."""

import re
from collections.abc import Sequence
from itertools import islice, product
from typing import TypeAlias

from bot.engine.stat_blocks.actions import PastedAction
from bot.engine.stat_blocks.paste import COUNTS, Paste

_COUNT = rf"\b(?:{'|'.join(COUNTS)})\b"
_UNNAMED = re.compile(rf"the .* makes {_COUNT}.* attacks")
_OPTIONS = re.compile(rf"\. |,? or (?=(?:it )?(?:can )?(?:makes? )?{_COUNT})")
_SHARE = re.compile(rf"({_COUNT})((?:(?!{_COUNT}).)*)")
_USES = re.compile(r"(?:it )?(?:can )?\buses? (?:its |either )?(.+?)(?: (once|twice))?(?=,|\.|$| and | or )")
_SWAPS = re.compile(r"replace|in place of|instead of")
_LEAVES_A_CHOICE = re.compile(r"\b(?:or|alternatively|if|can|uses?|replaces?|while|when)\b")
_MOST_MIXES = 4

Routine: TypeAlias = list[tuple[int, PastedAction]]  # how often it makes each attack


def find(paste: Paste) -> str | None:
    """The text of the Multiattack, if there is one."""
    for entry in paste.entries:
        if entry.name.lower() == "multiattack" or (not entry.name and _UNNAMED.match(entry.text)):
            return entry.text
    return None


def turns(text: str, actions: Sequence[PastedAction], paste: Paste) -> tuple[list[str], bool]:
    """Each turn that it allows, and whether the first is all that the paste can mean."""
    found = routines(text, [action for action in actions if " for " in action.usual])
    certain = (
        len(found) == 1
        and paste.times == 1
        and not _LEAVES_A_CHOICE.search(text)
        and all(not action.doubt and any(action is used for _, used in found[0]) for action in actions)
    )
    label = f"{paste.tail} # {paste.label or 'Multiattack'}"
    return [" & ".join(_share(*share) for share in routine) + label for routine in found], certain


def routines(text: str, attacks: Sequence[PastedAction]) -> list[Routine]:
    """Each way to make it from these attacks, leaving aside any that it may swap in."""

    def counted(uses: re.Match[str]) -> str:
        return f"{uses[2] or 'one'} {uses[1]}" if _meant(uses[1], attacks)[1] else "uses"

    sentences = (
        sentence for sentence in re.split(r"\. |, each of which", text) if not _SWAPS.search(sentence)
    )
    options = _OPTIONS.split(_USES.sub(counted, ". ".join(sentences)))
    return [routine for option in options for routine in _option(option, attacks)]


def _option(text: str, attacks: Sequence[PastedAction]) -> list[Routine]:
    """In "three attacks: one with its bite and two with its claws", the shares follow the colon."""
    shares = [
        (COUNTS[count], _meant(words, attacks)) for count, words in _SHARE.findall(text.rpartition(":")[2])
    ]
    if len(shares) > 1 and shares[0][0] == sum(count for count, _ in shares[1:]) and not shares[0][1][1]:
        del shares[0]  # the same, with a comma for the colon
    if not shares or (len(shares) > 1 and not all(named for _, (_, named) in shares)):
        return []
    choices = ([(count, attack) for attack in meant] for count, (meant, _) in shares)
    return [list(routine) for routine in islice(product(*choices), _MOST_MIXES)]


def _meant(words: str, attacks: Sequence[PastedAction]) -> tuple[list[PastedAction], bool]:
    """The attacks that these words could mean, and whether they name them."""
    named = [each for each in attacks if each.name and re.search(rf"\b{re.escape(_stem(each.name))}", words)]
    named = [each for each in named if not any(f" {each.name}" in other.name for other in named)]
    if named := named or [
        each for each in attacks if f"its {_stem(each.name).rpartition(' ')[2] or '?'}" in words
    ]:
        return named, True
    if general := re.match(r" (?:(melee|ranged) )?(?:weapon )?attacks\b(?! with)", words):
        return [attack for attack in attacks if attack.kind and (general[1] or "") in attack.kind], False
    return [], False


def _stem(name: str) -> str:
    return name.lower().removesuffix("s")


def _share(count: int, attack: PastedAction) -> str:
    dice = f"{count}#{attack.usual}" if count > 1 else attack.usual
    return f"{dice} [{attack.name}]" if attack.name else dice
