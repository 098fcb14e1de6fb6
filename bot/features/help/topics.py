"""What the help says. Each example is something to type, and what it does."""

from msgspec import Struct

from bot.engine.systems import SYSTEMS


class Topic(Struct, frozen=True):
    title: str
    examples: dict[str, str]
    opening: str = ""


# What someone came to do. The first card has a button for each.
JOBS = {
    "roll": Topic(
        "Roll",
        {
            "/roll 2d6+3": "rolls, and shows every die",
            "/roll d20+5 adv stealth": "advantage, with a label",
            "/roll d20+7 for 2d6+4": "an attack: to hit, and its damage",
            "/tray": "one-tap dice for the whole table",
            "/saved add name: zap dice: 8d6": "then `/roll zap`",
            "/odds 4d6 at least one six": "the exact chance",
        },
    ),
    "dnd": Topic(
        "Play D&D",
        {
            "/character import": "your character, from its PDF sheet or pasted text",
            "/character new class: rogue level: 3": "one that is ready to play",
            "/roll fireball level 5": "a spell, by its name",
            "/fight add 3 goblins, ogre": "starts a fight. Players tap **Join**",
            "/forecast monsters: 2 ogres party: 4 level 3": "how likely it is to kill them",
        },
    ),
    "games": Topic(
        "Play a board game",
        {
            "/monopoly start players: Ann, Bo": "turns, doubles and jail on one phone",
            "/monopoly start dice: real": "a keypad for your own dice",
            "/monopoly odds from: Pacific to: dark blue": "the chance of landing there this turn",
            "/record 2d6": "a keypad of totals, as for Catan",
            "/craps": "the pass line",
            "/session end": "a recap of the night",
        },
    ),
    "fairness": Topic(
        "Check the dice",
        {
            "/fairness": "are they rigged? Ask as often as you like",
            "/fairness dice: 2d6=8": "how often that came up, and how often is usual",
            "/record d20": "a keypad for real dice",
            "/dietest d20 name: red": "a verdict on one real die",
            "/fairness file:": "judges a text, CSV or xlsx log without storing it",
            "/session start sealed: True": "lets anyone check each of the bot's rolls afterwards",
        },
    ),
}
FURTHER = {
    "notation": Topic(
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
    "attacks": Topic(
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
    "characters": Topic(
        "Characters",
        {
            "/character new class: wizard level: 5": "or `/character import`, which also levels one up",
            "/roll stealth": "its skills, saves, weapons and spells, by name",
            "/character show": "hit points and slots, with its rolls to tap and **Edit**",
            "/party": "everyone's hit points",
            "/rest short": "or `/rest long`",
        },
    ),
    "fights": Topic(
        "Fights and monsters",
        {
            "/initiative d20+2": "a bare turn order",
            "/fight add 3 goblins": "the books' monsters, or your own from `/monster add`",
            "/monster show owlbear": "its figures, in private",
            "/fight hp change: -3 target: Goblin 1": "damage or healing",
            "/fight condition text: prone target: Goblin 2": "it then changes rolls by itself",
            "/check name: Perception dc: 15": "one card for the whole table",
            "/session rules book: 2014": "the older book",
        },
    ),
    "systems": Topic("Other games' dice", {f"/roll {each.form.example}": each.title for each in SYSTEMS}),
    "odds": Topic(
        "Odds",
        {
            "/odds 2d6 doubles": "a question, in your own words",
            "/odds 2d6 no 8 in 20 rolls": "over many rolls",
            "/odds 4d6kh3": "every total",
            "/odds d20+6 for 3d8+4 ac: 12 hp: 22": "the chance to drop a target",
            "/odds d20+7 for 2d6+4; d20+2 for 2d6+14": "which is better; it compares up to four",
            "/simulate 2d6": "10,000 rolls against theory",
            "/balance hp: 22": "damage that frightens without killing",
        },
    ),
    "secrets": Topic(
        "Secret rolls",
        {
            "/session gm": "says who the GM is, or takes an empty seat",
            "/roll d20 secret: me": "only you see it, until you tap Reveal",
            "secret: gm": "you and the GM can view it",
            "secret: blind": "only the GM can",
        },
    ),
    "server": Topic(
        "Fit it to your server",
        {"/session speak on: True": "reads each roll aloud, for voice chat"},
        "To hide commands that you do not want, open **Server Settings**, **Integrations** and this bot. "
        "Choose a command, and deny it to everyone, a role or a channel.",
    ),
    "privacy": Topic(
        "Privacy",
        {
            "/session export": "a copy of this channel's public rolls",
            "/forget what: me": "offers a copy of your data, and erases it in every channel",
            "/forget what: channel": "erases this channel's, if you can manage it",
        },
        "I store your Discord id and name, your rolls, characters, monsters and games. "
        "I never read messages. "
        "For a group DM, a deleted channel or a server that I have left, ask whoever hosts me to erase it.",
    ),
}
# These are found by typing a game's name.
GAMES = {
    each.form.word: Topic(each.title, {f"/roll {each.form.example}": f"in general, `{each.form.shape}`"})
    for each in SYSTEMS
}
TOPICS = JOBS | FURTHER | GAMES
