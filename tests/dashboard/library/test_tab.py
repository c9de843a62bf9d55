import io

from PIL import Image

from core.packs import library
from core.packs.built_in import built_in_deck
from core.store.copies import kept_copies
from tests.support.disks import backup_bytes, contents
from tests.support.games import host_session, play_turn

AWKWARD = "*Mia* <b>Kim</b> www.example.com"
TITLE = "Title (the rest is optional)"
MOODS = "4 to 24 feelings, one a line, clockwise from the top"
RESTORE = "Replace everything with this backup"


def test_what_is_left_out_is_remembered_and_not_printed(visit, store):
    host_session(store)  # its deck changes in the same transaction
    screen = visit("library")
    screen.toggle("In the deck", key=f"use_card_{next(iter(built_in_deck()))}")
    assert "use 63 of the 64 cards" in screen.text
    screen.choose("Theme", "Fantasy")
    assert built_in_deck()["moon-flag"].title["en"] in screen.text
    screen.toggle("Use this theme")
    assert "use 53 of the 64 cards" in screen.text

    screen = visit("library", **screen.query)
    assert "Fantasy (left out)" in screen.widget("Theme").options
    assert len(screen.find(".left-out")) == 10
    screen.choose("Library", "Print")
    assert screen.download("Download", key="print_cards").count(b"<article") == 53


def test_the_pack_can_be_thinned_and_printed_before_games_deal_from_it(visit, store):
    screen = visit("library", theme="real_life")
    assert "Ordinary games do not" in screen.text
    screen.toggle("In the deck", key="use_card_moving-day")
    assert len(screen.find(".left-out")) == 1
    screen.choose("Library", "Print")
    screen.choose("Cards", "Real life")
    assert screen.download("Download", key="print_cards").count(b"<article") == 23
    screen.choose("Lessons", "3. Finer words")
    unit = screen.download("Download", key="print_unit").decode()
    assert unit.count('<article class="card"') == 8
    assert built_in_deck()["moving-day"].title["en"] not in unit

    screen = visit("library", theme="real_life")
    screen.toggle("Use in ordinary games")
    assert "use 87 of the 88 cards" in screen.text


def test_a_card_of_ones_own_is_added_edited_and_deleted(visit, store):
    photo = io.BytesIO()
    Image.new("RGB", (3000, 2000), "teal").save(photo, "WEBP", method=0)
    screen = visit("library", theme="play")
    screen.press("Add a card")
    screen.press("Save", commits=0)
    assert screen.notices == "Give the card a title."
    screen.type(TITLE, AWKWARD)
    screen.upload("notes.png", b"not a picture")
    assert "This file is not a PNG, JPEG, HEIC or WebP picture." in screen.notices
    screen.upload("photo.webp", photo.getvalue())
    assert screen.find("img.library-picture")[0].get("src").startswith("data:image/jpeg")
    screen.press("Save")
    assert screen.texts("summary")[0] == AWKWARD

    screen.press("Edit")
    screen.type(TITLE, "Sports day")
    screen.press("Save")
    assert screen.texts("summary")[0] == "Sports day"
    with store.read() as db:
        [own] = library.all_cards(db).keys() - built_in_deck().keys()
        assert Image.open(io.BytesIO(library.own_picture(db, own))).width == 1280

    screen.press("Edit")
    screen.unfold("Delete")
    screen.press("Yes, delete it")
    assert "use 64 of the 64 cards" in screen.text
    with store.read() as db:
        assert library.all_cards(db, retired_too=True) == built_in_deck()


def test_a_dial_of_ones_own_is_made_edited_and_deleted(visit, store):
    words = ["calm", "*wiggly*", "sad", "angry", "proud", "happy"]
    screen = visit("library", view="dials")
    screen.press("Make your own from this")
    screen.type("Name of the dial", "Class 3B")
    screen.type(MOODS, "calm")
    assert "this list has 1" in screen.notices
    screen.type(MOODS, "\n".join(words))
    assert screen.texts(".dial-word") == words
    screen.press("Save", commits=0)
    assert screen.notices == "Choose a face for “*wiggly*”."
    screen.choose("Face for “*wiggly*”", "excited")
    assert screen.find(".dial img")[1].get("src").endswith("excited.svg")
    screen.press("Save")

    screen.press("Edit")
    screen.type(MOODS, "\n".join(reversed(words)))
    screen.press("Save")
    assert screen.texts(".definitions b") == words[::-1]
    with store.read() as db:
        (dial,) = library.OWN_DIALS.get(db)
    assert (dial.name, dial.moods[4].face) == ("Class 3B", "excited")

    screen.press("Edit")
    screen.unfold("Delete")
    screen.press("Yes, delete it")
    assert len(screen.find(".definitions b")) == 8
    assert "Class 3B" not in screen.widget("Dial").options


def test_a_backup_is_restored_and_the_copy_of_what_it_replaced_too(visit, store):
    host_session(store)
    screen, earlier = visit("library", view="backup"), contents(store.folder)
    backup = backup_bytes(store)
    play_turn(store, 1, [0, 0, 1, 2, 4])
    later = contents(store.folder)

    screen.upload("saved", backup)
    screen.press(RESTORE)
    assert (screen.notices, contents(store.folder)) == ("The backup is restored.", earlier)
    assert RESTORE not in screen.buttons
    screen.choose("Copy", "replaced by a restore")
    screen.unfold("Go back to this copy")
    screen.press("Replace everything")
    assert contents(store.folder) == later
    screen.unfold("Delete all copies")
    screen.press("Delete for good")
    assert ("Kept copies" in screen.text, kept_copies(store.folder)) == (False, [])


def test_a_file_that_is_no_backup_is_refused_in_words(visit, store):
    host_session(store)
    screen, before = visit("library", view="backup"), contents(store.folder)
    screen.upload("export.csv", b"player,points\n")
    screen.press(RESTORE, commits=0)
    assert screen.notices.startswith("This file is not a backup")
    assert contents(store.folder) == before
