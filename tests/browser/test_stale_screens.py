"""What was chosen or drawn earlier must follow a change that is made elsewhere."""

from playwright.sync_api import expect

from core.feeling.rules import RULES
from core.matches import start_match
from core.ratatat.commands import Start
from core.ratatat.sheet import Ending, Entry
from core.records.erasing import erase_players
from core.store.groups import create_group
from core.store.players import add_players
from core.store.sessions import list_sessions
from tests.support.host import HostScreen


def test_the_set_up_stands_after_a_change_of_language(store, server, page):
    with store.write() as db:
        create_group(db, "4B", [f"Pupil{n}" for n in range(9)])
    server.start()
    page.goto(server.link + "&group=1")
    host = HostScreen(page)
    page.get_by_text("Dial, points and ending").click()
    host.choose("Dial", "16 feelings")
    host.choose("Points", "One shared score")
    expect(page.locator('[class*="_shared_ending"]')).to_be_visible()
    host.press("한국어")
    expect(page.get_by_text("1모둠", exact=True)).to_be_visible()
    page.locator(".st-key-start button").click()
    expect(page.locator(".st-key-overview")).to_be_visible()
    with store.read() as db:
        [session] = list_sessions(db)
    setup = store.game(RULES, session.games[0]).setup
    assert (len(setup.dial), setup.scoring) == (16, "shared")


def test_an_erased_player_has_no_record_and_no_way_back_into_a_match(store, server, page):
    with store.write() as db:
        for names in (["Mia", "Ben", "Dev"], ["Mia", "Eve"]):
            players = tuple(add_players(db, names))
            played = (Entry(dict.fromkeys(players, 9)),)
            start_match(db, Start(players, Ending("rounds", 5), entries=played))
    store.run(erase_players, [2])
    server.start()
    page.goto(server.link.replace("/?", "/ratatat?"))
    expect(page.locator("tbody th")).to_have_text(["Dev", "Eve", "Mia 1", "Mia 2"])
    page.locator(".st-key-match_resume_1 button").click()
    page.locator('[class*="st-key-match_more_"] button').click()
    expect(page.locator(".st-key-leave_1")).to_be_visible()
    expect(page.locator('.st-key-back_2, [class*="st-key-move_on_undo"]')).to_have_count(0)
