import pytest
from playwright.sync_api import expect

from core.store.copies import kept_copies
from tests.support.disks import execute
from tests.support.games import host_session, play_turn
from tests.support.host import HostScreen
from tests.support.server import Server

pytestmark = pytest.mark.thorough


def test_a_game_goes_back_to_a_downloaded_backup_and_forward_again(host, page, store, server):
    play_turn(store, host_session(store).session.games[0], [0, 0, 1, 2, 4])
    host.open(server.start(), "library", view="backup")
    game = HostScreen(page.context.new_page()).open(server, session=1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    saved = download.value.path()
    game.stage.tools("turn", "Next protagonist: Ben")
    expect(game.page.get_by_text("Turn 2", exact=True)).to_be_visible()

    host.upload(saved)
    host.press("Replace everything with this backup")
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    expect(host.button("Replace everything with this backup")).to_have_count(0)
    expect(game.page.get_by_text("Turn 1", exact=True)).to_be_visible()

    host.choose(
        "Copy", next(c.title["en"] for c in kept_copies(store.folder) if c.occasion != "daily")
    )
    host.menu("Go back to this copy", "Replace everything")
    expect(game.page.get_by_text("Turn 2", exact=True)).to_be_visible()

    host.menu("Delete all copies", "Delete for good")
    expect(page.get_by_text("Kept copies")).to_have_count(0)
    assert kept_copies(store.folder) == []


def test_a_backup_that_fails_says_why(host, page, store, server):
    host_session(store)
    host.open(server.start(), "library", view="backup")
    execute(store.path, "DROP TABLE notes")
    with page.expect_popup() as told:
        page.get_by_role("link", name="Download a backup").click()
    expect(told.value.get_by_text("No backup was made")).to_be_visible()
    expect(told.value.get_by_text("is damaged")).to_be_visible()


def test_a_download_that_fails_says_why(host, page, store):
    play_turn(store, host_session(store, group="4B").session.games[0], [0, 0, 1, 2, 4])
    with Server(store.folder) as server:  # not the fixture, since Streamlit logs the failure
        host.open(server.start(), "review", group=1, ask="record")
        execute(store.path, "DELETE FROM groups")
        host.press("Word file")
        expect(page.get_by_text("The file could not be made. That group has")).to_be_visible()
        expect(page.get_by_text("Failed to generate")).to_be_hidden()
