"""Words by which someone may have asked for a secret roll. Taken for a label, they would make it public."""

import re

from bot.engine.notation.known_words import CHECKS
from bot.engine.notation.scanner import WORD_END, WORD_START, Scanner, fold
from bot.errors import Refusal
from bot.text import quoted

_ALWAYS = (
    r"(?:(?:for )?(?:the )?(?:[gd]m(?:['’]?s)?|my|your) )?eyes[ -]only"
    r"|secretly|privately|blindly|in (?:secret|private)|(?:[gd]m|me)[ -]only|only (?:the )?(?:[gd]m|me)"
    r"|(?:gm|blind|self|secret)roll|(?:to|for) (?:the )?[gd]m|gmr|as a secret|(?:just|only) for me"
)
_ALSO_ADJECTIVES = (
    r"se?[ck]re?te?|secert|sercet|blind|private?|hidden|whisper(?:ed)?|ephemeral|[gd]m"
    r"|geheim|verdeckt|secret[oa]|segret[oa]|priva[dt][oa]|ocult[oa]|секретно|тайно|скрыто"
)
# What follows such a word when it is about the roll, as in `secret check`, and not a `secret door`.
_ABOUT_THE_ROLL = (
    r"me|[gd]m|blind|true|yes|on|please|pls|roll|check|save|saving|attack|adv\w*|dis(?:adv\w*)?|vs|[ad]c"
    rf"|from|for|\w+ sav(?:e|ing)|animal handling|{'|'.join(sorted(CHECKS))}"
)
_SECRET = (
    rf"{WORD_START}(?:(?:{_ALWAYS}){WORD_END}|(?:{_ALSO_ADJECTIVES}){WORD_END}"
    rf"(?= *(?:$|[^\w '’-]|-(?![^\W\d])|d?[0-9]|(?:{_ABOUT_THE_ROLL}){WORD_END})))"
)
_ONLY_A_SECRET = (
    rf"(?>\W*(?:{_ALWAYS}|{_ALSO_ADJECTIVES}|the|to|for|only|roll|please|pls|me|yes|true){WORD_END})+\W*"
)
_PRIVATE_FLAG = r"(?:p|/?gr|/?br)(?= +[0-9]*d[0-9])"  # of Dice Maiden, Roll20 and Foundry
_MAKES_IT_A_THING = (
    rf"{WORD_START}(?:an?|the|his|her|their|of|for|vs\.?|against|stay|remain|spot|find|detect|cure"
    r"|i|is it|s?he['’]s|go(?:ing)?|(?:any|some)thing|thanks|sorry"
    r"|port[ae]|puerta|pas+a[gj]+(?:em?|io)) +$"  # a secret door, where the adjective comes last
)

_OPTION_VALUE = rf" *[:=]? *(?:me|gm|blind|true|yes){WORD_END}"
_LEFT_EMPTY = r"\( *\)|\[ *\]|^[ /!:]+|[ ,:!]+$"
_LABELS = r"((?:^|[;&]) *[0-9]+ *#)|#[^;]*"  # the first is a repeat, and is put back


class SecretMeant(Refusal):
    """It has no suggestions, which would be rolled in public. `dice` is the text without the words."""

    dice = ""
    in_label = False  # and so it is only a label, if the roll is secret already


def secret_meant(scan: Scanner, start: int = 0) -> SecretMeant | None:
    text = " " * start + without_labels(scan.text)[start:]
    if not (found := re.match(_PRIVATE_FLAG, text) or secret_in(text)):
        return None
    refusal = SecretMeant(
        f"Is {quoted(scan.as_typed(found))} for a secret roll? That takes the `secret` option. "
        "If it is only a label, put `#` before it, and add what the roll is for.",
        place=(scan.typed, found.start()),
    )
    end = (scan.peek(_OPTION_VALUE, found.end()) or found).end()
    refusal.dice = re.sub(_LEFT_EMPTY, "", scan.typed[: found.start()] + scan.typed[end:]).strip()
    return refusal


def secret_label(scan: Scanner, start: int, end: int) -> SecretMeant | None:
    """For the label from its `#` at `start`, if that does nothing but name a secret."""
    if start == end or not (refusal := secret_named(scan.typed[start + 1 : end])):
        return None
    refusal.dice, refusal.in_label = scan.typed[:start].rstrip() + scan.typed[end:], True
    return refusal


def secret_named(label: str) -> SecretMeant | None:
    """For a label such as `GM only`, which says nothing else."""
    if not (secret_in(text := fold(label).strip()) and re.fullmatch(_ONLY_A_SECRET, text)):
        return None
    why = "That takes the `secret` option. If it is only a label, add a word of what it is for."
    return SecretMeant(f"Is {quoted(label.strip())} for a secret roll? {why}")


def secret_after_paste(scan: Scanner) -> SecretMeant | None:
    """Only its last sentence is searched: the rest is the monster's, and may well be "hidden"."""
    return secret_meant(scan, without_labels(scan.text).rstrip(". ").rfind(".") + 1)


def without_labels(text: str) -> str:
    """Those after `#` are blanked, so that all else keeps its place."""
    return re.sub(_LABELS, lambda found: found[1] or " " * len(found[0]), text)


def secret_in(text: str) -> re.Match[str] | None:
    for found in re.finditer(_SECRET, text):
        is_an_option = text[found.end() :].lstrip().startswith(":")
        if is_an_option or not re.search(_MAKES_IT_A_THING, text[: found.start()]):
            return found
    return None
