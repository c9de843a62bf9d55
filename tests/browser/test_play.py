"""One table, hosted from the Play tab."""

from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.lesson.plan import Plan
from tests.support.games import FIVE, forget_games, play_turn, start_lesson
from tests.support.host import HostScreen
from tests.support.server import SAMPLES

HAPPY, EXCITED, SURPRISED, SCARED, ANGRY, SAD, BORED, CALM = range(8)


def open_game(page, server):
    page.goto(f"{server.start().link}&session=1")
    return HostScreen(page)


def stored_game(store):
    forget_games(store)
    return store.game(RULES, 1)


def test_a_whole_game_with_a_reload_and_a_restart(page, server):
    page.goto(server.start().link)
    host = HostScreen(page)
    host.start_game(FIVE)

    expect(host.instruction).to_contain_text("Ana draws")
    host.press("Next")
    expect(host.instruction).to_contain_text("Ben says which")
    page.locator(".st-key-step_buttons button").last.click()
    expect(page.locator(".play-card img[src$='marked=1']")).to_be_visible()
    page.reload()
    expect(host.instruction).to_contain_text("Chloé says who")
    host.press("Next")
    expect(host.instruction).to_contain_text("Dev tells")
    host.press("To the dials")
    expect(host.form.locator(".reveal")).to_be_disabled()
    expect(host.form.locator("[data-mood][aria-pressed=true]")).to_have_count(0)
    host.tap(HAPPY, HAPPY)
    page.reload()
    host.reveal(CALM, BORED, None)
    host.expect_scores({"Ana": 5, "Ben": 5, "Chloé": 3, "Dev": 1, "하람": 0})
    expect(page.locator(".st-key-distribution .vega-embed")).to_be_visible()

    server.restart()
    page.goto(server.url)
    host.press("Resume")
    host.next_turn()
    host.go_straight_to_dials()
    host.reveal(SAD, SAD, SAD, SAD, SAD)
    expect(page.locator(".play-reasons li", has_text="하람")).to_contain_text("the same, so 0")
    for moods in [(SAD, HAPPY, HAPPY, SAD, HAPPY), (SAD, HAPPY, SAD, HAPPY, HAPPY)]:
        host.next_turn()
        host.reveal(*moods)
    host.press("Finish the game")
    expect(page.locator(".play-winner")).to_have_text("Ana wins with 20 points!")

    host.press("Play again")
    expect(host.form.locator(".name")).to_have_text(["★ 하람", "Ana", "Ben", "Chloé", "Dev"])


def test_a_double_click_and_a_second_tab_move_the_game_on_once(page, new_page, server, store):
    start_lesson(store, plan=Plan(physical_cards=True))
    host = open_game(page, server)
    other = new_page()
    other.goto(f"{server.link}&session=1")
    expect(HostScreen(other).instruction).to_contain_text("Ana draws")
    host.button("Next").dblclick()
    expect(HostScreen(other).instruction).to_contain_text("Ben says which")
    assert stored_game(store).version == 2


def test_a_device_passed_round_shows_no_dial_until_the_reveal(page, server, store):
    start_lesson(store, [FIVE[:3]])
    host = open_game(page, server)
    host.go_straight_to_dials()
    page.get_by_text("Pass this device round").click()
    for name, mood in [("Ana", SAD), ("Ben", None), ("Chloé", BORED)]:
        host.press(f"I am {name}")
        expect(host.form.locator("[aria-pressed=true]")).to_have_count(0)
        expect(host.form.locator(".lock")).to_be_disabled()
        host.tap(mood)
        host.press("Lock it in")
        expect(host.form.locator(".ring")).to_be_hidden()
    expect(host.form.locator(".choice")).to_have_text(["✓ in"] * 3)
    host.press("Reveal")
    host.expect_scores({"Ana": 3, "Chloé": 3, "Ben": 0})


def test_the_host_can_put_anything_right(page, server, store):
    lesson = start_lesson(store, [FIVE[:4]])
    play_turn(store, lesson.session.games[0], [HAPPY, HAPPY, ANGRY, ANGRY])
    host = open_game(page, server)

    host.press("Change")
    host.choose("Player", "Dev")
    expect(page.get_by_role("combobox", name="Feeling")).to_have_value("5 angry")
    host.choose("Feeling", "2 excited")
    host.press("Save the correction")
    host.expect_scores({"Ana": 5, "Ben": 5, "Dev": 3, "Chloé": 0})
    host.press("Undo")
    host.expect_scores({"Ana": 5, "Ben": 5, "Chloé": 0, "Dev": 0})
    host.next_turn()

    title = page.locator(".play-card strong")
    first_card = title.inner_text()
    host.press("Swap the card")
    expect(title).not_to_have_text(first_card)
    host.menu("Change", "Play with physical cards")
    expect(title).to_have_text("Draw a card from the box")

    seats = page.locator(".play-seats strong")
    host.press("Players")
    page.get_by_label("New player’s name").fill("ana")
    host.press("Add")
    expect(seats).to_have_text(["Ana 1", "Ben", "Chloé", "Dev", "ana 2"])
    host.press("Players")
    host.choose("Rename, move or remove", "ana 2")
    page.get_by_label("Name", exact=True).fill("Flo")
    host.press("Rename")
    expect(seats).to_have_text(["Ana", "Ben", "Chloé", "Dev", "Flo"])
    host.press("Players")
    host.choose("Rename, move or remove", "Dev")
    host.press("Take Dev out of the game")
    expect(seats).to_have_text(["Ana", "Ben", "Chloé", "Flo"])

    host.menu("Change", "Void this turn")
    expect(host.instruction).to_have_text("On to the next story.")
    host.menu("Time", "End the game now")
    expect(page.locator(".play-winner")).to_contain_text("Ana, Ben share the win")
    host.press("한국어")
    expect(page.locator(".play-winner")).to_have_text("Ana, Ben이 5점으로 함께 이겼어요!")


def test_names_stay_text(page, server, store):
    names = ["![x](//a.example/x) www.a.example", "李", "NA", "*Mia*", "<b>Kim</b>", "=1+1", "Zoë"]
    names[1:1] = [":smile: a@b.example $x$ -> :red[y]"]
    start_lesson(store, [names])
    store.send(RULES, 1, c.SkipToDials(1))
    host = open_game(page, server)
    expect(host.form.locator(".name")).to_have_text([f"★ {names[0]}", *names[1:]])
    host.reveal(*[HAPPY] * 8)
    storyteller_last = [*names[:3], *names[4:], names[3]]
    expect(page.locator(".play-reasons strong")).to_have_text(storyteller_last)
    as_a_label = page.locator('[class*="_turn"] button', has_text="Next protagonist")
    assert as_a_label.inner_text().replace("\u2060", "") == f"Next protagonist: {names[1]}"
    host.press("Players")
    host.choose("Rename, move or remove", names[0])
    remove = page.locator(".st-key-remove button")
    assert remove.inner_text().replace("\u2060", "") == f"Take {names[0]} out of the game"
    expect(remove.locator("a, img")).to_have_count(0)


def test_set_up_says_what_to_do_and_keeps_what_was_typed(page, server):
    page.goto(server.start().link)
    host = HostScreen(page)
    for names, advice in [(FIVE[:2], "Add more names"), (FIVE * 2, "Import a class list")]:
        host.type_names(names)
        host.press("Start the game")
        expect(page.get_by_role("alert")).to_contain_text(advice)
        expect(page.locator("textarea")).to_have_value("\n".join(names))

    page.get_by_text("Score a game played on paper").click()
    page.locator("input[type=file]").set_input_files(SAMPLES / "sheets/feeling-five-players.csv")
    host.press("Score and keep")
    host.expect_scores({"Ana": 18, "Chloé": 16, "Ben": 14, "Dev": 12, "하람": 4})


def test_a_whole_game_by_keyboard_alone(page, server):
    def tab_to(selector):
        target = page.locator(selector).first
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(selector):
        tab_to(selector)
        page.keyboard.press("Enter")

    page.goto(server.start().link)
    tab_to("textarea")
    page.keyboard.type("Ana, Ben, Cy")
    page.keyboard.press("Tab")
    expect(page.locator(".play-order li")).to_have_count(3)
    press(".st-key-start button")
    press(".st-key-straight_True button")
    for keys in ["115", "115", "151", "115"]:
        tab_to('.dial-form [data-mood="0"]')
        page.keyboard.type(keys)
        page.keyboard.press("Enter")
        press('[class*="st-key-move_on_"][class*="_turn"] button')
    expect(page.locator(".play-winner")).to_have_text("Ben wins with 20 points!")
