"""Each game against its rule as a rulebook puts it, tried on every way in which the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.engine import odds, parse
from bot.engine.bounds import span
from bot.engine.notation import reading
from bot.engine.roller import replay
from bot.engine.simulation.run import simulate
from bot.engine.systems import SYSTEMS
from bot.errors import Refusal


def death_save(natural, bonus=0):
    special = {1: "two failures", 20: "back up"}
    return natural + bonus, special.get(natural, "failure" if natural + bonus < 10 else "success")


def pathfinder(natural, bonus, dc):
    total = natural + bonus
    degree = 3 if total >= dc + 10 else 0 if total <= dc - 10 else 2 if total >= dc else 1
    if natural == 20 and degree < 3:
        degree += 1
    if natural == 1 and degree > 0:
        degree -= 1
    return total, ["critical failure", "failure", "success", "critical success"][degree]


def apocalypse(total):
    return total, "miss" if total <= 6 else "weak hit" if total <= 9 else "strong hit"


def blades(*faces):
    names = ["failure"] * 3 + ["partial success"] * 2 + ["success"]
    return max(faces), "critical" if sorted(faces)[-2:] == [6, 6] else names[max(faces) - 1]


def cthulhu(skill, pick, *faces):
    *tens, units = (str(face)[-1] for face in faces)
    total = pick(100 if ten + units == "00" else int(ten + units) for ten in tens)
    for name, applies in {
        "critical": total == 1,
        "fumble": total == 100 or (total > 95 and skill < 50),
        "extreme success": 5 * total <= skill,
        "hard success": 2 * total <= skill,
        "regular success": total <= skill,
    }.items():
        if applies:
            return total, name
    return total, "failure"


def daggerheart(hope, fear, bonus, dc):
    total = hope + fear + bonus
    passed = "" if dc is None else "failure " if total < dc else "success "
    return total, "critical" if hope == fear else f"{passed}with {'fear' if fear > hope else 'hope'}"


def vampire(regular, hunger, dc):
    tens = (regular + hunger).count(10)
    total = len([face for face in regular + hunger if face > 5]) + tens - tens % 2
    if total >= dc:
        return total, "success" if tens < 2 else "messy critical" if hunger.count(10) else "critical"
    return total, "bestial failure" if hunger.count(1) else "failure"


def shadowrun(*faces):
    hits = faces.count(5) + faces.count(6)
    return hits, "critical " * (not hits) + "glitch" if faces.count(1) > len(faces) / 2 else "no glitch"


RULEBOOK = {
    "death save": ([20], death_save),
    "death save +2 adv": ([20, 20], lambda *faces: death_save(max(faces), 2)),
    "pf2 +9 dc 20": ([20], lambda face: pathfinder(face, 9, 20)),
    "pf2 +1 dc 32": ([20], lambda face: pathfinder(face, 1, 32)),
    "pf2 +20 dis dc 8": ([20, 20], lambda *faces: pathfinder(min(faces), 20, 8)),
    "pf2 -1 dc 14": ([20], lambda face: pathfinder(face, -1, 14)),
    "pbta": ([6, 6], lambda a, b: apocalypse(a + b)),
    "pbta -1": ([6, 6], lambda a, b: apocalypse(a + b - 1)),
    "blades 0": ([6, 6], lambda *faces: blades(min(faces))),
    "blades 1": ([6], blades),
    "blades 4": ([6] * 4, blades),
    "coc 49": ([10] * 2, lambda *faces: cthulhu(49, min, *faces)),
    "coc 50 bonus 1": ([10] * 3, lambda *faces: cthulhu(50, min, *faces)),
    "coc 99 bonus 1 penalty 2": ([10] * 3, lambda *faces: cthulhu(99, max, *faces)),
    "dh +2 dc 13": ([12, 12], lambda hope, fear: daggerheart(hope, fear, 2, 13)),
    "dh": ([12, 12], lambda hope, fear: daggerheart(hope, fear, 0, None)),
    "dh dis dc 9": ([12, 12, 6], lambda hope, fear, less: daggerheart(hope, fear, -less, 9)),
    "v5 3": ([10] * 3, lambda *faces: vampire(faces, (), 1)),
    "v5 4 hunger 1 dc 3": ([10] * 4, lambda *faces: vampire(faces[:3], faces[3:], 3)),
    "v5 2 hunger 3 dc 5": ([10] * 2, lambda *faces: vampire((), faces, 5)),
    "sr 3": ([6] * 3, shadowrun),
    "sr 4": ([6] * 4, shadowrun),
}


@pytest.mark.parametrize("text", RULEBOOK)
def test_rolls_and_odds_follow_the_rulebook(text):
    sides, rule = RULEBOOK[text]
    expression, totals, outcomes = parse(text), Counter(), Counter()
    for faces in product(*(range(1, top + 1) for top in sides)):
        total, outcome = rule(*faces)
        rolled = replay(expression, faces)
        assert (rolled.total, rolled.outcome) == (total, outcome), faces
        totals[total] += 1
        outcomes[outcome] += 1
    found = odds(expression)
    assert found.method == "exact"
    assert {name: chance for name, chance in found.chances.items() if chance} == shares(outcomes)
    assert {total: found.probability(total) for total, _ in found.outcomes()} == shares(totals)
    assert span(expression.total) == (min(totals), max(totals))
    assert [die.name for die, _ in rolled.faces()] == [f"d{top}" for top in sides]
    assert reading(expression) == text


def shares(counts):
    return {key: Fraction(many, counts.total()) for key, many in counts.items()}


@pytest.mark.parametrize(("text", "outcomes"), [("pf2 +9", 0), ("dh", 3), ("dh dc 12", 5)])
def test_odds_list_only_the_outcomes_that_can_be_named(text, outcomes):
    assert len(odds(parse(text)).chances) == outcomes


def acing(sides, depth):
    return [
        ([sides] * aces + [last], sides ** -(aces + 1)) for aces in range(depth) for last in range(1, sides)
    ]


@pytest.mark.parametrize(("text", "sides", "bonus", "dc"), [("sw d8+1", 8, 1, 4), ("sw d4-2 dc 6", 4, -2, 6)])
def test_savage_worlds_follows_the_rulebook(text, sides, bonus, dc):
    expression, chances = parse(text), Counter()
    for (trait, p), (wild, q) in product(acing(sides, 14), acing(6, 11)):
        total = max(sum(trait), sum(wild)) + bonus
        outcome = "failure" if total < dc else "success" if total < dc + 4 else "raise"
        outcome = "critical failure" if trait == wild == [1] else outcome
        rolled = replay(expression, trait + wild)
        assert (rolled.total, rolled.outcome) == (total, outcome)
        chances[outcome] += p * q
    assert {name: float(p) for name, p in odds(expression).chances.items()} == pytest.approx(
        chances, abs=1e-7
    )


@pytest.mark.parametrize("text", [*(system.form.example for system in SYSTEMS), "blades 0", "pf2 adv dc 9"])
def test_a_simulation_agrees_with_the_odds(text):
    run = simulate(parse(text), 20_000, seed=3)
    assert run.tv < 3 * run.expected_tv


@pytest.mark.parametrize("text", ["sr 100", "v5 40 hunger 5", "blades 20", "coc 60 penalty 5"])
def test_the_largest_pools_are_still_exact(text):
    found = odds(parse(text))
    assert (found.method, sum(found.chances.values())) == ("exact", 1)


@pytest.mark.parametrize(
    ("typed", "read", "label"),
    [
        ("Death Saving Throw", "death save", None),
        ("PF2e d20 + 7 + 2 vs AC 20 Strike", "pf2 +9 dc 20", "Strike"),
        ("pf2 9 vs the troll", "pf2 +9", "vs the troll"),
        ("pbta 2d6−1 # 2nd try", "pbta -1", "2nd try"),
        ("bitd 3d Prowl", "blades 3", "Prowl"),
        ("coc55% bonus die", "coc 55 bonus 1", None),
        ("sw d8 + 1 tn 4", "sw d8+1", None),
        ("daggerheart +2 difficulty 13 with advantage", "dh +2 adv dc 13", None),
        ("v5 6 dc 3, 2 hunger", "v5 6 hunger 2 dc 3", None),
        ("sr5 12 dice", "sr 12", None),
    ],
)
def test_a_system_is_read_as_its_players_write_it(typed, read, label):
    expression = parse(typed)
    assert (reading(expression), expression.label) == (read, label)


@pytest.mark.parametrize(
    ("typed", "cause", "form"),
    [
        ("blades", "number of dice", "blades DICE"),
        ("blades -1", "0 to 20", "blades DICE"),
        ("sr 101", "1 to 100", "sr DICE"),
        ("coc 0", "the skill", "coc SKILL"),
        ("sw d7", "trait die", "sw DIE"),
        ("v5 6 hunger 6", "0 to 5", "v5 DICE"),
        ("v5 6 stealth hunger 2", "before any label", "v5 DICE"),
        ("pf2 +9 dc", "with its number", "pf2 "),
        ("pbta +d4", "no place", "pbta "),
        ("dh +1.5", "no place", "dh "),
    ],
)
def test_missing_or_impossible_numbers_get_the_form(typed, cause, form):
    with pytest.raises(Refusal, match=f"{cause}.* Write `{form}"):
        parse(typed)


@pytest.mark.parametrize("text", ["sword", "dhampir", "v56", "blades 3 adv", "sr 6 >= 3", "d6 + pbta"])
def test_what_only_looks_like_a_system_is_not_rolled_as_one(text):
    with pytest.raises(Refusal):
        parse(text)


@pytest.mark.parametrize(
    ("typed", "result", "outcome"),
    [
        ("coc 55", 31, "regular success"),
        ("coc 55 hard", 31, "failure"),
        ("coc 55 hard", 27, "hard success"),
        ("coc 55 hard", 11, "extreme success"),
        ("coc 55 extreme", 12, "failure"),
        ("coc 55", 96, "failure"),
        ("coc 55 hard", 96, "fumble"),
        ("coc 100 hard", 96, "failure"),
    ],
)
def test_a_difficulty_in_cthulhu_sets_the_level_needed_and_the_fumbles(typed, result, outcome):
    assert parse(typed).total.rule.judge([[result // 10], [result % 10]]).outcome == outcome
