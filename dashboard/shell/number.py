"""A field for a whole number."""

from typing import Any, Literal

import streamlit as st

from core.engine.refusal import Refusal


def number_field(text: str, default: int | None, key: str, **looks: Any) -> int:
    """Show a field that has no limits of its own, so whoever uses the number must check it.

    Beyond a limit, Streamlit would complain in English, and go on with the number before.
    Without a `default`, the caller has put the number into the session's state.
    """
    value: int | Literal["min"] = "min" if default is None else default
    return int(st.number_input(text, value=value, step=1, key=key, **looks))


def check_within(number: int, allowed: range) -> None:
    if number not in allowed:
        raise Refusal("app.out_of_range", number=number, least=allowed[0], most=allowed[-1])
