import pytest

from core.engine.refusal import Refusal
from core.feeling.hosting.decks import delete_own_card
from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from core.packs import library
from core.packs.built_in import built_in_deck, built_in_dials, usual_deck
from core.packs.deck import USUAL_THEMES
from tests.support.games import forget_games, host_session
from tests.support.packs import draft_of

EIGHT = built_in_dials()["8"].moods


def own_titles(db, **options):
    cards = library.all_cards(db, **options).values()
    return [card.title["en"] for card in cards if card.id not in built_in_deck()]


def game_of(store, hosted):
    return store.game(RULES, hosted.session.games[0])


@pytest.fixture
def played_card(store):
    """The id of an own card that a game has been dealt."""
    with store.write() as db:
        library.save_card(db, draft_of("home", "Before"), b"old photo")
        for card_id in built_in_deck():
            library.use_card(db, card_id, False)
    return game_of(store, host_session(store)).turn.card


def test_a_card_left_out_stays_out_when_its_theme_comes_back(store):
    first = next(iter(built_in_deck().values()))
    with store.write() as db:
        library.use_card(db, first.id, False)
        library.use_shelf(db, first.theme, False)
        themes = {built_in_deck()[each].theme for each in library.playable_deck(db)}
        assert themes == set(USUAL_THEMES) - {first.theme}
        library.use_shelf(db, first.theme, True)
        assert set(usual_deck()) - set(library.playable_deck(db)) == {first.id}
        library.use_card(db, first.id, True)
        assert library.playable_deck(db) == tuple(usual_deck())


def test_the_pack_is_dealt_only_while_it_is_chosen(store):
    with store.write() as db:
        assert len(library.playable_deck(db)) == 64
        library.use_shelf(db, "real_life", True)
        assert len(library.playable_deck(db)) == 64 + 24
        library.use_shelf(db, "real_life", False)
        assert library.playable_deck(db) == tuple(usual_deck())


def test_cards_asked_for_by_name_need_no_pack_but_respect_what_is_left_out(store):
    wanted = ["moving-day", "group-chat", "dragon-egg", "own-deleted", "one-swing"]
    with store.write() as db:
        library.use_card(db, "moving-day", False)
        library.use_shelf(db, "fantasy", False)
        assert library.allowed_cards(db, wanted) == ("group-chat", "one-swing")


def test_an_edited_card_keeps_its_place_and_stays_left_out(store):
    with store.write() as db:
        cards = [library.save_card(db, draft_of("play", title), None) for title in "ABC"]
        library.use_card(db, cards[1].id, False)
        edited = library.save_card(db, draft_of("play", "B2"), None, replacing=cards[1].id)
        assert own_titles(db, retired_too=True) == ["A", "B2", "C"]
        assert library.allowed_cards(db, library.all_cards(db)).count(edited.id) == 0


def test_editing_a_card_never_changes_a_game(store, played_card):
    with store.write() as db:
        library.save_card(db, draft_of("home", "After"), b"new photo", replacing=played_card)
        assert library.find_card(db, played_card).title["en"] == "Before"
        assert library.own_picture(db, played_card) == b"old photo"
        assert own_titles(db) == ["After"]


def test_deleting_a_card_erases_every_picture_that_it_had_and_no_other(store, played_card):
    with store.write() as db:
        other = library.save_card(db, draft_of("home", "Other"), b"kept")
        edited = library.save_card(db, draft_of("home", "After"), b"new photo", played_card)
    store.run(delete_own_card, edited.id)
    with store.read() as db:
        assert own_titles(db) == ["Other"]
        assert library.find_card(db, played_card).title["en"] == "Before"
        assert library.own_picture(db, other.id) == b"kept"
    on_disk = b"".join(path.read_bytes() for path in store.folder.glob("*.sqlite3*"))
    assert b"kept" in on_disk
    assert b"old photo" not in on_disk
    assert b"new photo" not in on_disk


def test_a_second_window_cannot_save_over_a_card_that_has_changed(store, played_card):
    with store.write() as db:
        library.save_card(db, draft_of("home", "First"), None, replacing=played_card)
    with pytest.raises(Refusal, match="another window"), store.write() as db:
        library.save_card(db, draft_of("home", "Second"), None, replacing=played_card)
    with store.read() as db:
        assert own_titles(db) == ["First"]


def test_editing_or_deleting_a_dial_never_changes_a_game(store):
    with store.write() as db:
        dial = library.save_dial(db, "Ours", EIGHT[:6])
    hosted = host_session(store, plan=Plan(dial=dial.key))
    with store.write() as db:
        library.save_dial(db, "Ours", EIGHT[::-1], replacing=dial.key)
        assert library.all_dials(db)[dial.key].moods == EIGHT[::-1]
        library.delete_dial(db, dial.key)
        assert library.all_dials(db) == built_in_dials()
    forget_games(store)
    assert game_of(store, hosted).setup.dial == dial


@pytest.mark.parametrize("name", ["ours ", "12"])
def test_two_dials_cannot_share_a_name(store, name):
    with store.write() as db:
        library.save_dial(db, "Ours", EIGHT)
        with pytest.raises(Refusal, match="already a dial"):
            library.save_dial(db, name, EIGHT)
