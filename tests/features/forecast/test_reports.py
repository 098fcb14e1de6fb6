import json

import pytest
from msgspec.structs import replace

from bot.cli import main
from bot.dnd.books import BOOKS
from bot.dnd.creature import Action
from bot.dnd.monsters import find_monster, monster_names
from bot.dnd.scene import unhurt
from bot.dnd.status import Condition
from bot.dnd.stock import stock_party
from bot.errors import Refusal
from bot.features.forecast import jobs
from bot.features.forecast.lineup import Forecast, fresh_lineup
from bot.features.forecast.omissions import with_unknown_saves
from bot.features.forecast.playing import play
from bot.features.forecast.rating import rating_of
from bot.features.forecast.report import ForecastQuestion
from bot.features.forecast.stock_party import StockGroup, read_groups
from bot.features.forecast.variations import commonest, variations_of, with_count
from bot.features.forecast.words import how_often, sampled_percent
from tests.dnd.fighting import creature


def lineup(party, *monsters):
    return fresh_lineup([unhurt(0, each) for each in party], monsters, "2024", "spread")


@pytest.mark.parametrize(
    ("share", "words", "percent"),
    [
        (0, "fewer than 1 fight of 1,000", "under 1%"),
        (0.0052, "1 fight of 200", "under 1%"),
        (0.034, "1 fight of 30", "3%"),
        (0.25, "1 fight of 4", "25%"),
        (0.41, "4 fights of 10", "41%"),
        (0.97, "97 fights of 100", "97%"),
        (1, "nearly every fight", "over 99%"),
    ],
)
def test_a_sampled_share_is_never_certain(share, words, percent):
    assert how_often(share, "fight") == words
    assert sampled_percent(share) == percent


@pytest.mark.parametrize(
    "text",
    [
        "4 level 3",
        "4x lvl 3",
        "four 3rd-level characters",
        "level 3",
        "4 PCs at Level 3",
        "party of 4 lv3",
        "4l3",
    ],
)
def test_a_stock_party_as_people_type_it(text):
    assert read_groups(text) == [StockGroup(4, 3)]


def test_stock_classes_read_back_from_a_button():
    groups = read_groups("2 level 5 fighters and wizard 4")
    assert groups == [StockGroup(2, 5, "fighter"), StockGroup(1, 4, "wizard")]
    assert read_groups(",".join(group.written for group in groups)) == groups


@pytest.mark.parametrize(
    "text", ["4", "0 level 3", "4 level 3 bards", "4 level 3 or 5", "999999 level 1", ","]
)
def test_what_is_no_party_is_refused(text):
    with pytest.raises(Refusal):
        read_groups(text)


def not_counted_in(fight):
    return jobs.alone(ForecastQuestion(fight, ()), 200, 1).json()["not_counted"]


def test_all_that_is_not_played_is_named_and_the_weightiest_first():
    actions = (
        Action("Swallow", kind="reminder"),
        Action("Bite", "d20+4 for 3d6", condition="prone"),
        Action("Claw", "d20+4 for d6", condition="paralyzed"),
        Action("Grip", "d20+4 for d6", cost="bonus", condition="restrained", partly_read=True),
        Action("Riposte", "d20+4 for d6", cost="reaction"),
    )
    spells = (Action("Blast", "3d6", level=1), Action("Detect Magic", kind="reminder", level=1))
    beast = creature("Beast", actions=actions, spells=spells, reminders=("Amphibious", "Flyby"))
    rat = creature("Rat", actions=actions[1:2], reminders=("Swarm",), legendary_resistances=1)
    assert not_counted_in(lineup([creature("Hero")], (1, rat), (2, beast))) == [
        "Beast: paralyzed by Claw",
        "Beast: restrained by Grip",
        "Beast: Riposte",
        "Beast: Blast",
        "Beast: Swallow",
        "Beast: Flyby",
        "Rat: Swarm",
        "Hero: no attack is known",
    ]


def test_only_a_condition_that_no_rule_knows_is_named():
    fight = lineup([creature("Hero", actions=(Action("Jab", "d4"),))], (1, find_monster("Ogre", "2024")))
    status = replace(fight.party[0].status, conditions=(Condition("blind"), Condition("on fire")))
    assert not_counted_in(replace(fight, party=(replace(fight.party[0], status=status),))) == [
        "Hero: being on fire"
    ]


def test_whoever_lacks_a_bonus_to_save_is_named():
    assert with_unknown_saves(
        lineup([creature("Hero", abilities={})], (1, find_monster("Ghoul", "2014")))
    ) == ["Hero"]


def test_a_fight_too_slow_to_vary_still_gets_its_answer(monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_FOR_EXTRAS", -1)
    card = jobs.with_variations(ForecastQuestion(lineup([creature("Hero")], (1, creature())), ((1, "Foe"),)))
    assert card.text.startswith("### Hero drops in")
    assert "too large a fight to chart" in card.text
    assert [button.label for row in card.rows for button in row] == ["Start fight", "Details"]


def test_the_only_kind_of_monster_is_not_to_be_left_out():
    fight = lineup([creature("Hero")], (2, find_monster("Ogre", "2024")))
    assert (
        "Even **one Ogre** is too many" in jobs.with_variations(ForecastQuestion(fight, ((2, "Ogre"),))).text
    )


def test_of_kinds_that_are_as_common_the_toughest_is_varied():
    fight = lineup([creature()], (1, creature("Rat", hp=1)), (1, creature("Ogre", ac=9, hp=60)))
    assert commonest(fight).creature.name == "Ogre"


def by_total_hp(fight):
    """A stand-in for playing, in which each of the monsters' hit points adds a tenth of a percent."""
    return Forecast(1, 0, 0, 0, 0, sum(each.status.hp for each in fight.monsters) / 1000, 1, ())


@pytest.mark.parametrize(
    ("rats", "hp", "ogre_hp", "safe"),
    [(2, 7, 10, 5), (9, 7, 10, 5), (2, 7, 45, 0), (2, 7, 60, -1), (2, 1, 1, 38)],
)
def test_the_most_that_keep_a_death_under_5_percent(rats, hp, ogre_hp, safe):
    fight = lineup([creature()], (1, creature("Ogre", ac=9, hp=ogre_hp)), (rats, creature("Rat", hp=hp)))
    found = variations_of(fight, commonest(fight), by_total_hp(fight), by_total_hp)
    assert (found.monster, found.safe_count) == ("Rat", safe)
    assert rats in found.points


def test_a_lone_monster_is_varied_by_its_hit_points():
    fight = lineup([creature()], (1, creature("Ogre", hp=100)))
    found = variations_of(fight, commonest(fight), by_total_hp(fight), by_total_hp)
    assert list(found.points) == [25, 50, 75, 100, 150, 200]
    assert found.safe_hp == 45


def test_taking_monsters_out_of_a_running_fight_keeps_the_turn():
    fight = replace(lineup([creature()], (3, creature("Rat"))), order=(3, 1, 0, 2), turn=2)
    fewer = with_count(fight, commonest(fight), 1)
    assert (fewer.order, fewer.turn) == ((1, 0), 1)


@pytest.mark.parametrize(
    ("count", "difficulty"), [(2, "low"), (3, "moderate"), (4, "high"), (5, "beyond high")]
)
def test_the_books_rating(count, difficulty):
    assert rating_of(lineup([creature(level=1)] * 4, (count, creature(cr=0.5)))).difficulty == difficulty


@pytest.mark.parametrize("book", BOOKS)
def test_a_sample_of_the_books_monsters_can_be_played(book):
    """`benchmarks/forecast.py --books` plays them all."""
    for name in [*monster_names(book)[::40], "Tarrasque", "Lich"]:
        forecast = play(lineup(stock_party(4, 5), (1, find_monster(name, book))), 20, seed=1)
        assert forecast.win + forecast.wipe + forecast.undecided == pytest.approx(1)


def test_the_terminal_takes_files_and_gives_json(tmp_path, capsys):
    ash = tmp_path / "level 1.txt"
    ash.write_text("Ash\nAC 15\nHP 20\nAxe: d20+5 for d8+3 slashing")
    words = [
        "forecast",
        "--party",
        f"{ash},wizard 2",
        "--monsters",
        f"2 {ash}, ogre",
        "--fights",
        "300",
        "--seed",
        "1",
    ]
    assert main([*words, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert list(answer) == [
        "fights",
        "win",
        "wipe",
        "undecided",
        "drop",
        "death",
        "rounds",
        "party",
        "not_counted",
    ]
    assert [each["name"] for each in answer["party"]] == ["Ash", "Wizard"]
    assert "Wizard: Shield" in answer["not_counted"]
    assert main(words) == 0
    said = capsys.readouterr().out
    assert said.startswith("Someone drops in")
    assert f"in {answer['rounds']:.1f} rounds" in said
    assert main([*words, "--fights", "1000001"]) == 2
