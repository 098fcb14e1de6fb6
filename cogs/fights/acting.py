"""A fight's private panels, and the buttons under an attack."""

from discord import Interaction

from bot.features.fights.actions import attacking as striking
from bot.features.fights.actions import dying, panels
from bot.features.fights.actions import rulings as ruling
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.cards import attack_cards as strikes
from bot.features.fights.cards import buttons as steps
from bot.features.fights.cards import change_cards as changes
from bot.features.fights.cards import order_cards as order
from bot.features.fights.cards import panel_cards as present
from bot.features.fights.cards import ruling_cards as doubts
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import chosen, open_form, send, typed_in, update


class Acting(Cog):
    @on_tap(steps.Act)
    async def act(self, interaction: Interaction, tap: steps.Act) -> None:
        opened = await self.write(interaction, panels.open_act, tap.fight)
        await send(interaction, present.panel_card(opened), private=True)
        if opened.began:
            await send(interaction, order.call_card(opened.state))

    @on_tap(steps.Apply)
    async def apply(self, interaction: Interaction, tap: steps.Apply) -> None:
        opened = await self.write(interaction, panels.open_apply, tap.roll, tap.target)
        await send(interaction, present.panel_card(opened), private=True)

    @on_tap(present.Aim)
    async def aim(self, interaction: Interaction, tap: present.Aim) -> None:
        await _redraw(interaction, await self.write(interaction, panels.aim, tap.panel, [tap.fighter]))

    @on_tap(present.AimAtSeveral)
    async def aim_at_several(self, interaction: Interaction, tap: present.AimAtSeveral) -> None:
        targets = list(map(int, chosen(interaction)))
        await _redraw(interaction, await self.write(interaction, panels.aim, tap.panel, targets, tap.page))

    @on_tap(present.Adjust)
    async def adjust(self, interaction: Interaction, tap: present.Adjust) -> None:
        await _redraw(
            interaction, await self.write(interaction, panels.adjust, tap.panel, tap.edge, tap.blessed)
        )

    @on_tap(present.ActAs)
    async def act_as(self, interaction: Interaction, tap: present.ActAs) -> None:
        fighter = int(chosen(interaction)[0])
        await _redraw(interaction, await self.write(interaction, panels.act_as, tap.panel, fighter))

    @on_tap(present.Use)
    async def use(self, interaction: Interaction, tap: present.Use) -> None:
        key = tap.key or chosen(interaction)[0]
        await _close(interaction, await self.write(interaction, panels.use, tap.panel, key))

    @on_tap(present.ApplyShare)
    async def apply_share(self, interaction: Interaction, tap: present.ApplyShare) -> None:
        await _close(interaction, await self.write(interaction, panels.apply, tap.panel, tap.share))

    @on_tap(strikes.Again)
    async def again(self, interaction: Interaction, tap: strikes.Again) -> None:
        await show_strike(interaction, await self.write(interaction, striking.again, tap.effect))

    @on_tap(doubts.Rule)
    async def rule(self, interaction: Interaction, tap: doubts.Rule) -> None:
        ruled = await self.write(interaction, ruling.rule, tap.effect, tap.fighter, tap.ruling)
        await update(interaction, doubts.doubt_card(ruled))

    @on_tap(steps.AskAgain)
    async def ask_again(self, interaction: Interaction, tap: steps.AskAgain) -> None:
        await send(interaction, doubts.doubt_card(await self.read(interaction, ruling.ask_again, tap.effect)))

    @on_tap(doubts.RollSaves)
    async def ask_for_bonus(self, interaction: Interaction, tap: doubts.RollSaves) -> None:
        await open_form(interaction, doubts.saves_form(tap.effect))

    @on_tap(doubts.RollSavesWith)
    async def roll_saves(self, interaction: Interaction, tap: doubts.RollSavesWith) -> None:
        ruled = await self.write(interaction, ruling.roll_saves, tap.effect, typed_in(interaction)[0])
        await update(interaction, doubts.doubt_card(ruled))

    @on_tap(steps.RollDeathSave)
    async def death_save(self, interaction: Interaction, tap: steps.RollDeathSave) -> None:
        changed = await self.write(interaction, dying.roll_for, tap.fighter, tap.step)
        await send(interaction, changes.changed_card(changed))


async def show_strike(interaction: Interaction, struck: striking.Struck) -> None:
    if struck.secrecy:  # answered privately, or anyone could open the command and read its dice
        await send(interaction, strikes.secret_card(struck), private=True)
    for card in strikes.public_cards(struck):
        await send(interaction, card)


async def _redraw(interaction: Interaction, opened: panels.Opened) -> None:
    await update(interaction, present.panel_card(opened))


async def _close(interaction: Interaction, used: panels.Used) -> None:
    await update(interaction, present.used_card(used))
    if isinstance(used.result, Changed):
        await send(interaction, changes.changed_card(used.result))
    else:
        await show_strike(interaction, used.result)
