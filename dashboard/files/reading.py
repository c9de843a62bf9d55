"""Checking how a file was read: its question, and the other ways to read it."""

import codecs
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import streamlit as st

from core.engine.refusal import Refusal
from core.files.grid import Grid, read_grids
from core.files.reading import Choice, Choices
from core.files.roster import Roster
from core.files.sheet import PaperSheet
from dashboard.shell.context import language
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

Result = TypeVar("Result", bound=Roster | PaperSheet)

_ENCODINGS = ("cp949", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "mac-roman", "cp850")


class Upload:
    """A file, with what the host has settled about it. It is held in memory only."""

    def __init__(self, content: bytes, filename: str) -> None:
        self.choices = Choices()
        self._content, self._filename = content, filename
        self._tables: dict[str, tuple[Grid, ...] | Refusal] = {}

    def tables(self, encoding: str) -> tuple[Grid, ...]:
        if encoding not in self._tables:
            try:
                self._tables[encoding] = read_grids(self._content, self._filename, encoding or None)
            except Refusal as refusal:  # kept too, since finding it may have taken seconds
                self._tables[encoding] = refusal
        if isinstance(found := self._tables[encoding], Refusal):
            raise found
        return found


class FileReading(Generic[Result]):
    """An upload as it is now read, and the controls that change that."""

    def __init__(
        self, upload: Upload, read: Callable[[tuple[Grid, ...], Choices], Result], key: str
    ) -> None:
        self.upload, self._read, self._key = upload, read, key
        self.result = read(upload.tables(upload.choices.encoding), upload.choices)

    def show_question(self) -> None:
        with st.container(key=f"{self._key}_question"):
            if not (question := self.result.question):
                return
            st.warning(literal(question.text[language()]), icon=":material/help:")
            with st.container(horizontal=True):
                for answer in question.answers:
                    st.button(
                        literal(answer.label[language()]),
                        key=f"{self._key}_{answer.choice}_{answer.value}",
                        on_click=self.choose,
                        args=(answer.choice, answer.value),
                    )

    def show_other_ways(self) -> None:
        """Offer another sheet or encoding, and to start again."""
        choices, grid = self.upload.choices, self.result.grid
        sheets = {each.name: each.name for each in self.upload.tables(choices.encoding)}
        with st.container(horizontal=True, vertical_alignment="bottom", key=f"{self._key}_ways"):
            if len(sheets) > 1:
                self.offer("sheet", sheets, grid.name)
            if encoding := choices.encoding or grid.guessed_encoding:
                encoding = codecs.lookup(encoding).name
                names = {each: t(f"reading.encoding_{each}") for each in _ENCODINGS}
                self.offer("encoding", {encoding: encoding} | names, encoding)
        st.button(
            label("reading.again"),
            key=f"{self._key}_again",
            icon=":material/undo:",
            disabled=choices == Choices(),
            on_click=self.settle,
            args=(Choices(),),
        )

    def offer(self, choice: Choice, options: Mapping[str, str], current: str) -> None:
        """Show a list for one choice. It follows the choices, however they were changed."""
        key = f"{self._key}_choose_{choice}"
        st.session_state[key] = current

        def changed() -> None:
            self.choose(choice, st.session_state[key])

        select(label(f"reading.choose_{choice}"), options, current, key, on_change=changed)

    def choose(self, choice: Choice, value: str) -> None:
        self.settle(self.upload.choices.choosing(choice, value))

    def settle(self, choices: Choices) -> None:
        """Keep the choices, unless the file cannot be read with them."""
        with refusals_noted():
            self._read(self.upload.tables(choices.encoding), choices)
            self.upload.choices = choices
