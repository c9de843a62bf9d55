"""The Rat-a-Tat Cat tab, for a table that plays with real cards."""

from playwright.sync_api import expect

from tests.support.matches import store_match
from tests.support.streamlit_markup import CHART


def hand(scope, name):
    return scope.get_by_role("textbox", name=name, exact=True)


def type_round(host, *hands):
    first = host.page.locator(".hands input").nth(0)
    expect(first).to_be_focused()
    expect(first).to_have_value("")
    with host.acting():
        host.page.keyboard.type("".join(f"{each}\n" for each in hands))


def expect_totals(page, *totals):
    expect(page.locator(".totals td")).to_have_text([str(total) for total in totals])


def correct(host, number, name, text):
    host.choose("Correct or delete a round", f"Round {number}")
    form = host.page.locator("form[data-correcting]")
    hand(form, name).fill(text)
    form.locator(".hands input").last.focus()
    host.press_key("Enter")
    expect(host.button(f"Delete round {number}")).to_have_count(0)


def test_a_match_is_kept_through_a_correction_and_a_restart(host, page, server):
    host.open(server.start(), "ratatat")
    host.type("names in seat order", "Ana, *Mia*, <b>Kim</b>")
    page.get_by_role("spinbutton").fill("3")
    host.press("Start the match")
    for number in (1, 2):
        type_round(host, 1, "0011", 3)
        expect_totals(page, number, 2 * number, 3 * number)

    hand(page, "Ana").fill("7")
    correct(host, 2, "Ana", "4")
    expect_totals(page, 5, 4, 6)
    expect(hand(page, "Ana")).to_have_value("7")

    host.open(server.restart(), "ratatat")
    host.click(page.locator(".st-key-match_resume_1 button"))
    expect(page.get_by_role("heading", name="Round 3 of 3")).to_be_visible()
    type_round(host, 1, 2, 3)
    expect(page.get_by_text("Ana, *Mia* share the win with 6 points!")).to_be_visible()
    expect(page.locator(CHART).get_by_text("The lowest total wins")).to_be_visible()
    host.press("Play again")
    expect(hand(page, "<b>Kim</b>")).to_be_visible()


def test_a_refused_round_stays_typed_and_the_keypad_mends_it(host, page, server, store):
    store_match(store, ending=("out_at", 30), rounds=[(30, 1, 1), (None, 1, 1)])
    host.open(server.start(), "ratatat", session=1)
    type_round(host, "3 3 3 3", "3 0 0 0")
    expect(page.locator("form [role=alert]")).to_contain_text("Chloé: that makes 5 cards showing 3")
    expect(hand(page, "Ben")).to_have_value("3 3 3 3")

    for key in ["9", "Next", "1", "2", "5", "Erase", "3", "4"]:
        page.get_by_role("button", name=key, exact=True).click()
    page.locator("fieldset").get_by_text("Chloé").click()
    host.press("Save the round")
    expect_totals(page, 30, 12, 11)
    expect(page.locator("tbody tr").last.get_by_role("img")).to_have_count(2)  # won, and knocked

    host.press("Undo round 3")
    expect(hand(page, "Ben")).to_have_value("1 2 3 4")
    correct(host, 1, "Ana", "3")
    expect(page.get_by_text("Ana is back in and has no hand in round 2")).to_be_visible()
    type_round(host, 0)
    expect_totals(page, 3, 2, 2)


def test_enter_moves_on_in_a_correction_and_deleting_a_round_keeps_what_is_typed(
    host, page, server, store
):
    store_match(store, rounds=[(1, 2, 3), (4, 5, 6)])
    host.open(server.start(), "ratatat", session=1)
    host.choose("Correct or delete a round", "Round 1")
    hand(page.locator("form[data-correcting]"), "Ana").select_text()
    with host.acting():
        page.keyboard.type("20\n25\n9\n")
    expect_totals(page, 24, 30, 15)

    hand(page, "Ana").fill("7")
    host.choose("Correct or delete a round", "Round 2")
    host.press("Delete round 2")
    expect_totals(page, 20, 25, 9)
    expect(hand(page, "Ana")).to_have_value("7")
