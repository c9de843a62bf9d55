import pytest
from playwright.sync_api import expect

from core.records.backup import kept_copies
from tests.support.disks import contents
from tests.support.games import play_turn, start_lesson
from tests.support.host import HostScreen


@pytest.fixture
def backups(store, server, page):
    """The Library's backup section, with a game that stands at its first reveal."""
    play_turn(store, start_lesson(store).session.games[0], [0, 0, 1, 2, 4])
    page.goto(server.start().link)
    page.goto(f"{server.url}/library?view=backup")
    return HostScreen(page)


def restore(screen, path):
    screen.page.locator("input[type=file]").set_input_files(path)
    screen.press("Replace everything with this backup")


def test_a_game_goes_back_to_a_downloaded_backup_and_forward_again(
    backups, store, server, new_page, tmp_path
):
    game = HostScreen(new_page())
    game.page.goto(f"{server.link}&session=1")
    with backups.page.expect_download() as download:
        backups.press("Download a backup")
    download.value.save_as(tmp_path / "saved")
    game.next_turn()
    expect(game.page.get_by_text("Turn 2", exact=True)).to_be_visible()

    restore(backups, tmp_path / "saved")
    expect(backups.page.get_by_text("The backup is restored.")).to_be_visible()
    expect(backups.button("Replace everything with this backup")).to_have_count(0)
    expect(game.page.get_by_text("Turn 1", exact=True)).to_be_visible()

    backups.press("Go back to this copy")
    backups.press("Replace everything")
    expect(game.page.get_by_text("Turn 2", exact=True)).to_be_visible()

    backups.press("Delete all copies")
    backups.press("Delete for good")
    expect(backups.page.get_by_text("Kept copies")).to_have_count(0)
    assert kept_copies(store.folder) == []


def test_a_file_that_is_no_backup_is_refused_in_words(backups, store, tmp_path):
    before = contents(store.folder)
    (tmp_path / "export.csv").write_text("player,points\n")
    restore(backups, tmp_path / "export.csv")
    expect(backups.page.get_by_text("This file is not a backup")).to_be_visible()
    assert contents(store.folder) == before
