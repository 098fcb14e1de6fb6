"""The reply to a roll at targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.rolled import Roll
from bot.features.fights.actions.attacking import Aimed, Struck
from bot.features.fights.actions.rulings import Ruled
from bot.features.fights.cards.buttons import Apply, Step, next_steps
from bot.features.fights.cards.change_cards import told, undo_button
from bot.features.fights.cards.fighters import spoken, standing
from bot.features.fights.cards.ruling_cards import doubt_card
from bot.features.fights.rules import purposes as blows
from bot.features.fights.rules.state import Fighter
from bot.features.fights.rules.status import Healing
from bot.features.rolling.cards import Details, Reveal, View
from bot.text import listed, shorten
from bot.ui.card import Button, Card, Colour, first_that_fits, lines
from bot.ui.markdown import escape
from bot.ui.rolls.card import roll_card, summary

_ROOM = 1900  # for the targets' lines
_TARGETS_SPOKEN = 2


class Again(Step, tag="fight-again"):
    effect: int


def public_cards(struck: Struck) -> list[Card]:
    """The roll and what it did, and then the question if it left one."""
    changed = struck.changed
    if struck.secrecy:
        effects = lines(*(standing(each) for each in _targets(struck)[:10]))
        card = Card(lines(f"🔒 {_byline(struck)} · rolled in secret", effects), Colour.QUIET)
        own = (Button("View", View(changed.effect.id)),) * (struck.secrecy != "me")
    else:
        card, own = _dice_card(struck), (Button("Details", Details(changed.effect.id)),)
    if changed.effect.doubts:
        return [replace(card, buttons=own), doubt_card(Ruled(changed))]
    return [replace(card, buttons=(*next_steps(changed.state, *_sequels(struck)), *own))]


def secret_card(struck: Struck) -> Card:
    if struck.secrecy == "blind":
        return Card("🔒 Rolled. Only the GM can view the dice.", Colour.QUIET)
    card = _dice_card(struck)
    return replace(
        card, text=f"🔒 {card.text}", buttons=(Button("Reveal", Reveal(struck.changed.effect.id)),)
    )


def _sequels(struck: Struck) -> Iterator[Button]:
    effect = struck.changed.effect
    if effect.repeat and not all(each.status.down for each in _targets(struck)):
        yield Button("Again", Again(effect.id))
    yield from undo_button(struck.changed)
    if not struck.applied and effect.roll and struck.shared and blows.amounts(struck.shared):
        yield Button("Apply", Apply(effect.roll), "success")


def _dice_card(struck: Struck) -> Card:
    byline, aimed = _byline(struck), struck.aimed
    if len(aimed) == 1:
        card = roll_card(aimed[0].rolls, byline, ac=aimed[0].target.ac)
    elif struck.shared:
        card = roll_card(struck.shared, byline)
    else:
        card = Card(" · ".join(filter(None, (byline, escape(aimed[0].rolls[0].expression.label or "")))))
    note = "-# A target's own armour class counts, not the one in the roll." * struck.overruled
    return replace(card, text=lines(card.text, _effects(struck), note), speech=_speech(struck))


def _effects(struck: Struck) -> str:
    changed, aimed = struck.changed, struck.aimed
    if not struck.applied:
        return "-# That changed no hit points." * bool(aimed)
    if any(isinstance(mark.change, Healing) for mark in changed.effect.marks):
        return told(changed)
    asked = [doubt.fighter for doubt in changed.effect.doubts]
    states = ["" if each.id in asked else standing(each) for each in _targets(struck)]
    if len(aimed) == 1:
        name = escape(aimed[0].target.name)
        uncounted = f"-# Nobody is counting {name}'s hit points. `/fight hp`, as in `=22`, starts that."
        return states[0] if aimed[0].target.status.max_hp else uncounted
    if all(each.rolls is struck.shared for each in aimed):
        rows = states
    else:
        rows = [
            f"**{_result(each)}** → {state.replace('**', '') or escape(each.target.name)}"
            for each, state in zip(aimed, states, strict=True)
        ]
    more = "-# **Details** and `/fight status` have the rest."
    return first_that_fits(
        (lines(*rows[:most], more * (len(rows) > most)) for most in (40, 20, 10, 5)), _ROOM
    )


def _result(aimed: Aimed) -> str:
    return shorten(_summaries(aimed.rolls, aimed.target), 100)


def _summaries(rolls: list[Roll], target: Fighter) -> str:
    return "; ".join(summary(roll, target.ac) for roll in rolls)


def _speech(struck: Struck) -> str | None:
    """By default a roll is read out as stored, and that does not know whether it hit."""
    effect = struck.changed.effect
    if not struck.applied:
        return None
    marked = [mark.fighter for mark in effect.marks]
    said = [
        f"{escape(now.name)}: {_result(aimed).replace(' ·', ',')}" + f". {spoken(now)}" * (now.id in marked)
        for aimed, now in zip(struck.aimed[:_TARGETS_SPOKEN], _targets(struck), strict=False)
    ]
    more = [f"And {rest} more"] if (rest := len(struck.aimed) - len(said)) else []
    return f"{escape(struck.actor)} at " + ". ".join([*said, *more])


def _byline(struck: Struck) -> str:
    targets = listed([escape(each.target.name) for each in struck.aimed], 3)
    return f"**{escape(struck.actor)}**" + f" → **{targets}**" * bool(targets)


def _targets(struck: Struck) -> list[Fighter]:
    """As they are now."""
    return struck.changed.state.fight.among(struck.changed.effect.aimed_at)
