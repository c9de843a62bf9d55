"""Drives the room's pages in a browser, as a pupil would."""

from playwright.sync_api import expect


class Phone:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.now = page.locator("#now")
        self.offline = page.locator("#offline")
        page.on("pageerror", lambda error: self.errors.append(error))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        self.button(name).click()

    def join(self, link, name):
        self.page.goto(link)
        self.press(name)
        expect(self.page.locator("button.who")).to_be_visible()
        return self

    def choose(self, mood):
        self.page.locator(f'[data-mood="{mood}"]').click()

    def lock(self, mood):
        self.choose(mood)
        self.page.locator(".locking .primary").click()

    def expect_locked(self, mood):
        expect(self.button("Locked in")).to_be_visible()
        expect(self.page.locator('.dial [aria-pressed="true"]')).to_have_attribute(
            "data-mood", str(mood)
        )
