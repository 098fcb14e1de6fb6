"""The slash commands as the bot declares them, and what typed text means to each kind of option."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import discord
import msgspec
from discord import AppCommandOptionType as OptionType
from msgspec import Struct
from simcord import MemberActor

from bot.app import Boxcars

Players: TypeAlias = Mapping[str, MemberActor]

_YES_OR_NO = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


class Hint(Exception):
    """Why nothing was sent to the bot. `lines` are what may have been meant."""

    def __init__(self, message: str, *lines: str) -> None:
        super().__init__(message)
        self.lines = lines


class Choice(Struct, frozen=True):
    name: str
    value: str | int | float


class Option(Struct, frozen=True):
    name: str
    description: str
    type: int
    required: bool = False
    autocomplete: bool = False
    choices: tuple[Choice, ...] = ()

    @property
    def kind(self) -> OptionType:
        return OptionType(self.type)

    @property
    def is_free_text(self) -> bool:
        return self.kind is OptionType.string and not self.choices

    def offers(self, players: Players) -> list[Choice]:
        """Everything that it can be, where that is a short list."""
        if self.kind is OptionType.boolean:
            return [Choice("true", "true"), Choice("false", "false")]
        if self.kind in (OptionType.user, OptionType.mentionable):
            return [Choice(f"@{name}", f"@{name}") for name in players]
        return list(self.choices)

    def read(self, text: str, players: Players) -> object:
        """The value that Discord would send. simcord checks its range and length."""
        if self.choices:
            meanings = {str(word): each.value for each in self.choices for word in (each.name, each.value)}
            return self._one_of(text, meanings, players)
        match self.kind:
            case OptionType.string:
                return with_mentions(text, players)
            case OptionType.boolean:
                return self._one_of(text, _YES_OR_NO, players)
            case OptionType.user | OptionType.mentionable:
                return self._one_of(text.removeprefix("@"), players, players)
            case OptionType.integer | OptionType.number:
                whole = self.kind is OptionType.integer
                try:
                    return int(text) if whole else float(text)
                except ValueError:
                    kind = "a whole number" if whole else "a number"
                    raise Hint(f"`{self.name}` takes {kind}, not “{text}”.") from None
            case OptionType.attachment:
                raise Hint(f"Choose the `{self.name}` with the + button.")
            case _:
                raise Hint(f"The demo cannot fill in `{self.name}`.")

    def _one_of(self, text: str, meanings: Mapping[str, object], players: Players) -> object:
        for word, meaning in meanings.items():
            if word.casefold() == text.casefold():
                return meaning
        listed = ", ".join(f"`{choice.value}`" for choice in self.offers(players))
        raise Hint(f"`{self.name}` is one of {listed}, not “{text}”.")


class Command(Struct, frozen=True):
    name: str  # with its group, as in "monopoly start"
    description: str
    options: tuple[Option, ...] = ()

    @property
    def usage(self) -> str:
        names = (option.name if option.required else f"[{option.name}]" for option in self.options)
        return " ".join([f"/{self.name}", *names])

    @property
    def file_option(self) -> Option | None:
        return next((option for option in self.options if option.kind is OptionType.attachment), None)


def declared_commands(bot: Boxcars) -> list[Command]:
    roots = bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    return [command for root in roots for command in _leaves(root.to_dict(bot.tree))]


def _leaves(declared: dict[str, Any], group: str = "") -> Iterator[Command]:
    name = group + declared["name"]
    nesting = (OptionType.subcommand.value, OptionType.subcommand_group.value)
    children = [option for option in declared.get("options", ()) if option["type"] in nesting]
    if not children:
        yield msgspec.convert(declared | {"name": name}, Command)
    for child in children:
        yield from _leaves(child, f"{name} ")


def with_mentions(text: str, players: Players) -> str:
    for name in sorted(players, key=len, reverse=True):
        text = re.sub(rf"(?<![\w<])@{re.escape(name)}(?!\w)", players[name].mention, text, flags=re.I)
    return text


def without_mentions(text: str, players: Players) -> str:
    for name, player in players.items():
        text = text.replace(player.mention, f"@{name}")
    return text
