"""The help, which starts from what someone came to do."""

from collections.abc import Collection

from bot.features.help.topics import FURTHER, JOBS, TOPICS
from bot.ui.card import Button, Card, Menu, MenuEntry, lines
from bot.ui.taps import Tap

FIRST_CARD = "basics"
_FIRST_WORDS = lines(
    "### 🎲 What did you come to do?",
    "`/roll 2d6+3` rolls.",
    "`/odds 4d6 at least one six` gives the exact chance.",
)


class PickTopic(Tap, tag="help"):
    topic: str | None = None  # the menu's comes with the choice


def help_card(name: str = FIRST_CARD, commands: Collection[str] = (), privacy_url: str = "") -> Card:
    """An example is shown only if its command is among this bot's `commands`."""
    jobs = [Button(job.title, PickTopic(key), "primary") for key, job in JOBS.items()]
    further = tuple(MenuEntry(topic.title, key) for key, topic in FURTHER.items() if key != name)
    rows = (tuple(jobs[:2]), tuple(jobs[2:]), Menu("More help", PickTopic(), further))
    if name not in TOPICS:
        return Card(_FIRST_WORDS, rows=rows)
    topic = TOPICS[name]
    policy = f"The privacy policy: <{privacy_url}>" if privacy_url and name == "privacy" else None
    examples = (
        f"`{typed}` {does}"
        for typed, does in topic.examples.items()
        if not typed.startswith("/") or typed[1:].split()[0] in commands
    )
    return Card(lines(f"### {topic.title}", topic.opening, policy, *examples), rows=rows)
