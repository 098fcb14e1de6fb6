"""Makes a player's words plain for the grammar: digits for numbers, and one word for each meaning."""

import re

from bot.engine.notation.events.clauses import SMALL_NUMBERS
from bot.engine.notation.scanner import SIGN

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {
    **{word: value for value, word in enumerate(SMALL_NUMBERS)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
}
_PLURALS = {re.sub("x$", "xe", re.sub("y$", "ie", word)) + "s": value for word, value in _VALUES.items()}
_UNDER_100 = rf"(?:{'|'.join(_TENS)})[- ](?:{'|'.join(SMALL_NUMBERS[1:10])})\b|(?:{'|'.join(_VALUES)})\b"
_IN_WORDS = rf"(?:(?:{_UNDER_100}) )?(?:hundred|thousand)\b(?: (?:and )?(?:{_UNDER_100}))?|{_UNDER_100}"
NUMBER = rf"(?:[0-9]{{1,9}}|{_IN_WORDS})"

AS_DIGITS = {
    **{word: str(value) for word, value in _VALUES.items()},
    **{word: f"{value}s" for word, value in _PLURALS.items()},
    "once": "1 times",
    "twice": "2 times",
    "thrice": "3 times",
}
_SYNONYMS = {
    **dict.fromkeys(("a", "an", "the", "rolling", "getting", "throwing"), ""),
    **dict.fromkeys(("not", "never"), "no"),
    **dict.fromkeys(("roll", "throw", "throws", "tries"), "rolls"),
    **dict.fromkeys(("higher", "better", "greater"), "more"),
    **dict.fromkeys(("lower", "fewer"), "less"),
    **dict.fromkeys(("show", "showing"), "shows"),
    "but": "and",
    "natural": "nat",
    "sum": "total",
    "above": "over",
    "below": "under",
    "within": "in",
    "time": "times",
    **AS_DIGITS,
}
_PHRASES = {
    "no more than": "at most",
    "no less than": "at least",
    "more than": "over",
    "less than": "under",
    "or over": "or more",
    "or under": "or less",
    "total of": "total",
    "out of": "in",
    ", and": " and",
    ", or": " or",
}
VOCABULARY = (
    *("doubles", "double", "pair", "pairs", "triple", "triples", "of", "kind", "full", "house", "all"),
    *("same", "yahtzee", "different", "straight", "small", "large", "snake", "eyes", "boxcars", "nat"),
    *("shows", "exactly", "any", "at", "least", "most", "total", "more", "less", "over", "under", "between"),
    *("to", "vs", "dc", "even", "odd", "number", "no", "and", "or", "times", "in", "rolls", "row", "before"),
    *("with", "adv", "dis", "advantage", "disadvantage"),
)

_PIECE = re.compile(
    rf"(?P<number>{_IN_WORDS})|[a-z]+|(?:(?<![a-z0-9])-)?[0-9]+(?:s\b|(?![a-z]))"
    rf"|{SIGN}|[^ -]|(?<![a-z])-(?![a-z])"
)
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3} (?:rolls|throws|tries|times))")
_OR_MORE = re.compile(r"(?<=[0-9])\+(?= |$)")
_PHRASE = re.compile(rf"(?:{'|'.join(_PHRASES)})\b(?<!or over(?= -?[0-9]))(?<!or under(?= -?[0-9]))")
_NOT_A_WORD = re.compile(rf"-?[0-9]+s?,?|{SIGN}")


def tidied(text: str) -> str:
    """`No sixes in a hundred throws?` becomes `no 6s in 100 rolls`. The text is in lower case already."""
    text = _OR_MORE.sub(" or more", _THOUSANDS.sub("", text.rstrip(" ?.!")))
    pieces = (
        str(_value(piece[0])) if piece["number"] else _SYNONYMS.get(piece[0], piece[0])
        for piece in _PIECE.finditer(" ".join(text.replace("'", "").replace("’", "").split()))
    )
    words = " ".join(filter(None, pieces)).replace(" ,", ",")
    return _PHRASE.sub(lambda phrase: _PHRASES[phrase[0]], words)


def is_all_vocabulary(words: str) -> bool:
    return all(word.rstrip(",") in VOCABULARY or _NOT_A_WORD.fullmatch(word) for word in words.split())


def _value(words: str) -> int:
    value = 0
    for word in words.replace("-", " ").split():
        scale = {"hundred": 100, "thousand": 1000}.get(word)
        value = max(value, 1) * scale if scale else value + _VALUES.get(word, 0)
    return value
