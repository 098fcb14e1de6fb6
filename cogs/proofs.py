"""Sealing a session, and handing over its proof."""

import logging
from contextlib import suppress

from discord import Interaction

from bot.errors import Refusal
from bot.features.proofs import cards as present
from bot.features.proofs import writing
from bot.gateway.cog import Cog, on_tap
from bot.gateway.progress import progress
from bot.gateway.responding import UNDELIVERED, rewrite, send, send_and_keep, send_when_ready
from bot.table import sealing
from bot.table.stored.session_rows import Session
from bot.ui.card import Card

log = logging.getLogger(__name__)


class Proofs(Cog):
    @on_tap(present.AskProof)
    async def proof(self, interaction: Interaction, tap: present.AskProof) -> None:
        await send_proof(self, interaction, str(tap.session))


async def start_sealed(cog: Cog, interaction: Interaction, name: str | None, gm: int | None) -> None:
    """The salt is the id of a message that did not exist when the seal was posted."""
    if progress(interaction).maybe_late:  # the seal would not be the first response
        raise Refusal("That reached me too late to seal a session, so nothing changed. Try again.")
    begun = await cog.write(interaction, sealing.start, name, gm)
    session, message, sealed = begun.started.session.id, None, False
    seal = present.seal_card(begun, cog.services.settings.session_idle_hours)
    try:
        await send(interaction, await closing(cog, interaction, seal, begun.started.replaced))
        message = await send_and_keep(interaction, present.BEFORE_SALT)
        sealed = await cog.write(interaction, sealing.add_salt, session, message.id)
    except (Refusal, *UNDELIVERED) as error:
        log.warning("Interaction %s could not seal its session: %s", interaction.id, error)
    if not sealed:
        with suppress(Refusal):  # it only spares the table a wait
            await cog.write(interaction, sealing.give_up, session)
    if message:
        await rewrite(message, present.sealed_card(message.id) if sealed else present.NOT_SEALED)
    else:
        await send(interaction, present.NOT_SEALED)


async def closing(cog: Cog, interaction: Interaction, card: Card, ended: Session | None) -> Card:
    """The card that tells of a session's end, which points to its proof if it was sealed."""
    if not ended or not ended.sealed:
        return card
    digest = await cog.services.database.read(writing.digest_of_session, ended)
    return present.with_proof(card, ended, digest)


async def send_proof(cog: Cog, interaction: Interaction, session: str | None) -> None:
    opened, services = await cog.write(interaction, sealing.open_seal, session), cog.services
    arguments = services.database.path, opened, interaction.filesize_limit
    work = services.workers.run(
        interaction.user.id, writing.proof, *arguments, seconds=writing.DEADLINE_SECONDS
    )
    await send_when_ready(interaction, work)
