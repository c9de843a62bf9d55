"""Drives the stage in a browser. Every action ends when the server has answered it."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


class StagePage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".stage")
        self.heading = page.locator(".stage-screen h1")
        self.onward = page.locator("#stage-on")
        self.news = page.locator(".stage-toast")

    def open(self, server, session):
        """In a window of its own."""
        self.page.goto(f"{server.url}/stage?session={session}&{urlsplit(server.link).query}")
        self.page.locator(".stage-frame").wait_for()
        return self

    def settle(self):
        self.page.wait_for_function("() => !document.querySelector('.stage[aria-busy=true]')")

    @property
    def screen(self):
        """Its kind, such as "story" or "phase"."""
        return self.page.get_attribute(".stage-frame", "data-screen").split()[0]

    def expect_screen(self, kind):
        self.page.locator(f'.stage-frame[data-screen^="{kind}"]').wait_for(state="attached")

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def on(self, times=1):
        """Go on, as a clicker does. A reveal is first brought to its end."""
        for _ in range(times):
            self.page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
            self.key("PageDown")

    def confirm(self):
        """Answer a question with yes, once it takes an answer."""
        expect(self.page.locator(".stage-question")).to_be_visible()
        self.page.wait_for_function("() => !document.getAnimations().length")
        self.key("PageDown")

    def type(self, *numbers):
        for number in numbers:
            self.key(*str(number), "Enter")

    def click(self, target):
        target.click()
        self.settle()

    def press(self, name):
        self.click(self.root.get_by_text(name, exact=True).locator("visible=true").last)

    def tools(self, section, *presses):
        """Open a section of the drawer. With `presses`, press those and close it again."""
        if not self.page.locator(".stage-drawer").count():
            self.click(self.page.locator("#stage-tools"))
        self.click(self.page.locator(f"#stage-to-{section}"))
        for name in presses:
            self.press(name)
        if presses:
            self.key("Escape")

    def reach_the_dials(self):
        while self.screen == "story":
            self.on()

    def play_turn(self, *numbers):
        """Type the dials, from the protagonist round to the left, and reveal. 0 is a pass."""
        self.reach_the_dials()
        self.type(*numbers)
        self.on()

    def totals(self):
        rows = self.page.locator(".results tr").all()
        cells = (
            (row.locator("th").text_content(), row.locator(".total").text_content()) for row in rows
        )
        return {name.removeprefix("★ "): int(total) for name, total in cells}
