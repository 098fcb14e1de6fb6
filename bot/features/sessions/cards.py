"""The replies of `/session` that need no statistics."""

from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.features.sessions.latest_rolls import LatestRolls
from bot.table.gm_seat import how_it_changes_hands
from bot.table.request import Request
from bot.table.session_cards import ended_card, session_length, session_name
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow, unpack_faces
from bot.table.stored.session_rows import Session
from bot.text import shorten
from bot.ui.card import Button, Card, Colour, first_that_fits, lines
from bot.ui.markdown import code, escape, mention, who
from bot.ui.numbers import count
from bot.ui.rolls.card import summary
from bot.ui.taps import Tap

NO_ROLLS = Card("No rolls here yet. The first `/roll` starts a session.", Colour.QUIET)


class Recap(Tap, tag="recap"):
    session: int  # its number


def gm_card(user: int) -> Card:
    return Card(
        f"👑 {mention(user)} is now this channel's GM, and will see the rolls made for the GM from now on."
    )


def gm_is_card(gm: int, request: Request) -> Card:
    who_it_is = "You are" if gm == request.user else f"{mention(gm)} is"
    return Card(
        lines(f"👑 {who_it_is} this channel's GM.", f"-# {how_it_changes_hands(request)}"), Colour.QUIET
    )


def speaking_card(speaks: bool) -> Card:
    if not speaks:
        return Card("🔇 Results are no longer read aloud here.", Colour.QUIET)
    return Card(
        "🔊 Each public roll of my dice here is now read aloud.\n"
        "-# To hear it, have this channel open and allow text-to-speech in Discord's settings."
    )


def cannot_speak_card(grant: str | None) -> Card:
    """`grant` is the address at which a server can give the permission. A DM has none."""
    if not grant:
        return Card(
            "Discord does not let me read aloud in this DM. It works in a server's channels.", Colour.BAD
        )
    text = lines(
        f"I need the Send TTS Messages permission. Someone with Manage Server can [allow it](<{grant}>).",
        "-# If I still cannot speak after that, this channel's own permissions deny it.",
    )
    return Card(text, Colour.BAD)


def postponed_recap_card(session: Session) -> Card:
    text = lines(ended_card(session).text, "-# I could not work out its recap just now.")
    return Card(text, buttons=(Button("Recap", Recap(session.number), "primary"),))


def latest_rolls_card(latest: LatestRolls | None) -> Card:
    if not latest or not latest.entries:
        return Card("No rolls in this session yet.", Colour.QUIET)
    heading = f"### Latest rolls\n-# {session_name(latest.session)}"
    versions = (lines(heading, *(_entry(*entry, room) for entry in latest.entries)) for room in (40, 12))
    return Card(first_that_fits(versions))


def list_card(sessions: list[tuple[Session, dict[int, int]]]) -> Card:
    if not sessions:
        return NO_ROLLS
    entries = (
        f"**{session_name(session, 32)}** · <t:{session.started_at // 1000}:d> · "
        f"{count(sum(rolls.values()), 'roll')}, {count(len(rolls), 'player')}, "
        f"{session_length(session) if session.ended_at else 'running'}"
        + (", sealed" if session.sealed else "")
        for session, rolls in sessions
    )
    return Card(
        lines(
            "### Sessions",
            *entries,
            "-# `/session tally`, `log` and `export` open any of them, by number or name.",
        )
    )


def _entry(player: Player, row: RollRow, rolled: Roll, room: int) -> str:
    faces = shorten(", ".join(str(face) for _, face in unpack_faces(row.faces)), room)
    shown = "" if row.is_total_only else f" [{faces}]"
    label = f" · {escape(shorten(row.label, room))}" if row.label else ""
    typed = " ✍️" if row.source == "physical" else ""
    number = f" · 🔏\u00a0{row.number}" if row.number else ""
    result = escape(shorten(summary(rolled), room + 20))
    return (
        f"**{result}** · {who(player)} {code(reading(rolled.expression), room)}{shown}{typed}{label}{number}"
    )
