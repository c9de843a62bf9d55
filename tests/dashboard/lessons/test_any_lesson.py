"""What holds on the stage for any lesson: its cards, its own screens, and who is cast as whom."""

import os
import subprocess
import sys

import pytest

from core.backup.damage import damage_in
from core.feeling.hosting.plan import usual_plan
from core.feeling.rules import RULES
from core.lessons.progress import progress_of
from core.lessons.teaching import start_lesson
from core.packs import library, sharing
from core.packs.archive import read_pack
from core.packs.shelf import get_lesson
from core.store.groups import add_group, add_pupils
from core.store.sessions import update_session
from tests.support.packs import draft_of, enter_phase, pets, zipped
from tests.support.server import ROOT
from tests.support.stage_play import use

CLASS = ["임수아", "Pip", "Ben", "Cy", "Di"]


@pytest.fixture
def teach(stage, store):
    def start(number, course="unit", phase="play", cards=()):
        with store.unit_of_work() as work:
            here = add_pupils(work.db, add_group(work.db, "4B"), CLASS)
            plan, lesson = (
                usual_plan("classroom", "nothing", 9),
                get_lesson(work.db, course, number),
            )
            seating = {"group_id": 1, "first": here[0], "table_names": (), "language": "en"}
            start_lesson(work, lesson, plan, [here], cards=cards, **seating)
            if phase:
                enter_phase(work, 1, phase)
        return stage(1)

    return start


def test_a_card_that_was_picked_at_the_set_up_is_dealt_first(teach, store):
    with store.write() as db:
        card = library.save_card(db, draft_of("home", "Our trip"), None)
    shown = teach(1, cards=[card.key])
    assert "Our trip" in shown.text
    assert shown.find(".situation img")[0].get("src") == "/room/art/card/two-children.svg"
    assert store.game(RULES, 1).deck[1:3] == ("pancake-flip", "power-cut")


def test_swapping_offers_every_card_before_any_comes_again(teach, store):
    shown, offered = teach(6), []
    for _ in range(14):
        offered.append(store.game(RULES, 1).turn.card)
        use(shown, "Turn", "Swap the card")
    assert offered == [*store.game(RULES, 1).deck] * 2


def test_in_lesson_4_the_class_asks_before_the_dials_and_is_not_asked_why(teach):
    shown = teach(4)
    shown.on(3)
    assert shown.heading.startswith("Make a first guess in your head")
    shown.back()
    assert "short story" in shown.heading
    shown.on(3)
    shown.type(1, 4, 1)
    assert shown.screen == "reveal"
    assert ("Did asking change your guess?" in shown.text, "why" in shown.text) == (True, False)
    use(shown, "Lesson", "Worksheet")
    assert "two-on-the-seesaw" in shown.find(".dial-place img")[0].get("src")


def test_no_child_is_cast_as_the_one_who_is_left_out(teach):
    shown = teach(1, cards=["two-on-the-seesaw"])
    assert shown.heading.endswith("whose feeling shall we catch: Wren’s or Bix’s?")
    shown.type(1)
    assert shown.texts("figcaption span")[0].startswith("★ Wren: the child")
    shown.on()
    assert shown.heading.endswith("Then ask 임수아: “How might Wren feel?”")
    shown.on()
    assert shown.heading.endswith("how might Wren feel?")
    shown.on()
    shown.type(1, 4, 1)
    assert "why might Wren feel that way?" in shown.text


def test_a_lesson_may_have_two_of_a_kind_and_slides_are_turned_both_ways(teach, store):
    document = pets()
    document["lessons"][0]["activities"] = [
        {"kind": "corners", "for_class": "Go!", "situations": ["A dog", "A cat"]},
        *({"kind": "talk", "for_class": each} for each in ("First", "Second")),
    ]
    with store.write() as db:
        sharing.add_pack(db, read_pack(zipped(document)), "en")
    shown, seen = teach(1, "pets", phase=None), []
    for press in (shown.on, shown.on, shown.back, shown.on, shown.on, shown.on, shown.back):
        press()
        seen.append(shown.heading)
    assert seen == ["A dog", "A cat", "A dog", "A cat", "First", "Second", "First"]
    with store.write() as db:
        sharing.remove_pack(db, "pets")
    shown.on(2)
    assert (shown.screen, shown.texts(".choices a")) == ("last", ["The record"])
    with store.read() as db:
        assert list(progress_of(db, 1, {}).had) == ["pets:care"]


def test_a_lesson_that_this_version_lacks_is_no_damage_and_its_session_opens(teach, store, visit):
    shown = teach(1, phase="talk")
    with store.write() as db:
        update_session(db, 1, lesson="later:new", course="later", phase="dance")
        assert damage_in(db, store.folder) is None
    shown.on()
    assert shown.screen == "story"
    assert "4B" in visit("review").text + visit("groups", group=1).text + visit().text


NEW_KIND = """
from core.packs.activities import Activity, Lines, Slide

class Sing(Activity, frozen=True, tag="sing"):
    verses: Lines = ()

    def slides(self):
        return [Slide(each) for each in self.verses]

    def to_say(self):
        return self.verses
"""


def test_a_new_kind_of_activity_is_one_new_module(tmp_path):
    (tmp_path / "sing.py").write_text(NEW_KIND)
    document = pets()
    document["lessons"][0]["activities"] = [{"kind": "sing", "name": "Song", "verses": ["La la"]}]
    (tmp_path / "pets.zip").write_bytes(zipped(document))
    script = (
        "import core.packs.activities as kinds; kinds.__path__.append('.');"
        "from dashboard.cli import cli;"
        "cli(['pack', 'add', 'pets.zip'], standalone_mode=False);"
        "cli(['print', 'unit', '--pack', 'pets', '--out', 'pets.html'])"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert "<li>La la</li>" in (tmp_path / "pets.html").read_text("utf-8")
