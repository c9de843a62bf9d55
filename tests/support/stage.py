"""Use the stage with no browser: `Stage` is one window, and presses what is drawn in it."""

import json

from dashboard.stage.window import Window
from tests.support import markup


class Stage:
    """Every press also checks that it made at most one commit."""

    def __init__(
        self, theatre, session, *, own=False, table=None, slide="", language="en", morning=0
    ):
        self._theatre = theatre
        self.window = Window(session, language, own, table, morning)
        self.news = None
        theatre.enter(self.window, slide)

    def close(self):
        self.window.is_open = False

    # What the host does

    def on(self, times=1):
        for _ in range(times):
            self.key("on")

    def back(self):
        self.key("back")

    def key(self, name):
        [control] = self._controls(lambda each: name in each.get("data-key", "").split())
        self.send(control.get("data-do"))

    def type(self, *numbers):
        """Type numbers, as for one secret dial after another."""
        for number in numbers:
            [control] = self._controls(lambda each, n=number: each.get("data-number") == str(n))
            self.send(control.get("data-typed", control.get("data-do")))

    def press(self, words):
        """Press the button that reads so, or else the only one that holds these words."""
        self.send(self.control(words).get("data-do"))

    def tools(self, section=None):
        """Open the drawer, at a section if one is named."""
        if self.window.drawer is None:
            self.key("tools")
        if section:
            [tab] = [each for each in self.find(".sections button") if _reads(each) == section]
            self.send(tab.get("data-do"))
        return self

    def submit(self, words, **fields):
        """Send the form that holds these words. A list's choice is given by its words."""
        [form] = [each for each in self.find("form") if words in markup.text_of(each)]
        values = {}
        for field in (*form.iter("input"), *form.iter("select")):
            name, options = field.get("name"), list(field.iter("option"))
            if name in fields and options:
                [options] = [[each] for each in options if str(fields[name]) in _reads(each)]
            values[name] = (
                options[0].get("value") if options else str(fields.get(name, field.get("value")))
            )
        assert fields.keys() <= values.keys()
        self.send(json.dumps(json.loads(form.get("data-order")) | values))

    def send(self, order, **how):
        store = self._theatre.hub.store
        revision = store.revision
        self.news = self._theatre.press(self.window, json.loads(order), **how)
        assert store.revision - revision <= 1, "one press, several transactions"

    # What is shown, each time afresh

    @property
    def drawing(self):
        return self._theatre.draw(self.window, in_a_hurry=True)

    @property
    def screen(self):
        """Its kind, such as "story" or "phase"."""
        return self.find(".stage-frame")[0].get("data-screen").split()[0]

    @property
    def heading(self):
        return self.texts(".stage-screen h1")[0]

    @property
    def text(self):
        return markup.text_of(self._page)

    @property
    def onward(self):
        """What the main button reads."""
        return next(iter(self.texts(".stage-bar .primary")), None)

    @property
    def question(self):
        return next(iter(self.texts(".stage-question p")), None)

    @property
    def buttons(self):
        return [_reads(each) for each in self._controls()]

    def control(self, words):
        exact = self._controls(lambda each: _reads(each) == words)
        found = exact or self._controls(lambda each: words in _reads(each))
        assert len(found) == 1 or exact, f"{len(found)} hold {words!r} in {self.buttons}"
        return found[-1]  # the drawer lies over the screen

    def find(self, selector):
        return markup.select(self._page, selector)

    def texts(self, selector):
        return [markup.text_of(each) for each in self.find(selector)]

    @property
    def _page(self):
        return markup.parse(self.drawing.markup)

    def _controls(self, test=lambda each: True):
        return [each for each in self._page.iter() if each.tag in ("button", "a") and test(each)]


def _reads(element):
    return element.get("aria-label") or markup.text_of(element)
