"""A lesson on the stage: its phases, its points, and what follows it."""

import time
from urllib.request import Request

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import preset_plan, usual_plan
from core.feeling.rules import RULES
from core.language import translate
from core.lessons.teaching import finish_lesson, start_lesson
from core.packs.built_in import built_in_course
from core.store.groups import add_group, add_pupils
from core.store.sessions import update_session
from dashboard.server.guard import cookie_name
from tests.support import markup
from tests.support.packs import enter_phase
from tests.support.server import direct
from tests.support.stage_play import CLASS, restarted, to_the_dials, use

LESSONS = [*built_in_course().values()]
PHASES = {phase.kind: phase for phase in LESSONS[0].activities}
TO_THE_TALK = f"Next: {PHASES['talk'].title['en']}"


@pytest.fixture
def teach(stage, store):
    """Starts a lesson for ten, of whom the last is absent, and opens it at a phase."""

    def start(phase=None, *, number=1, at_tables=False):
        plan = preset_plan("classroom") if at_tables else usual_plan("classroom", "nothing", 9)
        with store.unit_of_work() as work:
            here = add_pupils(work.db, add_group(work.db, "4B"), CLASS[:10])[:9]
            tables = [here[:4], here[4:]] if at_tables else [here]
            seating = {"group_id": 1, "first": None, "table_names": ()}
            start_lesson(work, LESSONS[number - 1], plan, tables, **seating, language="en")
        if phase:
            store.run(enter_phase, 1, phase)
        return stage(1)

    return start


def phase(stage):
    kind, *rest = stage.find(".stage-frame")[0].get("data-screen").split()
    return rest[0] if kind == "phase" else kind


def play_a_turn(stage):
    to_the_dials(stage)
    stage.on()
    stage.type(1, 5, 2, 3, 1)  # five hands for the first feeling, three for the second; the first


def through_the_reveal(stage):
    while stage.onward in ("Talk about it", "What would help?"):
        stage.on()


def run_out_of_time(store):
    with store.write() as db:
        update_session(db, 1, phase_began=time.time() - 60 * PHASES["play"].minutes)


def test_a_lesson_is_where_it_was_after_a_restart_and_can_go_back(teach, hub):
    teach().on()
    shown = restarted(hub)
    assert shown.heading == LESSONS[0].activities[1].for_class["en"]
    shown.back()
    assert (shown.heading, shown.find(".stage-bar .back")) == (
        LESSONS[0].activities[0].for_class["en"],
        [],
    )


def test_going_back_and_on_before_the_first_story_leaves_the_game_its_time(teach):
    shown = teach("play")
    shown.back()
    assert phase(shown) == "show"
    shown.on()
    play_a_turn(shown)
    through_the_reveal(shown)
    assert shown.onward.startswith("Next protagonist")


@pytest.mark.parametrize("by_clicker", [True, False])
def test_a_look_at_the_talk_leaves_the_game_the_rest_of_its_time(teach, store, by_clicker):
    shown, began = teach("play"), time.time() - 300
    with store.write() as db:
        update_session(db, 1, phase_began=began)
    use(shown, "Lesson", PHASES["talk"].title["en"])
    shown.back() if by_clicker else use(shown, "Lesson", PHASES["play"].title["en"])
    ends = float(shown.find("time")[0].get("data-ends"))
    assert ends == pytest.approx(began + 60 * PHASES["play"].minutes, abs=60)


def test_the_drawer_leads_to_any_phase_and_alone_has_the_teachers_notes(teach):
    shown, notes = teach(), PHASES["talk"].for_teacher["en"]
    shown.tools("Lesson").press(PHASES["talk"].title["en"])
    assert (phase(shown), notes in shown.text) == ("talk", True)
    assert translate("unit.care", "en") in shown.text
    shown.key("escape")
    assert notes not in shown.text


def test_a_lesson_shows_no_points_until_the_teacher_asks(teach, hub):
    shown = teach("play")
    play_a_turn(shown)
    assert ("+" in shown.text, "point" in shown.text) == (False, False)
    assert shown.texts(".figures li")[0] == "5 caught the very feeling"
    use(shown, "Lesson", "Show points")
    assert shown.texts(".shared b") == restarted(hub).texts(".shared b") == ["39"]
    use(shown, "Lesson", "Show points")
    assert "point" not in shown.text


@pytest.mark.parametrize("asks", [False, True])
def test_what_would_help_follows_the_question_or_lies_in_the_drawer(teach, asks):
    shown = teach("play", number=5 if asks else 1)
    play_a_turn(shown)
    shown.press("Talk about it")
    assert (shown.onward == "What would help?") == asks
    (shown if asks else shown.tools("Turn")).press("What would help?")
    assert len(shown.find(".idea b")) == 3
    shown.back()
    assert shown.screen == "question"


@pytest.mark.parametrize("reason", ["time is up", "the last turn"])
def test_the_end_of_play_leads_into_the_talk_also_after_going_back(teach, store, reason):
    shown = teach("play")
    play_a_turn(shown)
    through_the_reveal(shown)
    assert shown.onward.startswith("Next protagonist")
    if reason == "time is up":
        run_out_of_time(store)
    else:
        use(shown, "Game", "Make this the last turn")
    for _ in range(2):
        assert shown.onward == TO_THE_TALK
        shown.on()
        assert (phase(shown), shown.texts(".mood-chart li")[0]) == ("talk", "happy ★1 5")
        shown.back()
    assert any(words.startswith(("Next prot", "Finish")) for words in shown.tools("Turn").buttons)


def test_tables_are_stopped_for_the_talk_unasked_only_when_time_is_up(teach, store):
    shown = teach("play", at_tables=True)
    shown.on()
    assert shown.question.startswith("There is still time to play")
    shown.back()
    run_out_of_time(store)
    shown.on()
    assert phase(shown) == "talk"
    assert all(store.game(RULES, game).clock.paused_at for game in (1, 2))


def test_a_lesson_whose_game_is_over_is_offered_by_name_and_resumes_at_the_talk(teach, visit, hub):
    shown = teach("play")
    play_a_turn(shown)
    use(shown, "Game", "End the game now")
    assert (shown.screen, shown.onward) == ("finale", TO_THE_TALK)
    shown.on()
    home = visit()
    assert LESSONS[0].title["en"] in home.text
    home.press("Resume", commits=0)
    assert home.data("stage")["session"] == 1
    assert phase(restarted(hub)) == "talk"


@pytest.mark.parametrize("game_was_over", [False, True])
def test_going_back_from_a_finished_lesson_gives_the_closing(teach, store, visit, game_was_over):
    shown = teach("play")
    if game_was_over:
        store.run(tell_all, 1, c.End())
    store.run(enter_phase, 1, LESSONS[0].activities[-1].kind)
    shown.press("Finish the lesson")
    assert (shown.screen, "Resume" in visit().buttons) == ("last", False)
    shown.back()
    assert shown.heading == LESSONS[0].activities[-1].for_class["en"]
    assert bool(store.game(RULES, 1).ended) == game_was_over


def test_a_latecomer_in_the_warm_up_plays_the_first_turn(teach, store):
    shown = teach().tools("Players")
    shown.press(f"+ {CLASS[9]}")
    shown.submit("New player’s name", name="Visitor")
    assert (shown.news, shown.screen) == ("Visitor has a seat.", "phase")
    store.run(enter_phase, 1, "play")
    to_the_dials(shown)
    assert shown.texts("output") == ["0/10"]


def test_the_last_screen_leads_to_the_record_the_letter_and_next_weeks_paper(teach, store, server):
    shown = teach()
    store.run(finish_lesson, 1)
    assert shown.control("The record").get("href") == "/review?group=1&ask=record"
    links = [shown.control(words).get("href") for words in ("The letter home", "Print lesson 2")]
    secret = server.start().link.split("key=")[1]

    def fetch(link):
        request = Request(server.url + link, headers={"Cookie": f"{cookie_name(secret)}={secret}"})
        with direct.open(request) as answer:
            return markup.text_of(markup.parse(answer.read().decode()))

    letter, paper = map(fetch, links)
    assert LESSONS[0].title["en"] in letter
    assert PHASES["talk"].for_teacher["en"] not in letter
    assert LESSONS[1].activities[0].for_teacher["en"] in paper
    assert LESSONS[1].title["ko"] in fetch(links[1].replace("=en", "=ko"))


def test_the_last_lesson_has_no_next_one_to_print(teach, store):
    shown = teach(number=len(LESSONS))
    store.run(finish_lesson, 1)
    assert shown.texts(".choices a") == ["The record", "The letter home"]
