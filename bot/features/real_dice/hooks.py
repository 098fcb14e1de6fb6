"""Planned tests are copied and erased with whoever planned them, and erased with their channel."""

from bot.features.real_dice import die_test_store as store
from bot.table.hooks import Hooks

HOOKS = Hooks(erase_user=store.erase_user, erase_channel=store.erase_channel, copy_of_user=store.copy_of_user)
