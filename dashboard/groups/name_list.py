"""The one list in which every class list ends: names to tick, retype and add to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from core.engine.names import tidy
from core.files.grid import GridPlace
from core.files.roster import Roster
from core.files.roster.entries import Candidate
from dashboard.shell.text import label, t

_PAGE = 70  # lines: the largest class, with its titles
_NOT_LISTED = ("other_class", "repeats")


class ListedName(NamedTuple):
    key: str  # the same however the rest of the file is read
    name: str
    is_ticked: bool
    read_as: Candidate | None  # None if it was added


@dataclass
class ListEdits:
    """What the host has changed, by the lines' keys."""

    ticks: dict[str, bool] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)

    def lines(self, roster: Roster) -> list[ListedName]:
        listed = (each for each in roster.candidates if each.reason not in _NOT_LISTED)
        named = [each for each in listed if any(map(str.isalpha, each.text))]
        found = [
            ListedName(f"{it.place}_{hash(it.text):x}", it.name or it.text, not it.reason, it)
            for it in named
        ]
        found += [ListedName(f"added_{at}", name, True, None) for at, name in enumerate(self.added)]
        seen: dict[str, int] = {}
        return [self._edited(line, seen) for line in found]

    def _edited(self, line: ListedName, seen: dict[str, int]) -> ListedName:
        seen[line.key] = seen.get(line.key, 0) + 1  # namesakes may share a cell
        key = f"{line.key}_{seen[line.key]}"
        name, is_ticked = self.names.get(key, line.name), self.ticks.get(key, line.is_ticked)
        return ListedName(key, name, is_ticked, line.read_as)


def edit_names(
    roster: Roster, edits: ListEdits, key: str, take: Callable[[GridPlace], None]
) -> list[ListedName]:
    """Show the list, and return its ticked lines. A tick on one in doubt is an answer: `take`."""
    lines = edits.lines(roster)
    with st.container(key=f"{key}_pages"):
        pages = (len(lines) - 1) // _PAGE + 1
        page = st.pagination(pages, key=f"{key}_page_of_{pages}") if pages > 1 else 1
    with st.container(horizontal=True, key="name_list"):
        for line in lines[(page - 1) * _PAGE : page * _PAGE]:
            _show_line(line, edits, f"{key}_{line.key}", take)

    def add() -> None:
        typed, st.session_state[box] = st.session_state[box], ""
        edits.added += filter(None, map(tidy, typed.split(",")))

    box, hint = f"{key}_add", t("groups.add_hint")
    st.text_input(label("groups.add_name"), key=box, placeholder=hint, on_change=add, width=320)
    return [line for line in lines if line.is_ticked and line.name]


def _show_line(
    line: ListedName, edits: ListEdits, key: str, take: Callable[[GridPlace], None]
) -> None:
    read_as, state = line.read_as, st.session_state

    def tick() -> None:
        if read_as and read_as.is_doubt:
            take(read_as.place)
        else:
            edits.ticks[line.key] = state[f"{key}_tick"]

    def retype() -> None:
        edits.names[line.key] = tidy(state[f"{key}_name"])

    # Only what differs is set: a value that is sent again would replace what is being typed.
    wanted = {f"{key}_tick": line.is_ticked, f"{key}_name": line.name}
    state.update({box: value for box, value in wanted.items() if state.get(box) != value})
    with st.container(width=250, gap=None, key=f"{key}_line"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False):
            ticked = label("groups.in_the_class", name=line.name)
            st.checkbox(ticked, key=f"{key}_tick", on_change=tick, label_visibility="collapsed")
            st.text_input(
                label("groups.name_of", name=line.name),
                key=f"{key}_name",
                on_change=retype,
                label_visibility="collapsed",
                autocomplete="off",
            )
        if read_as and read_as.reason and not line.is_ticked:
            st.caption(
                label("groups.in_doubt" if read_as.is_doubt else f"roster.why_{read_as.reason}")
            )
