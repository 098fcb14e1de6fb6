"""The party's card, and that of its rest."""

from bot.features.characters.cards import status_lines
from bot.features.characters.own_characters import HOW_TO_START
from bot.features.characters.resting import Length, Rest, RestStep
from bot.features.characters.store import Character
from bot.text import listed
from bot.ui.card import MAX_BUTTON_LABEL, MAX_MENU_ENTRIES, Button, Card, Colour, Menu, MenuEntry, cut, lines
from bot.ui.markdown import escape, mention
from bot.ui.taps import Tap


class JoinParty(Tap, tag="party-join"):
    pass


class AwayMenu(Tap, tag="party-away"):
    pass


class BeginRest(Tap, tag="rest"):
    length: Length


class SpendHitDie(Tap, tag="rest-die"):
    rest: int


class UndoRest(Tap, tag="rest-undo"):
    rest: int
    step: int


def party_card(party: list[Character]) -> Card:
    join = Button("Join the party", JoinParty())
    if not party:
        return Card(f"Nobody plays a character in this channel yet. {HOW_TO_START}", Colour.QUIET, (join,))
    # An entry's value is the character's id, with a minus if they are going away.
    entries = [
        MenuEntry(f"{each.name} is back", str(each.id))
        if each.away
        else MenuEntry(f"{each.name} is away", str(-each.id))
        for each in party[:MAX_MENU_ENTRIES]
    ]
    members = [_member(each) for each in sorted(party, key=lambda each: each.away)]
    is_known = any(each.creature.passive_perception for each in party)
    return Card(
        status_lines.as_many_as_fit(
            "### The party", members, "-# Perception is passive." if is_known else None
        ),
        rows=(Menu("Someone is away, or back", AwayMenu(), tuple(entries)),),
        buttons=(Button("Short rest", BeginRest("short")), Button("Long rest", BeginRest("long")), join),
    )


def rest_card(rest: Rest) -> Card:
    if not rest.steps:
        return Card("↩️ The rest was taken back.", Colour.QUIET)
    steps = {each.id: [step for step in rest.steps if step.character == each.id] for each in rest.party}
    entries = [_rested(each, steps[each.id]) for each in rest.party if steps[each.id]]
    away = [escape(each.name) for each in rest.party if not steps[each.id]]
    not_there = f"-# Away, and not rested: {listed(away)}" if away else None
    newest = rest.steps[-1]
    spender = next((each.name for each in rest.party if newest.hit_die and each.id == newest.character), None)
    undo = Button(
        cut(f"Undo {spender}'s die", MAX_BUTTON_LABEL) if spender else "Undo", UndoRest(rest.id, newest.id)
    )
    if newest.length == "long":
        return Card(status_lines.as_many_as_fit("### 🌙 Long rest", entries, not_there), Colour.GOOD, (undo,))
    text = status_lines.as_many_as_fit("### ☕ Short rest", entries, not_there)
    return Card(text, buttons=(Button("Spend a hit die", SpendHitDie(rest.id), "primary"), undo))


def _member(character: Character) -> str:
    heading = status_lines.dotted(status_lines.title(character.creature), mention(character.user))
    if character.away:
        return f"{heading} · away"
    passive = character.creature.passive_perception
    vitals = status_lines.dotted(status_lines.vitals(character), f"Perception {passive}" if passive else None)
    return lines(heading, vitals, status_lines.conditions(character.status))


def _rested(character: Character, steps: list[RestStep]) -> str:
    before, after, creature = steps[0].before, steps[0].after, character.creature
    gain = sum(step.after.hp - step.before.hp for step in steps)
    points = status_lines.hit_points(character.status)
    heading = " ".join(
        filter(None, (f"**{escape(character.name)}**", points, f"(+{gain})" if gain > 0 else None))
    )
    back = ["slots"] if before.spent_slots != after.spent_slots else []
    back += [name for name, spent in before.spent.items() if spent > after.spent.get(name, 0)]
    ended = [each.text for each in before.conditions if each not in after.conditions]
    rolled = [f"{total} from a d{sides}" for sides, total in filter(None, (step.hit_die for step in steps))]
    hit_dice = status_lines.hit_dice(creature, character.status) if steps[0].length == "short" else ""
    details = status_lines.dotted(
        f"Healed {listed(rolled, 8)}" if rolled else None,
        hit_dice and f"Hit dice left: {hit_dice}",
        f"Back: {escape(listed(back, 6))}" if back else None,
        f"Ended: {escape(listed(ended))}" if ended else None,
    )
    return lines(heading, details and f"-# {details}")
