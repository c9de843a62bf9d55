"""A question that is answered by tapping one of a few pictures."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from dashboard.drawing.pictures import illustration_url

Answer = TypeVar("Answer", bound=str)


def picture_choice(
    question: str,
    answers: Sequence[Answer],
    usual: Answer,
    key: str,
    *,
    text: Callable[[Answer], str],
    pictures: str,
    on_change: Callable[[Answer], None] | None = None,
) -> Answer:
    """Ask with pictures. An answer's illustration is named `pictures` and then the answer."""

    def tile(answer: Answer) -> str:
        return f"![]({illustration_url(pictures + answer)}){text(answer)}"

    def changed() -> None:
        if on_change:
            on_change(st.session_state[key])

    with st.container(key=f"pictures_{key}"):
        answer: Answer = st.segmented_control(
            question,
            answers,
            default=usual,
            required=True,
            format_func=tile,
            key=key,
            on_change=changed,
            width="stretch",
        )
    return answer
