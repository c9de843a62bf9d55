from playwright.sync_api import expect

from core.records.backup import kept_copies
from tests.support.games import play_turn, start_lesson
from tests.support.host import HostScreen


def test_a_game_goes_back_to_a_downloaded_backup_and_forward_again(host, page, store, server):
    play_turn(store, start_lesson(store).session.games[0], [0, 0, 1, 2, 4])
    host.open(server.start(), "library", view="backup")
    game = HostScreen(page.context.new_page()).open(server, session=1)
    saved = host.download("Download a backup")
    game.next_turn()
    expect(game.page.get_by_text("Turn 2", exact=True)).to_be_visible()

    host.upload(saved)
    host.press("Replace everything with this backup")
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    expect(host.button("Replace everything with this backup")).to_have_count(0)
    expect(game.settle().page.get_by_text("Turn 1", exact=True)).to_be_visible()

    host.menu("Go back to this copy", "Replace everything")
    expect(game.settle().page.get_by_text("Turn 2", exact=True)).to_be_visible()

    host.menu("Delete all copies", "Delete for good")
    expect(page.get_by_text("Kept copies")).to_have_count(0)
    assert kept_copies(store.folder) == []
