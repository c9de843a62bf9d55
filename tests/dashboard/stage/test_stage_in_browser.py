"""The stage follows what happens elsewhere, and the host's own clicks count exactly once."""

import psutil
from playwright.sync_api import expect

from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from core.store.notes import read_notes
from tests.support.games import forget_games, host_session, play_turn, reach_the_dials
from tests.support.stage_page import StagePage


def stored(store):
    forget_games(store)
    return store.game(RULES, 1)


def test_double_clicks_count_once_and_both_windows_outlive_a_restart(host, page, server, store):
    host_session(store, plan=Plan(physical_cards=True))
    stage = host.open(server.start(), session=1).stage
    other = StagePage(page.context.new_page()).open(server, 1)
    expect(other.heading).to_contain_text("Ana draws")
    stage.onward.dblclick(delay=60)
    stage.settle()
    expect(other.heading).to_contain_text("Ben says which")
    assert stored(store).version == 2

    stage.tools("players")
    page.get_by_label("New player’s name").fill("Eva")
    page.get_by_role("button", name="Add", exact=True).dblclick(delay=60)
    expect(stage.news).to_have_text("Eva has a seat.")
    stage.settle()
    assert len(stored(store).present) == 6
    stage.key("Escape")

    # A click on a server that is slow to answer is neither lost nor sent again.
    process, version = psutil.Process(server.process.pid), stored(store).version
    process.suspend()
    stage.onward.click()
    expect(stage.root).to_have_attribute("aria-busy", "true")
    process.resume()
    stage.settle()
    assert stored(store).version == version + 1

    server.kill()
    for window in (stage, other):
        expect(window.news).to_contain_text("does not answer. What was entered is saved")
    stage.on()  # which is not kept for later
    reach_the_dials(store, 1)
    server.start()
    for window in (stage, other):
        window.expect_screen("form")
        expect(window.news).to_be_empty()
    stage.type(3)
    expect(other.root.locator(".names .in")).to_have_count(1)
    assert stored(store).turn.dials == {1: 2}


def test_a_note_is_saved_however_it_is_left(page, server, store):
    host_session(store)
    play_turn(store, 1, [0] * 5)
    stage = StagePage(page).open(server.start(), 1)
    stage.on()
    for text, key in (("Shy", "Escape"), ("Shy, then glad", "PageDown")):
        stage.tools("turn")
        page.get_by_label("Your note").fill(text)
        stage.key(key)
        with store.read() as db:
            assert list(read_notes(db, [1]).values()) == [text]
    assert stage.screen == "story"
