"""The Rat-a-Tat Cat tab, for a table that plays with real cards."""

from playwright.sync_api import expect

from core.store.groups import add_group
from core.store.players import add_players
from tests.support.matches import store_match
from tests.support.server import SAMPLES


def visit(page, server, query=""):
    page.context.request.get(server.link)
    page.goto(f"{server.url}/ratatat{query}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def hand(scope, name):
    return scope.get_by_role("textbox", name=name, exact=True)


def type_round(page, *hands):
    first = page.locator(".hands input").first
    expect(first).to_be_focused()
    expect(first).to_have_value("")
    page.keyboard.type("".join(f"{each}\n" for each in hands))


def expect_totals(page, *totals):
    expect(page.locator(".totals td")).to_have_text([str(total) for total in totals])


def correct(page, number, name, text):
    page.get_by_role("combobox", name="Correct or delete a round").click()
    page.get_by_role("option", name=f"Round {number}", exact=True).click()
    field = hand(page.locator("form[data-correcting]"), name)
    field.fill(text)
    field.press("Enter")
    expect(page.get_by_role("button", name=f"Delete round {number}")).to_have_count(0)


def test_a_ten_round_match_is_kept_through_a_correction_and_a_restart(page, server):
    visit(page, server.start())
    page.locator("textarea").fill("Ana, *Mia*, <b>Kim</b>")
    page.get_by_role("spinbutton").fill("10")
    press(page, "Start the match")
    for number in (1, 2, 3):
        type_round(page, 1, "0011", 3)
        expect_totals(page, number, 2 * number, 3 * number)

    hand(page, "Ana").fill("7")
    correct(page, 2, "Ana", "11")
    expect_totals(page, 13, 6, 9)
    expect(hand(page, "Ana")).to_have_value("7")

    server.restart()
    visit(page, server)
    press(page, "Resume")
    expect(page.get_by_role("heading", name="Round 4 of 10")).to_be_visible()
    expect(page.get_by_text("Ana deals.")).to_be_visible()
    for number in range(4, 11):
        type_round(page, 1, 2, 3)
        expect_totals(page, 10 + number, 2 * number, 3 * number)
    expect(page.get_by_text("Ana, *Mia* share the win with 20 points!")).to_be_visible()
    expect(page.locator(".ranks td")).to_have_text(["1st", "1st", "3rd"])
    expect(page.locator(".vega-embed").get_by_text("The lowest total wins")).to_be_visible()

    press(page, "Play again")
    expect(page.get_by_role("heading", name="Round 1 of 10")).to_be_visible()
    expect(hand(page, "<b>Kim</b>")).to_be_visible()


def test_a_refused_round_stays_typed_and_a_correction_asks_for_missing_hands(page, server, store):
    session = store_match(store, ending=("out_at", 30), rounds=[(30, 1, 1), (None, 1, 1)])
    visit(page, server.start(), f"?session={session}")
    type_round(page, "3 3 3 3", "3 0 0 0")
    expect(page.locator("form [role=alert]")).to_contain_text("Chloé: that makes 5 cards showing 3")
    expect(hand(page, "Ben")).to_have_value("3 3 3 3")

    for key in ["9", "Next", "1", "2", "5", "Erase", "3", "4"]:
        press(page, key)
    page.locator("fieldset").get_by_text("Chloé").click()
    press(page, "Save the round")
    expect_totals(page, 30, 12, 11)
    expect(page.locator("tbody tr").last.get_by_role("img")).to_have_count(2)  # won, and knocked

    press(page, "Undo round 3")
    expect_totals(page, 30, 2, 2)
    expect(hand(page, "Ben")).to_have_value("1 2 3 4")
    correct(page, 1, "Ana", "3")
    expect(page.get_by_text("Ana is back in and has no hand in round 2")).to_be_visible()
    type_round(page, 0)
    expect_totals(page, 3, 2, 2)


def test_a_group_starts_a_timed_match_and_a_paper_sheet_joins_the_records(page, server, store):
    with store.write() as db:
        group = add_group(db, "Club")
        add_players(db, ["Mia Stone", "Liam Ash"], group)
    visit(page, server.start(), f"?group={group}")
    page.get_by_role("radio", name="Time").click()
    expect(page.get_by_label("Minutes")).to_be_visible()
    press(page, "Start the match")
    expect(page.get_by_text("Mia deals.")).to_be_visible()
    press(page, "Pause")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
    clock = page.locator(".st-key-match_clock")
    expect(clock).to_contain_text(":")
    time_left = clock.inner_text()
    page.reload()
    expect(clock).to_have_text(time_left)

    press(page, "All matches")
    page.locator("input[type=file]").set_input_files(SAMPLES / "sheets" / "rat-a-tat-cat.csv")
    expect_totals(page, 9, 9, 12)
    press(page, "Keep this match")
    expect(page.get_by_text("Ana, Ben share the win with 9 points!")).to_be_visible()
    press(page, "All matches")
    expect(page.get_by_role("row", name="Ana").locator("td")).to_have_text(["1 of 1", "4.5", "–"])

    page.locator('[class*="st-key-match_past"]').get_by_role("button", name="Open").click()
    page.get_by_role("button", name="More").click()
    page.get_by_text("Delete this match").click()
    press(page, "Delete it for good")
    expect(page.get_by_role("heading", name="Still to finish")).to_be_visible()
    expect(page.get_by_text("Ana")).to_have_count(0)
