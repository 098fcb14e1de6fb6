"""Replies about sealed sessions. None of them claims more than is so."""

from msgspec import Struct
from msgspec.structs import replace

from bot.table.sealing import Sealing
from bot.table.session_cards import session_name, started_card
from bot.table.stored.session_rows import Session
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


class CheckedProof(Struct, frozen=True):
    seal: str
    salt: str
    last: int
    digest: str
    erased: list[int]
    fault: str | None

    @property
    def holds(self) -> bool:
        return not self.fault and not 0 < self.last == len(self.erased)


def seal_card(sealing: Sealing, idle_hours: float) -> Card:
    seal = lines(
        "🔏 The seal, which counts once the next message says so:",
        f"`{sealing.seal}`",
        "-# Whoever can read the bot's database can foresee a sealed session's rolls.",
    )
    card = started_card(sealing.started, idle_hours)
    return replace(card, text=paragraphs(card.text, seal))


def sealed_card(salt: int) -> Card:
    return Card(
        lines(
            "🔏 **Sealed.** Each public roll gets a number, and the faces of every number are now fixed. "
            "After the session, `/session proof` lets anyone check them.",
            f"-# The salt is this message's id: {salt}",
        ),
        Colour.GOOD,
    )


def with_proof(card: Card, session: Session, digest: str) -> Card:
    return replace(
        card,
        text=lines(
            card.text,
            f"🔏 Session {session.number} was sealed. `/session proof` lets anyone check its rolls.",
            _digest_line(digest),
        ),
        buttons=(*card.buttons, Button("Proof", AskProof(session.number))),
    )


def proof_card(session: Session, last: int, digest: str, file: tuple[str, bytes]) -> Card:
    return Card(
        lines(
            f"### 🔏 The proof of {session_name(session)}",
            f"It has the seed and {count(last, 'numbered roll')}. Check it with `boxcars verify {file[0]}`.",
            _digest_line(digest),
            "-# It shows that each number's faces were fixed when the seal was posted. "
            "If the channel skips a number, look it up here.",
        ),
        file=file,
    )


def checked_card(checked: CheckedProof) -> Card:
    if checked.fault:
        return Card(f"The proof does not hold. {escape_around_code(checked.fault)}")
    erased, rolls = len(checked.erased), count(checked.last, "roll")
    if not checked.holds:
        return Card(f"Nothing could be checked: {erased:,} of its {rolls} went unchecked, as all are erased.")
    if erased:
        first = f"The proof holds in part: {erased:,} of its {rolls} went unchecked, being erased."
    else:
        first = f"The proof holds: the seed gives every face and total of {rolls}."
    return Card(
        lines(
            first,
            "A made-up proof would hold too, so compare these with the channel:",
            f"  Seal: {checked.seal}",
            f"  Salt: {checked.salt}, the id of the message after the seal",
            f"  Last number: {checked.last}",
            f"  Digest: {checked.digest}, which the card that closed the session must show too",
            f"  Erased: {listed(list(map(str, checked.erased)), _ERASED_NAMED)}. "
            "A roll that was erased after that card changes the digest."
            if erased
            else None,
            "Then look up any roll that you doubt: the channel must show the same dice and faces.",
        )
    )


def _digest_line(digest: str) -> str:
    return f"-# Digest of its rolls, to compare with `boxcars verify`: `{digest}`"
