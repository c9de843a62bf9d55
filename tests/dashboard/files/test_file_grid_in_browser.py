"""Checking how a file was read: a sheet in its grid, and a class in its list."""

from playwright.sync_api import expect

from core.store.groups import pupils


def test_a_long_sheet_opens_at_its_doubt_and_keeps_its_place_after_a_click(
    host, page, server, tmp_path
):
    rows = [f"{n},{n % 7},{n % 5}" for n in range(1, 21)]
    (tmp_path / "match.csv").write_text("\n".join(["Round,Ana,Ben", *rows, "Bonus,9,2"]))
    host.open(server.start(), "ratatat")
    host.upload(tmp_path / "match.csv")
    grid = page.locator(".file-grid")
    grid.scroll_into_view_if_needed()
    expect(grid.get_by_role("button", name="Bonus")).to_be_in_viewport()
    row = grid.get_by_role("button", name="row 22")
    host.click(row)
    expect(row).to_have_attribute("aria-pressed", "true")
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
    host.press_key("Enter")
    expect(grid.locator("td.left-out").last).to_have_text("2")


def test_a_name_that_is_still_being_retyped_is_saved(host, page, server, store, tmp_path):
    (tmp_path / "4B.txt").write_text("Good morning\nMia Roth\nLeo Vane\nIda Ho")
    host.open(server.start(), "groups")
    host.upload(tmp_path / "4B.txt")
    expect(page.get_by_role("checkbox", name="Keep Good morning")).not_to_be_checked()
    page.get_by_role("textbox", name="Retype Leo Vane").fill("Leon Vane")
    host.press("Save")
    with store.read() as db:
        assert list(pupils(db, 1).values()) == ["Mia Roth", "Leon Vane", "Ida Ho"]
