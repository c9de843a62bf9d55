from playwright.sync_api import expect

from core.store import groups
from tests.core.files.workbooks import xlsx
from tests.support.server import SAMPLES


def open_groups(page, server, query=""):
    page.goto(server.start().link)
    page.goto(f"{server.url}/groups{query}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def names_box(page):
    # The box of the reading before lingers below the new one until the page has been redrawn.
    return page.get_by_label("add or delete any here").first


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def saved_pupils(store):
    with store.read() as db:
        return groups.pupils(db, 1)


def on_disk(store, text):
    return any(text.encode() in file.read_bytes() for file in store.folder.glob("*.sqlite3*"))


def test_a_roster_becomes_a_group_and_is_imported_again(page, server, store):
    roster = (SAMPLES / "rosters" / "clever-students.csv").read_bytes()
    open_groups(page, server)
    upload(page, "district.txt", b"Mia Roth, " * 5_001)
    expect(page.get_by_text("over 5,000 names")).to_be_visible()

    upload(page, "Class_4B.csv", roster)
    listed = "Nia Barrowgate\nDiego Garzón\nDiego Garzón\nOwen Whitlark"
    expect(names_box(page)).to_have_value(listed)
    expect(page.get_by_text("counted once: “Nia Barrowgate”")).to_be_visible()
    names_box(page).fill(listed.replace("Whitlark", "Lark") + "\n*Mia*")
    names_box(page).blur()
    expect(page.get_by_text("5 pupils")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Class 4B · 5 pupils")).to_be_visible()
    expect(page.get_by_text("*Mia*", exact=True)).to_be_visible()
    assert not any(on_disk(store, private) for private in ("03/03/2017", "Odette", "home.example"))

    button(page, "All groups").click()
    expect(page.get_by_role("heading", name="Your groups")).to_be_visible()
    upload(page, "spring.csv", roster)
    expect(page.get_by_text("keeping their games: 3. New: 1.")).to_be_visible()
    page.get_by_role("combobox", name="Owen Whitlark is").click()
    page.get_by_role("option", name="the same as Owen Lark").click()
    page.get_by_text("who are not on this list (1)").click()
    expect(page.get_by_role("checkbox")).to_be_checked()
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Class 4B · 4 pupils")).to_be_visible()
    assert saved_pupils(store) == dict(enumerate(listed.splitlines(), start=1))


def test_equal_readings_are_asked_about_before_saving(page, server, store):
    oak = [["Name"], ["Mia"], ["Noah"]]
    elm = [["Tervane", "Quillon"], ["Wexcombe", "Brannoch"]]
    open_groups(page, server)
    upload(page, "year.xlsx", xlsx(Oak=oak, Ash=[["Name"], ["Ida"], ["Kai"]]))
    expect(button(page, "Save")).to_be_disabled()
    page.get_by_text("Ash: 2 names (Ida, Kai)").click()
    expect(names_box(page)).to_have_value("Ida\nKai")
    button(page, "Cancel").click()

    page.get_by_label("Or paste the names").fill("\n".join(map("\t".join, elm)))
    button(page, "Preview").click()
    page.get_by_text("columns B + A").click()
    expect(names_box(page)).to_have_value("Quillon Tervane\nBrannoch Wexcombe")
    button(page, "Save and play").click()
    expect(page).to_have_url(f"{server.url}/?group=1")
    assert list(saved_pupils(store).values()) == ["Quillon Tervane", "Brannoch Wexcombe"]


def test_a_group_is_edited_and_erased(page, server, store):
    with store.write() as db:
        groups.create_group(db, "Sunflowers", ["Quillon", "Brannoch", "Ava"])
    open_groups(page, server, "?group=1")
    page.get_by_label("New pupil").fill("하람")
    button(page, "Add").click()
    expect(page.get_by_role("heading", name="Sunflowers · 4 pupils")).to_be_visible()

    page.get_by_text("Pairs to keep apart (stop mirroring first)").click()
    for name in ("Ava", "하람"):
        page.get_by_role("combobox", name="Two pupils to keep apart").click()
        page.keyboard.type(name)
        page.get_by_role("option", name=name, exact=True).click()
        expect(page.get_by_test_id("stMultiSelect")).to_contain_text(name)
        page.wait_for_timeout(100)  # until the run that the choice starts has begun
        page.locator('[data-test-script-state="notRunning"]').wait_for()
    page.keyboard.press("Escape")
    button(page, "Keep apart").click()
    expect(page.get_by_text("Ava · 하람")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Pairs to keep apart (stop mirroring first)")).to_be_visible()
    expect(page.get_by_text("Ava · 하람")).to_be_hidden()

    page.get_by_text("Quillon", exact=True).click()
    button(page, "Erase pupil").click()
    expect(page.get_by_text("still hold erased names").filter(visible=True)).to_be_visible()
    assert on_disk(store, "Quillon")
    button(page, "Yes, erase for good").click()
    expect(page.get_by_role("heading", name="Sunflowers · 3 pupils")).to_be_visible()
    assert not on_disk(store, "Quillon")

    page.get_by_text("Rename or erase the group").click()
    button(page, "Erase group").click()
    button(page, "Yes, erase for good").click()
    expect(page.get_by_text("A group is a saved class")).to_be_visible()
    assert not any(on_disk(store, name) for name in ("Sunflowers", "Brannoch", "하람"))
