"""The buttons with which the table answers the rules, overrules them, and takes things back."""

from discord import Interaction

from bot.features.fights.actions import rulings
from bot.features.fights.actions.recorder import Changed
from bot.features.fights.cards import fight_buttons, ruling_cards
from bot.features.fights.cards.act_cards import used_card
from bot.features.fights.cards.attack_cards import public_cards
from bot.features.fights.cards.bonus_forms import bonus_form, score_question
from bot.features.fights.cards.change_cards import changed_cards, undone_card
from bot.features.fights.cards.ruling_cards import RollSavesAs, question_card, with_victory
from bot.features.fights.checks import actions as checks
from bot.features.fights.checks.cards import check_card
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import chosen, open_form, send, send_all, typed_in, update
from cogs.fights.acting import close_panel


class Rulings(Cog):
    @on_tap(ruling_cards.GiveAnswer)
    async def answer(self, interaction: Interaction, tap: ruling_cards.GiveAnswer) -> None:
        await _redraw(
            interaction, await self.write(interaction, rulings.answer, tap.effect, tap.fighter, tap.answer)
        )

    @on_tap(fight_buttons.AskAgain)
    async def ask_again(self, interaction: Interaction, tap: fight_buttons.AskAgain) -> None:
        await send(interaction, question_card(await self.read(interaction, rulings.ask_again, tap.effect)))

    @on_tap(ruling_cards.RollSaves)
    async def ask_for_monsters_bonus(self, interaction: Interaction, tap: ruling_cards.RollSaves) -> None:
        await open_form(interaction, ruling_cards.monsters_form(tap.effect))

    @on_tap(ruling_cards.RollOwnSave)
    async def roll_own_save(self, interaction: Interaction, tap: ruling_cards.RollOwnSave) -> None:
        result = await self.write(interaction, rulings.roll_saves, tap.effect, True, None)
        if isinstance(result, str):
            await open_form(interaction, bonus_form(result, ruling_cards.RollSavesWith(tap.effect, True)))
        else:
            await _redraw(interaction, result)

    @on_tap(ruling_cards.RollSavesWith)
    async def roll_saves_with(self, interaction: Interaction, tap: ruling_cards.RollSavesWith) -> None:
        typed = typed_in(interaction)[0]
        if question := score_question(typed, lambda bonus: RollSavesAs(tap.effect, tap.own, bonus)):
            await send(interaction, question, private=True)
            return
        result = await self.write(interaction, rulings.roll_saves, tap.effect, tap.own, typed)
        assert isinstance(result, Changed)
        await _redraw(interaction, result)

    @on_tap(RollSavesAs)
    async def roll_saves_as(self, interaction: Interaction, tap: RollSavesAs) -> None:
        result = await self.write(interaction, rulings.roll_saves, tap.effect, tap.own, f"{tap.bonus:+}")
        assert isinstance(result, Changed)
        await update(interaction, used_card(result))
        await send_all(interaction, with_victory(question_card(result), result))

    @on_tap(ruling_cards.UndoAnswer)
    async def undo_answer(self, interaction: Interaction, tap: ruling_cards.UndoAnswer) -> None:
        await _redraw(interaction, await self.write(interaction, rulings.undo_answer, tap.effect))

    @on_tap(fight_buttons.Undo)
    async def undo(self, interaction: Interaction, tap: fight_buttons.Undo) -> None:
        if await self.read(interaction, checks.find, tap.effect):
            await update(
                interaction, check_card(await self.write(interaction, checks.take_back_damage, tap.effect))
            )
        else:
            await send(interaction, undone_card(await self.write(interaction, rulings.undo_all, tap.effect)))

    @on_tap(fight_buttons.Overrule)
    async def offer_overrulings(self, interaction: Interaction, tap: fight_buttons.Overrule) -> None:
        offered = await self.read(interaction, rulings.offer_overrulings, tap.effect)
        await send(interaction, ruling_cards.overruling_card(offered), private=True)

    @on_tap(ruling_cards.ChooseOverruling)
    async def overrule(self, interaction: Interaction, tap: ruling_cards.ChooseOverruling) -> None:
        key = int(chosen(interaction)[0]) if tap.key is None else tap.key
        overruled = await self.write(interaction, rulings.overrule, tap.effect, key)
        heading = ruling_cards.overruled_line(overruled)
        if isinstance(overruled.result, Changed):
            await update(interaction, used_card(overruled.result))
            await send_all(interaction, changed_cards(overruled.result, heading))
        else:
            await close_panel(interaction, overruled.result, heading)

    @on_tap(fight_buttons.OverruleNow)
    async def overrule_now(self, interaction: Interaction, tap: fight_buttons.OverruleNow) -> None:
        overruled = await self.write(interaction, rulings.overrule, tap.effect, tap.key)
        result, heading = overruled.result, ruling_cards.overruled_line(overruled)
        cards = (
            changed_cards(result, heading) if isinstance(result, Changed) else public_cards(result, heading)
        )
        await send_all(interaction, cards)


async def _redraw(interaction: Interaction, changed: Changed) -> None:
    question, *sequels = with_victory(question_card(changed), changed)
    await update(interaction, question)
    await send_all(interaction, sequels)
