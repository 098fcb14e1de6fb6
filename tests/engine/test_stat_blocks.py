import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.notation import read_dice, written
from bot.engine.stat_blocks import MAX_PASTE, every_reading, to_notation
from bot.errors import Refusal
from tests.engine.typed_dice import parse_all

OLD = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
NEW = "Melee Attack Roll: +4, reach 10 ft. "
PINCER = f"Pincer. {OLD}6 (1d8 + 2) slashing damage."
STING = f"Sting. {OLD}4 (1d4 + 2) piercing damage."
PINCERS, STINGS = "d20+4 for 1d8+2 slashing", "d20+4 for 1d4+2 piercing"

READ = {
    PINCER: f"{PINCERS} # Pincer",
    f"{NEW}6 (1d8 + 2) Slashing damage.": PINCERS,
    f"{NEW}Hit: 6 (1d8 + 2) Slashing damage plus 3 (1d6) Cold damage.": f"{PINCERS} + 1d6 cold",
    "Hook. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 15/45 ft., one target. "
    "Hit: 6 (1d8 + 2) slashing damage.": f"{PINCERS} # Hook",
    "> ***Rusty Hook.*** *Melee Weapon Attack:* −1 to hit, reach 5\u00a0ft.,\r\n> one target. "
    "*Hit:* 2 (1d6 − 1) slash-\ning damage.": "d20-1 for 1d6-1 slashing # Rusty Hook",
    "### Hook\n+4 to hit, reach 5 ft. Hit: [1d8+2](https://example.org/d8) slashing": f"{PINCERS}",
    f"hook: {OLD.lower()}6 (1d8+2) slashing damage": f"{PINCERS} # hook",
    f"{OLD}1 piercing damage.": "d20+4 for 1 piercing",
    f"{NEW}1 Piercing damage plus 2 (1d4) Acid damage.": "d20+4 for 1 piercing + 1d4 acid",
    f"Lasso. {OLD}The target is tangled. Dealing 4 slashing damage to the rope frees it.": "d20+4 # Lasso",
    f"{OLD}6 (1d8 + 2) slashing damage, and if the target is Small, it must succeed on a DC 11 Strength "
    "saving throw or fall over.": PINCERS,
    f"{OLD}3 (1d6) cold or fire damage (its choice) plus 2 (1d4) acid damage.": "d20+4 for 1d4 acid + 1d6",
    "Soot Cloud (Recharge 5–6). Each creature in a 20-foot cone must make a DC 12 Constitution saving throw, "
    "taking 14 (4d6) fire damage and 7 (2d6) poison damage on a failed save, or half as much damage on a "
    "successful one.": "4d6 fire + 2d6 poison con save dc 12 half # Soot Cloud",
    "Stomp. Each creature within 10 ft. of it must succeed on a DC 14 Dexterity saving throw or take 9 "
    "(2d8) thunder damage. It then moves up to half its speed.": "2d8 thunder dex save dc 14 negates # Stomp",
    "Each swimmer must make a DC 13 Strength saving throw. On a failure, it takes 9 (2d8) cold damage. "
    "On a success, it takes half the cold damage.": "2d8 cold str save dc 13 half",
    "Hum (1/Day). Wisdom Saving Throw: DC 13, one creature. Failure: 7 (2d6) Psychic damage, and it is "
    "dazed until the end of its turn. Success: Half damage only.": "2d6 psychic wis save dc 13 half # Hum",
    "Wisdom Saving Throw: DC 13. Failure: 7 (2d6) Psychic damage.": "2d6 psychic wis save dc 13 negates",
    f"{PINCER} It takes 2 fire damage at the start of each of its turns.": f"{PINCERS} # Pincer",
    f"> {PINCER} > ### Bonus Actions > - **{STING}": f"{PINCERS} # Pincer; {STINGS} # Sting",
    f"{PINCER} # {STING}": f"{PINCERS} # Pincer; {STINGS} # Sting",
    f"{OLD}6 (1d8 + 2) slash- ing damage.": PINCERS,
    "Wisdom Saving Throw: DC 9. Failure: 3 (1d6) Cold damage, and it is [Prone](/rules.md#prone). "
    "Success: Half damage.": "1d6 cold wis save dc 9 half",
    "Hot Shell. Whoever touches the crab takes 3 (1d6) fire damage.": "1d6 fire # Hot Shell",
    f"Hit Points 9 (2d8)\nActions\n{PINCER}\n{STING}": f"{PINCERS} # Pincer; {STINGS} # Sting",
    f"{PINCER[:-1]} {STING}": f"{PINCERS} # Pincer; {STINGS} # Sting",
    f"2#{PINCER} adv vs 15 # Crab": "2#d20+4 adv vs 15 for 1d8+2 slashing # Crab",
    f"Multiattack. The crab makes three attacks: two with its pincers and one with its sting. {PINCER} "
    f"{STING}": f"2#{PINCERS} [Pincer] & {STINGS} [Sting] # Multiattack",
    f"Multiattack. The crab makes two Pincer attacks. {PINCER}": f"2#{PINCERS} [Pincer] # Multiattack",
}

ASKED = {
    f"{OLD}6 (1d8 + 2) slashing damage, or 2 (1d4) with one claw.": [PINCERS, "d20+4 for 1d4 slashing"],
    f"{OLD}6 (1d8 + 2) slashing damage, or 7 (1d10 + 2) slashing damage if held in both claws, plus 2 (1d4) "
    "acid damage.": [f"{PINCERS} + 1d4 acid", "d20+4 for 1d10+2 slashing + 1d4 acid"],
    f"{OLD}6 (1d8 + 2) slashing damage plus 2 (1d4) acid damage, or 2 (1d4) slashing damage plus 1 acid "
    "damage while shrunk.": [f"{PINCERS} + 1d4 acid", "d20+4 for 1d4 slashing + 1 acid"],
    f"{OLD}6 (1d8 + 2) slashing damage in melee or 4 (1d4 + 2) piercing damage at range.": [PINCERS, STINGS],
    f"{NEW}6 (1d8 + 2) Slashing damage—or 2 (1d4) Slashing damage if the swarm is Bloodied.": [
        PINCERS,
        "d20+4 for 1d4 slashing",
    ],
    f"{NEW}6 (1d8 + 2) Slashing damage, plus 3 (1d6) Cold damage if it is night.": [
        PINCERS,
        f"{PINCERS} + 1d6 cold",
    ],
    f"{PINCER} A wet target takes an extra 3 (1d6) cold damage.": [
        f"{PINCERS} # Pincer",
        f"{PINCERS} + 1d6 cold # Pincer",
    ],
    f"{OLD}4 (1d4 + 2) piercing damage, and the target must make a DC 11 Constitution saving throw, taking 7 "
    "(2d6) poison damage on a failed save, or half as much damage on a successful one.": [
        STINGS,
        f"{STINGS}; 2d6 poison con save dc 11 half # if it lands",
    ],
    f"{PINCER} While held, it takes 3 (1d6) acid damage at the start of each of its turns.": [
        f"{PINCERS} # Pincer",
        f"{PINCERS} # Pincer; 1d6 acid # Pincer, later",
    ],
    f"{OLD}6 (1d8 + 2) slashing damage, and it itches for 1d4 hours.": [PINCERS, f"{PINCERS}; 1d4 # effect"],
    f"{OLD}7 (2d6) radiant damage if the target is a ghost.": ["d20+4 for 2d6 radiant", "d20+4"],
    "Melee Attack Roll: +4 (with Advantage if the target is wet), reach 5 ft. 6 (1d8 + 2) Slashing damage.": [
        PINCERS,
        "d20+4 adv for 1d8+2 slashing",
    ],
    "Melee Weapon Attack: +1 to hit (+4 to hit with a charm), reach 5 ft., one target. Hit: 3 (1d6) slashing "
    "damage, or 6 (1d8 + 2) slashing damage with a charm.": ["d20+1 for 1d6 slashing", PINCERS],
    "Wisdom Saving Throw: DC 13. Failure: 7 (2d6) Psychic damage at the start of each of its turns.": [
        "2d6 psychic"
    ],
    "Each listener must succeed on a DC 12 Wisdom saving throw or doze off.": ["d20 dc 12 # Wisdom save"],
    f"Multiattack. The crab makes two attacks, using Pincer or Sting. {PINCER} {STING}": [
        f"2#{PINCERS} [Pincer] # Multiattack",
        f"2#{STINGS} [Sting] # Multiattack",
        f"{PINCERS} # Pincer",
        f"{STINGS} # Sting",
    ],
    f"Multiattack. The crab makes one Pincer attack and two Kick attacks. {PINCER}": [f"{PINCERS} # Pincer"],
}


@pytest.mark.parametrize(("pasted", "notation"), READ.items(), ids=READ.values())
def test_an_action_whose_dice_always_count_is_read(pasted, notation):
    assert to_notation(pasted) == notation
    assert parse_all(pasted) == parse_all(notation)


@pytest.mark.parametrize(("pasted", "readings"), ASKED.items(), ids=[each[-1] for each in ASKED.values()])
def test_dice_that_count_only_sometimes_get_a_reading_each(pasted, readings):
    with pytest.raises(Refusal) as refusal:
        parse_all(pasted)
    assert list(refusal.value.suggestions) == [written(parse_all(reading)) for reading in readings]


@pytest.mark.parametrize(
    "text",
    [
        "+7 to hit, 2d6+4 slashing",
        "8d6 save dc 15 half",
        "d20+2 to make a DC 15 Constitution saving throw",
        f"sword # {PINCER}",
        "attack damage",
    ],
)
def test_notation_is_left_to_the_grammar(text):
    assert to_notation(text) is None


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Multiattack. The crab makes two Pincer attacks.", "together with the attacks"),
        (f"{OLD}1d8 + 2 + the spell's level slashing damage.", "in place of `the spell's level`"),
        ("Melee Spell Attack: your own bonus to hit, reach 5 ft. Hit: 1d8 fire damage.", "bonus to hit"),
        (PINCER + " It clacks." * 150, "1,500 characters"),
        (PINCER + " 1d4" * 40, "40 times"),
        (f"{PINCER} secret: me", "secret"),
    ],
    ids=["multiattack", "damage bonus", "bonus to hit", "length", "dice", "secret"],
)
def test_a_refusal_names_its_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        parse_all(pasted)


def test_a_paste_may_be_longer_than_notation():
    pasted = (PINCER + " It clacks." * 150)[:MAX_PASTE]
    assert parse_all(pasted) == parse_all(PINCER)


def test_a_menu_gets_every_reading():
    swipe = f"Swipe. {OLD}3 (1d6) slashing damage, or 4 (1d8) slashing damage if it is angry."
    assert every_reading(f"Multiattack. The crab makes two Pincer attacks. {PINCER} {swipe}") == [
        f"2#{PINCERS} [Pincer] # Multiattack",
        f"{PINCERS} # Pincer",
        "d20+4 for 1d6 slashing # Swipe",
        "d20+4 for 1d8 slashing # Swipe",
    ]


JOINTS = [" plus ", ", or ", " and ", " if it is wet, plus ", ". Later it takes ", ", and loses ", " ", " ("]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from([OLD, NEW, "Wisdom Saving Throw: DC 13, one creature. Failure: "]),
    st.lists(
        st.tuples(st.sampled_from(JOINTS), st.sampled_from(["fire damage", "cold damage", "hit points"])),
        max_size=3,
    ),
)
def test_no_dice_are_dropped_or_added(opening, more):
    pasted = f"{opening}3 (1d6) fire damage" + "".join(
        f"{joint}{count * 7 // 2} ({count}d6) {kind}" for count, (joint, kind) in enumerate(more, 2)
    )
    dice = set(re.findall(r"\dd6", pasted))
    assert set(re.findall(r"\dd6", " ".join(every_reading(pasted)))) == dice
    try:
        read = to_notation(pasted)
    except Refusal as refusal:
        assert refusal.suggestions
    else:
        assert sorted(re.findall(r"\dd6", read)) == sorted(dice)


def test_a_question_names_the_case():
    with pytest.raises(Refusal, match=r"`1d10\+2` counts only if held in both claws\.$"):
        to_notation(next(pasted for pasted in ASKED if "both claws" in pasted))


@pytest.mark.parametrize(
    "typed",
    [
        f"{PINCER} adv secret",
        f"{PINCER} in secret",
        f"{PINCER} (secret)",
        f"secret {PINCER}",
        f"{PINCER} x2",
        f"{PINCER} advntage",
    ],
)
def test_words_typed_with_a_paste_are_never_dropped(typed):
    with pytest.raises(Refusal):
        parse_all(typed)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (f"{PINCER} +2 to hit", "d20+4+2 for d8+2 slashing # Pincer"),
        (f"{OLD}7 damage.", "d20+4 for 7 damage"),
        (f"{OLD}6 (1d8 + 2) slashing damage plus 5 damage.", "d20+4 for d8+2 slashing + 5 damage"),
        (
            "Leap. It must make a DC 16 Strength or Dexterity saving throw or take 7 (2d6) cold damage.",
            "2d6 cold str save dc 16 negates # Leap",
        ),
    ],
)
def test_nothing_that_counts_is_left_out(text, read):
    assert written(parse_all(text)) == written(parse_all(read))


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        (f"{OLD}6 (ld8 + 2) slashing damage.", PINCERS),
        (f"{OLD}6 (1 d8 + 2) slashing damage.", PINCERS),
        (f"{OLD}18 (3d1O + 2) slashing damage.", "d20+4 for 3d10+2 slashing"),
        ("Melee Weapon Attack: +1 1 to hit. Hit: 3 (1d6) cold damage.", "d20+11 for d6 cold"),
        ("Melee Attack Roll: +1O, reach 5 ft. Hit: 3 (1d6) Cold damage.", "d20+10 for d6 cold"),
    ],
)
def test_a_scanned_page_is_read_as_it_was_printed(pasted, read):
    assert read_dice(pasted).parts == read_dice(read).parts


@pytest.mark.parametrize("amount", ["20 (ld8 + 2)", "6 (1d8 2)"])
def test_a_misprint_that_cannot_be_mended_is_named(amount):
    with pytest.raises(Refusal, match="looks misprinted"):
        read_dice(f"{OLD}{amount} slashing damage.")


@pytest.mark.parametrize(
    ("pasted", "first_offer"),
    [
        (PINCER.replace("Pincer", "Pincer (x2)"), f"2#{PINCERS}"),
        (PINCER.replace("Pincer", "Pincer x3"), f"3#{PINCERS}"),
        (PINCER.replace("Pincer", "Pincer (two attacks)"), f"2#{PINCERS}"),
        (PINCER.replace("Pincer", "2 Pincers"), f"2#{PINCERS}"),
        (f"{PINCER} The crab makes this attack twice.", f"2#{PINCERS}"),
        ("Quills. It looses five barbed quills. Each deals 3 (1d6) cold damage.", "5#d6 cold"),
        (f"{PINCER} It scores a critical hit on a roll of 19 or 20.", "d20+4 crit>=19 for d8+2 slashing"),
        (f"{OLD}16 (1d8 + 2) slashing damage.", PINCERS),
    ],
)
def test_a_number_that_could_change_the_dice_is_asked_about(pasted, first_offer):
    with pytest.raises(Refusal) as refusal:
        read_dice(pasted)
    assert (
        refusal.value.suggestions[0].partition(" # ")[0]
        == written(read_dice(first_offer).parts).partition(" # ")[0]
    )


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        (f"{PINCER}; 8d6", [f"{PINCERS} # Pincer", "8d6"]),
        (f"{PINCER[:-1]}; fireball; d4", [f"{PINCERS} # Pincer", "fireball", "d4"]),
        (f"d20+2 stealth; {PINCER}", ["d20+2 stealth", f"{PINCERS} # Pincer"]),
        (f"{PINCER}; {STING}", [f"{PINCERS} # Pincer", f"{STINGS} # Sting"]),
        (f"{PINCER} It is held (AC 10; 5 hit points); it cannot swim.", [f"{PINCERS} # Pincer"]),
    ],
)
def test_rolls_typed_beside_a_paste_are_kept(typed, rolls):
    assert every_reading(typed) == rolls
    assert to_notation(typed) == "; ".join(rolls)
