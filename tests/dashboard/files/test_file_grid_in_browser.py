"""The grid in which the host checks how a file was read."""

from playwright.sync_api import expect


def test_a_long_list_opens_at_its_doubt_and_keeps_its_place_after_a_click(
    host, page, server, tmp_path
):
    names = [f"{letter}{ending} Roth" for letter in "BDFGHJK" for ending in ("ina", "olo", "ura")]
    rows = [f"{n},{name},{'weg 14.02.' * (n == 20)}" for n, name in enumerate(names, start=1)]
    (tmp_path / "4B.csv").write_text("\n".join(["No,Name,Hinweis", *rows]))
    host.open(server.start(), "groups")
    host.upload(tmp_path / "4B.csv")
    grid, listed = page.locator(".file-grid"), page.get_by_role("textbox", name="One a line")

    expect(grid.get_by_role("button", name="Kolo Roth")).to_be_in_viewport()
    host.click(grid.get_by_role("button", name="Kolo Roth"))
    expect(grid.locator("td.left-out")).to_have_text("Kolo Roth")
    row = grid.get_by_role("button", name="row 22")
    host.click(row)
    expect(listed).to_have_value("\n".join(names[:19]))
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
    host.press_key("Enter")
    expect(listed).to_have_value("\n".join([*names[:19], names[20]]))
