"""The two questions, how to play, today's cards, and a game for two."""

from core.feeling.rules import RULES
from core.store.notes import read_notes
from core.store.rooms import find_room
from tests.support.games import FIVE
from tests.support.stage_play import reveal


def start(screen, names=FIVE, asked="Their names (3–8)"):
    screen.type(asked, "\n".join(names))
    screen.press("Start the game")


def test_todays_cards_are_chosen_by_search_and_are_the_whole_deck(visit, store):
    screen = visit()
    screen.type("Their names (3–8)", "\n".join(FIVE))
    screen.unfold("Cards")
    for words in ("blanket fort", "KITE tree"):
        screen.type("Search", words)
        screen.press("Take all of these", commits=0)
    screen.press("Start the game")
    assert set(store.game(RULES, 1).deck) == {"blanket-fort", "kite-in-tree"}


def test_having_devices_opens_the_room(visit, store):
    screen = visit()
    screen.choose("What do you have today?", "A device each")
    screen.type("Names (optional)", "\n".join(FIVE))
    screen.press("Let people join")
    with store.read() as db:
        assert find_room(db, 1).open


def test_only_the_first_game_teaches_itself(visit):
    first = visit()
    start(first)
    second = visit()
    start(second)
    assert (first.query, second.query) == ({"session": "1", "learn": "1"}, {"session": "2"})


def test_two_people_pick_a_card_read_its_story_and_note_a_line(visit, stage, store):
    screen = visit()
    screen.choose("Who is playing?", "Two people")
    start(screen, FIVE[:2], "Your two names")
    shown = stage(1).tools("Turn")
    shown.submit("Choose a card", card="The blanket fort")
    assert shown.texts(".situation b") == ["The blanket fort"]
    assert shown.texts(".starters li")
    shown.submit("Your note", text="Talked about her brother")
    reveal(shown, 0, 1)
    assert ("Ana" in shown.heading, shown.texts(".results tr")) == (True, ["Ben excited"])
    with store.read() as db:
        assert [*read_notes(db, [1]).values()] == ["Talked about her brother"]
