"""The one error path, for commands and taps alike."""

import logging

from discord import Interaction, NotFound, app_commands

from bot.errors import Refusal
from bot.gateway.questions import answers
from bot.gateway.responding import refuse
from bot.table.stored.rolls import AlreadyStored
from bot.ui.refusals import FAILED, refusal_card

log = logging.getLogger(__name__)

_UNKNOWN_INTERACTION = 10062


async def answer_error(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        await refuse(interaction, refusal_card(error, answers(interaction, error)))
    elif isinstance(error, NotFound) and error.code == _UNKNOWN_INTERACTION:
        log.warning("Interaction %s came too late to be answered", interaction.id)
    elif not isinstance(error, AlreadyStored):
        log.error("Interaction %s failed", interaction.id, exc_info=error)
        await refuse(interaction, FAILED)
