"""/monopoly."""

from typing import Literal

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.features.monopoly import buttons, cards, odds_cards, roster, squares, turns
from bot.features.monopoly.landing_odds import landing_odds
from bot.features.monopoly.roster import Proposal
from bot.features.monopoly.rules import TurnOutcome
from bot.features.monopoly.state import Board
from bot.features.monopoly.turns import OutOfTurn
from bot.features.real_dice import game_throws
from bot.gateway.autocomplete import Choices, complete_player, matching
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready, update
from bot.table import game_steps
from bot.ui.card import Card, Colour


async def _complete_start(interaction: Interaction, typed: str) -> Choices:
    return matching("", ((name, name) for name in squares.completions(typed, several=False)))


async def _complete_targets(interaction: Interaction, typed: str) -> Choices:
    return matching("", ((name, name) for name in squares.completions(typed, several=True)))


class Monopoly(Cog):
    group = app_commands.Group(
        name="monopoly", description="Turns, doubles and jail for a game on your own board"
    )

    @group.command(description="Start a game")
    @app_commands.describe(
        players="The order, such as Ann, Bo, Cy. Without it, everyone throws for themselves",
        dice="bot: I throw. real: you throw, and tap what came up",
    )
    async def start(
        self, interaction: Interaction, players: str | None = None, dice: Literal["bot", "real"] = "bot"
    ) -> None:
        started = await self.write(interaction, roster.start, players, dice == "real")
        if isinstance(started, Proposal):
            await send(interaction, cards.proposal_card(started), private=True)
        else:
            await send(interaction, cards.status_card(started))

    @group.command(description="Throw for whoever's turn it is")
    @app_commands.describe(faces="What your own dice show, such as 34 or double 4")
    async def roll(self, interaction: Interaction, faces: str | None = None) -> None:
        game_throws.check_typed(faces)
        await _show(interaction, await self.write(interaction, turns.throw, faces))

    @group.command(
        description="The chance of stopping on a square or a colour: next turn, or in the long run"
    )
    @app_commands.rename(start="from")
    @app_commands.describe(
        start="Where the token is, such as Pacific or jail. Without it, the long run",
        to="Squares or sets, such as Boardwalk, orange or railroads",
        spaces="Instead of names: how far ahead each square is, such as 6 8 9",
    )
    @app_commands.autocomplete(start=_complete_start, to=_complete_targets)
    async def odds(
        self,
        interaction: Interaction,
        start: str | None = None,
        to: str | None = None,
        spaces: str | None = None,
    ) -> None:
        if spaces is None:
            asked = squares.read_start(start) if start else None, squares.read_targets(to) if to else []
            await send_when_ready(interaction, self.in_worker(interaction, odds_cards.board_card, *asked))
        elif start or to:
            raise Refusal("Give `spaces` by itself, or name the squares with `from` and `to`.")
        else:
            await send(interaction, odds_cards.spaces_card(landing_odds(spaces)))

    @group.command(description="Add a player at the end of the order")
    @app_commands.describe(player="A name or a mention: you unless you say")
    @app_commands.autocomplete(player=complete_player)
    async def join(self, interaction: Interaction, player: str | None = None) -> None:
        board = await self.write(interaction, roster.join, player)
        await send(interaction, cards.roster_card(board, "joins"))

    @group.command(description="Take a bankrupt player out of the order")
    @app_commands.describe(player="A name or a mention: you unless you say")
    @app_commands.autocomplete(player=complete_player)
    async def leave(self, interaction: Interaction, player: str | None = None) -> None:
        board = await self.write(interaction, roster.leave, player)
        await send(interaction, cards.roster_card(board, "is out of"))

    @group.command(description="The order, who is in jail, and the last throw")
    async def status(self, interaction: Interaction) -> None:
        await send(interaction, cards.status_card(await self.read(interaction, roster.status)))

    @group.command(description="End the game and sum it up")
    async def end(self, interaction: Interaction) -> None:
        await send(interaction, cards.summary_card(await self.write(interaction, roster.end)))

    @on_tap(buttons.CarryOn)
    async def carry_on(self, interaction: Interaction, _: buttons.CarryOn) -> None:
        board = await self.read(interaction, roster.status)
        await update(interaction, Card("✔️ The game goes on.", Colour.QUIET))
        await send(interaction, cards.status_card(board))

    @on_tap(buttons.StartOver)
    async def start_over(self, interaction: Interaction, tap: buttons.StartOver) -> None:
        board = await self.write(interaction, roster.start_over, tap.proposal)
        await update(interaction, Card("✔️ Started over.", Colour.QUIET))
        await send(interaction, cards.status_card(board))

    @on_tap(buttons.ThrowDice)
    async def throw(self, interaction: Interaction, tap: buttons.ThrowDice) -> None:
        await _show(interaction, await self.write(interaction, turns.throw, tap.faces, tap.step))

    @on_tap(buttons.GoAhead)
    async def go_ahead(self, interaction: Interaction, tap: buttons.GoAhead) -> None:
        board = await self.write(interaction, turns.go_ahead, tap.step, tap.faces, tap.for_whoever_is_due)
        await update(interaction, Card("✔️ Thrown." if board.outcome else "✔️ Joined.", Colour.QUIET))
        await send(
            interaction, cards.step_card(board) if board.outcome else cards.roster_card(board, "joins")
        )

    @on_tap(buttons.NotPlaying)
    async def not_playing(self, interaction: Interaction, tap: buttons.NotPlaying) -> None:
        board = await self.write(interaction, roster.unseat, tap.player)
        await send(interaction, cards.roster_card(board, "is out of"))

    @on_tap(buttons.EndGame)
    async def end_game(self, interaction: Interaction, tap: buttons.EndGame) -> None:
        await update(interaction, cards.summary_card(await self.write(interaction, roster.end, tap.step)))

    @on_tap(buttons.Resume)
    async def resume(self, interaction: Interaction, tap: buttons.Resume) -> None:
        board = await self.write(interaction, roster.resume, tap.step)
        await update(interaction, cards.status_card(board, "↩️ The game goes on"))

    @on_tap(buttons.SentToJail)
    async def send_to_jail(self, interaction: Interaction, tap: buttons.SentToJail) -> None:
        await _show(interaction, await self.write(interaction, turns.send_to_jail, tap.throw_step))

    @on_tap(buttons.Pay, buttons.UseCard)
    async def release(self, interaction: Interaction, tap: buttons.Pay | buttons.UseCard) -> None:
        how = TurnOutcome.PAID if isinstance(tap, buttons.Pay) else TurnOutcome.USED_CARD
        await _show(interaction, await self.write(interaction, turns.release, tap.step, how))

    @on_tap(buttons.UndoStep)
    async def undo(self, interaction: Interaction, tap: buttons.UndoStep) -> None:
        result = await self.write(interaction, turns.undo_or_ask, tap.step)
        if isinstance(result, Board):
            await update(interaction, cards.undone_card(result))
        else:
            await send(
                interaction, game_steps.undo_question(result, buttons.UndoAnyway(tap.step)), private=True
            )

    @on_tap(buttons.UndoAnyway)
    async def undo_anyway(self, interaction: Interaction, tap: buttons.UndoAnyway) -> None:
        board = await self.write(interaction, turns.undo, tap.step)
        await update(interaction, game_steps.UNDONE)
        await send(interaction, cards.undone_card(board))


async def _show(interaction: Interaction, result: Board | OutOfTurn) -> None:
    if isinstance(result, OutOfTurn):
        await send(interaction, cards.out_of_turn_card(result), private=True)
    elif result.has_keypad:  # in place, so that a night of throws is not a night of keypads
        await update(interaction, cards.step_card(result))
    else:
        await send(interaction, cards.step_card(result))
