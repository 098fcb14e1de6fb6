"""The one list of features: each one's commands, and its hooks into what every roll touches."""

from msgspec import Struct

from bot.features.characters import hooks as character_hooks
from bot.features.fights import hooks as fight_hooks
from bot.features.monopoly import hooks as monopoly_hooks
from bot.features.monsters import hooks as monster_hooks
from bot.features.real_dice import hooks as real_dice_hooks
from bot.gateway.cog import Cog
from bot.gateway.questions import Questions
from bot.table.guest_cards import offer_under_first_roll
from bot.table.hooks import Hooks
from cogs.characters import Characters, Party
from cogs.craps import Craps
from cogs.die_tests import DieTests
from cogs.fights.acting import Acting
from cogs.fights.checks import Checks
from cogs.fights.fight import Fighting
from cogs.fights.initiative import Initiative
from cogs.fights.settling import Rulings
from cogs.forecast import Forecasting
from cogs.forgetting import Forgetting
from cogs.guests import Guests
from cogs.help import Help
from cogs.monopoly import Monopoly
from cogs.monsters import Monsters
from cogs.odds import OddsCommands
from cogs.proofs import Proofs
from cogs.real_dice import Recording
from cogs.rolling import Rolling, SavedRolls
from cogs.sessions import Sessions
from cogs.verdicts import Fairness


class Feature(Struct, frozen=True):
    cogs: list[type[Cog]]
    hooks: Hooks = Hooks()


# Hooks are called in this order.
FEATURES = (
    Feature([Rolling, SavedRolls, Questions]),
    Feature([Help]),
    Feature([Sessions]),
    Feature([Guests], Hooks(add_to_roll=offer_under_first_roll)),
    Feature([Forgetting]),
    Feature([OddsCommands]),
    Feature([Recording], real_dice_hooks.HOOKS),
    Feature([Fairness, DieTests]),
    Feature([Proofs]),
    Feature([Monopoly], monopoly_hooks.HOOKS),
    Feature([Craps]),
    Feature([Characters, Party], character_hooks.HOOKS),  # its own spells come before the books'
    Feature([Monsters], monster_hooks.HOOKS),
    Feature([Fighting, Initiative, Acting, Rulings, Checks], fight_hooks.HOOKS),
    Feature([Forecasting]),
)
HOOKS = tuple(feature.hooks for feature in FEATURES)
