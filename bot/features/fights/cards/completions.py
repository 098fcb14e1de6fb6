"""Autocomplete for a fight. It shows names and nothing else, whoever asks."""

from bot.features.fights.rules import durations, fighter_names
from bot.features.fights.rules.fight_state import Fight
from bot.table.choices import MAX_CHOICE, Choice
from bot.text import name_key, one_line

_USUAL = """baned blessed blinded charmed concentrating deafened dodging exhausted frightened grappled hidden
incapacitated invisible paralyzed petrified poisoned prone raging restrained stunned unconscious""".split()  # noqa: SIM905


def target_choices(fight: Fight, typed: str) -> list[Choice]:
    """After a comma, it completes the next name and keeps those before."""
    before, comma, last = one_line(typed, MAX_CHOICE).rpartition(",")
    taken = [name_key(each.strip()) for each in before.split(",")]
    handles = [fighter_names.handle(fight, each) for each in sorted(fight.order, key=lambda each: each.out)]
    matches = [
        each for each in handles if name_key(last.strip()) in name_key(each) and name_key(each) not in taken
    ]
    return [(whole := f"{before}, {each}" if comma else each, whole) for each in matches]


def condition_choices(fight: Fight, typed: str) -> list[Choice]:
    present = [each.text for fighter in fight.order for each in durations.active(fight, fighter)]
    present += ["concentration" for fighter in fight.order if fighter.status.concentrating_on]
    offers = [one_line(typed, MAX_CHOICE), *(f"end {text}" for text in present), *_USUAL]
    return [(each, each) for each in dict.fromkeys(offers) if each]
