"""The commands, options and buttons that a release offered all still work.

Each file in released/ is named for its release's schema, and its buttons are tapped on that database.
"""

import json
import shutil
from pathlib import Path

import pytest
from discord import app_commands

from bot.app import all_cogs
from bot.ui.card import Colour

RELEASED = Path(__file__).parent / "released"
DATABASES = Path(__file__).parent / "storage" / "released"
NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}
EXAMPLES = {
    "dice": "d6",
    "faces": "3 4",
    "name": "axe",
    "hp": 22,
    "what": "me",
    "spaces": "7",
    "change": "-1",
    "text": "prone",
    "target": "Goblin",
    "on": False,
    "book": "2014",
    "class": "rogue",
    "level": 1,
    "monsters": "ogre",
}


def listed(kind):
    return [(file.stem[-1], json.loads(file.read_text())) for file in sorted(RELEASED.glob(f"{kind}-*.json"))]


COMMANDS = [
    pytest.param(name, options, id=f"{schema} {name}")
    for schema, found in listed("commands")
    for name, options in found.items()
]
BUTTONS = [
    pytest.param(schema, button, id=f"{schema} {button['id']}")
    for schema, found in listed("buttons")
    for button in found
]


@pytest.fixture
def schema():
    return "1"


@pytest.fixture
def settings(tmp_path, schema):
    shutil.copy(DATABASES / f"schema-{schema}.sqlite", tmp_path / "boxcars.db")
    return {}


def as_in_that_evening(night, user, button=None):
    """Makes the next interaction one from the stored channel, and a tap of this button."""

    def change(payload):
        payload["channel"] = payload["channel"] | {"id": str((button or {}).get("channel", 10))}
        payload["member"] = payload["member"] | {"user": payload["member"]["user"] | {"id": str(user)}}
        if button:
            posted = {"type": 2, "style": 2, "label": button["label"], "custom_id": button["id"]}
            payload["message"] = payload["message"] | {"components": [{"type": 1, "components": [posted]}]}
            payload["data"] = payload["data"] | {"custom_id": button["id"]}

    night.rewrite_next_delivery(change)


@pytest.mark.parametrize(("name", "options"), COMMANDS)
def test_a_command_takes_all_that_it_took(name, options):
    declared = (each for cog in all_cogs() for each in cog.__new__(cog).walk_app_commands())
    [command] = [
        each for each in declared if isinstance(each, app_commands.Command) and each.qualified_name == name
    ]
    now = {option.display_name: option for option in command.parameters}
    assert {each.display_name for each in now.values() if each.required} <= {
        each for each in options if "required" in options[each]
    }
    for option, was in options.items():
        assert now[option].type.name == was["type"]
        assert not now[option].choices or {*was["choices"]} <= {
            choice.value for choice in now[option].choices
        }
        assert now[option].min_value is None or now[option].min_value <= was["min"]
        assert now[option].max_value is None or now[option].max_value >= was["max"]


async def test_every_command_is_answered(night):
    ann = night.person("Ann", manager=True)
    for name, options in dict(each.values for each in COMMANDS).items():
        as_in_that_evening(night, 1)
        reply = await ann(
            name, **{option: EXAMPLES[option] for option in options if "required" in options[option]}
        )
        assert reply.form or "went wrong" not in reply, name


@pytest.mark.parametrize(("schema", "button"), BUTTONS)
async def test_a_posted_button_still_works(night, button):
    person = night.person(NAMES[button["user"]])
    carrier = await person("tray")
    as_in_that_evening(night, button["user"], button)
    reply = await person.tap(carrier, "d4")
    assert button["says"] in reply
    assert "nothing changed" not in reply
    assert not (reply.private and reply.colour == Colour.BAD and not reply.buttons)


@pytest.mark.parametrize("unknown", ["pick:0:me:axe", "again:soon"])
async def test_a_button_that_is_not_known_says_how_to_get_a_fresh_card(night, ann, unknown):
    carrier = await ann("tray")
    as_in_that_evening(night, 1, {"id": unknown, "label": "2d6ro1"})
    reply = await ann.tap(carrier, "d4")
    assert reply.private
    assert "Run its command again" in reply
