"""Drives the dashboard in a browser, as a host would. Every action ends on a settled page."""

from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from tests.support.stage_page import StagePage
from tests.support.streamlit_markup import IDLE, LOADING, MENU, STALE

_ASKS_FOR_A_RUN = BackMsg(rerun_script={}).SerializeToString()[0]

# `dashboard.page.main` writes the mark. In one frame Streamlit sends a click.
_SIGNAL = f"""
window.runs = {{ asked: 0, lastAskedIn: null }};
const mark = () => document.querySelector(".page-drawn")?.dataset;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {{
  if (typeof message !== "string" && new Uint8Array(message)[0] === {_ASKS_FOR_A_RUN}) {{
    runs = {{ asked: runs.asked + 1, lastAskedIn: mark()?.run }};
  }}
  send.call(this, message);
}};
const drawn = () => mark() && mark().run !== runs.lastAskedIn
  && document.querySelector('{IDLE}') && !document.querySelector('{STALE}, {LOADING}');
window.settled = async (patience) => {{
  await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  for (const end = Date.now() + patience; Date.now() < end; ) {{
    if (drawn() && !document.querySelector(".st-key-stage:not(:has(.stage-frame))")) return;
    await new Promise((next) => setTimeout(next, 30));
  }}
  throw new Error(`the page never settled: ${{JSON.stringify([runs, mark(), !!drawn()])}}`);
}};
"""
PATIENCE_MS = 45_000


class HostScreen:
    def __init__(self, page):
        self.page = page
        self.stage = StagePage(page)
        page.add_init_script(f"(() => {{ {_SIGNAL} }})()")

    def settle(self):
        """Wait until the last request's run is drawn, with any stage, and nothing is stale."""
        self.page.evaluate("(patience) => settled(patience)", PATIENCE_MS)
        return self

    @property
    def runs_asked(self):
        return self.page.evaluate("runs.asked")

    @contextmanager
    def acting(self, *, delayed=False):
        """Settle before and after. A `delayed` action asks for its run only after a request."""
        before = self.settle().runs_asked
        yield
        if delayed:
            self.page.wait_for_function("(before) => runs.asked > before", arg=before)
        self.settle()

    def open(self, server, tab="", host="127.0.0.1", **query):
        key = urlsplit(server.link).query
        self.page.goto(f"http://{host}:{server.port}/{tab}?{urlencode(query)}&{key}")
        return self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def button(self, name):
        """By its words; an icon before them is part of a Streamlit button's name."""
        return self.page.get_by_role("button").filter(has=self.page.get_by_text(name, exact=True))

    def click(self, target, **how):
        with self.acting(**how):
            target.click()

    def press(self, name):
        self.click(self.button(name))

    def click_on(self, words):
        """For a switch, a pill or an expander."""
        self.click(self.page.get_by_text(words, exact=True))

    def open_tab(self, name):
        self.click(self.page.get_by_role("link", name=name, exact=True))

    def press_key(self, key, **how):
        with self.acting(**how):
            self.page.keyboard.press(key)

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        with self.acting():
            field.fill(text)
            field.blur()

    def choose(self, box, option):
        field = self.page.get_by_role("combobox", name=box)
        with self.acting():
            field.hover()  # scroll there first: scrolling closes an open list
            field.click()
            self.page.get_by_role("option", name=option, exact=True).click()

    def upload(self, path):
        with self.acting(delayed=True):
            self.page.locator("input[type=file]").set_input_files(path)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()

    def menu(self, name, action):
        self.press(name)
        self.press(action)
        expect(self.page.locator(MENU)).to_have_count(0)

    def quit(self):
        self.click(self.page.locator(".st-key-quit button"))
        self.page.locator("form.quit button").click()

    def start_game(self, names):
        """The first game on a computer, which opens with how to play."""
        self.type("Their names", "\n".join(names))
        self.press("Start the game")
        self.stage.press("Skip")
