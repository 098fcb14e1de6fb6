"""Extra Attack, Sneak Attack and limited uses, which a sheet tells of only in its boxes of features."""

import re

from msgspec.structs import replace

from bot.dnd import classes
from bot.dnd.creature import Action, Book, Cost, Creature
from bot.dnd.sheets.pdf_form import PdfForm
from bot.text import MAX_NAME, name_key, one_line

_BOXES = r"featurestraits[0-9]*|actions[0-9]*|featuresandtraits|feat\+traits"
_TIMES = {"twice": 2, "three times": 3, "four times": 4}
_EXTRA_ATTACK = re.compile(
    r"(?:extra attack|thirsting blade)[^*]{0,200}?\battack\b[^.*]{0,40}?(twice|\w+ times)"
)
_SNEAK_ATTACK = re.compile(r"sneak attack[^*]{0,150}?\b([0-9]{1,2}d6)")
_CRITICAL_FROM = {"superior critical": 18, "improved critical": 19}
_HEADING = re.compile(r"\* *([^•]+?) *(?:•.*)?")
# "| 1 / Short Rest • 1 Bonus Action" is of the feature above it. "Luck Points: 2 / Long Rest" names its own.
_USES = re.compile(r"\|? *(?:(.+?) *[:•] *)?([0-9]{1,3}) */ *(short|long) rest(.*)", re.I)


def with_features(creature: Creature, form: PdfForm, book: Book) -> Creature:
    """Prose may be cut short or left out, so what the class gives stands in for it."""
    prose = "\n".join(text for _, text in form.matching(_BOXES))
    flowing = " ".join(prose.lower().split())  # a sentence may run on from one box into the next
    levels = classes.class_levels(creature)
    attacks = [_TIMES.get(times, 1) for times in _EXTRA_ATTACK.findall(flowing)]
    attacks += [2] if "extra attack" in flowing else []
    sneak_attack = _SNEAK_ATTACK.search(flowing)
    critical = next((face for feature, face in _CRITICAL_FROM.items() if feature in flowing), None)
    weapons = [classes.with_critical_from(critical, each) if critical else each for each in creature.actions]
    limited = _limited_features(prose)
    if fighter_level := levels.get("fighter"):
        wind = classes.second_wind(fighter_level, book)
        limited["second wind"] = replace(wind, uses=limited.get("second wind", wind).uses)
    features = [each for each in limited.values() if not creature.action(each.name)]
    return replace(
        creature,
        attacks_per_action=max([classes.attacks_per_action(levels), *attacks]),
        sneak_attack=classes.sneak_attack(levels) or (sneak_attack[1] if sneak_attack else None),
        actions=(*weapons, *features),
    )


def _limited_features(prose: str) -> dict[str, Action]:
    found: dict[str, Action] = {}
    heading = ""
    for line in (one_line(line, 200) for line in prose.splitlines()):
        if uses := _USES.fullmatch(line.removeprefix("* ")):
            name = one_line((uses[1] or heading).partition(":")[0], MAX_NAME)
            action = _feature(name, int(uses[2]), uses[3].lower() == "short", uses[4].lower())
            if name and action.uses:
                found.setdefault(name_key(name), action)
        elif feature := _HEADING.fullmatch(line):
            heading = feature[1]
    return found


def _feature(name: str, uses: int, short_rest: bool, rest_of_line: str) -> Action:
    cost: Cost = (
        "bonus" if "bonus" in rest_of_line else "reaction" if "reaction" in rest_of_line else "action"
    )
    return Action(name, kind="reminder", cost=cost, uses=uses, short_rest=short_rest)
