"""The two questions, how to play, today's cards, and a game for two."""

from core.feeling.rules import RULES
from core.store.notes import read_notes
from core.store.rooms import find_room
from tests.support.forms import reveal
from tests.support.games import FIVE, host_session, play_turn


def start(screen, names=FIVE, asked="Their names (3–8)"):
    screen.type(asked, "\n".join(names))
    screen.press("Start the game")


def test_only_the_first_game_teaches_itself(visit):
    screen = visit()
    start(screen)
    assert "This is Leon" in screen.text
    for _ in range(3):
        screen.press("Next", commits=0)
    assert "earns 5 points" in screen.text
    screen.press("Let’s play!", commits=0)
    assert "Ben says which" in screen.text
    second = visit()
    start(second)
    assert "Ben says which" in second.text


def test_two_people_pick_a_card_read_its_story_and_note_a_line(visit, store):
    screen = visit()
    screen.choose("Who is playing?", "Two people")
    start(screen, FIVE[:2], "Your two names")
    screen.press("Skip", commits=0)
    screen.unfold("Choose a card")
    screen.choose("Choose a card", "The blanket fort")
    assert screen.texts(".play-card strong") == ["The blanket fort"]
    assert screen.texts(".to-read li")
    screen.type(screen.labels("text_input")[-1], "Talked about her brother")
    screen.press("To the dials")
    reveal(screen, 0, 1)
    assert screen.texts(".play-reasons small")[-1] == "another feeling"
    with store.read() as db:
        assert [*read_notes(db, [1]).values()] == ["Talked about her brother"]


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
    screen.press("Let people join", commits=2)  # the second keeps the port
    with store.read() as db:
        assert find_room(db, 1).open


def test_sounds_are_on_for_a_game_night_until_switched_off(visit, store):
    host_session(store)
    play_turn(store, 1, [0] * 5)
    screen = visit(session=1)
    assert screen.data("sound")["cue"] == "reveal"
    screen.unfold("Change")
    screen.toggle("Sounds")
    assert visit(session=1).count("bidi_component") == 1  # the live updates
