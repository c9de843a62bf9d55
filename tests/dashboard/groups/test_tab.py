import pytest

from core.store import groups
from core.store.table_groups import own_tables
from tests.core.files.workbooks import xlsx
from tests.support.disks import DAMAGE, copy_on
from tests.support.games import host_session, play_turn
from tests.support.review import add_note, give_title
from tests.support.server import SAMPLES

PICK = "Pick someone to rename, take off the list or erase"
APART = "Pairs to keep apart (stop mirroring first)"


def saved_pupils(store):
    with store.read() as db:
        return groups.pupils(db, 1)


def on_disk(store, text):
    return any(text.encode() in file.read_bytes() for file in store.folder.glob("*.sqlite3*"))


def answer(screen, words):
    [button] = [each for each in screen.buttons if each.startswith(words)]
    screen.press(button, commits=0)


def ticked(screen):
    listed = [each.removeprefix("Keep ") for each in screen.labels("checkbox") if "Keep " in each]
    return [name for name in listed if screen.is_ticked(f"Keep {name}")]


@pytest.fixture
def sunflowers(visit, store):
    with store.write() as db:
        groups.create_group(db, "Sunflowers", ["Quillon", "Brannoch", "Ava", "도윤"])
    return visit("groups", group=1)


def test_a_roster_becomes_a_group_and_is_imported_again(visit, store):
    roster = (SAMPLES / "rosters" / "clever-students.csv").read_bytes()
    screen = visit("groups")
    screen.upload("district.txt", b"Mia Roth, " * 5_001)
    assert "over 5,000 names" in screen.notices

    screen.upload("Class_4B.csv", roster)
    listed = "Nia Barrowgate\nDiego Garzón\nDiego Garzón\nOwen Whitlark"
    assert ticked(screen) == listed.splitlines()
    screen.type("Retype Owen Whitlark", "Owen Lark")
    screen.type("Add a name", "*Mia*")
    assert "5 names" in screen.text
    screen.press("Save")
    assert "Class 4B · 5 pupils" in screen.text
    assert screen.widget(PICK).options[-1] == r"\*Mia\*"
    assert not any(on_disk(store, private) for private in ("03/03/2017", "Odette", "home.example"))

    screen.press("All groups")
    assert "Your groups" in screen.text
    screen.upload("spring.csv", roster)
    assert "keeping their games: 3. New: 1." in screen.text
    screen.choose("Owen Whitlark is", "the same as Owen Lark")
    screen.toggle("Take off the group those who are not on this list (1): *Mia*")
    screen.press("Save")
    assert "Class 4B · 4 pupils" in screen.text
    assert saved_pupils(store) == dict(enumerate(listed.splitlines(), start=1))


def test_a_column_gives_the_table_groups_and_they_follow_corrected_names(visit, store):
    def tables():
        with store.read() as db:
            names = groups.pupils(db, 1)
            return [(it.name, [names[p] for p in it.members]) for it in own_tables(db, 1)]

    screen = visit("groups")
    screen.upload("4B.csv", b"Name,Table\nMia,Oak\nLeo,Ash\nIda,oak\nKai,Ash\nEva,Ash\nTom,Oak")
    assert "in place of any earlier ones: Oak (3), Ash (3)." in screen.text
    screen.type("Retype Leo", "Leon")
    screen.toggle("Keep Kai")
    screen.type("Add a name", "Zoe")
    assert "seated when a game starts: 1 pupil" in screen.text
    screen.press("Save")
    assert tables() == [("Oak", ["Mia", "Ida", "Tom"]), ("Ash", ["Leon", "Eva"])]

    again = b"Name,Bord\nZoe,2\nMia,1\nIda,2\nSam,1\nEva,1"
    screen = visit("groups")
    screen.upload("spring.csv", again)
    screen.press("Save")
    assert tables()[0][0] == "Oak"
    screen = visit("groups")
    screen.upload("spring.csv", again)
    screen.choose("Table groups", "From the column “Bord”")
    screen.press("Save")
    assert tables() == [("", ["Mia", "Sam", "Eva"]), ("", ["Zoe", "Ida"])]


def test_equal_sheets_are_asked_about_before_saving(visit):
    screen = visit("groups")
    screen.upload(
        "year.xlsx", xlsx(Oak=[["Name"], ["Mia"], ["Noah"]], Ash=[["Name"], ["Ida"], ["Kai"]])
    )
    assert screen.widget("Save").disabled
    answer(screen, "Ash: 2 names (Ida, Kai)")
    assert (ticked(screen), screen.widget("Save").disabled) == (["Ida", "Kai"], False)
    screen.press("Cancel", commits=0)
    assert "Your groups" in screen.text


def test_pasted_columns_are_asked_about_and_lead_to_a_game(visit, store):
    screen = visit("groups")
    screen.type("Or paste the names", "Tervane\tQuillon\nWexcombe\tBrannoch")
    screen.press("Preview", commits=0)
    answer(screen, "columns B + A")
    assert ticked(screen) == ["Quillon Tervane", "Brannoch Wexcombe"]
    screen.press("Save and play")
    assert (screen.query, "Who is playing?" in screen.text) == ({"group": "1"}, True)
    assert list(saved_pupils(store).values()) == ["Quillon Tervane", "Brannoch Wexcombe"]


def test_the_list_shows_what_was_left_out_and_a_tick_answers_a_doubt(visit, store):
    screen = visit("groups")
    rows = ["1,Ivo,Roth,01/02/2016,", "2,Remy,Ho,03/04/2016,ausgeschieden 14.02."]
    rows += ["3,Wren,Lind,05/06/2016,", "Total: 3,Pupils"]
    screen.upload("4T.csv", "\n".join(["No,First name,Last name,Born,Notes", *rows]).encode())
    assert "Are they still in the class?" in screen.notices
    assert (ticked(screen), screen.widget("Save").disabled) == (["Ivo Roth", "Wren Lind"], True)
    assert "Left out, as no pupil’s name" in screen.text
    assert "2016" not in screen.text  # the screen may be mirrored

    screen.type("Retype Wren Lind", "Wren <b>Lind</b>")
    screen.toggle("Keep Remy Ho")
    screen.toggle("Keep Ivo Roth")
    screen.press("Save")
    assert list(saved_pupils(store).values()) == ["Remy Ho", "Wren <b>Lind</b>"]


def test_another_column_can_be_chosen_and_a_long_list_keeps_its_pages(visit, store):
    names = [f"{a}{b}lo" for a in "BDFGHJKLMN" for b in ("a", "e", "i", "o", "u", "ae", "ei", "ou")]
    screen = visit("groups")
    screen.upload(
        "4T.csv", "\n".join(["Name,Buddy", *(f"{it} Roth,{it}" for it in names)]).encode()
    )
    screen.unfold("Not read rightly?")
    screen.choose("Names from", "columns B (Buddy): 80 names (Balo, Belo, Bilo, …)")
    assert ticked(screen) == names[:70]
    screen.press("Save")
    assert list(saved_pupils(store).values()) == names


def test_a_pupil_is_added_and_a_pair_kept_apart_out_of_sight(sunflowers, visit):
    sunflowers.type("Someone new", "하람")
    sunflowers.press("Add")
    assert "Sunflowers · 5 pupils" in sunflowers.text
    sunflowers.unfold(APART)
    sunflowers.choose("Two to keep apart", "Ava", "하람")
    sunflowers.press("Keep apart")
    assert "Ava · 하람" in sunflowers.text

    later = visit("groups", group=1)
    assert "Ava · 하람" not in later.text
    later.unfold(APART)
    later.press("Remove")
    assert "Ava · 하람" not in later.text


def test_a_pupil_and_then_the_group_are_erased_from_the_disk(sunflowers, store):
    sunflowers.choose(PICK, "Quillon")
    sunflowers.press("Erase this person", commits=0)
    assert "every copy that Catch My Feeling keeps" in sunflowers.text
    assert on_disk(store, "Quillon")
    sunflowers.press("Yes, erase for good")
    assert "Sunflowers · 3 pupils" in sunflowers.text
    assert not on_disk(store, "Quillon")

    sunflowers.unfold("Change or erase the group")
    sunflowers.press("Erase group", commits=0)
    sunflowers.press("Yes, erase for good")
    assert "A group is a class" in sunflowers.text
    assert not any(on_disk(store, name) for name in ("Sunflowers", "Brannoch", "도윤"))


def test_a_name_that_was_typed_for_several_games_is_erased_at_once(visit, store):
    for _ in range(2):
        host_session(store, [["Quillon", "Ben", "Cy", "Di"]])
    screen = visit("groups")
    screen.unfold("Erase a name that is in no group")
    screen.choose("Names typed for a game or read from a score sheet", "Quillon")
    screen.press("Erase name", commits=0)
    screen.press("Yes, erase for good")
    assert (screen.notices, on_disk(store, "Quillon")) == ("Erased.", False)


def test_erasing_lists_what_may_name_the_pupil_and_takes_what_is_ticked(visit, store):
    host_session(store, [["Will Brown", "Ben", "Dev"], ["Eve", "Flo", "Gus"]], group="4B")
    play_turn(store, 2, [0, 0, 0])
    add_note(store, 2, 1, "We will come back to this")
    give_title(store, 1, "Will’s hamster")
    screen = visit("groups", group=1)
    screen.choose(PICK, "Will Brown")
    screen.press("Erase this person", commits=0)
    title, note = screen.labels("checkbox")
    assert ("come back" in note, "hamster" in title) == (True, True)
    screen.press("Yes, erase for good")
    assert (on_disk(store, "come back"), on_disk(store, "hamster")) == (True, False)


def test_erasing_names_the_copy_that_must_go_and_the_files_out_of_its_reach(visit, store):
    host_session(store, [["Quillon", "Ben", "Dev"]], group="4B")
    DAMAGE["header"](copy_on(store, "2020-01-01"))
    (store.folder / "all.csv").touch()
    screen = visit("groups", group=1)
    screen.choose(PICK, "Quillon")
    screen.press("Erase this person", commits=0)
    assert "so it is deleted: 2020-01-01 12:00:00 · daily copy · does not open" in screen.notices
    assert "in the data folder: all.csv" in screen.text


def test_a_given_name_of_two_words_is_called_in_full(visit):
    screen = visit("groups")
    screen.upload("4B.csv", b"First name,Last name\nMary Ann,Jones\nLeo,van Dam\nIda,Roth")
    screen.press("Save and play")
    assert screen.texts(".play-tables li") == ["Mary Ann", "Leo", "Ida"]


def test_a_list_with_one_of_two_namesakes_asks_which(visit, store):
    with store.write() as db:
        group = groups.create_group(db, "4B", ["Sam Lee", "Sam Lee", "Mia Ho"])
    screen = visit("groups", group=group)
    screen.unfold("Import the list again")
    screen.type("Or paste the names", "Sam Lee\nMia Ho")
    screen.press("Preview", commits=0)
    screen.press("Save", commits=0)
    assert "First say who Sam Lee is" in screen.notices
    screen.choose("Sam Lee is", "the same as Sam Lee 2")
    screen.toggle("Take off the group those who are not on this list (1): Sam Lee 1")
    screen.press("Save")
    with store.read() as db:
        assert [*groups.pupils(db, group)] == [2, 3]


def test_two_entries_of_a_group_are_merged(visit, store):
    with store.write() as db:
        group = groups.create_group(db, "4B", ["Jon", "Mia", "John"])
    screen = visit("groups", group=group)
    screen.unfold("One person listed twice?")
    screen.choose("This entry", "Jon")
    screen.choose("is the same person as", "John")
    screen.unfold("Merge them")
    screen.press("Yes, merge")
    assert ("2 pupils" in screen.text, "Jon" in screen.text) == (True, False)
