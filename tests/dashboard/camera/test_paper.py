"""Printing a group's camera cards."""

from tests.support import markup
from tests.support.games import host_session


def test_a_groups_cards_are_printed_with_names_and_spares(store, visit):
    host_session(store, [["Ana Silva", "Ben", "김하람"]], group="4B")
    screen = visit("library", view="print")
    screen.choose("For", "4B")
    page = markup.parse(screen.download("Download", key="print_camera-dials").decode())
    headings = [markup.text_of(each) for each in markup.select(page, "h1")]
    assert headings == ["Card 1 Ana", "Card 2 Ben", "Card 3 김하람", "Card 4", "Card 5"]
