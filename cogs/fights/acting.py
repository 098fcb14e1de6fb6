"""A fight's private panels, and the buttons under an attack."""

from discord import Interaction

from bot.features.fights.actions import act_panel, applying, attacking, hit_points
from bot.features.fights.actions.attacking import AttackResult, Objection
from bot.features.fights.cards import act_cards, attack_cards, fight_buttons, order_cards
from bot.features.fights.cards.act_cards import panel_card, used_card
from bot.features.fights.cards.change_cards import changed_cards
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import chosen, send, send_all, update


class Acting(Cog):
    @on_tap(fight_buttons.Act, fight_buttons.ActAt)
    async def act(self, interaction: Interaction, tap: fight_buttons.Act | fight_buttons.ActAt) -> None:
        target = tap.target if isinstance(tap, fight_buttons.ActAt) else None
        opened = await self.write(interaction, act_panel.open_act, tap.fight, target)
        await send(interaction, panel_card(opened), private=True)
        if opened.began:
            await send(interaction, order_cards.turn_call(opened.state))

    @on_tap(fight_buttons.Apply)
    async def open_apply(self, interaction: Interaction, tap: fight_buttons.Apply) -> None:
        opened = await self.write(interaction, act_panel.open_apply, tap.roll, tap.target)
        await send(interaction, panel_card(opened), private=True)

    @on_tap(act_cards.Aim)
    async def aim(self, interaction: Interaction, tap: act_cards.Aim) -> None:
        await update(
            interaction, panel_card(await self.write(interaction, act_panel.aim, tap.panel, tap.fighter))
        )

    @on_tap(act_cards.AimAtSeveral)
    async def aim_at_several(self, interaction: Interaction, tap: act_cards.AimAtSeveral) -> None:
        targets = list(map(int, chosen(interaction)))
        opened = await self.write(interaction, act_panel.aim_at_several, tap.panel, targets, tap.page)
        await update(interaction, panel_card(opened))

    @on_tap(act_cards.AimAtAllFoes)
    async def aim_at_all_foes(self, interaction: Interaction, tap: act_cards.AimAtAllFoes) -> None:
        await update(
            interaction, panel_card(await self.write(interaction, act_panel.aim_at_all_foes, tap.panel))
        )

    @on_tap(act_cards.Adjust)
    async def adjust(self, interaction: Interaction, tap: act_cards.Adjust) -> None:
        opened = await self.write(
            interaction, act_panel.adjust, tap.panel, tap.edge, tap.blessed, tap.sneak_attack
        )
        await update(interaction, panel_card(opened))

    @on_tap(act_cards.ActAs)
    async def act_as(self, interaction: Interaction, tap: act_cards.ActAs) -> None:
        fighter = int(chosen(interaction)[0])
        await update(
            interaction, panel_card(await self.write(interaction, act_panel.act_as, tap.panel, fighter))
        )

    @on_tap(act_cards.ChooseAnother)
    async def choose_another(self, interaction: Interaction, tap: act_cards.ChooseAnother) -> None:
        await update(
            interaction, panel_card(await self.write(interaction, act_panel.choose_another, tap.panel))
        )

    @on_tap(act_cards.Use, act_cards.UseSpell)
    async def use(self, interaction: Interaction, tap: act_cards.Use | act_cards.UseSpell) -> None:
        key = tap.key if isinstance(tap, act_cards.Use) and tap.key else chosen(interaction)[0]
        result = await self.write(interaction, act_panel.use, tap.panel, key)
        if isinstance(result, act_panel.OpenAct):
            await update(interaction, panel_card(result))
        else:
            await close_panel(interaction, result)

    @on_tap(act_cards.UseChosen)
    async def use_chosen(self, interaction: Interaction, tap: act_cards.UseChosen) -> None:
        await close_panel(
            interaction, await self.write(interaction, act_panel.use_chosen, tap.panel, tap.slot)
        )

    @on_tap(attack_cards.DoItAnyway)
    async def go_ahead(self, interaction: Interaction, tap: attack_cards.DoItAnyway) -> None:
        result = await self.write(interaction, attacking.go_ahead, tap.panel, tap.slot, tap.still_held)
        await close_panel(interaction, result)

    @on_tap(attack_cards.HoldBack)
    async def hold_back(self, interaction: Interaction, tap: attack_cards.HoldBack) -> None:
        await update(interaction, attack_cards.HELD_BACK)

    @on_tap(act_cards.ApplyShare)
    async def apply_share(self, interaction: Interaction, tap: act_cards.ApplyShare) -> None:
        changed = await self.write(interaction, applying.apply, tap.panel, tap.share)
        await update(interaction, used_card(changed))
        await send_all(interaction, changed_cards(changed))

    @on_tap(attack_cards.Again)
    async def again(self, interaction: Interaction, tap: attack_cards.Again) -> None:
        result = await self.write(interaction, attacking.again, tap.effect)
        if isinstance(result, Objection):
            await send(interaction, attack_cards.objection_card(result), private=True)
        else:
            await send_all(interaction, attack_cards.public_cards(result))

    @on_tap(attack_cards.SendTheRest)
    async def send_the_rest(self, interaction: Interaction, tap: attack_cards.SendTheRest) -> None:
        result = await self.write(interaction, attacking.send_the_rest, tap.effect, tap.target)
        await send_all(interaction, attack_cards.public_cards(result))

    @on_tap(fight_buttons.RollDeathSave)
    async def death_save(self, interaction: Interaction, tap: fight_buttons.RollDeathSave) -> None:
        changed = await self.write(interaction, hit_points.roll_against_death, tap.fighter, tap.step)
        await send_all(interaction, changed_cards(changed))


async def close_panel(
    interaction: Interaction, result: AttackResult | Objection, heading: str | None = None
) -> None:
    """What takes the private panel's place, and then what the table is told."""
    if isinstance(result, Objection):
        await update(interaction, attack_cards.objection_card(result))
        return
    secret = result.intent.secrecy
    await update(interaction, attack_cards.secret_card(result) if secret else used_card(result.changed))
    await send_all(interaction, attack_cards.public_cards(result, heading))
