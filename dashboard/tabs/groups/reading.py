"""The preview's questions and corrections: which sheet, columns, class and encoding."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.files.encoding import legacy_encodings
from core.files.roster import Choices, Question, Roster, roster_from
from dashboard.tabs.groups.draft import Draft
from dashboard.ui.context import language
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.select import select
from dashboard.ui.text import label, literal, t


class _Reading:
    """The draft as read so far. Each choice reads it again, and may change what can be chosen."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._choices = Choices()
        self.roster = roster_from(draft.tables(), self._choices)

    def choose(self, **chosen: str) -> None:
        if any(chosen.values()):
            with refusals_shown():
                choices = replace(self._choices, **chosen)
                self.roster = roster_from(self._draft.tables(choices.encoding), choices)
                self._choices = choices

    def key(self, name: str) -> str:
        """Make a widget's key, so that it starts afresh when a choice before it changes."""
        return f"roster_{name}_{self._draft.id}_{hash(self._choices):x}"

    def asks(self, choice: str) -> bool:
        """Put the open question, if it is about this choice."""
        question = self.roster.question
        if question is None or question.choice != choice:
            return False
        self.choose(**{choice: _ask(question, self.key(f"which_{choice}"))})
        return True


def settle_reading(draft: Draft, questions: DeltaGenerator) -> Roster:
    """Ask how to read the draft, and return the roster. Its `question` stands until answered."""
    reading = _Reading(draft)
    notes = st.container(gap="xsmall")
    corrections = st.expander(
        label("groups.read_otherwise"),
        expanded=not reading.roster.names,
        key=f"otherwise_{draft.id}",
    )
    if guessed := reading.roster.guessed_encoding:
        labels = {codec: each.label for codec, each in legacy_encodings().items()}
        with corrections:
            reading.choose(encoding=_other("groups.encoding", labels, guessed, reading.key("code")))
    with questions:
        asked_for_sheet = reading.asks("sheet")
    if len(reading.roster.sheets) > 1 and not asked_for_sheet:
        sheets, assumed = {sheet: sheet for sheet in reading.roster.sheets}, reading.roster.sheet
        with corrections:
            reading.choose(sheet=_other("groups.sheet", sheets, assumed, reading.key("sheet")))
    with questions:
        reading.asks("column")
    with corrections:
        reading.choose(column=_other_columns(reading.roster, reading.key("column")))
    if len(reading.roster.classes) > 1:
        classes = {"": t("groups.all_classes")} | {each: each for each in reading.roster.classes}
        with questions:
            reading.choose(
                class_name=_other("groups.which_class", classes, "", reading.key("class"))
            )
    if not reading.roster.names:
        questions.warning(label("groups.no_names_found"))
    for note in reading.roster.notes:
        notes.caption(literal(note[language()]))
    return reading.roster


def _ask(question: Question, key: str) -> str:
    answers = {answer.value: literal(answer.label[language()]) for answer in question.answers}
    text = literal(question.text[language()])
    with st.container(border=True):
        return st.radio(text, answers, index=None, format_func=answers.__getitem__, key=key) or ""


def _other(title: str, options: Mapping[str, str], assumed: str, key: str) -> str:
    """Offer another reading, and return what was picked if it differs from what was assumed."""
    default = assumed if assumed in options else None
    picked = select(label(title), options, default, key, placeholder=t("groups.choose"))
    return picked if picked and picked != assumed else ""


def _other_columns(roster: Roster, key: str) -> str:
    titles = {letter: f"{letter} · {title[:40]}" for letter, title in roster.columns.items()}
    assumed = [] if "," in roster.column else roster.column.split("+")
    picked = st.multiselect(
        label("groups.columns"),
        titles,
        default=[letter for letter in assumed if letter in titles],
        format_func=titles.__getitem__,
        key=key,
        placeholder=t("groups.choose"),
        select_all=False,
    )
    return "" if picked == assumed else "+".join(picked)
