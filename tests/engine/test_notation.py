import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import parse
from bot.engine.bounds import span
from bot.engine.notation import recall, written
from bot.errors import Refusal
from tests.engine.typed_dice import commands, jumble, parse_all, totals

READINGS = {
    # Letter case, and what phones and pastes bring
    "1D20+4": "d20+4",
    "2D8KH1": "2d8kh1",
    "d20−3": "d20-3",
    "(d8 – 2) × 3 ÷ 2": "(d8-2)*3/2",
    "３ｄ８－１": "3d8-1",
    "d8\u00a0+\u202f2\u200b": "d8+2",
    "```3d4```": "3d4",
    "[[d12+1 ≥ 9]]": "d12+1>=9",
    "[[d20]]+[[d4]] to hit": "d20+d4 # to hit",
    "/r 1d20+3": "d20+3",
    # Dice and arithmetic
    "d%": "d100",
    "4df": "4dF",
    "d{3, 1,-2}": "d{-2,1,3}",
    "d{1,2,3}": "d3",
    "3d6x5": "3d6*5",
    "d6 x 10": "d6*10",
    "d6 × 6": "d6*6",
    "2d{1..66}": "2d{1..66}",
    "d{1..6}": "d6",
    "d8/(d4)": "d8/(d4)",
    "-1d20+3": "-1d20+3",
    "d8--2": "d8+2",
    "d8-(d4+1)": "d8-(d4+1)",
    "-(d8/2)": "-(d8/2)",
    "MAX(1, d4 - 2)": "max(1,d4-2)",
    # Modifiers
    "2d6ro<3": "2d6ro<=2",
    "2d6ro<=1": "2d6ro1",
    "4dFrr-1": "4dFrr-1",
    "2d8!8": "2d8!",
    "2d8! >9": "2d8! > 9",
    "(5d10) > 7": "(5d10)>7",
    "2d8 !!": "2d8!!",
    "2d8ma7mi2": "2d8mi2ma7",
    "5d6k2": "5d6kh2",
    "5d6d2": "5d6dl2",
    "5d6ph2": "5d6dh2",
    "5d6 ro1kl": "5d6ro1kl1",
    "2d6!kh3": "2d6!kh3",
    "7d10t6f1 vs 3": "7d10t6f1>=3",
    # Keywords and tests
    "advantage": "2d20kh1",
    "adv+4 climb": "2d20kh1+4 # climb",
    "d20 dis + 2": "2d20kl1+2",
    "d20ro1+d4 adv": "2d20ro1kh1+d4",
    "d20+1 with Advantage": "2d20kh1+1",
    "d20 disadv": "2d20kl1",
    "d20 dis adv": "d20",
    "d8+2d6+4 crit": "2d8+4d6+4",
    "3d6kh2 crit": "3d6kh2+3d6kh2",
    "d20 DC15 adv": "2d20kh1>=15",
    "d20 vs. ac 12": "d20>=12",
    "d20 > d20+1": "d20>d20+1",
    "2d20kh1 adv": "2d20kh1",
    "2d20kl1+3 adv": "d20+3",
    "d20 plus 2 minus d4": "d20+2-d4",
    "d20+3 AC 12": "d20+3>=12",
    # Sets and ranges
    "2d6 = 8, 6 or 9": "2d6=6,8,9",
    "4dF=-1,1 draw": "4dF=-1,1 # draw",
    "2d6! = 7 or 11": "2d6! = 7,11",
    "5 < 2d6 <= 9": "2d6 between 6 and 9",
    "9>=2d6>=6": "2d6 between 6 and 9",
    "2d6>=6 and <9": "2d6 between 6 and 8",
    "d20 between 5 and 15 adv": "2d20kh1 between 5 and 15",
    "2d6 = 4 to 6": "2d6 between 4 and 6",
    "2d6 = 9 or more": "2d6>=9",
    # Exploding once, penetrating, and groups
    "2d8!o>=7": "2d8!o>=7",
    "4d8!!pkh2": "4d8!!pkh2",
    "4d8!pl1": "4d8!dl1",
    "d1!o": "d1!o",
    "{ 3d4, d12+1, 7 } d1 + 2": "{3d4,d12+1,7}dl1+2",
    # Other languages, and words that stand for dice
    "3W8+1": "3d8+1",
    "2К10 + Д4": "2d10+d4",
    "2k6+1k4": "2d6+d4",
    "3T6": "3d6",
    "Stats Bo": "6#4d6kh3 # stats Bo",
    "2#blades 3 prowl": "2#blades 3 # prowl",
    # Damage types
    "1d8+2 Piercing plus 2d6 poison damage": "d8+2 piercing + 2d6 poison",
    "d8 cold + d6 fire crit": "2d8 cold + 2d6 fire",
    "d8 cold - d4 fire + d6": "d8 cold - d4 fire + d6",
    "8d6 fire": "8d6 # fire",
    "8d6 fire + 4": "8d6+4 # fire",
    "d8[cold]+d6[fire]": "d8+d6 # cold, fire",
    # Repeats
    "3 2d8": "3#2d8",
    "3x2d8": "3#2d8",
    "d20 hit; 2#d8 cut;": "d20 # hit; 2#d8 # cut",
    # Labels are never modifiers
    **{
        f"d20 {word}": f"d20 # {word}"
        for word in "dex please kill dfa xp trap magic rope e-mail disarm critter 🔥".split()
    },
    "d20 Dex Save": "d20 # Dex Save",
    "d20 vs the troll": "d20 # vs the troll",
    "d20 goblin #2": "d20 # goblin #2",
    "d8 ! cold": "d8 # cold",
    "d8! cold": "d8! # cold",
    "d8 # 2d6 +1 adv": "d8 # 2d6 +1 adv",
    "d8[cut]+d6[Cold] axe": "d8+d6 # cut, Cold axe",
    "d8 # " + "a" * 200: "d8 # " + "a" * 79 + "…",
}

QUESTIONS = {
    "4d6r<=2": ["4d6ro<=2", "4d6rr<=2"],
    "d8ro<2": ["d8ro1", "d8ro<=2"],
    "d8ro<1": ["d8ro1"],
    "d8rr>7": ["d8rr8", "d8rr>=7"],
    "d8!>8": ["d8! > 8", "d8!"],
    "2d8!7": ["2d8!=7", "2d8!>=7"],
    "2d8!>=12": ["2d8! >= 12"],
    "2d8e8": ["2d8!", "2d8!o"],
    "2d8x8": ["2d8*8", "2d8!"],
    "2d8x": ["2d8!"],
    "2d8 !": ["2d8!"],
    "6d8 d4": ["6d8+d4", "6d8dl4"],
    "5d10cs>=7": ["5d10t7"],
    "4d6kh3ro1 str": ["4d6ro1kh3 # str"],
    "4d6 - H": ["4d6dh1"],
    "3 d8": ["3d8", "3#d8"],
    "2x(d6+1)": ["2*(d6+1)", "2#d6+1"],
    "+d20+1": ["d20+1", "2d20kh1+1"],
    "-d20": ["-1d20", "2d20kl1"],
    "-2": ["d20-2"],
    "12": ["d12", "d20+12"],
    "d20 hide dis": ["2d20kl1 # hide", "d20 # hide dis"],
    "d20 aid +2": ["d20+2 # aid", "d20 # aid +2"],
    "d20 hide dc 15": ["d20>=15 # hide", "d20 # hide dc 15"],
    "4d6 drop lowest": ["4d6dl1", "4d6 # drop lowest"],
    "4d6 keep best 3": ["4d6kh3", "4d6 # keep best 3"],
    "2d8+3 r1 axe": ["2d8ro1+3 # axe", "2d8rr1+3 # axe", "2d8+3 # r1 axe"],
    "2d8+3 ro<3": ["2d8ro<=2+3", "2d8+3 # ro<3"],
    "2d20+5 kh": ["2d20kh1+5", "2d20+5 # kh"],
    "4d6 k 3": ["4d6kh3", "4d6 # k 3"],
    "d8[fire]min2": ["d8mi2 # fire", "d8 # fire min2"],
    "6d10 t7 b1": ["6d10t7 # b1"],
    "d20+5 (adv)": ["2d20kh1+5", "d20+5 # (adv)"],
    "d20+5 -adv": ["2d20kh1+5"],
    "2d6 axe + 1d4 rage": ["2d6+d4 # axe rage", "2d6 # axe + 1d4 rage"],
    "10 (2d6 + 3) cut": ["2d6+3 # cut", "10*(2d6+3) # cut", "10#2d6+3 # cut"],
    "d20+5 x2": ["2#d20+5", "(d20+5)*2"],
    "2d8 x8": ["2d8*8", "2d8!"],
    "d20 4": ["d20+4", "d20 # 4"],
    "d20+4dex": ["d20+4 # dex"],
    "hide d20+4": ["d20+4 # hide"],
    "d4r1+d8r1": ["d4ro1+d8ro1", "d4ro1+d8rr1", "d4rr1+d8ro1", "d4rr1+d8rr1"],
}

FAULTS = {
    " ; ": "which dice",
    "d8-": "should come here",
    "d8)": "closes nothing",
    "d8³": "what this means",
    "d8^2": "would not count",
    "0.5d8": "whole numbers",
    "d8!q": "modifier",
    "d20 ! 1": "explodes the dice that it touches",
    "4d6k>3": "would not count",
    "d20+5 (with advantage)": "not count",
    "d20+5 (+2 bless)": "not count",
    "d8ro9": "No face",
    "d8ro1ro2": "second modifier",
    "d8f1": "from a count",
    "2d8kh3": "rolls only 2",
    "2d8dl2": "leaves no dice",
    "2d20 adv": "single d20",
    "d1!": "never stop",
    "d4rr>=1": "never stop",
    "d4rr<=3!": "never stop",
    "d8/(d3-2)": "divide by zero",
    "d8+" * 170 + "1": "500 characters",
    "(" * 21 + "d8" + ")" * 21: "20 levels",
    "60#d8; 41#d8": "100 rolls",
    "10001d2": "10,000",
    "2#5001d2": "10,000 dice",
    "5000d2ro1!": "10,000 dice",
    "d1000000rr>=2": "rerolls",
    "d1000001": "1,000,000 sides",
    "d2*1000000000000000": "10^15",
    "d8t" + "9" * 400: "10^15",
}


@pytest.mark.parametrize(("typed", "reading"), READINGS.items())
def test_how_it_is_read(typed, reading):
    assert written(parse_all(typed)) == reading


@pytest.mark.parametrize(("typed", "offers"), QUESTIONS.items())
def test_what_is_unclear_gets_each_reading_offered(typed, offers):
    with pytest.raises(Refusal) as refused:
        parse_all(typed)
    assert list(refused.value.suggestions) == offers


@pytest.mark.parametrize(("typed", "reason"), FAULTS.items(), ids=lambda text: text[:20])
def test_a_refusal_names_its_cause(typed, reason):
    with pytest.raises(Refusal) as refused:
        parse_all(typed)
    assert reason in str(refused.value)


@pytest.mark.parametrize(
    "typed", ["10000d2", "100#100d2", "d1000000", "(" * 20 + "d8" + ")" * 20, "d2" + "*1" * 249]
)
def test_the_limits_themselves_are_allowed(typed):
    parts = parse_all(typed)
    assert list(recall(written(parts))) == parts


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("3d6!", (3, None)),
        ("10-d6!", (None, 9)),
        ("5d10!kh3", (3, 30)),
        ("min(d6!,9)", (1, 9)),
        ("2d6rr1mi3", (6, 12)),
    ],
)
def test_the_range(typed, ends):
    assert span(parse(typed).total) == ends


@pytest.mark.parametrize("typed", ["2#d6", "d6; d8"])
def test_parse_takes_one_expression(typed):
    with pytest.raises(ValueError, match="one roll"):
        parse(typed)


@settings(max_examples=1000)
@given(st.one_of(st.text(max_size=30), jumble, st.tuples(totals, jumble).map("".join)))
def test_any_text_parses_or_is_refused_with_offers_that_parse(typed):
    try:
        parts = parse_all(typed)
    except Refusal as refusal:
        assert [written(parse_all(offer)) for offer in refusal.suggestions] == list(refusal.suggestions)
    else:
        assert list(recall(written(parts))) == parts


@settings(max_examples=200)
@given(commands())
def test_a_reading_parses_back_to_the_same_tree(parts):
    assert list(recall(written(parts))) == parts
