import re

import pytest

from core.feeling.state import MAX_SEATS
from core.lessons.unit import unit_lessons, what_helps
from core.packs.deck import built_in_deck
from core.packs.dial import Mood, built_in_dials, built_in_moods

BOTH = ("en", "ko")
LESSONS = list(unit_lessons().values())
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=unit_lessons())


def test_the_lessons_keep_the_keys_that_sessions_store():
    assert [(lesson.number, lesson.key, lesson.dial) for lesson in LESSONS] == [
        (1, "naming", "8"),
        (2, "differences", "8"),
        (3, "finer-words", "16"),
        (4, "asking", "16"),
        (5, "what-helps", "16"),
        (6, "making-up", "making-up"),
    ]


@each_lesson
def test_the_phases_fill_forty_minutes_without_a_gap(lesson):
    ends = [phase.starts_at + phase.minutes for phase in lesson.phases]
    assert [phase.starts_at for phase in lesson.phases] == [0, *ends[:-1]]
    assert ends[-1] == lesson.minutes == 40


def test_each_lesson_has_a_new_card_for_every_seat_and_the_unit_uses_the_whole_pack():
    cards = [card for lesson in LESSONS for card in lesson.cards]
    pack = {card.id for card in built_in_deck().values() if card.theme == "real_life"}
    assert {len(lesson.cards) for lesson in LESSONS} == {MAX_SEATS}
    assert len(set(cards)) == len(cards)
    assert pack <= set(cards) <= built_in_deck().keys()


@each_lesson
@pytest.mark.parametrize("language", BOTH)
def test_the_teacher_is_told_to_show_the_first_card_by_its_title(lesson, language):
    [show] = (phase for phase in lesson.phases if phase.kind == "show")
    assert built_in_deck()[lesson.cards[0]].title[language] in show.for_teacher[language]


def test_spare_cards_are_in_no_lesson_and_stand_in_for_one_only():
    cards = [card for lesson in LESSONS for card in (*lesson.cards, *lesson.spares)]
    assert len(cards) == len(built_in_deck().keys() & cards)


@each_lesson
@pytest.mark.parametrize("language", BOTH)
def test_a_lesson_has_words_for_other_cards_than_its_own(lesson, language):
    assert lesson.using(built_in_deck()) == lesson
    other = lesson.using(built_in_deck().keys() - lesson.cards)
    assert (other.cards[: len(lesson.spares)], len({*other.cards})) == (lesson.spares, MAX_SEATS)
    title = built_in_deck()[lesson.cards[0]].title[language]
    assert not any(title in phase.for_teacher[language] for phase in other.phases)
    for was, task in zip(lesson.worksheet, other.worksheet, strict=True):
        assert (task.prompt[language] == was.prompt[language]) == (was.card is None)
        assert len([part[language] for part in task.parts]) == len(was.parts)


@each_lesson
def test_a_worksheet_uses_the_lessons_own_cards_and_words(lesson):
    for task in lesson.worksheet:
        assert task.card in (None, *lesson.cards)
        assert set(task.moods) <= set(built_in_dials()[lesson.dial].moods)


@pytest.mark.parametrize("language", BOTH)
def test_a_warm_up_names_every_word_that_its_dial_brings(language):
    known = set(built_in_dials()[LESSONS[0].dial].moods)
    for lesson in LESSONS:
        new = set(built_in_dials()[lesson.dial].moods) - known
        plan = lesson.phases[0].for_teacher[language]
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
    assert len(set(lines)) == 22 * 4
    assert all(re.search(letters, line) for line in lines)
