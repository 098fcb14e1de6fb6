import pytest

from tests.logs.samples import named, read, refusal, refused


def chat(*messages):
    """Each token of a result goes on a line of its own, as the browser copies it."""
    return "".join("\n".join([start, *result.split()]) + "\n" for start, result in messages)


NIGHT = chat(
    ("March 3, 2024 8:15PM", ""),
    ("Ann (GM):rolling 2d6+3", "( 3 + 5 )+3 = 11"),
    ("rolling 2d20kh1 + d4[bless] for stealth", "( 17 + 2 )+( 4 ) =21"),
    ("Bo:I need a 15 (or 16)", ""),
    ("rolling (1d6+2)*2", "(( 6 )+2)*2 = 16"),
    ("8:20PMAnn (GM):rolling 1d20cs=19", "( 2 ) = 2"),
)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n"])
def test_every_natural_face_counts_and_no_total(ending):
    assert named(NIGHT.replace("\n", ending)) == {
        "d20": {2: 2, 17: 1},
        "d6": {3: 1, 5: 1, 6: 1},
        "d4": {4: 1},
    }


def test_a_roll_without_a_name_is_the_last_speakers():
    assert named(NIGHT, "d6", by="player") == {"Ann (GM)": {3: 1, 5: 1}, "Bo": {6: 1}}


def test_rerolled_and_exploded_dice_are_throws_too():
    assert named(chat(("Bo:rolling 2d6!", "( 6 + 2 + 1 ) = 9"))) == {"d6": {1: 1, 2: 1, 6: 1}}


@pytest.mark.parametrize(
    "message",
    [
        ("rolling 1d6!!", "( 9 ) = 9"),
        ("rolling 1d6!p", "( 6 + 3 ) = 9"),
        ("rolling 4dF", "( - 0 + + ) = 1"),
        ("rolling 3d6", "( 2 ) = 11"),
        ("rolling 1d6+(2+3)", "( 2 )+(2+3) = 7"),
    ],
    ids=lambda message: message[0],
)
def test_a_roll_whose_faces_are_not_plain_is_skipped_and_counted(message):
    log = read(NIGHT + chat(message), "d6")
    assert log.series[0].rolls == 3
    assert "skipped 1 whose" in log.notes[0]


def test_dice_that_were_not_rolled_get_an_offer():
    assert refused(NIGHT, "d8").suggestions == refused(NIGHT, "2d6").suggestions == ("d6", "d20", "d4")


def test_an_impossible_face_is_named_with_its_roll():
    assert "Line 6 has `7`" in refusal(chat(("rolling d6", "( 1 ) =1"), ("rolling d6", "( 7 ) =7")))


def test_the_word_rolling_does_not_make_a_log_chat():
    assert named("rolling my d20\n3\n17\n") == {"rolling my d20": {3: 1, 17: 1}}


@pytest.mark.parametrize(
    ("start", "player"),
    [
        ("Ash:(To GM)", "Ash"),
        ("(To GM) Ash:", "Ash"),
        ("(From Ash):", "Ash"),
        ("(To GM):", "Cy"),
        ("Birch: the Bold:", "Birch: the Bold"),
        ("9:05PMBirch: the Bold:(To GM)", "Birch: the Bold"),
        ("note: the door is locked\n", "Cy"),
        ("Bo:I am rolling d20 (17) next\n= fun\n", "Bo"),
        ("Bo:rolling d20 in a moment\n", "Bo"),
    ],
)
def test_whispers_odd_names_and_chat_neither_lose_nor_add_a_roll(start, player):
    text = "Cy:hello\n" + chat((f"{start}rolling 1d20+2", "( 7 )+2 =9"))
    assert named(text, by="player") == {player: {7: 1}}
