import random
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.engine import parse, roller
from bot.engine.doubles import pair_for_run
from bot.engine.notation import recall
from bot.errors import Refusal
from bot.features.rolling.cards import RollAgain
from bot.features.rolling.details import details_card, ranked_card
from bot.table import choices
from bot.table.recent import DiceOffers
from bot.ui import card
from bot.ui.card import length
from bot.ui.markdown import escape
from bot.ui.refusals import refusal_card
from bot.ui.rolls import as_json
from bot.ui.rolls.card import roll_card
from bot.ui.rolls.faces import working
from tests.engine.typed_dice import commands, jumble, parse_all, totals


def value_of(die, counting):
    """What a reader makes of one die as it is shown."""
    if re.fullmatch("~~[^~]*~~", die):
        return 0
    if counting:
        return die.count("✓") - die.count("✗")
    standing = re.sub(r"~~[^~]*~~↻|[*💥]", "", die).split("→")[-1]
    return sum(map(int, standing.split("+")))


@settings(max_examples=150)
@given(commands(), st.integers())
def test_the_shown_dice_explain_the_total(parts, seed):
    rolled = roller.roll(parts[0].expression, random.Random(seed).choice)
    pools = iter(rolled.pools)

    def add_up(shown):
        counting = next(pools).dice.counting
        return f"({sum(value_of(die, counting) for die in shown[1].split(', '))})"

    arithmetic = re.sub(r"\[(.*?)\]", add_up, working(rolled, 10_000).split(", needing")[0])
    assert eval(arithmetic.replace("−", "-").replace("×", "*").replace("÷", "//")) == rolled.total


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("3d6ro1!kh2", [1, 6, 2, 1, 3, 4], "[~~1~~↻6💥, ~~2~~, ~~1↻3~~, 4]"),
        ("d6!!*(d4mi2-1)", [6, 3, 1], "[6💥+3] × ([1→2] − 1)"),
        ("d20 > d8+1", [20, 3], "[**20**], needing >\u00a0[3] + 1 = 4"),
    ],
)
def test_how_dice_are_marked(typed, faces, shown):
    assert working(roller.replay(parse(typed), faces), 50) == shown


@settings(max_examples=60)
@given(commands())
@example(parse_all("100#0-d1000000*d1000000*999 vs 5 # " + "😀_" * 60))
@example(parse_all(";".join(f"d{sides}" for sides in range(101, 201))))
@example(parse_all("10000d1000000"))
@example(parse_all("90#d1000!!>=2"))
def test_a_reply_fits_and_keeps_every_total(parts):
    choose = random.Random(1).choice
    rolls = roller.roll_all((part.expression for part in parts for _ in range(part.times)), lambda: choose)
    reply = roll_card(rolls, escape("_" * 32), [3] * len(rolls))
    assert length(reply.text) <= card.MAX_TEXT
    assert {str(roll.total) for roll in rolls} <= set(re.findall(r"-?\d+", reply.text))
    assert length(details_card(rolls, {}).text) <= card.MAX_TEXT


@settings(max_examples=200)
@given(st.tuples(totals, jumble, st.sampled_from(["", " " + "😀" * 70, "r1" + "+d6r1" * 80])).map("".join))
def test_a_refusal_and_autocomplete_fit(typed):
    try:
        understood = parse_all(typed)
    except Refusal as refusal:
        understood, reply = refusal, refusal_card(refusal, [RollAgain(1)] * len(refusal.suggestions))
        assert length(reply.text) <= card.MAX_TEXT
        assert len(reply.buttons) <= 5
        assert all(length(button.label) <= 80 for button in reply.buttons)
    for shown, sent in choices.dice_choices(typed, DiceOffers(understood, [], []), None):
        assert 0 < length(shown) <= 100
        assert sent == typed
        assert length(sent) <= 100


def card_for(typed, *faces, **options):
    return roll_card([roller.replay(parse(typed), faces)], runs=[0], **options)


def shown(typed, *faces, **options):
    return card_for(typed, *faces, **options).text.replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("typed", "faces", "start"),
    [
        (
            "d20+7 vs 15 for 2d6+4 slashing",
            [12, 3, 4],
            "## ✅ 19 hits · 11 slashing\nTo hit [12] + 7, against AC 15\nDamage [3, 4] + 4",
        ),
        ("d20+7 vs 15 for 2d6+4", [7], "## ❌ 14 misses\nTo hit [7] + 7, against AC 15\n-#"),
        ("d20+17 vs 10 for d6", [1], "## ❌ 18 misses\nTo hit [**1**] + 17, a natural 1\n-#"),
        (
            "d20 crit>=19 for d6+1",
            [19, 2, 3],
            "## 🌟 19 is a critical hit · 6 damage\nTo hit [19], a natural 19",
        ),
        ("d20+7 for d8 cold + d4 fire", [9, 5, 2], "## 🎲 16 to hit · 7 damage\n**5 cold + 2 fire**\nTo hit"),
        ("d20 vs 5 for d4-3", [9, 1], "## ✅ 9 hits · no damage"),
        ("2d6 fire save dc 15 half", [3, 4], "## 🎲 7 fire · 3 on a save\nSave DC 15\nDamage [3, 4]"),
        ("d8 save dc 15 negates", [3], "## 🎲 3 damage · none on a save"),
        ("2d6 save d20+2 dc 15 half", [3, 4, 13], "## 🛡️ 15 saves · 3 damage\nSave [13] + 2, against DC 15"),
        ("2d6 save d20+2 dc 15 half", [3, 4, 12], "## ✅ 14 fails the save · 7 damage"),
        (
            "d20 vs 9 for d6 [Claw] & d20 vs 9 for d8 [Bite] once d4",
            [2, 10, 5, 3],
            "## 1 of 2 hit · 8 damage\n❌ Claw: **2 misses**\n-# to hit [2], against AC 9\n"
            "✅ Bite: **10 hits · 8 damage**\n-# to hit [10], against AC 9 · damage [5] · once a turn [3]",
        ),
        (
            "2#d20 for d6 once d4",
            [2, 1, 10, 5, 3],
            "## Up to 9 damage\n🎲 **2 to hit · 1 damage**\n-# to hit [2] · damage [1]\n"
            "🎲 **10 to hit · 5 damage**\n-# to hit [10] · damage [5]\nOn the first to land: **3 more**",
        ),
        ("2d6+4 slashing + d6 fire", [1, 2, 6], "# 13\n**7 slashing + 6 fire**\n"),
        ("pbta +1", [3, 4], "## Weak hit · 8\n`pbta +1` [3, 4] + 1\n-# Powered by the Apocalypse"),
        ("dh +2 dc 13", [4, 9], "## Success with fear · 15\n`dh +2 dc 13` Hope [4] + Fear [9] + 2"),
        ("coc 55 bonus 1", [10, 7, 10], "## Failure ❌ · 70\n`coc 55 bonus 1` tens [00, 70] · units [0]"),
        ("sw d8+1", [8, 3, 2], "## Raise 🌟 · 12, 2 raises\n`sw d8+1` trait [8💥+3] or wild [2] + 1"),
        ("v5 2 hunger 1", [3, 1], "## Bestial failure 💀 · 0 successes\n`v5 2 hunger 1` [3] · hunger [1]"),
        ("death save adv", [4, 20], "## Back up 🌟 · 20\n`death save adv` [~~4~~, **20**]"),
    ],
)
def test_a_reply_leads_with_what_happened(typed, faces, start):
    assert shown(typed, *faces).startswith(start)


@pytest.mark.parametrize("ac", [None, 12, 73])
@pytest.mark.parametrize("natural", [1, 2, 11, 20])
def test_an_attack_says_only_what_is_true(natural, ac):
    text = shown(f"d20+3 {f'vs {ac}' if ac else ''} for 2d6", natural, 5, 5, 5, 5)
    judged = ac and ("hits" if natural + 3 >= ac else "misses")
    expected = {1: "misses", 20: "critical hit"}.get(natural, judged)
    said = [
        phrase for phrase in ("hits", "misses", "critical hit", "doubles", "jail") if phrase in text.lower()
    ]
    assert said == ([expected] if expected else [])
    assert ("[5, 5" in text) == (expected != "misses")


@pytest.mark.parametrize(
    ("natural", "ladder"),
    [
        (12, "critical success up to DC 11, success up to DC 21, failure up to DC 30, then critical failure"),
        (20, "critical success up to DC 29, success up to DC 38, then failure"),
        (1, "failure up to DC 10, then critical failure"),
    ],
)
def test_pathfinder_without_a_dc_says_where_each_degree_ends(natural, ladder):
    assert shown("pf2 +9", natural).endswith(f"Pathfinder 2 · {ladder}")


@pytest.mark.parametrize(("typed", "face"), [("d20+17 vs 10", 1), ("d20 vs 25", 20), ("d20<=10", 1)])
def test_a_natural_that_does_not_decide_a_test_says_so(typed, face):
    text = shown(typed, face)
    assert "only the total counts" in text
    assert not {"💀", "🌟"} & set(text)


@pytest.mark.parametrize(
    ("typed", "announced", "in_a_run"),
    [
        ("2d6", True, True),
        ("2d6 my move", True, True),
        ("2d6+4 greatsword", True, False),
        ("2d6 fire", False, False),
        ("2d6+4 damage", False, False),
        ("d6 cold + d6 fire", False, False),
        ("2d6 save dc 12 half", False, False),
        ("pbta", False, False),
    ],
)
def test_damage_is_no_throw_of_doubles(typed, announced, in_a_run):
    assert ("Doubles" in shown(typed, 4, 4)) == announced
    assert bool(pair_for_run(roller.replay(parse(typed), [4, 4]))) == in_a_run


@pytest.mark.parametrize(
    ("typed", "faces", "words"),
    [
        ("2d6=6,8,9", [2, 4], "needing 6, 8 or 9"),
        ("6<=2d6<=9", [2, 4], "needing 6 to 9"),
        ("d6!o", [6, 6], "explodes once on 6"),
        ("d6!p", [6, 4], "[6💥, 4→3]"),
        ("{2d6,d12}kh1", [1, 2, 9], "keeps the highest of the totals"),
    ],
)
def test_tests_and_modifiers_are_put_in_words(typed, faces, words):
    assert words in shown(typed, *faces)


@pytest.mark.parametrize(
    "typed", ["100#d20+7 for 9d6 fire + 9d6 cold once 3d6", "100#sr 100", ";".join(["d20 for d6"] * 45)]
)
def test_the_largest_turns_and_pools_fit(typed):
    choose = random.Random(1).choice
    expressions = (part.expression for part in parse_all(typed) for _ in range(part.times))
    rolls = roller.roll_all(expressions, lambda: choose)
    text = roll_card(rolls).text
    assert length(text) <= card.MAX_TEXT
    assert all(str(roll.total) in text for roll in rolls if roll.total)
    assert length(details_card(rolls, {}).text) <= card.MAX_TEXT


def test_details_rank_each_part_of_an_attack_and_a_games_outcome():
    attack = ranked_card([roller.replay(parse("d20+7 for d4 # Axe"), [11, 4])]).text
    assert "= **18** · Axe, to hit\nBeats 50% of rolls" in attack
    assert "= **4** · Axe, damage\nBeats 75% of rolls" in attack
    duality = ranked_card([roller.replay(parse("dh"), [5, 5])]).text
    assert "chance of 8.3%" in duality
    assert "Sorted Fear `d12`: 5" in duality


def test_json_of_a_turn_has_each_attack():
    def described(typed, *faces):
        return as_json.rolls([roller.replay(parse(typed), faces)])["rolls"][0]

    lone = described("d20+7 vs 15 for d6 fire", 12, 3)
    assert (lone["to_hit"], lone["outcome"], lone["total"], lone["subtotals"]) == (19, "hit", 3, {"fire": 3})
    turn = described("2#d20 vs 15 for d6", 3, 15, 4)
    assert [(each["to_hit"], each["outcome"], each["damage"]) for each in turn["attacks"]] == [
        (3, "miss", 0),
        (15, "hit", 4),
    ]
    assert described("blades 1", 5)["outcome"] == "partial success"


@pytest.mark.parametrize(("bonus", "in_a_file"), [(5, False), (10**12, True)])
def test_a_long_turn_gives_every_roll_to_hit_and_its_damage(bonus, in_a_file):
    [part] = recall(f"100#d20+{bonus} for d6+{bonus}")
    [rolled] = roller.roll_all([part.expression], lambda: lambda faces: faces[2])
    reply = roll_card([rolled])
    shown = reply.file[1].decode() if in_a_file else reply.text
    assert shown.count(f"{bonus + 3}→{bonus + 3}") == 100
    assert length(reply.text) <= card.MAX_PLAIN_TEXT
