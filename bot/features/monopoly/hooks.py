"""A game takes a plain 2d6 as a throw, and follows its players as they are merged or erased."""

from functools import partial

from bot.db.connection import Db
from bot.engine.tree import Part
from bot.features.monopoly import cards, roster, turns
from bot.table.hooks import Hooks, Move
from bot.table.request import Request


def _take_as_move(db: Db, request: Request, parts: list[Part]) -> Move | None:
    board = turns.take_as_move(db, request, parts)
    return Move(partial(cards.step_card, board)) if board else None


HOOKS = Hooks(
    take_as_move=_take_as_move,
    erase_player=roster.erase,
    has_player=roster.has_player,
    copy_of_user=roster.copy_of_user,
    merge_guest=roster.merge,
)
