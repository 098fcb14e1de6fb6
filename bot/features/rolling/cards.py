"""Rolls as a channel sees them: with a name and buttons, or in secret."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine.notation import Tip, written
from bot.engine.tree import Part
from bot.features.rolling.actions import Rolled
from bot.features.rolling.saved_cards import tip_line
from bot.table.stored.rolls import Secrecy
from bot.text import quoted
from bot.ui.card import MAX_BUTTON_LABEL, Button, Card, Colour, cut, lines
from bot.ui.markdown import code, mention, who
from bot.ui.rolls.card import roll_card
from bot.ui.taps import MAX_ID, Tap

_SECRETS = {"me": "secret", "gm": "for the GM", "blind": "blind"}


class RollAgain(Tap, tag="again"):
    counts_every_time = True

    roll: int


class Details(Tap, tag="details"):
    roll: int


class View(Tap, tag="view"):
    roll: int


class Reveal(Tap, tag="reveal"):
    roll: int


class OtherReading(Tap, tag="other"):
    secrecy: Secrecy | None
    dice: str


def public_card(rolled: Rolled) -> Card:
    card = roll_card(rolled.rolls, f"**{who(rolled.player)}**", rolled.runs, tips=_tips(rolled))
    card = replace(card, buttons=_buttons(rolled))
    for add_to in rolled.additions:
        card = add_to(card)
    return card


def secret_card(rolled: Rolled) -> Card:
    byline = f"🔒 **{who(rolled.player)}** · {_SECRETS[rolled.secrecy or 'me']}"
    card = roll_card(rolled.rolls, byline, tips=_tips(rolled))
    return replace(card, buttons=(*_buttons(rolled), Button("Reveal", Reveal(rolled.id))))


def blind_card(rolled: Rolled) -> Card:
    """All that the roller learns: how it was read."""
    read = written(
        Part(each, len(list(same))) for each, same in groupby(roll.expression for roll in rolled.rolls)
    )
    tips = (tip_line(tip) for tip in rolled.tips)
    return Card(lines(f"🔒 Rolled blind for {mention(rolled.gm)}: {code(read, 600)}", *tips), Colour.QUIET)


def revealed_card(rolled: Rolled) -> Card:
    card = roll_card(rolled.rolls, f"🔓 **{who(rolled.player)}** · rolled in secret")
    return replace(card, buttons=_buttons(rolled))


def stub_card(rolled: Rolled) -> Card:
    """All that the channel learns of a roll for the GM."""
    how = "blind" if rolled.secrecy == "blind" else "in secret"
    is_the_gm = rolled.player.user == rolled.gm
    viewers = "the GM" if is_the_gm or rolled.secrecy == "blind" else "the two of them"
    for_whom = "" if is_the_gm else f" for {mention(rolled.gm)}"
    return Card(
        lines(
            f"🔒 **{who(rolled.player)}** rolled {how}{for_whom}.",
            f"-# Until it is revealed, only {viewers} can view it.",
        ),
        Colour.QUIET,
        (Button("View", View(rolled.id)),),
    )


def _buttons(rolled: Rolled) -> tuple[Button, ...]:
    others = [OtherReading(rolled.secrecy, tip.suggestion) for tip in rolled.tips if _fits(rolled, tip)]
    return (
        Button("Roll again", RollAgain(rolled.id), "primary"),
        Button("Details", Details(rolled.id)),
        *(Button(cut(tap.dice, MAX_BUTTON_LABEL), tap) for tap in others),
    )


def _tips(rolled: Rolled) -> list[str]:
    """A reading that is too long for a button is given as text."""
    return [tip.text if _fits(rolled, tip) else f"{tip.text} {quoted(tip.suggestion)}" for tip in rolled.tips]


def _fits(rolled: Rolled, tip: Tip) -> bool:
    return len(OtherReading(rolled.secrecy, tip.suggestion).id.encode()) <= MAX_ID
