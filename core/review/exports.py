"""Dials, hands and results as CSV, xlsx or JSON."""

import codecs
import csv
import io
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import BinaryIO

import msgspec

from core.engine.refusal import Refusal
from core.files.formulas import disarm
from core.game_list import FEELING, RATATAT
from core.language import Language
from core.review.hand_rows import hand_rows
from core.review.history import History
from core.review.nameless import without_own_words
from core.review.result_rows import result_rows
from core.review.rows import Rows, dial_rows

FORMATS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
EXCEL_ROWS = 1_048_576
TABLE_NAMES = {FEELING: "dials", RATATAT: "hands"}
_ROWS = {FEELING: dial_rows, RATATAT: hand_rows}


def export_rows(
    history: History, games: Collection[str], language: Language, anonymous: bool
) -> dict[str, Rows]:
    """Give each game's table, and last their results."""
    if anonymous:
        history = without_own_words(history, language)
    tables = {TABLE_NAMES[g]: _ROWS[g](history, language, anonymous=anonymous) for g in games}
    return tables | {"results": result_rows(history, language, games, anonymous=anonymous)}


def export(tables: Mapping[str, Rows], kind: str) -> bytes:
    file = io.BytesIO()
    write_export(tables, kind, file)
    return file.getvalue()


def write_export(tables: Mapping[str, Rows], kind: str, file: BinaryIO) -> None:
    """Write tables as a file of one of `FORMATS`, a row at a time. CSV takes the first."""
    if kind == "csv":
        _write_csv(next(iter(tables.values())), file)
    elif kind == "xlsx":
        _write_xlsx(tables, file)
    else:
        _write_json(tables, file)


def _write_csv(rows: Rows, file: BinaryIO) -> None:
    """Write CSV, with the byte order mark that keeps Excel from guessing a code page."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerow(rows.columns)
    writer.writerows(map(_csv_cell, row) for row in rows.values)


def _write_json(tables: Mapping[str, Rows], file: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    for place, (name, rows) in enumerate(tables.items()):
        file.write(b"%b%b:[" % (b"," if place else b"{", encode(name)))
        for number, row in enumerate(rows.values):
            file.write(b"," * (number > 0) + encode(dict(zip(rows.columns, row, strict=True))))
        file.write(b"]")
    file.write(b"}")


def _write_xlsx(tables: Mapping[str, Rows], file: BinaryIO) -> None:
    from core.review.workbook import write_workbook

    if any(len(rows.values) >= EXCEL_ROWS for rows in tables.values()):
        raise Refusal("export.too_many_rows", most=EXCEL_ROWS - 1)
    write_workbook(tables, file)


def _csv_cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, bool):
        return str(value).upper()
    return disarm(value) if isinstance(value, str) else value
