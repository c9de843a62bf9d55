"""A course on paper: the teacher's pages, and each lesson's plan, cards, handouts and letter."""

from functools import partial

import sqlalchemy as sa

from core.feeling.wording import dial_names
from core.language import Language
from core.lessons.advice import advice, what_helps
from core.packs.built_in import built_in_packs, usual_deck
from core.packs.deck import PackId
from core.packs.dial import built_in_moods
from core.packs.library import all_dials, allowed_deck, own_pictures
from core.packs.shelf import get_course, get_lesson, get_pack
from core.store.store import Store
from dashboard.drawing.paper import card_source, face_source, outline_source, printable


def course_html(
    db: sa.Connection,
    course: PackId,
    language: Language,
    *,
    only: int | None = None,
    pages: str = "all",
    few: bool = False,
) -> str:
    """Lay out a course, or `only` the lesson of that number, with no card that is left out.

    `pages` are "all", the "letters" alone, the "lesson" without the teacher's first pages, or just
    the handouts of the activity with that id.
    """
    deck, dials = allowed_deck(db), all_dials(db)
    every = [each.using(deck, usual_deck()) for each in get_course(db, course).values()]
    every = [each.with_few() if few else each for each in every]
    lessons = every if only is None else [every[get_lesson(db, course, only).number - 1]]
    shown = {card for each in lessons for card in each.every_card}
    shown |= {each.cards[0] for each in every if each.cards and pages == "all"}
    return printable(
        "lessons/paper/course.html",
        language,
        "lessons/paper",
        part="unit",
        wanted=pages,
        few=few,
        pack=get_pack(db, course),
        is_ours=course in built_in_packs(),
        every=every,
        lessons=lessons,
        deck=deck,
        dials=dials,
        dial_names=dial_names(dials, language),
        moods_of=lambda keys: [built_in_moods()[key] for key in keys],
        advice=advice,
        what_helps=what_helps,
        picture=partial(card_source, own_pictures=own_pictures(db, (deck[key] for key in shown))),
        face=face_source,
        outline=outline_source,
    )


def stored_course_html(
    store: Store,
    course: PackId,
    language: Language,
    *,
    only: int | None = None,
    pages: str = "all",
    few: bool = False,
) -> str:
    with store.read() as db:
        return course_html(db, course, language, only=only, pages=pages, few=few)
