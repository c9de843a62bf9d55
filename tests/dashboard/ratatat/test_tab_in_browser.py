"""The Rat-a-Tat Cat tab, for a table that plays with real cards."""

import pytest
from playwright.sync_api import expect

from core.store.groups import create_group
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
    expect(page.get_by_role("img", name="Ana, *Mia* share the win with 6 points!")).to_be_visible()
    expect(page.locator(CHART).get_by_text("The lowest total wins")).to_be_visible()
    host.press("Play again")
    expect(hand(page, "<b>Kim</b>")).to_be_visible()


@pytest.mark.thorough
def test_a_refused_round_stays_typed_and_the_keypad_mends_it(host, page, server, store):
    store_match(store, ending=("out_at", 30), rounds=[(30, 1, 1), (None, 1, 1)])
    host.open(server.start(), "ratatat", session=1)
    type_round(host, "3 3 3 3", "3 0 0 0")
    expect(page.locator("form [role=alert]")).to_contain_text("Chloé: that makes 5 cards showing 3")
    expect(hand(page, "Ben")).to_have_value("3 3 3 3")

    page.get_by_role("button", name="9", exact=True).click()
    hand(page, "Ben").click()
    for key in ["1", "2", "5", "Erase", "3", "4"]:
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


@pytest.mark.thorough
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


def test_a_phone_has_a_round_of_five_on_one_screen_and_whole_names(host, page, server, store):
    names = ["Mum", "Benjamin", "Grandma", "Eva", "Uncle Joe"]
    store_match(store, names, rounds=[(12, 14, 9, 20, 7)])
    page.set_viewport_size({"width": 390, "height": 664})
    host.open(server.start(), "ratatat", session=1)
    for part in page.locator(
        ".hands-form :is(input[type=text], button), .st-key-match_bar h2"
    ).all():
        expect(part).to_be_in_viewport(ratio=1)
    for words in ("Undo round 1", "More"):
        expect(host.button(words)).to_be_in_viewport(ratio=1)
    for key in ("5", "Next", "6", "Next", "7", "Next", "8", "Next", "9", "Next"):
        host.click(page.locator(".keypad").get_by_text(key, exact=True))
    expect(page.locator(".totals td")).to_have_text(["17", "20", "16", "28", "16"])
    lines = """(th) => {
      const name = new Range();
      name.selectNode(th.firstChild);
      return name.getClientRects().length;
    }"""
    assert [th.evaluate(lines) for th in page.locator(".match-sheet thead th").all()[1:5]] == [
        1
    ] * 4

    host.choose("Correct or delete a round", "Round 1")
    field = page.locator("[data-correcting]").get_by_role("textbox", name="Mum")
    field.blur()
    field.click()
    page.keyboard.type("13")
    expect(field).to_have_value("13")


def test_enter_confirms_a_korean_syllable_and_chooses_nobody(host, page, server, store):
    with store.write() as db:
        create_group(db, "4B", ["박지민", *"가나다라마바사"])
    host.open(server.start(), "ratatat", group=1)
    page.get_by_role("combobox", name="players in seat order").click()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "박지", "selectionStart": 2, "selectionEnd": 2}
    )
    expect(page.get_by_role("option", name="박지민")).to_be_visible()
    page.keyboard.press("ArrowDown")
    host.press_key("Enter")
    assert host.runs_asked == 1
