import json
import time

from core.language import translate
from core.lesson.plan import preset_plan
from core.records import kept_history
from core.store.groups import add_group, add_pupils
from dashboard.charts.questions import QUESTIONS
from tests.support.games import play_turn, start_lesson
from tests.support.review import WEEK, add_sheets, eventful_game, history_of, random_sheet

NOTE = "Your note on this turn"


def test_each_question_is_answered_in_one_click(visit, store):
    add_sheets(store, random_sheet(6), random_sheet(6))
    screen = visit("review")
    for question in ("turn", *QUESTIONS):
        title = translate(f"chart.question_{question}", "en")
        screen.press(title, commits=0)
        assert screen.texts(".review-answer h2") == [title]


def test_a_game_night_is_replayed_up_to_its_last_reveal(visit, store):
    eventful_game(store)
    screen = visit("review", ask="turn")
    assert "The protagonist chose happy, with 2 guesses" in screen.text
    assert "The race to 20" in screen.text
    assert "Dev guessed excited and Chloé chose sad" in screen.text
    screen.press("Next →")
    assert "This turn went by without dials." in screen.text
    screen.press("Next →")
    assert "The protagonist chose sad" in screen.text
    assert screen.widget("Next →").disabled  # turn 4 is not revealed


def test_a_note_stays_with_its_turn_and_goes_into_the_export(visit, store):
    eventful_game(store)
    screen = visit("review", ask="turn")
    screen.choose("Turn", "Turn 3")
    screen.type(NOTE, "*Ask* www.example.com")
    assert screen.notices == "Note saved."
    screen.unfold("The data as a table")  # any redraw must stay on the noted turn
    assert (screen.count("dataframe"), "The protagonist chose sad" in screen.text) == (1, True)
    screen.choose("Turn", "Turn 1")
    assert "The protagonist chose happy" in screen.text
    screen.choose("Turn", "✎")
    assert screen.widget(NOTE).value == "*Ask* www.example.com"
    screen.unfold("Export")
    assert json.loads(screen.download("JSON"))["dials"][-1]["note"] == "*Ask* www.example.com"


def test_a_session_is_renamed_and_deleted(visit, store):
    eventful_game(store)
    screen = visit("review")
    screen.unfold("Edit")
    screen.type("This session’s title", "Rainy day")
    screen.press("Rename")
    assert "Rainy day" in screen.chosen("Session or group")
    screen.unfold("Delete this session…")
    assert "Backups and exports made earlier still hold" in screen.text
    assert len(history_of(store).sessions) == 1
    screen.press("Delete for good")
    assert "Nothing to look back on yet" in screen.text
    assert history_of(store).sessions == ()


def test_a_lesson_is_narrowed_and_debriefed_without_singling_anyone_out(visit, store):
    add_sheets(store, random_sheet(1))
    tables = [["Quillon", "Xanthe", "Zebedee"], ["Tamsin", "Sorrel", "Vesper"]]
    lesson = start_lesson(store, tables, preset_plan("classroom"), group="Oak")
    for table in (*lesson.session.games, lesson.session.games[0]):
        play_turn(store, table, (0, 0, 4))
    screen = visit("review", session=1)
    assert "5 dials in 1 turn" in screen.text
    screen.choose("Session or group", "Oak · unfinished")
    assert "9 dials in 3 turns" in screen.text

    screen.press("Debrief")
    assert "Why might one person feel happy here" in screen.text
    assert not [name for names in tables for name in names if name in screen.text]

    screen.press("Charts")
    assert "9 dials in 3 turns" in screen.text
    screen.choose("Table", "Table 2")
    assert "3 dials in 1 turn" in screen.text
    screen.press("What happened in this turn?")
    assert any("Tamsin" in name for name in screen.texts("th"))
    assert "Points so far" in screen.text
    assert not screen.find(".review-highlights")
    screen.choose("Session or group", "Oak: sessions by date")
    assert screen.count("date_input") == 1


def test_dials_are_pooled_until_one_is_chosen_and_no_question_replays_again(
    visit, store, monkeypatch
):
    group = eventful_game(store, group="Oak").group_id
    add_sheets(store, random_sheet(2), dial="16", start=time.time() - WEEK, group_id=group)
    screen = visit("review", group=group)
    monkeypatch.delattr(kept_history, "read_history")
    assert "17 dials in 4 turns" in screen.text
    assert "This pools 2 dials" in screen.text
    screen.choose("Dial", "16 feelings")
    screen.press("Which do we mix up?")
    assert ("10 dials in 2 turns" in screen.text, "pools" in screen.text) == (True, False)

    screen.press("What happened in this turn?")
    assert len(screen.widget("Turn").options) == 4  # today's three, and the way into last week
    screen.press("← Previous")
    assert screen.chosen("Turn").endswith("Turn 2")
    assert len(screen.widget("Turn").options) == 3


def test_the_record_keeps_its_comment_and_warns_of_a_name_in_it(visit, store):
    group = eventful_game(store, group="Oak").group_id
    screen = visit("review")
    screen.press("The record to hand in")
    assert "2 stories" in screen.text
    screen.type("Your comment", "Chloé asked why.")
    assert "seems to name a pupil" in screen.notices
    screen = visit("review", group=group, ask="record")
    assert screen.widget("Your comment").value == "Chloé asked why."
    screen.toggle("With pupils’ names")
    page = screen.download("Page to print").decode()
    assert ("Chloé asked why." in page, "Present: Ana, Ben, Chloé, Dev" in page) == (True, True)


def test_a_paper_sheet_is_matched_to_a_group_and_joins_its_record(visit, store):
    with store.write() as db:
        group = add_group(db, "Oak")
        add_pupils(db, group, ["Ana Roth", "Ben Okoro", "Mia Albrook", "Mia Brandt"])
    screen = visit("play")
    screen.unfold("Score a game played on paper")
    screen.choose("Group", "Oak")
    screen.choose("Lesson of the unit", "Finer words")
    screen.upload("week.csv", b"Ana,Ben,Mia\nproud,happy,lonely\n")
    screen.press("Score and keep", commits=0)
    assert "for: Mia." in screen.notices
    screen.choose("Mia", "Mia Brandt")
    screen.press("Score and keep")
    assert history_of(store).tables[0].seats == (1, 2, 4)
    assert "3. Finer words" in visit("review", group=group, ask="record").text
