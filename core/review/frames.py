"""Rows as DataFrames. A column has the same type however few rows there are."""

from datetime import datetime
from typing import Any

import pandas as pd

from core.review.rows import Rows

_DTYPES: dict[Any, str] = {
    int: "int64",
    int | None: "Int64",
    bool: "bool",
    str: "str",
    str | None: "str",
    datetime: "datetime64[s]",
}


def data_frame(rows: Rows) -> pd.DataFrame:
    """Turn rows into a DataFrame. Times are local and carry no zone, as a spreadsheet's do."""
    columns, every = {}, list(rows.values)
    for index, (name, kind) in enumerate(rows.columns.items()):
        values = [row[index] for row in every]
        if kind is datetime:
            values = [time.replace(tzinfo=None) for time in values]
        columns[name] = pd.Series(values, dtype=_DTYPES[kind])
    return pd.DataFrame(columns)
