"""Buttons that are no longer posted, but are still in people's channels."""

from discord import Interaction

from bot.gateway.cog import Cog, on_tap
from bot.gateway.progress import Invocation
from bot.gateway.questions import run_again, tapped_label
from bot.ui.taps import Tap


class Pick(Tap):
    """A reading of unclear dice. The other fields are the options of its command."""

    place: int


class PickRoll(Pick, tag="pick"):
    secret: str | None
    label: str | None


class PickTray(Pick, tag="pick-tray"):
    nothing: None  # its id ends in a colon


class PickOdds(Pick, tag="pick-odds"):
    private: bool


class PickSimulate(Pick, tag="pick-simulate"):
    rolls: int
    seed: int | None
    private: bool


class PickBalance(Pick, tag="pick-balance"):
    hp: int
    risk: float
    low: float
    high: float


class PickSaved(Pick, tag="pick-saved"):
    name: str


class PickInitiative(Pick, tag="pick-initiative"):
    name: str | None


_COMMANDS: dict[type[Pick], str] = {
    PickRoll: "roll",
    PickTray: "tray",
    PickOdds: "odds",
    PickSimulate: "simulate",
    PickBalance: "balance",
    PickSaved: "saved add",
    PickInitiative: "initiative",
}


class Retired(Cog):
    @on_tap(*_COMMANDS)
    async def pick(self, interaction: Interaction, tap: Pick) -> None:
        given = {
            name: value for name in tap.__struct_fields__[1:] if (value := getattr(tap, name)) is not None
        }
        await run_again(
            interaction, Invocation(_COMMANDS[type(tap)], given | {"dice": tapped_label(interaction)})
        )
