"""A button whose file is made at the click, and that says why if it cannot be."""

import threading
from collections.abc import Callable
from queue import Queue
from typing import Literal

import streamlit as st
from streamlit.runtime import forward_msg_queue

from core.engine.refusal import Refusal
from dashboard.shell.feedback import refusals_noted

_ASKED_WITHIN_SECONDS = 2

# A run that begins drops what is still unsent, and the click that asks for a file also begins one.
# Without the file's answer, its button would spin for good.
forward_msg_queue._LIFECYCLE_MSG_TYPES |= {"backend_operation_response"}


class _Making:
    """Streamlit makes a file apart from the script, and keeps to itself why that failed.

    The same click also runs the script, which waits here for the outcome.
    """

    def __init__(self) -> None:
        self._asked = threading.Semaphore(0)
        self._outcomes: Queue[Refusal | None] = Queue()

    def make(self, content: Callable[[], str | bytes]) -> str | bytes:
        self._asked.release()
        refusal = None
        try:
            return content()
        except Refusal as error:
            refusal = error
            raise
        except Exception:  # Streamlit logs it
            refusal = Refusal("app.fault")
            raise
        finally:
            self._outcomes.put(refusal)

    def tell_of_failure(self) -> None:
        if not self._asked.acquire(timeout=_ASKED_WITHIN_SECONDS):
            return
        refusal = self._outcomes.get()
        while self._asked.acquire(blocking=False):  # a click whose run was cut short
            refusal = self._outcomes.get()
        with refusals_noted():
            if refusal:
                raise Refusal("app.no_download", why=refusal.text())


def download_button(
    text: str,
    content: Callable[[], str | bytes],
    file_name: str,
    mime: str,
    *,
    key: str,
    type: Literal["primary", "secondary", "tertiary"] = "secondary",
    icon: str | None = None,
    width: Literal["content", "stretch"] = "content",
    disabled: bool = False,
) -> None:
    making: _Making = st.session_state.setdefault(f"making_{key}", _Making())
    st.download_button(
        text,
        lambda: making.make(content),
        file_name,
        mime,
        key=key,
        on_click=making.tell_of_failure,
        type=type,
        icon=icon,
        width=width,
        disabled=disabled,
    )
