"""The scripts that every screen shares: changing the page, and counting down."""

import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
  Object.assign(window, await import("/room/scripts/room/device/dom.js"));
  Object.assign(window, await import("/room/scripts/room/device/clock.js"));
  window.root = el("div");
  document.body.replaceChildren(root);
  window.draw = (...children) => patch(root, el("div", {}, ...children));
  window.taps = [];
  window.tappable = (says, key) =>
    el("button", { "data-key": key, onclick: () => taps.push(says) }, says);
}"""


@pytest.fixture
def blank(classroom, page):
    page.goto(f"http://127.0.0.1:{classroom.port}/join")
    page.evaluate(SET_UP)
    return page


def test_what_the_user_is_in_the_middle_of_outlives_a_neighbours_move(blank):
    draw = """(news) => draw(
      news && el("p", {}, news),
      el("form", {}, el("input", { value: "Ev" }), el("input")),
      el("details", {}, el("summary", {}, "Ideas"), news),
      tappable(`Go ${news}`, "go"),
    )"""
    blank.evaluate(draw, "")
    first, second = blank.get_by_role("textbox").all()
    blank.get_by_text("Ideas").click()
    first.fill("Eva")
    second.press_sequentially("Ki")
    blank.evaluate(draw, "Ben is in")
    blank.keyboard.type("m")
    assert (first.input_value(), second.input_value()) == ("Eva", "Kim")
    expect(blank.locator("details")).to_have_attribute("open", "")

    blank.get_by_role("button").hover()
    blank.mouse.down()
    blank.evaluate(draw, "Ana is in")
    blank.mouse.up()
    assert blank.evaluate("taps") == ["Go Ana is in"]


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [("a", "a", True), ("a", "b", False), (None, "a", False), ("a", None, False)],
)
def test_a_new_key_makes_all_of_an_element_new(blank, before, after, kept):
    draw = """(key) => draw(
      el("section", { "data-key": key }, el("input", { id: "name" }), tappable(`In ${key}`)),
      tappable("Beside"),
    )"""
    blank.evaluate(draw, before)
    blank.get_by_role("textbox").fill("Eva")
    blank.evaluate(draw, after)
    expect(blank.get_by_role("textbox")).to_have_value("Eva" if kept else "")
    for button in blank.get_by_role("button").all():
        button.click()
    assert blank.evaluate("taps") == [f"In {after or 'null'}", "Beside"]


def test_an_element_that_moves_into_a_new_one_has_live_neighbours(blank):
    blank.evaluate("draw(el('h1', { id: 'now' }, 'Wait'))")
    blank.evaluate(
        """draw(el("form", { onclick: () => taps.push("Around") },
          el("h1", { id: "now" }, "Go"), el("b", { onclick: () => taps.push("Within") }, "Tap")))"""
    )
    blank.get_by_text("Tap").click()
    assert blank.evaluate("[root.textContent, ...taps]") == ["GoTap", "Within", "Around"]


def test_a_clock_counts_from_when_it_was_drawn_and_stands_while_paused(blank):
    def shows(*, left, running, after):
        blank.clock.set_fixed_time(after)
        attributes = {"data-left": left, "data-running": running, "data-zero": "Time is up"}
        return blank.evaluate(
            "(given) => (draw(el('time', given)), tick(root), root.textContent)", attributes
        )

    assert shows(left=65, running=True, after=1000) == "1:05"
    assert shows(left=65, running=True, after=1006) == "0:59"
    assert shows(left=30, running=False, after=1010) == "0:30"
    assert shows(left=30, running=False, after=1500) == "0:30"
    assert shows(left=30, running=True, after=1600) == "0:30"
    assert shows(left=30, running=True, after=1631) == "Time is up"
