"""The same story then and now, and the record of one child's meetings."""

import io
import time

import docx
import pytest

import catch_my_feeling
from core.feeling.hosting.plan import preset_plan
from core.groups.erasing import erase_players
from core.groups.marks import mark
from core.lessons.teaching import finish_lesson, start_lesson
from core.packs.built_in import built_in_course, built_in_deck
from core.store.groups import create_group
from core.store.sessions import get_session
from tests.support.games import play_turn
from tests.support.packs import enter_phase
from tests.support.review import NOON, WEEK, add_note

YEAR = built_in_course("year")
FIRST, LAST = YEAR["naming"], YEAR["year:looking-back"]
STORY = built_in_deck()[FIRST.dealt[0]].title["en"]
ANA, BEN, CY, HAN = range(1, 5)
HAPPY, SAD = 0, 5


@pytest.fixture
def teach(store, monkeypatch):
    with store.write() as db:
        create_group(db, "4B", ["Ana Silva", "Ben Roth", "Cy Lind", "Ms Han"])
    store.run(mark, 1, HAN, "adult", True)

    def lesson(which, week, seats, *turns):
        plan = preset_plan("pair" if len(seats) == 2 else "circle")
        seating = {"group_id": 1, "first": seats[0], "table_names": (), "language": "en"}
        with monkeypatch.context() as then:
            then.setattr(time, "time", lambda: NOON + week * WEEK)
            with store.unit_of_work() as work:
                session = start_lesson(work, which, plan, [seats], **seating)
                enter_phase(work, session, "play")
                [table] = get_session(work.db, session).games
            for moods in turns:
                play_turn(store, table, moods)
            store.run(finish_lesson, session)
        return table

    return lesson


def words_of(content):
    document = docx.Document(io.BytesIO(content))
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    return "\n".join(each.text for each in (*document.paragraphs, *cells))


def test_a_story_told_twice_has_both_days_counts_without_the_adults(teach, store, visit):
    teach(FIRST, 0, [ANA, BEN, CY, HAN], [HAPPY, HAPPY, SAD, SAD], [SAD] * 4)
    assert "No card has been played" in catch_my_feeling.load(store.folder).sentence("then_and_now")
    teach(LAST, 20, [ANA, BEN, CY, HAN], [SAD, None, SAD, HAPPY])
    review = catch_my_feeling.load(store.folder)
    counts = review.figures("then_and_now").query("then + now > 0")
    assert counts[["story", "then", "now"]].to_numpy().tolist() == [[STORY, 2, 0], [STORY, 1, 2]]
    assert review.sentence("then_and_now") == f"Played again on a later day: “{STORY}”."
    assert STORY in visit("review", group=1, ask="then_and_now").text
    assert review.only(since="2026-09-01").figures("then_and_now").empty


def test_lessons_cards_and_dials_go_by_ids_in_any_language(teach, store):
    teach(FIRST, 0, [ANA, BEN, CY], [HAPPY] * 3)
    teach(LAST, 20, [ANA, BEN, CY], [SAD] * 3)
    review = catch_my_feeling.load(store.folder, language="ko")
    assert list(review.dials.columns[-2:]) == ["card_id", "dial_id"]
    assert review.dials.groupby(["card_id", "dial_id"]).size().to_dict() == {
        (FIRST.dealt[0], "8"): 6
    }
    for lesson, sessions in (("naming", {1}), (17, {2}), ("17", {2}), ("year:worry", set())):
        assert set(review.only(lesson=lesson).dials["session"]) == sessions
    for wrong in ("nameing", 99):
        with pytest.raises(catch_my_feeling.Refusal, match=r"Choose from: .*naming"):
            review.only(lesson=wrong)


def test_a_childs_record_has_her_days_and_stories_and_no_other_child(teach, store, visit):
    alone = teach(FIRST, 0, [HAN, ANA], [HAPPY, SAD])
    add_note(store, alone, 1, "Ana spoke of Ben. Ms Han listened.")
    teach(YEAR["year:worry"], 1, [HAN, BEN], [HAPPY, SAD])
    together = teach(LAST, 2, [BEN, ANA, CY], [HAPPY] * 3, [SAD] * 3)
    add_note(store, together, 1, "His own turn")
    add_note(store, together, 2, "Her own turn")

    screen = visit("review", group=1, pupil=ANA)
    plain = words_of(screen.download("Word file"))
    screen.toggle("With my notes")
    noted = words_of(screen.download("Word file"))
    assert all(each in plain for each in (STORY, FIRST.title["en"], LAST.title["en"]))
    assert ("Note" in plain, YEAR["year:worry"].title["en"] in noted) == (False, False)
    for text in (noted, screen.text):
        assert "Ana spoke of …. Ms Han listened." in text
        assert ("Her own turn" in text, "His own turn" in text) == (True, False)
        assert not any(word in text for word in ("Ben", "happy", "sad"))

    store.run(erase_players, [ANA])
    assert "Ana" not in visit("review", group=1, pupil=ANA).text
