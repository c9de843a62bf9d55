"""Text for the dashboard.

Streamlit reads Markdown in nearly everything: labels, headings, alerts, captions, and the
options of radios and pills. Give those `label` or `literal`. Placeholders, the options of
select boxes, `st.text`, dataframes and charts are plain, and take `t`.
"""

import re

import streamlit as st

from core.language import translate
from dashboard.drawing.render import render
from dashboard.shell.context import language

_WORD_JOINER = "\u2060"
# Links, emoji codes and arrows are found after escapes are read, so these need breaking apart.
_FOUND_IN_PLAIN_TEXT = re.compile(
    r"(?<=www)(?=\.)|(?<=\S)(?=@)|(?<=:)(?=[^\s\d]|\d\w*:)|(?<=[-<>~])(?=[->=])", re.IGNORECASE
)
# No more than needed: screen readers are given a label with its backslashes.
_MARKUP = re.compile(r"([\\`*_\[\]<>$~|&#])|^(\s*\d+(?=[.)])|\s*(?=[-+=]))(.)", re.MULTILINE)


def t(key: str, /, **values: object) -> str:
    return translate(key, language(), **values)


def literal(text: str) -> str:
    """Escape `text`, so that Markdown shows exactly that."""
    return _MARKUP.sub(r"\2\\\1\3", _FOUND_IN_PLAIN_TEXT.sub(_WORD_JOINER, text))


def label(key: str, /, **values: object) -> str:
    return literal(t(key, **values))


def html(template: str, /, **context: object) -> None:
    """Show one of our templates, which escape what they are given."""
    if markup := render(template, language(), **context).strip():
        st.html(markup)
