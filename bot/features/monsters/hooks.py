"""What the books add to the names in a roll, and what `/forget` finds here."""

from functools import partial

from bot.db.connection import Db
from bot.dnd.spell_rolls import book_names
from bot.engine.notation import Names
from bot.features.monsters import store
from bot.features.monsters.library import book_of
from bot.table.hooks import Hooks
from bot.table.request import Request


def _names(db: Db, request: Request) -> Names:
    return book_names(partial(book_of, db, request.channel))


HOOKS = Hooks(
    names=_names,
    erase_user=store.erase_user,
    erase_channel=store.erase_channel,
    copy_of_user=store.copy_of_user,
)
