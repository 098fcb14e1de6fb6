from types import SimpleNamespace

import pytest

from bot.demo.commands import Choice, Command, Hint, Option
from bot.demo.lines import read_line

TEXT, WHOLE, FLAG, USER, NUMBER, FILE = 3, 4, 5, 6, 10, 11
BO = SimpleNamespace(mention="<@2>")
PLAYERS = {"Bo": BO, "Bo Peep": SimpleNamespace(mention="<@3>")}
DICE = Option("dice", "What to roll", TEXT, required=True)
SECRET = Option("secret", "", TEXT, choices=(Choice("Only me", "me"), Choice("The GM", "gm")))
COMMANDS = [
    Command("roll", "", (DICE, Option("label", "", TEXT), SECRET)),
    Command("record", "", (DICE, Option("faces", "", TEXT))),
    Command("saved add", "", (Option("name", "", TEXT, required=True), DICE)),
    Command("saved list", ""),
    Command("speak", "", (Option("on", "", FLAG, required=True),)),
    Command("session gm", "", (Option("user", "", USER),)),
    Command("balance", "", (Option("hp", "", WHOLE, required=True), Option("risk", "", NUMBER))),
    Command("fairness", "", (Option("file", "", FILE), Option("private", "", FLAG))),
]


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/roll d20 + 5 adv stealth", {"dice": "d20 + 5 adv stealth"}),
        ("/roll d20+5 secret: me", {"dice": "d20+5", "secret": "me"}),
        (" /Roll Secret:the gm  dice : d20 ", {"dice": "d20", "secret": "gm"}),
        ("/roll Bite. Attack: +4\nHit: 5 (1d6 + 2)", {"dice": "Bite. Attack: +4 Hit: 5 (1d6 + 2)"}),
        ("/roll d20 label: “my secret: gone”", {"dice": "d20", "label": "my secret: gone"}),
        ("/roll d20 label: @bo, @Bo Peep, @Bob, a@Bo", {"dice": "d20", "label": "<@2>, <@3>, @Bob, a@Bo"}),
        ("/roll d20 label: a label: b", {"dice": "d20", "label": "a label: b"}),
        ("/record d20 3 17 20", {"dice": "d20", "faces": "3 17 20"}),
        ("/record 2d6 + 1 faces: 3 4", {"dice": "2d6 + 1", "faces": "3 4"}),
        ("/saved add fireball 8d6 fire", {"name": "fireball", "dice": "8d6 fire"}),
        ('/saved  add "sneak attack" 3d6', {"name": "sneak attack", "dice": "3d6"}),
        ("/saved add sneak attack dice: 3d6", {"name": "sneak attack", "dice": "3d6"}),
        ("/session gm @bo", {"user": BO}),
        ("/session gm Bo Peep", {"user": PLAYERS["Bo Peep"]}),
        ("/roll d20 secret: Only me", {"dice": "d20", "secret": "me"}),
        ("/balance 45 0.5", {"hp": 45, "risk": 0.5}),
        ("/fairness private: Yes", {"private": True}),
    ],
)
def test_a_line_gives_the_options_that_discord_would_send(line, options):
    assert read_line(line, COMMANDS, PLAYERS)[1] == options


@pytest.mark.parametrize(
    ("line", "cause", "meant"),
    [
        ("hello", "start with `/`", ["/help"]),
        ("2d6+3", "start with `/`", ["/roll 2d6+3"]),
        ("roll d20", "start with `/`", ["/roll d20"]),
        ("/", "no command", ["/help"]),
        ("/rol d20", "no command", ["/roll d20"]),
        ("/saved", "Which", ["/saved add", "/saved list"]),
        ("/saved ad axe d8", "Which", ["/saved add axe d8"]),
        ("/roll", "needs `dice`", []),
        ("/speak", "needs `on`", ["/speak on: true", "/speak on: false"]),
        ("/roll d20 secrte: me", "no option `secrte`", ["/roll d20 secret: me"]),
        ("/roll d20 Secert: me", "no option `Secert`", ["/roll d20 secret: me"]),
        ("/roll d20 secret:", "`secret` is empty", []),
        ("/roll d20 secret: you", "one of `me`, `gm`", []),
        ("/roll d20 secret: me secret: gm", "twice", []),
        ("/balance lots", "whole number", []),
        ("/saved list all", "no place for “all”", []),
        ("/session gm Zed", "one of `@Bo`", []),
        ("/fairness file: log.csv", "+ button", []),
    ],
)
def test_a_hint_names_the_cause_and_what_may_be_meant(line, cause, meant):
    with pytest.raises(Hint) as hint:
        read_line(line, COMMANDS, PLAYERS)
    assert cause in str(hint.value)
    assert list(hint.value.lines) == meant


@pytest.mark.parametrize(
    "command", ["/gmroll", "/gr", "/broll", "/blindroll", "/rollgm", "gmroll", "/secret"]
)
def test_another_bots_secret_roll_is_never_offered_in_public(command):
    with pytest.raises(Hint) as hint:
        read_line(f"{command} d20+5", COMMANDS, PLAYERS)
    assert hint.value.lines == tuple(f"/roll d20+5 secret: {kind}" for kind in ("me", "gm", "blind"))


def test_a_file_goes_only_to_a_command_that_takes_one():
    file = ("log.csv", b"1")
    assert read_line("/fairness", COMMANDS, PLAYERS, file)[1] == {"file": file}
    with pytest.raises(Hint, match="takes no file"):
        read_line("/roll d20", COMMANDS, PLAYERS, file)
