"""Ask which group played a paper sheet, when, and which pupil each name on it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa
import streamlit as st

from core.engine.names import told_apart
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.game_type import PaperGame
from core.groups.filing import file_sheet, find_pupils, keep_sheet
from core.lessons.progress import course_of_group
from core.packs.lesson import Lesson
from core.packs.shelf import get_course
from core.store.groups import GroupId, open_groups, pupils_ever
from core.store.sessions import SessionId
from dashboard.groups.seats import settle_names
from dashboard.shell.context import language, store
from dashboard.shell.day import day_field
from dashboard.shell.feedback import toast
from dashboard.shell.navigation import go
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

_NONE = 0  # no id is 0


@dataclass(frozen=True)
class WhenPlayed:
    group: GroupId
    day: date
    lesson: Lesson | None


def ask_when_played(*, with_lesson: bool = True) -> WhenPlayed | None:
    """Ask for the group, the day and the lesson. None means that the sheet is no group's."""
    with store().read() as db:
        every = open_groups(db)
    groups, kinds = {g.id: g.name for g in every}, {g.id: g.kind for g in every}
    if not groups:
        return None
    for_group, for_day = st.columns([3, 2])
    with for_group:
        group = select(
            label("filing.group"), _with_none("filing.no_group", groups), _NONE, "sheet_group"
        )
    if group == _NONE:
        return None
    with for_day:
        day = day_field(label("filing.day"), "sheet_day")
    if not with_lesson or kinds[group] == "friends":
        return WhenPlayed(group, day, None)
    with store().read() as db:
        lessons = {
            each.number: each for each in get_course(db, course_of_group(db, group)).values()
        }
    titles = {n: each.numbered[language()] for n, each in lessons.items()}
    options = _with_none("filing.no_lesson", titles)
    number = select(label("filing.lesson"), options, _NONE, "sheet_lesson")
    return WhenPlayed(group, day, lessons.get(number))


def offer_to_keep(paper: PaperGame, played: WhenPlayed | None, text: str, key: str) -> None:
    """Ask who its players are, and at a press keep the sheet and open its session."""
    with st.container(key="sheet_players"):
        seating = settle_names(paper.names if played is None else (), "sheet")
        chosen = [] if played is None else _choose_pupils(played, paper.names)
    if not st.button(text, key=key, type="primary"):
        return
    with store().write() as db:
        if played is None:
            session, is_new = keep_sheet(db, paper, seating.settled())
        else:
            session, is_new = _file(db, paper, played, chosen), True
    if not is_new:
        toast(label("filing.kept_before"))
    go(session=session)
    st.rerun()


def _choose_pupils(played: WhenPlayed, names: Sequence[str]) -> list[PlayerId | None]:
    """Show whom each name was taken for. One that fits no single pupil is None until chosen."""
    with store().read() as db:
        found, known = find_pupils(db, played.group, names), pupils_ever(db, played.group)
    options, chosen = _with_none("filing.guest", known), []
    st.caption(label("filing.who_is_who"))
    with st.container(horizontal=True, key="sheet_pupils"):
        for seat, (name, pupil) in enumerate(zip(names, found, strict=True)):
            key = f"sheet_pupil_{played.group}_{seat}_{hash(tuple(names))}"
            looks = {"width": 190, "placeholder": t("filing.choose")}
            chosen.append(select(literal(name), options, pupil, key, **looks))
    return chosen


def _file(
    db: sa.Connection, paper: PaperGame, played: WhenPlayed, chosen: Sequence[PlayerId | None]
) -> SessionId:
    if unchosen := [name for name, pupil in zip(paper.names, chosen, strict=True) if pupil is None]:
        raise Refusal("filing.not_chosen", names=", ".join(unchosen))
    pupils = [None if pupil == _NONE else pupil for pupil in chosen]
    return file_sheet(db, paper, played.group, played.day, pupils, played.lesson)


def _with_none(key: str, options: dict[int, str]) -> dict[int, str]:
    return dict(zip((_NONE, *options), told_apart([t(key), *options.values()]), strict=True))
