"""Character sheets as PDF forms: D&D Beyond's export, and Wizards' fillable sheet of 2014."""

from bot.dnd.creature import Book, Creature
from bot.dnd.sheets.main_page import creature_from
from bot.dnd.sheets.pdf_form import read_form

__all__ = ["read_pdf_sheet"]


def read_pdf_sheet(data: bytes, book: Book) -> Creature:
    """It loads pypdf and may be slow, so the bot calls it only in a worker."""
    return creature_from(read_form(data), book)
