"""Drives the Play tab in a browser, as a host would."""

from playwright.sync_api import expect


class HostScreen:
    def __init__(self, page):
        self.page = page
        self.form = page.locator(".dial-form")
        self.instruction = page.locator(".play-instruction").first

    def button(self, name):
        """By its words; an icon before them is part of a Streamlit button's name."""
        return self.page.get_by_role("button").filter(has=self.page.get_by_text(name, exact=True))

    def press(self, name):
        self.button(name).click()

    def choose(self, box, option):
        """By typing: a list that was opened by a click closes if its menu moves meanwhile."""
        field = self.page.get_by_role("combobox", name=box)
        expect(field).to_be_visible()
        self.page.locator('[data-test-script-state="notRunning"]').wait_for()
        field.click()
        field.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def type_names(self, names):
        box = self.page.locator(".st-key-typed_names textarea")
        box.fill("\n".join(names))
        box.blur()
        expect(self.page.locator(".play-order li")).to_have_count(min(len(names), 9))

    def start_game(self, names):
        self.type_names(names)
        self.page.locator(".st-key-start button").click()
        expect(self.page.locator(".play-prompt")).to_be_visible()

    def go_straight_to_dials(self):
        self.page.locator('[class*="st-key-straight_True"] button').click()
        expect(self.page.locator('[class*="st-key-straight_False"]')).to_be_visible()
        expect(self.form).to_be_visible()

    def tap(self, *moods):
        """Positions on the dial, from the protagonist round to the left. None is a pass."""
        for mood in moods:
            self.form.locator(f'[data-mood="{"pass" if mood is None else mood}"]').click()

    def reveal(self, *moods):
        self.tap(*moods)
        self.form.locator(".reveal").click()
        expect(self.page.locator(".st-key-reveal .play-reasons")).to_be_visible()

    def next_turn(self):
        self.page.locator('[class*="st-key-move_on_"][class*="_turn"] button').click()
        expect(self.page.locator(".play-reasons")).to_have_count(0)

    def expect_scores(self, scores):
        """Name to points, the leader first."""
        rows = self.page.locator(".play-scores tr")
        expect(rows.locator("th")).to_have_text(list(scores))
        expect(rows.locator("td:last-child")).to_have_text([str(n) for n in scores.values()])

    def menu(self, name, action):
        self.press(name)
        self.press(action)
        expect(self.page.get_by_test_id("stPopoverBody")).to_have_count(0)
