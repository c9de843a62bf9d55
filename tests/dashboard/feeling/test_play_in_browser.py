"""One table, hosted from the stage in the Play tab."""

from playwright.sync_api import expect

from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from tests.support.games import FIVE, host_session, reach_the_dials
from tests.support.layout import layout_faults

WATCH_THE_WAKE_LOCK = """
window.locks = [];
navigator.wakeLock.request = async () => {
  locks.push({held: true, release() { this.held = false; }});
  return locks.at(-1);
};
"""
HOW_THE_DIAL_LOOKS = """() => [...document.querySelectorAll(".dial, .dial *")].map((each) => {
  const style = getComputedStyle(each);
  return [each.title, ...[...style].map((name) => style.getPropertyValue(name))].join();
})"""


def test_a_game_night_is_played_to_its_winner_through_a_reload_and_a_restart(host, page, server):
    stage = host.stage
    page.add_init_script(WATCH_THE_WAKE_LOCK)
    host.open(server.start())
    host.start_game(FIVE)
    runs = host.runs_asked
    stage.click(page.locator(".choices button").last)
    expect(page.locator(".situation img[src$='marked=1']")).to_be_visible()
    stage.press("Next")
    stage.press("To the dials")
    stage.type(1, 1)
    assert host.runs_asked == runs
    host.reload()
    stage.type(8, 7, 0)
    stage.press("Reveal")
    assert stage.totals() == {"Ana": 5, "Ben": 5, "Chloé": 3, "Dev": 1, "하람": 0}
    stage.tools("game", "Feelings so far")
    expect(page.locator(".mood-chart li").first).to_have_text("happy ★1 1")

    host.open(server.restart())
    host.press("Resume")
    stage.on(2)
    for _ in range(4):
        stage.play_turn(*(1 if name == "Ben" else 5 for name in asked(stage)))
        assert layout_faults(page, 1280, 720) == []
        stage.on(2)
    expect(stage.heading).to_have_text("Ana wins with 20 points!")
    for screen in ("finale", "awards", "last"):
        assert (stage.screen, layout_faults(page, 1280, 720)) == (screen, [])
        stage.on()
    stage.press("Play again")
    expect(page).to_have_url(f"{server.url}/?session=2")
    assert stage.screen == "story"
    assert page.evaluate("locks.at(-1).held")
    stage.tools("game")
    with host.acting(delayed=True):
        stage.press("Home")
    expect(host.button("Start the game")).to_be_visible()
    assert not page.evaluate("locks.some((lock) => lock.held)")


def asked(stage):
    stage.reach_the_dials()
    names = stage.page.locator(".names [id^=seat-]").all_text_contents()
    return [name.removeprefix("★ ") for name in names]


def test_a_dial_leaves_a_tick_and_nothing_else(host, page, server, store):
    host_session(store, [FIVE[:4]])
    reach_the_dials(store, 1)
    stage = host.open(server.start(), session=1).stage
    untouched = page.evaluate(HOW_THE_DIAL_LOOKS)
    stage.type(4)
    assert page.evaluate(HOW_THE_DIAL_LOOKS) == untouched
    page.locator('[data-mood="3"]').focus()
    stage.key("Enter")
    stage.click(page.locator('[data-mood="5"]'))
    assert page.locator('[data-mood="5"]').evaluate("(e) => getComputedStyle(e).cursor") == "none"
    page.mouse.move(1, 1, steps=2)
    assert page.evaluate(HOW_THE_DIAL_LOOKS) == untouched
    expect(page.locator(".names .in")).to_have_count(3)
    assert store.game(RULES, 1).turn.dials == {1: 3, 2: 3, 3: 5}


def test_the_reveal_keeps_the_feeling_back_until_the_guesses_have_landed(host, page, server, store):
    host_session(store, [FIVE[:3]])
    stage = host.open(server.start(), session=1).stage
    stage.reach_the_dials()
    stage.type(6, 6, 1)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    stage.key("PageDown")
    late = page.locator(".verdict b, .verdict img, .gain, .dial-number, .dial-centre img")
    opacities = "(all) => [...new Set(all.map((each) => getComputedStyle(each).opacity))]"
    assert late.evaluate_all(opacities) == ["0"]
    stage.key("PageDown")  # it only brings the reveal to its end
    assert (stage.screen, late.evaluate_all(opacities)) == ("reveal", ["1"])
    stage.key("PageDown", "PageUp")
    assert (stage.screen, late.evaluate_all(opacities)) == ("reveal", ["1"])


def test_names_stay_text(host, page, server, store):
    names = ["![x](//a.example/x) www.a.example", "李", "NA", "*Mia*", "<b>Kim</b>", "=1+1", "Zoë"]
    names[1:1] = ['"><img src=x> :smile: {{ 7 }}']
    host_session(store, [names])
    stage = host.open(server.start(), session=1).stage
    assert asked(stage) == names
    stage.play_turn(*[1] * 8)
    assert stage.totals().keys() == {*names}
    stage.on()
    expect(stage.onward).to_have_text(f"Next protagonist: {names[1]}")
    stage.tools("players")
    stage.press(f"{names[1]} · 5")
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value(names[1])
    expect(page.locator(".stage-drawer .section :is(a, img)")).to_have_count(0)


def test_a_whole_game_by_keyboard_alone(host, page, server):
    stage = host.stage

    def tab_to(selector):
        target = page.locator(selector)
        expect(target).to_be_visible()
        for presses in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return presses
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    host.open(server.start())
    tab_to("textarea")
    page.keyboard.type("Ana, Ben, Cy")
    host.press_key("Tab")
    expect(page.locator(".play-order li")).to_have_count(3)
    tab_to(".st-key-start button")
    host.press_key("Enter")
    stage.key("Space", "ArrowRight", "ArrowLeft", "PageUp", "PageUp", "t")
    assert tab_to(".stage-drawer a") == 1
    tab_to(".stage-drawer .switch >> nth=0")
    stage.key("Space", "Escape")
    for keys in ["115", "115", "151", "115"]:
        assert stage.screen == "form"
        page.keyboard.type(keys)
        stage.settle()
        stage.on(3)
    expect(stage.heading).to_have_text("Ben wins with 20 points!")
    stage.key("f")
    page.wait_for_function("() => document.fullscreenElement?.matches('.stage')")


def test_the_form_takes_each_tap_and_number_once_and_asks_about_the_missing(
    host, page, server, store
):
    host_session(store, plan=Plan(dial="12"))
    reach_the_dials(store, 1)
    stage = host.open(server.start(), session=1).stage
    page.locator('[data-mood="3"]').dblclick()
    stage.settle()
    page.keyboard.type("121")  # the last waits in vain for a second digit
    expect(page.locator(".names .in")).to_have_count(3)
    stage.press("Reveal")
    expect(page.locator(".stage-question p")).to_contain_text("Dev, 하람")
    stage.key("PageUp")
    assert stage.screen == "form"
    stage.on()
    stage.confirm()
    assert store.game(RULES, 1).turn.dials == {1: 3, 2: 11, 3: 0}

    page.set_viewport_size({"width": 390, "height": 844})
    stage.tools("turn")
    stage.press("Correct a dial")
    expect(page.get_by_role("button", name="Save the correction")).to_be_in_viewport(ratio=1)
    page.get_by_label("Player", exact=False).last.select_option(label="Dev")
    page.get_by_role("combobox", name="Feeling").select_option("4")
    stage.press("Save the correction")
    assert stage.totals()["Dev"] == 5

    stage.tools("screen")
    stage.press("한국어")
    with host.acting(delayed=True):
        stage.press("처음으로")
    host.click(page.locator(".st-key-typed_more button"))
    page.get_by_role("combobox").first.fill("nothing")
    expect(page.get_by_role("listbox")).to_contain_text("없어요")
