"""The manual is held against the product."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from discord import app_commands

from bot.app import all_cogs
from bot.cli.arguments import build_parser
from bot.config import Settings, variable
from tests.engine.typed_dice import parse_all

PAGES = [Path("README.md"), Path("CHANGELOG.md"), *sorted(Path("docs").glob("*.md"))]


def read(name):
    return Path(name).read_text(encoding="utf-8")


def slash_commands():
    for cog in all_cogs():
        for command in cog.__new__(cog).walk_app_commands():
            if isinstance(command, app_commands.Command):
                options = (
                    option.display_name if option.required else f"[{option.display_name}]"
                    for option in command.parameters
                )
                yield " ".join([f"/{command.qualified_name}", *options])


def test_the_slash_commands_are_documented_with_their_options():
    assert sorted(re.findall(r"^\| `(/.*?)`", read("docs/commands.md"), re.M)) == sorted(slash_commands())


def test_the_terminal_commands_are_documented_with_their_flags():
    documented = dict(re.findall(r"^\| `boxcars (\w+)(.*?)`", read("docs/commands.md"), re.M))
    commands = build_parser()._subparsers._group_actions[0].choices
    assert documented.keys() == commands.keys()
    for name, command in commands.items():
        assert set(re.findall(r"--[\w-]+", documented[name])) == set(
            re.findall(r"--[\w-]+", command.format_usage())
        )


@pytest.mark.parametrize("setting", Settings.__struct_fields__)
def test_every_setting_is_documented(setting):
    assert f"| `{setting}` | `{variable(setting)}` |" in read("docs/hosting.md")
    assert f"{setting} = " in read("config.example.toml")
    assert variable(setting) in read("config.example.toml")


def test_the_notation_examples_parse():
    table = read("docs/rolling.md").partition("## Notation")[2].split("\n\n")[1]
    examples = [dice for row in table.splitlines() for dice in re.findall("`(.*?)`", row.split(" | ")[0])]
    assert len(examples) > 40
    assert all(map(parse_all, examples))


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_to_a_heading_find_it(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", read(page)):
        headings = re.findall(r"^#+ (.*)", read(page.parent / (target or page.name)), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit():
    verdict = subprocess.run(
        ["systemd-analyze", "verify", "deploy/boxcars.service"], capture_output=True, text=True
    )
    assert verdict.returncode == 0
    assert "boxcars" not in verdict.stderr
