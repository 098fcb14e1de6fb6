"""Short help, by topic. Each entry is something to type, and what it does."""

from typing import Literal, TypeAlias

from bot.engine.systems import SYSTEMS
from bot.ui.card import Card, Menu, MenuEntry, lines
from bot.ui.taps import Tap

Topic: TypeAlias = Literal[
    "basics", "notation", "attacks", "fights", "systems", "games", "odds", "fairness", "secrets", "privacy"
]

TOPICS: dict[Topic, tuple[str, dict[str, str]]] = {
    "basics": (
        "🎲 Boxcars",
        {
            "/roll 2d6+3": "rolls, and shows every die",
            "/roll d20+7 for 2d6+4": "an attack: to hit, and its damage",
            "/roll d20+5 adv stealth": "advantage, with a label",
            "/tray": "one-tap dice for the whole table",
            "/saved add": "names a roll, such as fireball",
            "/initiative d20+2": "starts a fight that runs by taps",
            "/monopoly start": "turns, doubles and jail",
            "/odds 3d8>=15": "the exact chance",
            "/fairness": "are our dice rigged?",
        },
    ),
    "notation": (
        "Notation",
        {
            "/roll 6#4d6kh3": "six rolls, each keeping the highest three",
            "/roll 4d6dl1": "drop the lowest; also `dh`, `kh`, `kl`",
            "/roll 4dF+d%": "Fate and percentile dice",
            "/roll max(1,d4-2)": "with + − × ÷, min and max",
            "/roll 2d6ro<=2": "reroll once; `rr` until it stops",
            "/roll 3d6!": "explode; `!!` into the same die, `!o` only once",
            "/roll 2d6mi3": "each die at least 3; `ma` at most",
            "/roll 6d10t8f1": "count 8s and up, less the 1s",
            "/roll 2d6+3 crit": "twice the dice",
            "/roll d20+5 vs 15": "success or failure",
            "/roll d20+7 hit; d8+4 damage": "two rolls at once",
            "/roll 8d6 # 3rd level": "after `#`, anything is a label",
        },
    ),
    "attacks": (
        "Attacks and saves",
        {
            "/roll d20+7 for 2d6+4 slashing": "to hit and damage, doubled on a natural 20",
            "/roll d20+7 vs 15 for 2d6+4": "when you know the armour class",
            "/roll 8d6 fire save dc 15 half": "damage against a saving throw",
            "/roll 2#d20+7 for d6+4 once 3d6": "two attacks, with extra damage on the first hit",
            "/saved add name: sword dice: d20+7 for d8+4": "then `sword adv`, or `sword +d4 to hit`",
            "/roll": "also takes a monster's action, pasted from its stat block",
        },
    ),
    "fights": (
        "Fights",
        {
            "/saved import": "saves a character's rolls, from pasted lines",
            "/initiative 3#d20+2 name: Goblin hp: 7 ac: 15": "enters monsters. Players tap **Join**",
            "/fight hp change: -7": "damage or healing",
            "/fight condition text: prone": "marks a fighter",
            "/check name: Perception dc: 15": "one card for the whole table",
            "/session speak on: True": "reads each roll aloud",
        },
    ),
    "systems": ("Other games' dice", {f"/roll {each.form.example}": each.title for each in SYSTEMS}),
    "games": (
        "Games and sessions",
        {
            "/monopoly start players: Ann, Bo": "turns, doubles and jail on one phone",
            "/monopoly start dice: real": "a keypad for your own dice",
            "/monopoly odds spaces: 6 8 9": "the chance of landing there this turn",
            "/craps": "the pass line",
            "/session tally": "tonight's rolls",
            "/session end": "a recap of the night",
        },
    ),
    "odds": (
        "Odds",
        {
            "/odds 4d6kh3": "the whole distribution",
            "/odds d20+3 > d20+1": "the chance of a test",
            "/odds d20+6 for 3d8+4 ac: 12 hp: 22": "the chance to drop a target",
            "/odds d20+7 for 2d6+4; d20+2 for 2d6+14": "which is better; it compares up to four",
            "/simulate 2d6": "10,000 rolls against theory",
            "/balance hp: 22": "damage that frightens without killing",
        },
    ),
    "fairness": (
        "Are the dice rigged?",
        {
            "/fairness": "this channel's rolls against theory; ask as often as you like",
            "/record d20": "a keypad for real dice",
            "/dietest d20 name: red": "a verdict on one real die, from half the rolls",
            "/fairness file:": "judges a text, CSV or xlsx log without storing it",
            "/session start sealed: True": "lets anyone check each of the bot's rolls afterwards",
        },
    ),
    "secrets": (
        "Secret rolls",
        {
            "secret: me": "only you see it, until you tap Reveal",
            "secret: gm": "you and the GM can view it",
            "secret: blind": "only the GM can",
            "/saved add": "hides the dice too: with `gm` or `blind`, others can see what you typed",
            "/session gm": "names the channel's GM",
        },
    ),
    "privacy": (
        "Privacy",
        {
            "/session export": "a copy of this channel's public rolls",
            "/forget what: me": "erases your data, in every channel",
            "/forget what: channel": "erases this channel's, if you can manage it",
        },
    ),
}
_STORED = (
    "I store your Discord id and name, your rolls, saved rolls and games. I never read messages. "
    "For a group DM, a deleted channel or a server that I have left, ask whoever hosts me to erase it."
)


class OtherTopic(Tap, tag="help"):
    pass


def help_card(topic: Topic = "basics", privacy_url: str = "") -> Card:
    title, entries = TOPICS[topic]
    privacy = lines(_STORED, privacy_url and f"The privacy policy: <{privacy_url}>")
    others = tuple(MenuEntry(TOPICS[other][0], other) for other in TOPICS if other != topic)
    return Card(
        lines(
            f"### {title}",
            privacy if topic == "privacy" else None,
            *(f"`{typed}` {does}" for typed, does in entries.items()),
        ),
        rows=(Menu("More help", OtherTopic(), others),),
    )
