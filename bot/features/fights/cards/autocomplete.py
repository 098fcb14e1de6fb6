"""Autocomplete for a fight. It shows names and nothing else, whoever asks."""

from bot.features.fights.rules import durations as conditions
from bot.features.fights.rules import targets as names
from bot.features.fights.rules.state import Fight
from bot.table.choices import MAX_CHOICE, Choice
from bot.text import name_key, one_line


def target_choices(fight: Fight, typed: str) -> list[Choice]:
    """After a comma, it completes the next name and keeps those before."""
    before, comma, last = one_line(typed, MAX_CHOICE).rpartition(",")
    taken = [name_key(each.strip()) for each in before.split(",")]
    handles = [names.handle(fight, each) for each in sorted(fight.order, key=lambda each: each.out)]
    matches = [
        each for each in handles if name_key(last.strip()) in name_key(each) and name_key(each) not in taken
    ]
    return [(whole := f"{before}, {each}" if comma else each, whole) for each in matches]


def condition_choices(fight: Fight, typed: str) -> list[Choice]:
    present = [each.text for fighter in fight.order for each in conditions.active(fight, fighter)]
    offers = [one_line(typed, MAX_CHOICE), *(f"end {text}" for text in present), *conditions.USUAL]
    return [(each, each) for each in dict.fromkeys(offers) if each]
