"""What the buttons under a report send. Unlike the reports themselves, these load no numpy."""

import msgspec

from bot.features.verdicts.question import FairnessQuestion
from bot.table.stored.rolls import Source
from bot.ui.taps import Tap


class ChannelDetails(Tap, tag="fairness"):
    session: int | None  # its number
    source: Source | None
    player: int | None
    texts: str  # the dice and the die's name, as JSON, since either may hold a colon

    @classmethod
    def of(cls, asked: FairnessQuestion) -> "ChannelDetails":
        texts = msgspec.json.encode([asked.dice, asked.die_name]).decode()
        return cls(asked.session.number if asked.session else None, asked.source, asked.player, texts)

    def question(self, channel: int) -> FairnessQuestion:
        """Without its session, which has to be looked up."""
        dice, die_name = msgspec.json.decode(self.texts)
        return FairnessQuestion(channel, None, self.source, dice, self.player, die_name)


class FileDetails(Tap, tag="fairness-file"):
    upload: int  # the interaction


class JudgeAs(Tap, tag="fairness-as"):
    """The same file, as other dice than were guessed."""

    upload: int
    dice: str


class AskAboutDie(Tap, tag="fairness-die"):
    name: str
