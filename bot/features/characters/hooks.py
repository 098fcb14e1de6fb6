"""What characters add to the names in a roll, and to `/forget`."""

from bot.features.characters import store
from bot.table.hooks import Hooks

HOOKS = Hooks(erase_user=store.erase_user, erase_channel=store.erase_channel, copy_of_user=store.copy_of_user)
