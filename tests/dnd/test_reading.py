import pytest
from msgspec.structs import replace

from bot.dnd.action_lines import action_line
from bot.dnd.creature import Action, Creature, Defences, SavingThrow
from bot.dnd.plain_lines import write_creature
from bot.dnd.reading import MAX_TEXT, read_creature, why_unread
from bot.errors import Refusal
from tests.dnd.stat_blocks import MARKDOWN, NEW, OLD, PLAIN, WEB, wrapped

BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
BITES = "d20+4 for d6+2 piercing"
SPIT = "Spit. Ranged Weapon Attack: +4 to hit, range 30 ft., one target. Hit: 3 (1d6) acid damage."


def read(*lines, book="2024"):
    return read_creature("\n".join(["Newt", *lines]), book)


def action_lines(*lines):
    creature = read("Actions", *lines)
    return [action_line(action, creature.actions) for action in creature.actions]


@pytest.mark.parametrize(
    "block",
    [OLD, NEW, MARKDOWN, WEB, PLAIN, OLD.replace("\n", "\r\n\r\n"), NEW.replace(" ", "\u00a0")],
    ids=["2014", "2024", "markdown", "web", "plain", "blank lines", "hard spaces"],
)
def test_every_layout_gives_the_same_creature(block):
    assert write_creature(read_creature(block)) == PLAIN


@pytest.mark.parametrize("block", [OLD, NEW], ids=["2014", "2024"])
def test_a_column_may_break_its_lines_anywhere(block):
    widths = [
        width for width in range(46, 90) if write_creature(read_creature(wrapped(block, width))) != PLAIN
    ]
    assert widths == []


def test_a_word_that_the_page_broke_is_mended():
    assert read_creature(OLD.replace("piercing", "pierc-\ning")) == read_creature(OLD)


def test_two_actions_may_share_a_line():
    assert [action.name for action in read(f"{BITE} {SPIT}").actions] == ["Bite", "Spit"]


def test_plain_lines_may_come_in_any_order():
    name, *lines = PLAIN.splitlines()
    backwards, forwards = read_creature("\n".join([name, *reversed(lines)])), read_creature(PLAIN)
    assert replace(backwards, actions=backwards.actions[::-1]) == forwards


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            f"{BITE} It must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a "
            "failed save, or half as much damage on a successful one.",
            f"Bite: {BITES}; 2d6 poison con save dc 11 half",
        ),
        (
            f"{BITE} It must succeed on a DC 10 Constitution saving throw or be paralyzed for 1 minute. "
            "It can repeat the saving throw at the end of each of its turns.",
            f"Bite (lays paralyzed, con save dc 10, 10 rounds, save repeats): {BITES}",
        ),
        (
            f"{BITE} If the newt ran 20 feet, the target has the Prone condition.",
            f"Bite (partly read): {BITES}",
        ),
        (
            f"{BITE} It is grappled (escape DC 12). Until this grapple ends, it is restrained.",
            f"Bite (lays restrained, partly read): {BITES}",
        ),
        (SPIT, "Spit (ranged): d20+4 for d6 acid"),
        (BITE.replace("Weapon", "Spell"), f"Bite (magical): {BITES}"),
        (
            "Croak (2/Day). Wisdom Saving Throw: DC 12, each enemy in a 20-foot Emanation. Failure: "
            "The target has the Frightened condition until the end of its next turn.",
            "Croak (2/day, lays frightened, wis save dc 12, 1 round, area)",
        ),
        (
            "Mend (Recharges after a Short or Long Rest). The newt regains 7 (2d6) hit points.",
            "Mend (healing, 1/short rest, self): 2d6",
        ),
        ("Vanish. The newt is gone.", "Vanish (reminder)"),
    ],
)
def test_an_action_says_what_its_dice_cannot(text, line):
    assert action_lines(text) == [line]


@pytest.mark.parametrize(
    ("routine", "lines"),
    [
        ("makes 2 bite attacks", ["Multiattack: 2#Bite"]),
        ("makes one Bite attack and uses Spit twice", ["Multiattack: Bite & 2#Spit"]),
        ("makes two attacks, using Bite or Spit", ["Multiattack: 2#Bite", "Multiattack (Spit): 2#Spit"]),
        ("makes two Bite attacks. It can replace one with Spit", ["Multiattack (partly read): 2#Bite"]),
        ("makes as many attacks as it has tails", ["Multiattack (reminder)"]),
    ],
)
def test_a_multiattack_is_made_of_the_attacks_that_it_names(routine, lines):
    assert action_lines(f"Multiattack. The newt {routine}.", BITE, SPIT)[:-2] == lines


def test_a_multiattack_names_the_action_behind_each_strike():
    assert read_creature(OLD).actions[0].parts == ("Bite", "Claw", "Claw")


def test_legendary_actions_take_the_dice_of_what_they_name():
    creature = read(
        "Legendary Resistance (2/Day). It may succeed instead.",
        "Actions",
        BITE,
        "Legendary Actions",
        "The newt can take 2 legendary actions, choosing from these.",
        "Snap (Costs 2 Actions). The newt makes a bite attack.",
    )
    assert (creature.legendary_actions, creature.legendary_resistances) == (2, 2)
    assert creature.actions[1] == Action("Snap", BITES, cost="legendary", legendary_cost=2)


def test_regeneration_has_its_amount_and_what_stops_it():
    creature = read(
        "Regeneration. The newt regains 5 hit points at the start of its turn. Acid or fire damage stops "
        "this. It dies only if it starts its turn with 0 hit points."
    )
    assert write_creature(creature) == "Newt\nRegeneration 5, even from 0, stopped by acid or fire"


def test_a_defence_that_holds_only_sometimes_is_not_applied_always():
    creature = read(
        "Damage Resistances cold; piercing and slashing from nonmagical attacks",
        "Damage Vulnerabilities fire while dry",
    )
    assert creature.defences == Defences(resistances=("cold",))
    assert creature.nonmagical_defences == Defences(resistances=("piercing", "slashing"))
    assert creature.unread == ("Vulnerabilities fire while dry",)


def test_spellcasting_gives_slots_and_spells_with_the_casters_figures():
    creature = read(
        "Wis 16",
        "Spellcasting. The newt is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save "
        "DC 14, +6 to hit with spell attacks).",
        "Cantrips (at will): sacred flame, light",
        "1st level (4 slots): cure wounds,",
        "bless",
        "2nd level (2 slots): hold person",
        "1/day each: fireball (level 4 version), newt's luck",
        book="2014",
    )
    assert creature.slots == (4, 2)
    assert [spell.dice for spell in creature.spells if spell.dice] == [
        "2d8 radiant dex save dc 14 negates",
        "d8+3",
        "9d6 fire dex save dc 14 half",
    ]
    assert creature.action("hold person").save == SavingThrow("wis", 14)
    assert creature.action("fireball").uses == 1
    assert creature.action("newt's luck").kind == "reminder"


def test_a_sheets_names_and_bonuses_may_be_on_lines_of_their_own():
    creature = read(
        "Level 3 Wizard\nPerception\n+5\nSaving Throws\nStrength\n-1\nINT +6\nSkills\n+4\nArcana",
        "Attacks\nStaff\n+2\n1d6 bludgeoning\n| Longbow | 150/600 | +7 | 1d8+4 piercing |",
    )
    assert (creature.character_class, creature.level) == ("Wizard", 3)
    assert creature.saves == {"str": -1, "int": 6}
    assert creature.skills == {"perception": 5, "arcana": 4}
    assert creature.actions == (
        Action("Staff", "d20+2 for d6 bludgeoning"),
        Action("Longbow", "d20+7 for d8+4 piercing", ranged=True),
    )


@pytest.mark.parametrize(
    "line",
    ["Speed 30 ft.", "Luck 7", "AC 12 (15 with a shield)", "HP -5", "Gold: 150", "Zap: 3d6!>4", "Str 100"],
)
def test_a_number_that_is_not_used_is_listed(line):
    assert read(line).unread == (line,)


def test_a_sentence_with_a_number_that_is_not_used_is_listed():
    sentence = "It loses 3 (1d6) hit points each hour."
    assert read(f"{BITE} {sentence}").unread == (f"Bite. {sentence}",)


def test_dice_that_cannot_be_read_have_a_reason():
    assert "10,000 dice" in why_unread("Zap: 99999d6")


def test_a_players_name_and_notes_are_never_kept():
    assert "555" not in write_creature(read("Player: Agent 555", "Notes", "Ring 555 0100"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "nothing to read"),
        ("\nAC 15\nHP 3", "Line 2 should be the creature's name"),
        (f"{OLD}\n\n{NEW.replace('AC 14', 'AC 9')}", "Line 22, `AC 9`, gives a second armour class"),
        ("Newt\n" + "\n".join(f"Zap {number}: d6" for number in range(61)), "60 actions"),
        ("Newt\n" + "a" * MAX_TEXT, "20,000 characters"),
    ],
    ids=["empty", "no name", "two blocks", "actions", "length"],
)
def test_a_refusal_names_the_line_or_the_limit(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_creature(text)


@pytest.mark.parametrize(
    "creature",
    [
        Creature("AC 130", character_class="Fighter 3 / Rogue 2", level=5, hit_dice="3d10+2d8", initiative=0),
        Creature("ZED", cr=0, attacks_per_action=3, sneak_attack="3d6", reminders=("Rage, Reckless",)),
        Creature("Newt", unread=("The rest: 3", "AC 0", "Bite. Melee Attack Roll: +4" + "…")),
        Creature(
            "Newt",
            actions=(
                Action("Dagger, +1 (thrown)", "d20+5 for d4+3 piercing", ranged=True, magical=True),
                Action("Rainbow", "2d6 radiant"),
                Action("Class Act", "d6*10", "check"),
                Action("Net", "d20+3", "attack", condition="restrained"),
                Action("Rage", kind="reminder", cost="bonus", uses=3),
                Action("Touch", "5", "healing", targets=2),
            ),
            spells=(Action("Newt Ray", "2d6 cold", level=1, magical=True, higher=("3d6 cold", "4d6 cold")),),
        ),
    ],
)
def test_the_plain_lines_read_back_to_the_same_creature(creature):
    assert read_creature(write_creature(creature)) == creature


def test_the_plain_lines_keep_the_book_of_their_spells():
    cleric = read("Spells cure wounds", book="2014")
    assert read_creature(write_creature(cleric), "2024") == cleric


@pytest.mark.parametrize("width", range(24, 64))
def test_lists_of_bonuses_may_break_anywhere(width):
    lists = (
        "Saving Throws Str +9, Con +9, Wis +7, Cha +7\n"
        "Skills Deception +5, Investigation +5, Perception +6, Sleight of Hand +4, Stealth +4\nGear Rope"
    )
    assert read(wrapped(lists, width)) == read(lists)


@pytest.mark.parametrize(
    "text",
    [
        "Spellcasting. It is an 11th-|level spellcaster (spell save DC 16, +8 to hit with spell attacks). "
        "It has these |spells prepared:\nCantrips (at will): fire bolt",
        "Weakness. The newt has these |flaws:\nSunlight. It takes 20 radiant damage in the sun.",
        f"{BITE} |Armour worn by the target takes a -1 penalty |to its AC.",
        "Gaze. Wisdom Saving Throw: DC 12. Failure: It may sleep. |Otherwise, it takes 9 (2d8) |Cold damage.",
        "Sting. Constitution Saving Throw: DC 12. First Failure: It coughs. |Subsequent Failures: Gasps.",
    ],
)
def test_a_line_that_only_looks_like_a_heading_or_a_roll_goes_on_with_its_paragraph(text):
    assert replace(read(text.replace("|", "\n")), unread=()) == replace(
        read(text.replace("|", "")), unread=()
    )


@pytest.mark.parametrize(
    "foot", ["271", "271\nSystem Reference Document 5.2.1", "System Reference Document 5.1 271"]
)
def test_the_foot_of_a_page_is_not_taken_for_damage(foot):
    assert action_lines(BITE.replace(" piercing", f"\n{foot}\npiercing")) == [f"Bite: {BITES}"]


@pytest.mark.parametrize(
    "ending",
    [
        "Failure: 7 (2d6) Fire damage. Success: Haf damage.",
        "Failure: 7 (2d6) Fire damage. Success:",
        "It burns, taking 7 (2d6) damage on a failed save, or ha1f as rnuch damage on a successful one.",
        "It is burnt, taking 7 (2d6) fire damage on a failed save, or half",
    ],
)
def test_a_save_whose_half_is_damaged_is_not_guessed(ending):
    creature = read("Actions", f"Spray. Dexterity Saving Throw: DC 12. {ending}")
    assert creature.actions[0].dice is None
    assert "whether a save halves `2d6`" in why_unread(creature.unread[0])


def test_a_scanned_dc_is_mended():
    spray = "Spray. It must succeed on a DC l3 Dexterity saving throw or take 7 (2d6) fire damage."
    assert action_lines(spray) == ["Spray: 2d6 fire dex save dc 13 negates"]


@pytest.mark.parametrize(
    ("name", "magical"),
    [
        ("Dagger, +1", True),
        ("Mace of Terror", True),
        ("Giant Slayer Longsword", True),
        ("Flame Tongue (nonmagical)", False),
        ("Flurry of Blows", False),
        ("Longsword", False),
    ],
)
def test_a_weapons_name_may_say_that_it_is_magical(name, magical):
    creature = read(f"{name}: d20+5 for d8")
    assert creature.actions[0].magical == magical
    assert read_creature(write_creature(creature)) == creature


def test_an_action_with_uses_starts_even_after_a_lost_full_stop():
    assert action_lines(BITE.rstrip("."), "Vanish (1/Day). It is gone.")[1] == "Vanish (reminder, 1/day)"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "| AC | Speed | HP | Initiative |\n|--|--|--|--|\n| 13 | 30 ft. | 31 | +2 |",
            "AC 13\nHP 31\nInit +2",
        ),
        ("AC 12 | Speed 30 | Init +2", "AC 12\nInit +2"),
        ("Proficiency: +3", ""),
        ("Spell Slots: 1st: 4, 2nd: 2", "Slots 4 2"),
        ("Slots: level 3 (2)", "Slots 0 0 2"),
        ("Cantrips: Light\n1st level (2 slots): Shield", "Slots 2\nSpells light, shield"),
        ("Javelin +6 to hit (1d6+3 piercing), range 30/120", "Javelin: d20+6 for d6+3 piercing"),
        ("Warhammer | +6 | 1d8+3 B", "Warhammer: d20+6 for d8+3 bludgeoning"),
        ("| Dagger | +4 | 1d4+2 piercing | finesse, light |", "Dagger: d20+4 for d4+2 piercing"),
    ],
)
def test_a_sheets_lines_as_people_lay_them_out(typed, plain):
    assert replace(read(typed), unread=()) == read(plain)
