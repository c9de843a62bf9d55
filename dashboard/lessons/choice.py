"""Choose a lesson of a group's course. One that it has begun is on offer, or the next."""

from functools import partial

import streamlit as st

from core.engine.names import told_apart
from core.language import translate
from core.lessons.progress import chosen_course, course_of_group, is_only_for_today, progress_of
from core.packs.deck import PackId
from core.packs.lesson import Lesson
from core.packs.shelf import all_courses, get_course
from core.store.groups import GroupId
from core.store.sessions import Session
from dashboard.lessons.paper import stored_course_html
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import open_tab
from dashboard.shell.select import select
from dashboard.shell.text import label, literal

_MOST_WITH_TITLES = 8


def choose_lesson(group: GroupId, *, for_few: bool) -> Lesson:
    with st.container(border=True, gap="xsmall", key="unit"):
        with st.container(horizontal=True, vertical_alignment="center"):
            course = choose_course(group, for_good=False)
            about, links = st.container(), st.container(horizontal=True, width="content")
        with store().read() as db:
            lessons = get_course(db, course)
            progress = progress_of(db, group, lessons)
        due = progress.due(lessons) or [*lessons.values()][-1]

        def called(key: str) -> str:
            lesson = lessons[key]
            is_short = len(lessons) > _MOST_WITH_TITLES and key != due.id
            name = str(lesson.number) if is_short else literal(lesson.numbered[language()])
            if key in progress.begun:
                return f"{name} · {label('record.begun_on', day=_day(progress.begun[key]))}"
            if key in progress.had:
                return f"{name} ✓ {'' if is_short else _day(progress.had[key][-1])}".strip()
            return name

        key = st.pills(
            label("print.lessons"),
            lessons,
            default=due.id,
            required=True,
            format_func=called,
            key=f"lesson_{group}_{due.id}" + f"_{course}_{len(lessons)}",
            label_visibility="collapsed",
            wrap=True,
        )
    lesson = lessons[key]
    minutes = (lesson.with_few() if for_few else lesson).minutes
    words = label("teach.about", goal=lesson.goal or lesson.title, minutes=minutes)
    is_untitled = len(lessons) > _MOST_WITH_TITLES and lesson is not due
    about.caption(f"**{literal(lesson.title[language()])}** {words}" if is_untitled else words)
    with links:
        if st.button(label("year.open"), key="year", type="tertiary", icon=":material/event:"):
            open_tab("review", year=group)
        download_button(
            label("teach.print", number=lesson.number),
            partial(
                stored_course_html, store(), course, language(), only=lesson.number, few=for_few
            ),
            file_name=f"catch-my-feeling-lesson-{lesson.number}-{language()}.html",
            mime="text/html",
            key="print_lesson",
            type="tertiary",
            icon=":material/print:",
        )
    return lesson


def course_titles() -> dict[PackId, str]:
    with store().read() as db:
        courses = all_courses(db)
    titles = told_apart([each.title[language()] for each in courses.values()])
    return dict(zip(courses, titles, strict=True))


def choose_course(group: GroupId, *, for_good: bool) -> PackId:
    """Offer the courses. Unless `for_good`, a shorter one does not displace a course under way."""
    with store().read() as db:
        followed = course_of_group(db, group)
    key = f"course_{group}_{followed}"

    def keep() -> None:
        with refusals_noted(), store().write() as db:
            if for_good or not is_only_for_today(db, group, st.session_state[key]):
                chosen_course(group).set(db, st.session_state.pop(key))
            else:
                chosen_course(group).set(db, followed)  # or it would follow today's lesson
                toast(label("teach.only_for_today"))

    looks = {"label_visibility": "collapsed", "width": 280, "on_change": keep}
    return select(label("pack.course"), course_titles(), followed, key, **looks)


def _day(session: Session) -> str:
    return translate("chart.day", language(), day=session.last_day)
