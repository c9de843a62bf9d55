"""One lesson, part by part: as the stage and the printer show it, and to edit if it is hers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st
from msgspec.structs import replace

from core.feeling.wording import dial_names
from core.packs import editing
from core.packs.activities import Activity, kinds
from core.packs.activities.worksheet import MAX_TASKS, Task, Worksheet
from core.packs.deck import CardKey, PackId
from core.packs.lesson import COMPETENCIES, Lesson, LessonPlan
from core.packs.library import all_cards, all_dials, allowed_deck
from core.packs.shelf import get_lesson, stored_packs
from dashboard.feeling.setup.cards import card_tiles, cards_on_offer
from dashboard.library.packs import fields
from dashboard.library.widgets import chosen_in_address
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import go
from dashboard.shell.text import label, literal, t

_WHOLE = "LESSON"  # in place of an activity's id, which is in small letters
_NOT_IN_THE_LIST = ("id", "name", "minutes", "needs_a_class", "for_few", "with_any_card", "tasks")


def show_lesson(course: PackId, number: int, *, is_hers: bool) -> None:
    with store().read() as db:
        lesson = get_lesson(db, course, number)
    with st.container(horizontal=True, vertical_alignment="center"):
        back = partial(go, view="packs", pack=course)
        st.button(label("play.back"), key="back", icon=":material/arrow_back:", on_click=back)
        st.subheader(literal(lesson.numbered[language()]), anchor=False)
        minutes = label("print.minutes", minutes=lesson.minutes)
        st.caption(
            f"{minutes} · {label('pack.saves_itself')}" if is_hers else minutes, width="content"
        )
        if not is_hers:
            copy_button(lesson)
    parts = {_WHOLE: t("pack.whole_lesson")} | {
        each.id: f"{each.title[language()]} · {each.minutes}" for each in lesson.activities
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        kept = {"view": "packs", "pack": course, "lesson": str(number)}
        pills = partial(st.pills, wrap=True)
        part = chosen_in_address("part", label("pack.activities"), parts, pills, **kept)
        if is_hers:
            _offer_new_activity(lesson)
    activity = next((each for each in lesson.activities if each.id == part), None)
    form, preview = st.columns(2, gap="medium") if is_hers else (None, st.container())
    if form is not None:
        with form, st.container(key=f"form_{lesson.id}_{part}"):
            if activity:
                _activity_form(lesson, activity)
            else:
                _lesson_form(lesson)
    with preview, st.container(key="lesson_preview"):
        _say_what_is_left_out(lesson)
        _preview(lesson, activity)


def copy_button(lesson: Lesson) -> None:
    """Copy a lesson into her course and open it. With several courses, she chooses."""

    def copy(into: PackId | None) -> None:
        with refusals_noted(), store().write() as db:
            course, number = editing.copy_lesson(db, lesson, into)
            go(view="packs", pack=course, lesson=number)
            toast(label("pack.copied"))

    with store().read() as db:
        hers = {key: each.pack for key, each in stored_packs(db).items() if each.is_hers}
    key, text, icon = f"copy_{lesson.id}", label("pack.copy_lesson"), ":material/content_copy:"
    if not hers:
        st.button(text, key=key, icon=icon, on_click=copy, args=(None,))
        return
    menu = st.popover(text, key=f"{key}_menu", icon=icon, on_change="rerun")
    targets: dict[PackId | None, str] = {
        course: label("pack.into", pack=pack.title) for course, pack in hers.items()
    }
    targets[None] = label("pack.into_new")
    for course, where in targets.items() if menu.open else ():
        menu.button(where, key=f"{key}_{course}", type="tertiary", on_click=copy, args=(course,))


def order_buttons(
    item: str, number: int, count: int, question: str, rearrange: Callable[[Any], None]
) -> None:
    """Offer to move a lesson or an activity, and to remove it."""
    for by, word, is_at_end in ((-1, "earlier", number == 1), (1, "later", number == count)):
        st.button(
            label(f"pack.{word}"),
            key=f"{word}_{item}",
            type="tertiary",
            icon=f":material/arrow_{'up' if by < 0 else 'down'}ward:",
            disabled=is_at_end,
            on_click=rearrange,
            args=(partial(editing.moved, item_id=item, by=by),),
        )
    if confirmed(label("pack.remove"), question, label("pack.remove_yes"), f"remove_{item}"):
        rearrange(partial(editing.without, item_id=item))
        st.rerun()


def _change(lesson: Lesson, change: Callable[[LessonPlan], LessonPlan]) -> None:
    with refusals_noted(), store().write() as db:
        editing.change_lesson(db, lesson.course, lesson.id, change)


def _offer_new_activity(lesson: Lesson) -> None:
    def add(kind: str) -> None:
        _change(lesson, partial(editing.with_new_activity, kind=kind))
        ids = [each.id for each in editing.with_new_activity(lesson, kind).activities]
        [new] = set(ids).difference(each.id for each in lesson.activities)
        go(view="packs", pack=lesson.course, lesson=lesson.number, part=new)

    key = f"add_activity_{len(lesson.activities)}"  # so that it closes
    menu = st.popover(label("pack.add_activity"), key=key, icon=":material/add:", on_change="rerun")
    titles = sorted((activity().title[language()], kind) for kind, activity in kinds().items())
    for title, kind in titles if menu.open else ():
        text = f"**{literal(title)}** {label(f'pack.about_{kind}')}"
        menu.button(text, key=f"add_{kind}", type="tertiary", on_click=add, args=(kind,))


def _lesson_form(lesson: Lesson) -> None:
    def save(field: str, value: object) -> None:
        _change(lesson, lambda now: replace(now, **{field: value}))

    def save_letter(field: str, value: object) -> None:
        _change(lesson, lambda now: replace(now, letter=replace(now.letter, **{field: value})))

    with store().read() as db:
        dials = dial_names(all_dials(db), language())
    fields.part_fields(lesson, lesson.id, {}, save, ("title", "goal"))
    _cards(lesson)
    fields.choice_field("dial", dials, lesson.dial, lesson.id, partial(save, "dial"))
    names: dict[str, str] = {each: t(f"unit.competency_{each}") for each in COMPETENCIES}
    keep = partial(save, "competencies")
    fields.several_field("competencies", names, lesson.competencies, lesson.id, keep, len(names))
    fields.part_fields(lesson.letter, lesson.id, {}, save_letter, ("today", "to_try"))


def _cards(lesson: Lesson) -> None:
    def take(cards: Sequence[CardKey]) -> None:
        new_first = sorted(cards, key=lesson.cards.__contains__)
        _change(lesson, partial(editing.with_cards, cards=new_first))

    with store().read() as db:
        deck = {card.key: card for card in all_cards(db).values()}
    st.caption(label("pack.cards_hint"))
    its_own = [deck[key] for key in lesson.cards if key in deck]
    with st.container(key="lesson_cards"):
        card_tiles(its_own, lesson.cards, "lesson_card_tiles", take)
    more = st.expander(
        label("pack.add_cards"), key="add_cards", icon=":material/style:", on_change="rerun"
    )
    if more.open:
        with more:
            offered = cards_on_offer("lesson")
            with st.container(height=420, border=False, key="card_tiles"):
                card_tiles(offered, lesson.cards, "more_card_tiles", take)


def _say_what_is_left_out(lesson: Lesson) -> None:
    with store().read() as db:
        allowed, cards = allowed_deck(db), all_cards(db).values()
    gone = {*lesson.every_card} - allowed.keys()
    if titles := [card.title[language()] for card in cards if card.key in gone]:
        st.caption(label("pack.cards_left_out", cards=", ".join(titles)))


def _activity_form(lesson: Lesson, activity: Activity) -> None:
    def change(how: Callable[[Any], Activity]) -> None:
        _change(lesson, partial(editing.with_activity_changed, activity=activity.id, change=how))

    def save(field: str, value: object) -> None:
        change(lambda now: editing.with_field(now, field, value))

    def rearrange(how: Callable[[Sequence[Activity]], tuple[Activity, ...]]) -> None:
        _change(lesson, lambda now: replace(now, activities=how(now.activities)))

    key, number = f"{lesson.id}_{activity.id}", lesson.activities.index(activity) + 1
    with store().read() as db:
        titles = {card.key: card.title[language()] for card in all_cards(db).values()}
    cards = {card: titles[card] for card in lesson.every_card if card in titles}
    with st.container(horizontal=True, vertical_alignment="center"):
        question = label("pack.remove_activity", title=activity.title)
        order_buttons(activity.id, number, len(lesson.activities), question, rearrange)
    with st.container(horizontal=True):
        fields.part_fields(activity, key, cards, save, ("name", "minutes"))
    others = [each for each in activity.__struct_fields__ if each not in _NOT_IN_THE_LIST]
    fields.part_fields(activity, key, cards, save, others)
    if isinstance(activity, Worksheet):
        _tasks(activity.tasks, key, cards, change)
    fields.part_fields(activity, key, cards, save, ("needs_a_class",))


def _tasks(
    tasks: Sequence[Task],
    key: str,
    cards: Mapping[CardKey, str],
    change: Callable[[Callable[[Worksheet], Activity]], None],
) -> None:
    def put(at: int, new: Callable[[Sequence[Task]], Sequence[Task]]) -> None:
        def changed(now: Worksheet) -> Activity:
            kept = now.tasks
            return replace(now, tasks=(*kept[:at], *new(kept[at : at + 1]), *kept[at + 1 :]))

        change(changed)

    for at, task in enumerate(tasks):

        def save(field: str, value: object, at: int = at) -> None:
            put(at, lambda found: [editing.with_field(each, field, value) for each in found])

        with st.container(border=True):
            fields.part_fields(task, f"{key}_{at}", cards, save, ("kind", *task.fields_used))
            text, nothing = label("pack.remove_task", number=at + 1), lambda _: ()
            st.button(
                text, key=f"remove_task_{at}", type="tertiary", on_click=put, args=(at, nothing)
            )
    if len(tasks) < MAX_TASKS:
        adding = (len(tasks), lambda found: [*found, Task()])
        st.button(
            label("pack.add_task"), key="add_task", icon=":material/add:", on_click=put, args=adding
        )


def _preview(lesson: Lesson, activity: Activity | None) -> None:
    address = f"/lessons/{lesson.course}/{lesson.number}"
    query = (
        f"?language={language()}&as_of={hash(lesson):x}"  # so that it loads again after a change
    )
    slides = len(activity.slides()) if activity else 0
    views = {
        f"stage/{activity.id}/{number}": t("pack.slide", number=number)
        if slides > 1
        else t("pack.on_stage")
        for number in range(1, slides + 1)
        if activity
    }
    own_pages = activity.id if activity and activity.handouts() else "lesson"
    views[f"paper/{own_pages}"] = t("pack.on_paper")
    shown = st.segmented_control(
        label("pack.preview"),
        views,
        default=next(iter(views)),
        required=True,
        format_func=lambda each: literal(views[each]),
        key=f"preview_{lesson.id}_{[*views]}",
        label_visibility="collapsed",
        wrap=True,
    )
    with st.container(key=f"preview_{shown.split('/')[0]}"):
        st.iframe(f"{address}/{shown}{query}", height=560, alt=t("pack.preview"))
