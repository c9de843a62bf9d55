"""Checking how a file was read: its question, its grid, and the other ways to read it."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import streamlit as st

from core.engine.refusal import Refusal
from core.files.encoding import legacy_encodings
from core.files.grid import Grid, GridPlace, read_grids
from core.files.reading import Choice, Choices, Reading
from dashboard.drawing.render import styles
from dashboard.files.markup import draw_grid
from dashboard.shell.components import component
from dashboard.shell.context import language
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

Result = TypeVar("Result", bound=Reading)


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
        self._upload, self._read, self._key = upload, read, key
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
                        on_click=self._choose,
                        args=(answer.choice, answer.value),
                    )

    def show_grid(
        self, hint: str, is_private: Callable[[GridPlace], bool] = lambda _: False
    ) -> None:
        key = f"{self._key}_grid"

        def toggle() -> None:
            place = self.result.grid.in_file(GridPlace(*st.session_state[key]["clicked"]))
            self._settle(self.result.toggled(self._upload.choices, place))

        st.html(f"<style>{styles('files/file_grid')}</style>")
        data = {"markup": str(draw_grid(self.result, language(), is_private))}
        component("files/file_grid")(key=key, data=data, on_clicked_change=toggle)
        with st.container(gap="xxsmall", key=f"{self._key}_notes"):
            st.caption(label(hint))
            for note in self.result.notes:
                st.caption(literal(note[language()]))

    def show_other_ways(self) -> None:
        """Offer another sheet, layout or encoding, and to start again."""
        choices, grid = self._upload.choices, self.result.grid
        with st.container(horizontal=True, vertical_alignment="bottom", key=f"{self._key}_ways"):
            if len(self.result.sheets) > 1:
                self.offer("sheet", {name: name for name in self.result.sheets}, grid.name)
            layouts = {"": "found", "as-is": "as_is", "turned": "turned"}
            titles = {layout: t(f"reading.layout_{name}") for layout, name in layouts.items()}
            self.offer("layout", titles, choices.layout)
            if encoding := choices.encoding or grid.guessed_encoding:
                names = {codec: each.label for codec, each in legacy_encodings().items()}
                self.offer("encoding", names, encoding)
        st.button(
            label("reading.again"),
            key=f"{self._key}_again",
            icon=":material/undo:",
            disabled=choices == Choices(),
            on_click=self._settle,
            args=(Choices(),),
        )

    def offer(self, choice: Choice, options: Mapping[str, str], current: str) -> None:
        """Show a list for one choice. It follows the choices, however they were changed."""
        key = f"{self._key}_choose_{choice}"
        st.session_state[key] = current

        def choose() -> None:
            self._choose(choice, st.session_state[key])

        select(label(f"reading.choose_{choice}"), options, current, key, on_change=choose)

    def _choose(self, choice: Choice, value: str) -> None:
        self._settle(self._upload.choices.choosing(choice, value))

    def _settle(self, choices: Choices) -> None:
        """Keep the choices, unless the file cannot be read with them."""
        with refusals_noted():
            self._read(self._upload.tables(choices.encoding), choices)
            self._upload.choices = choices
