"""The page follows what happens elsewhere, and the host's own clicks count exactly once."""

import psutil
from playwright.sync_api import expect

from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from tests.support.games import forget_games, host_session, reach_the_dials
from tests.support.host import HostScreen


def test_a_double_click_counts_once_and_other_tabs_follow_even_a_restart(host, page, server, store):
    host_session(store, plan=Plan(physical_cards=True))
    host.open(server.start(), session=1)
    other = HostScreen(page.context.new_page()).open(server, session=1)
    expect(other.instruction).to_contain_text("Ana draws")
    with host.acting():
        host.button("Next").dblclick()
    expect(other.settle().instruction).to_contain_text("Ben says which")
    forget_games(store)
    assert store.game(RULES, 1).version == 2

    other.page.close()
    server.kill()
    reach_the_dials(store, 1)
    server.start()
    expect(host.form).to_be_visible()


def test_no_redraw_is_asked_for_until_a_click_is_answered(host, page, server, store):
    host_session(store, plan=Plan(physical_cards=True))
    before = host.open(server.start(), session=1).runs_asked
    process = psutil.Process(server.process.pid)
    held = []  # a question that is asked before the click, and told of a change after it
    page.route("**/revision", lambda route: held.append(route))
    assert any(page.evaluate("new Promise(requestAnimationFrame)") and held for _ in range(3000))
    process.suspend()
    host.button("Next").click()
    page.wait_for_function("(before) => runs.asked > before", arg=before)
    with page.expect_request("**/revision"):  # the next question: it has dealt with the answer
        held[0].fulfill(body="999")
    assert host.runs_asked == before + 1

    process.resume()
    page.unroute_all()
    expect(host.settle().instruction).to_contain_text("Ben says which")
