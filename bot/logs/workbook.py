"""An xlsx file -> its visible sheets. Read it under a memory cap: a small file can ask for any amount."""

import io
import zipfile

from bot.errors import Refusal
from bot.logs.sheet import MAX_CELLS, TOO_MANY_CELLS, LogSheet, gather

_MAX_UNZIPPED = 100 * 1024 * 1024  # a million rolls in one column take about half of this
_TOO_LARGE = "That workbook is over 100 MB once unpacked, which is the limit. Save the rolls as CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[LogSheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED:
                raise Refusal(_TOO_LARGE)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets, cells = [], 0
        for about in book.sheets_metadata:
            visible = (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            if visible and (sheet := book.get_sheet_by_name(about.name)).start and sheet.end:
                if (cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)) > MAX_CELLS:
                    raise Refusal(TOO_MANY_CELLS)
                margin = [""] * sheet.start[1]  # so that `column` counts from column A
                rows = ([*margin, *map(str, row)] for row in sheet.iter_rows())
                sheets.append(gather(about.name, enumerate(rows, 1), "row"))
    except (Refusal, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        if "cell limit" in str(error).lower():  # its own, which is far above ours
            raise Refusal(TOO_MANY_CELLS) from error
        raise Refusal("That file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from error
    return sheets
