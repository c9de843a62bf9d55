"""What a phone's own scripts decide: covering, scrolling, double taps and the clock."""

import re
import time

import pytest
from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import preset_plan
from core.lessons.teaching import begin_lesson
from core.packs.built_in import built_in_course
from core.ratatat.commands import SetClock
from core.ratatat.match import RULES
from core.room import seats
from core.store.rooms import set_room
from tests.support.games import FIVE, reach_the_dials
from tests.support.matches import store_match
from tests.support.packs import enter_phase
from tests.support.phone import Phone

pytestmark = pytest.mark.thorough

CLASS = [f"Pupil {letter}{number}" for letter in "ABCDE" for number in range(6)]


@pytest.fixture
def phone(new_page):
    phone = Phone(new_page(390, 844, reduced_motion="reduce"))
    yield phone
    assert phone.errors == []


def tell(classroom, command):
    classroom.store.run(tell_all, classroom.hosted.session.id, command)


def answer(classroom, allow):
    [key] = [key for key, claim in classroom.snapshot.claims.items() if claim.status == "asking"]
    classroom.store.run(seats.answer_request, classroom.room.record.id, key, allow=allow)


def double_tap(phone, name):
    phone.button(name).click(trial=True)
    phone.button(name).dblclick(delay=40)


@pytest.mark.parametrize("interruption", ["pause", "own name", "sleep"])
def test_a_shared_tablet_is_covered_after_an_interruption(classroom, phone, interruption):
    room = classroom.open()
    reach_the_dials(classroom.store, classroom.table)
    phone.join(room.link, "We all share").press("I am Ana")
    phone.choose(2)
    if interruption == "pause":
        tell(classroom, c.Pause(True))
        expect(phone.now).to_contain_text("paused")
        tell(classroom, c.Pause(False))
    elif interruption == "own name":
        phone.press("Shared tablet")
        phone.press("That’s right")
    else:
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.press("I am Ana")
    expect(phone.page.locator('.dial [aria-pressed="false"]')).to_have_count(8)


def test_the_talk_is_shown_though_the_game_is_over(classroom, store, phone):
    phone.join(classroom.open().link, "We all share")
    session, lesson = classroom.hosted.session.id, next(iter(built_in_course().values()))
    store.run(begin_lesson, session, lesson)
    expect(phone.now).to_have_text(lesson.activities[0].for_class["en"])
    tell(classroom, c.End())
    store.run(enter_phase, session, "talk")
    expect(phone.now).to_have_text("How did you know what someone felt?")


def test_a_new_screen_begins_at_its_top(classroom, phone):
    room = classroom.open([CLASS], preset_plan("game_night", "whole_class"))
    reach_the_dials(classroom.store, classroom.table)
    phone.join(room.link, "We all share")
    phone.page.set_viewport_size({"width": 390, "height": 500})
    for command in (c.SetDials(1, {classroom.game.present[0]: 0}), c.End()):
        before = phone.now.text_content()
        assert phone.page.evaluate("(scrollTo(0, 9999), scrollY)") > 0
        tell(classroom, command)
        expect(phone.now).not_to_have_text(before)
        assert phone.page.evaluate("scrollY") == 0


def test_a_double_tap_counts_once(classroom, phone):
    room = classroom.open([CLASS], preset_plan("game_night", "whole_class"))
    reach_the_dials(classroom.store, classroom.table)
    phone.join(room.link, "Pupil A1")
    double_tap(phone, "Pupil A1")
    double_tap(phone, "Choose another name")
    phone.press("We all share")
    double_tap(phone, "I am Pupil")
    expect(phone.page.locator('.dial [aria-pressed="false"]')).to_have_count(8)
    double_tap(phone, "한국어")
    expect(phone.button("English")).to_be_visible()


def test_a_guest_is_told_no_joins_as_someone_else_and_stays_so(classroom, phone):
    room = classroom.open([FIVE[:3]])
    classroom.seated([1])
    phone.page.goto(room.link)
    box = phone.page.get_by_role("textbox")
    box.fill("ana")
    box.press("Enter")
    expect(phone.now).to_contain_text("the host needs to say yes")
    answer(classroom, allow=False)
    expect(phone.now).to_contain_text("Ana is someone else")
    box.fill("Ana K")
    box.press("Enter")
    phone.page.locator("button.who").click()
    phone.press("Choose another name")
    phone.press("Stay as Ana K")
    expect(phone.page.locator("button.who")).to_have_text("Ana K")


def test_a_latecomer_types_their_name_at_a_locked_room(classroom, store, phone):
    room = classroom.open()
    with store.write() as db:
        set_room(db, classroom.hosted.session.id, locked=True)
    phone.page.goto(room.link)
    phone.page.get_by_label("Has the host added you?").fill("Ben")
    phone.press("Join")
    expect(phone.now).to_contain_text("the host needs to say yes")
    answer(classroom, allow=True)
    expect(phone.page.locator("button.who")).to_have_text("Ben")


def test_a_match_shows_its_round_and_clock_however_the_phones_own_is_set(classroom, store, phone):
    room = classroom.open_for(store_match(store, ending=("minutes", 20), rounds=[(1, 2, 3)]))
    phone.page.clock.install(time=time.time() - 3600)
    phone.join(room.link, "Ben")
    line = phone.page.locator(".progress")
    expect(line).to_have_text(re.compile(r"^Round 219:\d\d$"))
    phone.press("Deal the cards")
    expect(phone.button("Got it")).to_be_visible()
    expect(line).not_to_have_text(line.text_content())
    store.send(RULES, classroom.snapshot.session.games[0], SetClock(False))
    expect(line.locator("time:not([data-running])")).to_have_text(re.compile(r"^19:\d\d$"))
