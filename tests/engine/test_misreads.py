"""Doubtful dice are read, asked about, or rolled with a tip, and never misread in silence."""

from random import Random

import pytest

from bot.engine import roll
from bot.engine.notation import SecretMeant, recall, written
from bot.errors import Refusal
from tests.engine.typed_dice import WORDS, parse_all, parse_with_tips, phrase, saved_rolls

# The likeliest reading, which is offered first.
QUESTIONS = {
    # A word that names a rule
    "d20+1 advantge": "2d20kh1+1",
    "d20+1 hide with disadvatage": "2d20kl1+1 # hide",
    "d20 mit Vorteil": "2d20kh1",
    "1к20 с помехой": "2d20kl1",
    "d20+1 elven accuracy": "3d20kh1+1",
    "d10+2 critical hit": "2d10+2 # hit",
    "6d8 cold, halved": "6d8/2 # cold",
    "3d4 thrice": "3#3d4",
    "4d6kh3 six times": "6#4d6kh3",
    "2d20 keep lower": "2d20kl1",
    "5d6 best 3": "5d6kh3",
    "d20 minus two": "d20-2",
    "d20+3 stealth with guidance": "d20+3+d4 # stealth",
    "d20+3 bane": "d20+3-d4",
    "d12+3 GWF": "d12ro<=2+3",
    "3d6 rerolling 1s and 2s": "3d6ro<=2",
    "3d6 exploding": "3d6!",
    "d4-2 minimum 1": "max(1,d4-2)",
    "5d6/2 round up": "(5d6+1)/2",
    "claw with bless": "claw + bless to hit",
    "d20+2 with guidance for the lock": "d20+2+d4 # for the lock",
    "6d6 half rounded down": "6d6/2 # rounded down",
    "3d8 maximized shatter": "3d8mi8 # shatter",
    "5d6 without the lowest": "5d6dl1",
    "5d6 3 highest": "5d6kh3",
    "2d20 worst of two": "2d20kl1",
    "d20+1 CD 12": "d20+1>=12",
    "d20 plus strength": "d20 # plus strength",
    # Part of an attack that would go elsewhere
    "d20+4 for d8+2 to hit the bandit": "d20+4 for d8+2 # to hit the bandit",
    "d20+4 for d8 + 2d6 to hit": "d20+4 for d8+2d6 # to hit",
    "d20+4 to hit the bandit for d8+2": "d20+4 for d8+2 # to hit the bandit",
    "d20+4 vs 16 for d8+2 dc 11": "d20+4 vs 16 for d8+2 # dc 11",
    # A modifier that is unknown, or has strayed
    "3d8 ir2": "3d8rr<=2",
    "3d8 rr 1": "3d8rr1",
    "3d8 adv2": "3d8 # adv2",
    "7d10 t6ds9": "7d10t6",
    "2d20+5k1": "2d20kh1+5",
    "d10+3 t7": "d10+3>=7",
    "8d6 << 2": "8-8d6t3",
    "3d6xo": "3d6!o",
    # A saved name after a comma or an operator
    "atk, fireball": "d20+5 # atk; 8d6 # fireball: fire",
    "atk axe + bless": "d20+5+d4 # axe",
    "3 atk": "3#d20+5 # atk",
    # A keyword that changes what follows
    "d20+2 dis x3": "3#2d20kl1+2",
    "d20+2 ×3": "3#d20+2",
    "d20+2 adv /2": "(2d20kh1+2)/2",
    "2d4+1 crit x3": "6d4+1",
    "4d6kh3 x6": "6#4d6kh3",
    "d20 crit range": "d20 # crit range",
    # Other games' shorthand
    "d20+11/+6/+1 ac 20": "d20+11>=20; d20+6>=20; d20+1>=20",
    "d20+6/1": "d20+6; d20+1",
    "2d4+3/18-20": "2d4+3",
    "d12+3/x3": "d12+3",
    "6k3": "6d3",
    # A test cut short
    "2d6=6-8": "2d6 between 6 and 8",
    "d20 15+": "d20>=15",
    "d20+1 (DC 12)": "d20+1>=12",
    "2d6 is 7": "2d6=7",
    "5d10 count successes": "5d10 # count successes",
    "2d6=6/8": "2d6=6,8",
    # A cause that lies elsewhere
    "3s8+1": "3d8+1",
    "2d6+d1O": "2d6+d10",
    "d20 + five": "d20+5",
    "(d8, 2d6)kh1": "{d8,2d6}kh1",
    "d20+5 bardic d6": "d20+5+d6 # bardic",
    "d8 slashing, d6 fire": "d8 slashing + d6 fire",
    "d20+5 hit, d8+3 dmg": "d20+5 for d8+3 # hit",
    "12d": "d12",
    "2d+3": "2d6+3",
    "d20+5 dsi stealth": "2d20kl1+5 # stealth",
    "firebal +2": "8d6+2 # fireball: fire",
    "d20+6 3d8+4": "d20+6 for 3d8+4",
    "(d20+4>=13)*(d8+2)": "d20+4 vs 13 for d8+2",
    "floor(3d6/2)+1": "3d6/2+1",
    "ceil(3d6/2)": "(3d6+1)/2",
    "[Stealth] d20+2": "d20+2 # Stealth",
    "d8, d10, and d12": "d8; d10; d12",
}

SECRETS = {
    "d20 secret: gm": "d20",
    "d20+1 insight (blind)": "d20+1 insight",
    "d20 secret stealth": "d20  stealth",
    "d20 secret reflex save": "d20  reflex save",
    "d20 hidden from the party": "d20  from the party",
    "d20+4 secret for d8": "d20+4  for d8",
    "/gmr d20": "d20",
    "d20 privately": "d20",
    "d20 to the DM": "d20",
    "secret d20": "d20",
    "d20 hide # GM only; d6": "d20 hide; d6",
    "/gmroll d20": "d20",
    "p 4d6": "4d6",
    "2#d20[secret]": "2#d20",
    "2d6r1 hidden": "2d6r1",
    "d20 hide adv secret": "d20 hide adv",
    "d6; sword GM only": "d6; sword",
}

TIPS = {"2d6ro<3 axe": ["2d6ro<=3 # axe"], "3d8--1": ["3d8-3"]}

# Other bots read these otherwise, and so may the player.
DOUBTFUL = {
    "4d8!>6": ["4d8!>=7", "4d8!>=6"],
    "-d%": ["-1d100", "(2d10kh1-1)*10+d10"],
    "+d12+1": ["d12+1", "2d12kh1+1"],
    "d66+1": ["d6*10+d6+1", "d{1..66}+1"],
    "6d10>7": ["6d10t7", "6d10t8", "(6d10)>7"],
    "6d10 dc 7": ["6d10t7", "(6d10)>=7"],
    "8d6<3": ["8-8d6t4", "8-8d6t3", "(8d6)<3"],
    "2d20<=12": ["2-2d20t13", "(2d20)<=12"],
    "d20 for d8 +d8 on a critical": ["d20 for d8+d8 # on a critical"],
    "5d6p2": ["5d6dl2"],
    "6d8x2=8": ["6d8!", "6d8*2=8"],
    "d6+2 crit + 2d8; d4": ["2d6+2+4d8; d4", "2d6+2+2d8; d4"],
    "d20+4 for d8 crit +d8": ["d20+4 for d8+d8 crit", "d20+4 for d8 # crit +d8"],
    "d6/d8": ["d6", "d8", "d6/(d8)"],
    "d20+5x2": ["2#d20+5", "(d20+5)*2"],
    "2d6 x3": ["3#2d6", "2d6*3"],
    "2d6 x 4": ["4#2d6", "2d6*4"],
    "d100 vs 40": ["coc 40", "d100<=40", "d100>=40"],
}

LABELS = (
    "secret passage|hidden blade|blind fighting|find the secret|spot hidden|half-elf|half plate|double axe"
    "|critical injury|best guess|keep watch|max hp|Max the bard|advance|adventure|salvage|vantage point"
    "|climb higher|goblin 2|sword, shield|str/dex|save vs bane|twice as nice|exploding barrel|atk"
    "|fireball-proof|heal <@123456789012345678>|<:crit_d20:123456789012345678>"
    "|<@&123456789012345678>|in <#123456789012345678>|dex save (trap)|con save [poison]|puerta secreta"
    "|hidden trap check|is it hidden|thanks GM|Troll's Bane|concentration on bless|best of luck"
).split("|")


@pytest.mark.parametrize(("typed", "likeliest"), QUESTIONS.items())
def test_what_may_have_been_meant_to_count_asks(typed, likeliest):
    with pytest.raises(Refusal) as refused:
        parse_all(typed, saved_rolls)
    assert refused.value.suggestions[0] == likeliest


@pytest.mark.parametrize(("typed", "dice"), SECRETS.items())
def test_what_may_be_a_secret_is_never_offered_in_public(typed, dice):
    with pytest.raises(SecretMeant, match="`secret` option") as refused:
        parse_all(typed, saved_rolls)
    assert (refused.value.suggestions, refused.value.dice) == ((), dice)


@pytest.mark.parametrize(("typed", "others"), TIPS.items())
def test_what_another_bot_reads_otherwise_rolls_with_a_tip(typed, others):
    assert [tip.suggestion for tip in parse_with_tips(typed)[1]] == others


@pytest.mark.parametrize(
    "typed", ["d6+10/2", "3d6 x10", "-1d4+3", "2d6=6", "2d6>6", "2d6<5", "3d6>=11", "d8+d6+2 crit"]
)
def test_ordinary_arithmetic_gets_no_tip(typed):
    assert not parse_with_tips(typed)[1]


@pytest.mark.parametrize("label", LABELS)
def test_an_ordinary_label_is_only_a_label(label):
    for dice in ("d20+3", "2d6+1"):
        parts, tips = parse_with_tips(f"{dice} {label}", saved_rolls)
        assert (written(parts), tips) == (f"{dice} # {label}", [])


@pytest.mark.parametrize("typed", ["d20+d4 bless", "2d6ro<=2 gwf", "8d6/2 half", "4d6kh3 drop lowest"])
def test_a_rule_that_the_dice_already_follow_is_a_label(typed):
    assert written(parse_all(typed)) == typed.replace(" ", " # ", 1)


def test_a_bonus_to_hit_that_is_set_apart_from_the_damage_needs_no_question():
    assert written(parse_all("d20+4 for d8+2 +d4 to hit")) == "d20+4+d4 for d8+2"


def test_a_reroll_of_that_face_or_less_is_offered_too():
    with pytest.raises(Refusal) as refused:
        parse_all("3d8r2")
    assert refused.value.suggestions == ("3d8ro2", "3d8rr2", "3d8ro<=2")


def test_not_equal_is_not_taken_for_an_explosion():
    with pytest.raises(Refusal, match="not equal") as refused:
        parse_all("2d6 != 7")
    assert not refused.value.suggestions


def test_after_a_hash_anything_is_a_label():
    for word in [*WORDS, "graze 4", "d66"]:
        if word not in (";", "secret"):
            [part], tips = parse_with_tips(f"d20 # {word}", saved_rolls)
            assert (part.expression.label, tips) == (word, [])


@pytest.mark.parametrize("stored", ["d8+3/19-20", "d20+17/12", "2d6=6-8", "2d6=6/8", "d20 # secret"])
def test_a_stored_reading_is_recalled_with_no_question(stored):
    assert written(recall(stored)) == stored


@pytest.mark.parametrize(
    ("stored", "typed_now"),
    [("d66", "d{1..66}"), ("5d10>7", "(5d10)>7"), ("d8/d10", "d8/(d10)"), ("-d4+3", "-1d4+3")],
)
def test_a_stored_reading_that_would_now_ask_keeps_its_meaning(stored, typed_now):
    assert written(recall(stored)) == typed_now
    assert list(recall(stored)) == parse_all(typed_now)


@pytest.mark.parametrize(("typed", "offers"), DOUBTFUL.items())
def test_what_players_could_mean_in_several_ways_asks(typed, offers):
    with pytest.raises(Refusal) as refused:
        parse_all(typed)
    assert list(refused.value.suggestions) == offers


@pytest.mark.parametrize(("typed", "count"), [("5d10>7", "`t7` counts"), ("10d6<4", "`10-10d6t4` counts")])
def test_a_question_about_counting_explains_a_count_that_it_offers(typed, count):
    with pytest.raises(Refusal, match=count):
        parse_all(typed)


def test_the_advice_for_a_label_that_names_a_secret_can_be_followed():
    with pytest.raises(SecretMeant, match="put `#` before it, and add what the roll is for"):
        parse_all("d20 blind")
    assert written(parse_all("d20 # blind swing")) == "d20 # blind swing"


def test_every_suggestion_rolls_without_a_further_question():
    random, choose, offered = Random(13), Random(1).choice, 0
    for _ in range(2500):
        try:
            parts, tips = parse_with_tips(phrase(random), saved_rolls)
        except Refusal as refusal:
            suggestions = list(refusal.suggestions)
        else:
            assert list(recall(written(parts))) == parts
            suggestions = [tip.suggestion for tip in tips]
        for suggestion in suggestions:
            for part in parse_all(suggestion, saved_rolls):
                assert roll(part.expression, choose).expression == part.expression
        offered += len(suggestions)
    assert offered > 1000
