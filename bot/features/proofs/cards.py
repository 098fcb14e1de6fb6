"""Replies about sealed sessions. None of them claims more than is so."""

from msgspec import Struct
from msgspec.structs import replace

from bot.table.sealing import Sealing
from bot.table.session_cards import session_name, started_card
from bot.table.stored.sessions import Session
from bot.text import listed
from bot.ui.card import Button, Card, Colour, lines, paragraphs
from bot.ui.markdown import escape_around_code
from bot.ui.numbers import count
from bot.ui.taps import Tap

BEFORE_SALT = Card("⏳ This session is **not sealed** yet.", Colour.QUIET)
NOT_SEALED = Card(
    "⚠️ This session is **not sealed**: I could not finish sealing it, so its rolls are ordinary ones. "
    "`/session start sealed: true` tries again.",
    Colour.BAD,
)
_ERASED_NAMED = 50


class AskProof(Tap, tag="proof"):
    session: int  # its number


class Checked(Struct, frozen=True):
    seal: str
    salt: str
    last: int
    erased: list[int]
    fault: str | None


def seal_card(sealing: Sealing, idle_hours: float) -> Card:
    seal = lines(
        "🔏 The seal, which counts once the next message says so:",
        f"`{sealing.seal}`",
        "-# Whoever can read the bot's database can foresee a sealed session's rolls.",
    )
    card = started_card(sealing.started, idle_hours)
    return with_proof(replace(card, text=paragraphs(card.text, seal)), sealing.started.replaced)


def sealed_card(salt: int) -> Card:
    return Card(
        lines(
            "🔏 **Sealed.** Each public roll gets a number, and the faces of every number are now fixed. "
            "After the session, `/session proof` lets anyone check them.",
            f"-# The salt is this message's id: {salt}",
        ),
        Colour.GOOD,
    )


def with_proof(card: Card, session: Session | None) -> Card:
    """Points from the end of a session to its proof, if it has one."""
    if not session or not session.sealed:
        return card
    return replace(
        card,
        text=lines(
            card.text,
            f"🔏 Session {session.number} was sealed. `/session proof` lets anyone check its rolls.",
        ),
        buttons=(*card.buttons, Button("Proof", AskProof(session.number))),
    )


def proof_card(session: Session, last: int, file: tuple[str, bytes]) -> Card:
    return Card(
        lines(
            f"### 🔏 The proof of {session_name(session)}",
            f"It has the seed and {count(last, 'numbered roll')}. Check it with `boxcars verify {file[0]}`.",
            "-# It shows that each number's faces were fixed when the seal was posted. "
            "If the channel skips a number, look it up here.",
        ),
        file=file,
    )


def checked_card(checked: Checked) -> Card:
    if checked.fault:
        return Card(f"The proof does not hold. {escape_around_code(checked.fault)}")
    rolls = count(checked.last - len(checked.erased), "roll")
    erased = listed(list(map(str, checked.erased)), _ERASED_NAMED)
    return Card(
        lines(
            f"The proof holds: the seed gives every face and total of {rolls}.",
            "A made-up proof would hold too, so compare these with the channel:",
            f"  Seal: {checked.seal}",
            f"  Salt: {checked.salt}, the id of the message after the seal",
            f"  Last number: {checked.last}",
            f"  Erased, and so not checked: {len(checked.erased):,}"
            + (f" (numbered {erased})" if erased else ""),
            "Then look up any roll that you doubt: the channel must show the same dice and faces.",
        )
    )
