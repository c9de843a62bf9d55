import re
from itertools import chain

import pytest

from core.feeling.state import MAX_SEATS
from core.lessons.advice import what_helps
from core.packs.archive import read_pack, write_pack
from core.packs.built_in import (
    built_in_course,
    built_in_deck,
    built_in_dials,
    built_in_packs,
    usual_deck,
)
from core.packs.dial import Mood, built_in_moods
from core.packs.lesson import COMPETENCIES
from core.packs.sharing import gather
from core.packs.words import texts_in

BOTH = ("en", "ko")
UNIT = list(built_in_course().values())
LESSONS = {each.id: each for pack in built_in_packs().values() for each in pack.lessons}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def of_kind(lesson, kind):
    return [each for each in lesson.activities if each.kind == kind]


def test_the_six_lessons_keep_the_ids_that_sessions_store():
    assert [(lesson.number, lesson.id, lesson.dial) for lesson in UNIT] == [
        (1, "naming", "8"),
        (2, "differences", "8"),
        (3, "finer-words", "16"),
        (4, "asking", "16"),
        (5, "what-helps", "16"),
        (6, "making-up", "making-up"),
    ]
    phases = ["warm_up", "show", "play", "talk", "worksheet", "closing"]
    assert all([each.id for each in lesson.activities] == phases for lesson in UNIT)


def test_the_year_takes_in_the_six_covers_each_competency_and_ends_on_its_first_three_cards():
    first, *_, last = year = list(built_in_course("year").values())
    assert (len(year), [each.id for each in year if ":" not in each.id]) == (
        17,
        [*built_in_course()],
    )
    assert min(sum(each in one.competencies for one in year) for each in COMPETENCIES) >= 2
    assert (first.dealt[:3], first.dial) == (last.dealt[:3], last.dial)
    new = built_in_packs()["year"].lessons
    own = [{card for card in each.every_card if card.startswith("year:")} for each in new]
    assert (min(map(len, own)), len({*chain(*own)})) == (4, len([*chain(*own)]))
    assert len({tuple(each.kind for each in lesson.activities) for lesson in new}) == 11


def test_the_first_grades_have_four_faces_and_write_nothing():
    lessons = built_in_course("first-grades").values()
    assert [len(built_in_dials()[each.dial]) for each in lessons] == [4] * 6
    kinds = {task.kind for each in lessons for task in of_kind(each, "worksheet")[0].tasks}
    assert kinds <= {"choice", "colouring", "drawing", "body"}


@pytest.mark.parametrize("pack", built_in_packs())
def test_a_built_in_pack_passes_the_checks_of_anyones_file(store, pack):
    with store.read() as db:
        saved = gather(db, pack)
    opened = read_pack(write_pack(saved)).pack
    for language in BOTH:
        before, after = (
            [(place, text[language].replace("\u2060", "")) for place, text in texts_in(each)]
            for each in (saved.pack, opened)
        )
        assert before == after


@each_lesson
def test_a_lesson_fills_forty_minutes_and_has_all_its_words(lesson):
    assert lesson.minutes == 40
    assert all((lesson.goal, lesson.competencies, lesson.letter.today, lesson.letter.to_try))
    assert all(each.for_class and each.for_teacher for each in lesson.activities)
    assert [bool(each.tasks) for each in of_kind(lesson, "worksheet")] == [True]


@each_lesson
@pytest.mark.parametrize(
    ("language", "of_a_class"),
    [("en", r"\b(class|tables|classmates?)\b"), ("ko", "모둠|학급|반 전체")],
)
def test_with_few_a_lesson_keeps_its_game_and_its_screens_address_no_class(
    lesson, language, of_a_class
):
    few = lesson.with_few()
    assert of_kind(few, "play")
    said = [each.for_class[language] for each in few.activities]
    assert [each for each in said if re.search(of_a_class, each)] == []
    assert few != lesson


def test_each_of_the_six_has_a_new_card_for_every_seat_and_they_use_all_of_real_life():
    cards = [card for lesson in UNIT for card in lesson.cards]
    spares = [card for lesson in UNIT for card in lesson.spares]
    assert {len(lesson.cards) for lesson in UNIT} == {MAX_SEATS}
    assert len({*cards, *spares}) == len(cards) + len(spares)
    assert {card.id for card in built_in_packs()["real_life"].cards} <= set(cards)


@each_lesson
@pytest.mark.parametrize("language", BOTH)
def test_a_lesson_names_no_card_that_is_left_out(lesson, language):
    deck = built_in_deck()
    assert lesson.using(deck, usual_deck()) == lesson
    for show in of_kind(lesson, "show"):
        assert deck[show.card].title[language] in show.for_teacher[language]
    other = lesson.using(deck.keys() - lesson.every_card, usual_deck())
    assert other.cards[: len(lesson.spares)] == lesson.spares[: len(other.cards)]
    assert len({*other.cards}) == len(lesson.cards)
    assert not {*other.every_card} & {*lesson.every_card}
    shown = [text[language] for at, text in texts_in(other) if "with_any_card" not in at]
    titles = [deck[card].title[language] for card in lesson.every_card]
    assert [t for t in titles for text in shown if f"“{t}”" in text or f"‘{t}’" in text] == []
    [sheet], [other_sheet] = of_kind(lesson, "worksheet"), of_kind(other, "worksheet")
    for was, task in zip(sheet.tasks, other_sheet.tasks, strict=True):
        assert (task.prompt == was.prompt) == (not was.with_any_card.prompt or not was.card)
        assert len(task.parts) == len(was.parts)


@each_lesson
def test_a_worksheet_uses_the_lessons_own_cards_and_words(lesson):
    on_the_dial = {mood.key for mood in built_in_dials()[lesson.dial].moods}
    for task in of_kind(lesson, "worksheet")[0].tasks:
        assert task.card in ("", *lesson.cards)
        assert set(task.moods) <= on_the_dial


@pytest.mark.parametrize("language", BOTH)
def test_a_warm_up_names_every_word_that_its_dial_brings(language):
    known = set(built_in_dials()[UNIT[0].dial].moods)
    for lesson in UNIT:
        new = set(built_in_dials()[lesson.dial].moods) - known
        plan = lesson.activities[0].for_teacher[language]
        assert [mood.key for mood in new if mood.word[language] not in plan] == []
        known |= new


@pytest.mark.parametrize(("language", "letters"), [("en", "[a-z]"), ("ko", "[가-힣]")])
def test_every_feeling_has_ideas_of_its_own_and_so_has_a_typed_one(language, letters):
    typed = Mood("sad", face="sad", typed_word="Sad")
    lines = [
        text[language]
        for ideas in map(what_helps, (*built_in_moods().values(), typed))
        for text in (*ideas.could_help, ideas.could_say, ideas.friend_could_say)
    ]
    assert len(set(lines)) == (len(built_in_moods()) + 1) * 4
    assert all(re.search(letters, line) for line in lines)
