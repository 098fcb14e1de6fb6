"""An xlsx file -> its visible sheets."""

import io
import re
import zipfile

from bot.errors import Refusal
from bot.fairness.logs.sheet import MAX_CELLS, Sheet, gather

_MAX_UNZIPPED = 100 * 1024 * 1024  # a million rolls in one column take about half of this
_FILLED_COLUMN = re.compile(rb"""r=["']([A-Za-z]{1,9})\d+["'][^<>/]*>""")
_FILLED_ROW = re.compile(rb"""r=["'][A-Za-z]{1,9}(\d{1,15})["'][^<>/]*>""")


def read_workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.start is not None:
                margin = [""] * sheet.start[1]  # so that `column` counts from column A
                rows = ([*margin, *map(str, row)] for row in sheet.iter_rows())
                sheets.append(gather(about.name, enumerate(rows, 1), "row"))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise Refusal("That file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from error
    return sheets


def _check_size(data: bytes) -> None:
    """Calamine fills the rectangle around a sheet's cells, and ends the process if that does not fit."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED:
            raise Refusal("That workbook is too large once unpacked. Save the rolls as CSV.")
        area = 0
        for part in archive.infolist():
            with archive.open(part) as packed:
                xml = packed.read(part.file_size)
            if b"sheetData" in xml and (columns := set(_FILLED_COLUMN.findall(xml))):
                height = max(map(int, _FILLED_ROW.findall(xml)), default=0)
                area += height * max(map(_column_number, columns))
    if area > MAX_CELLS:
        raise Refusal(
            f"That workbook spreads over {area:,} cells, and the limit is {MAX_CELLS:,}. "
            "Delete any stray cell far from the rolls, or copy the rolls to a new file."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
