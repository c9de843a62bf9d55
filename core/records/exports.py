"""Dials and hands as CSV, xlsx or JSON."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec

from core.files.formulas import disarm
from core.games import GAMES
from core.language import Language
from core.refusal import Refusal
from core.review.history import History
from core.review.rows import Rows

FORMATS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
EXCEL_ROWS = 1_048_576


def export_tables(
    history: History, games: Iterable[str], language: Language, anonymous: bool
) -> dict[str, Rows]:
    return {
        game.export_name: game.export_rows(history, language, anonymous=anonymous)
        for game in (GAMES[kind] for kind in games)
    }


def export(tables: Mapping[str, Rows], kind: str) -> bytes:
    """Write tables as a file of one of `FORMATS`. CSV takes one table."""
    if kind == "csv":
        [rows] = tables.values()
        return _as_csv(rows)
    return _as_xlsx(tables) if kind == "xlsx" else _as_json(tables)


def _as_csv(rows: Rows) -> bytes:
    """Write CSV, with the byte order mark that keeps Excel from guessing a code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows.columns)
    writer.writerows(map(_csv_cell, row) for row in rows.values)
    return text.getvalue().encode("utf-8-sig")


def _as_json(tables: Mapping[str, Rows]) -> bytes:
    return msgspec.json.encode(
        {
            name: [dict(zip(rows.columns, row, strict=True)) for row in rows.values]
            for name, rows in tables.items()
        }
    )


def _as_xlsx(tables: Mapping[str, Rows]) -> bytes:
    from core.records.workbook import write_workbook

    if any(len(rows.values) >= EXCEL_ROWS for rows in tables.values()):
        raise Refusal("export.too_many_rows", most=EXCEL_ROWS - 1)
    return write_workbook(tables)


def _csv_cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, bool):
        return str(value).upper()
    return disarm(value) if isinstance(value, str) else value
