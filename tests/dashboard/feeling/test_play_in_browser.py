"""One table, hosted from the Play tab."""

from playwright.sync_api import expect

from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from tests.support.games import FIVE, host_session, reach_the_dials
from tests.support.review import BORED, CALM, HAPPY, SAD
from tests.support.streamlit_markup import CHART


def test_a_game_night_with_a_reload_and_a_restart(host, page, server):
    host.open(server.start())
    host.start_game(FIVE)
    host.click(page.locator(".st-key-step_buttons button").last)
    expect(page.locator(".play-card img[src$='marked=1']")).to_be_visible()
    host.press("Next")
    host.press("To the dials")
    expect(host.form.locator(".reveal")).to_be_disabled()
    expect(host.form.locator("[data-mood][aria-pressed=true]")).to_have_count(0)
    host.tap(HAPPY, HAPPY)
    host.reload()
    host.reveal(CALM, BORED, None)
    host.expect_scores({"Ana": 5, "Ben": 5, "Chloé": 3, "Dev": 1, "하람": 0})
    host.press("Feelings so far")
    expect(page.locator(f".st-key-distribution_chart {CHART}")).to_be_visible()

    host.open(server.restart())
    host.press("Resume")
    host.next_turn()
    host.go_straight_to_dials()
    host.reveal(SAD, SAD, SAD, SAD, SAD)
    host.menu("Time", "End the game now")
    expect(page.locator(".ending .headline")).to_have_text("Ana, Ben share the win with 10 points!")
    host.press("Play again")
    expect(host.form.locator(".name")).to_have_text(["★ Chloé", "Dev", "하람", "Ana", "Ben"])


def test_a_device_passed_round_shows_no_dial_until_the_reveal(host, server, store):
    host_session(store, [FIVE[:3]])
    reach_the_dials(store, 1)
    host.open(server.start(), session=1)
    host.click_on("Pass this device round")
    for name, mood in [("Ana", SAD), ("Ben", None), ("Chloé", BORED)]:
        host.press(f"I am {name}")
        expect(host.form.locator("[aria-pressed=true]")).to_have_count(0)
        expect(host.form.locator(".lock")).to_be_disabled()
        host.tap(mood)
        host.press("Lock it in")
        expect(host.form.locator(".ring")).to_be_hidden()
    expect(host.form.locator(".choice")).to_have_text(["✓ in"] * 3)
    host.reveal()
    host.expect_scores({"Ana": 3, "Chloé": 3, "Ben": 0})


def test_names_stay_text(host, page, server, store):
    names = ["![x](//a.example/x) www.a.example", "李", "NA", "*Mia*", "<b>Kim</b>", "=1+1", "Zoë"]
    names[1:1] = [":smile: a@b.example $x$ -> :red[y]"]
    host_session(store, [names])
    reach_the_dials(store, 1)
    host.open(server.start(), session=1)
    expect(host.form.locator(".name")).to_have_text([f"★ {names[0]}", *names[1:]])
    host.reveal(*[HAPPY] * 8)
    storyteller_last = [*names[:3], *names[4:], names[3]]
    expect(page.locator(".play-reasons strong")).to_have_text(storyteller_last)
    as_a_label = page.get_by_role("button", name="Next protagonist")
    assert as_a_label.inner_text().replace("\u2060", "") == f"Next protagonist: {names[1]}"
    host.press("Players")
    host.choose("Rename, move or remove", names[0])
    remove = page.locator(".st-key-remove button")
    assert remove.inner_text().replace("\u2060", "") == f"Take {names[0]} out of the game"
    expect(remove.locator("a, img")).to_have_count(0)


def test_a_whole_game_by_keyboard_alone(host, page, server):
    def tab_to(selector):
        target = page.locator(selector)
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(selector):
        tab_to(selector)
        host.press_key("Enter")

    host.open(server.start())
    tab_to("textarea")
    page.keyboard.type("Ana, Ben, Cy")
    host.press_key("Tab")
    expect(page.locator(".play-order li")).to_have_count(3)
    press(".st-key-start button")
    press(".st-key-learn_skip button")
    press(".st-key-straight_True button")
    for keys in ["115", "115", "151", "115"]:
        tab_to('.dial-form [data-mood="0"]')
        page.keyboard.type(keys)
        host.press_key("Enter", delayed=True)
        press('[class*="st-key-move_on_"][class*="_turn"] button')
    expect(page.locator(".ending .headline")).to_have_text("Ben wins with 20 points!")


def test_the_form_takes_each_tap_and_number_once_and_asks_about_the_missing(
    host, page, server, store
):
    host_session(store, plan=Plan(dial="12"))
    reach_the_dials(store, 1)
    host.open(server.start(), session=1)
    host.form.locator('[data-mood="3"]').dblclick()
    expect(host.form.locator(".filled")).to_have_count(1)
    page.keyboard.type("12")
    expect(host.form.locator(".filled")).to_have_count(2)
    host.form.locator(".reveal").click()
    expect(host.form.locator(".missing")).to_have_text("Chloé, Dev, 하람")
    host.click(host.form.locator(".anyway"), delayed=True)
    assert store.game(RULES, 1).turn.dials == {1: 3, 2: 11}

    host.press("Change")
    expect(host.button("Save the correction")).to_be_in_viewport(ratio=1)
    host.press_key("Escape")
    page.set_viewport_size({"width": 768, "height": 1024})
    expect(page.get_by_role("button", name="Next protagonist")).to_be_in_viewport(ratio=1)
    host.next_turn()
    expect(page.locator(".st-key-step_buttons button").last).to_be_in_viewport(ratio=1)
    host.go_straight_to_dials()
    expect(host.form.locator(".reveal")).to_be_in_viewport(ratio=1)

    host.press("한국어")
    host.click(page.locator(".st-key-menu_players button"))
    page.get_by_role("combobox").fill("nobody")
    said = "(list) => getComputedStyle(list, '::after').content"
    assert "없어요" in page.get_by_role("listbox").evaluate(said)
