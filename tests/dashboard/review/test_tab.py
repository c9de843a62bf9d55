import json
import time

import pytest
from msgspec.structs import replace

from core.feeling.commands import Reveal
from core.feeling.hosting.actions import seat
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.language import translate
from core.review import kept_history
from core.store.groups import add_group, add_pupils, set_list
from core.store.sessions import update_session
from dashboard.review import answers
from dashboard.review.charts.questions import QUESTIONS
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import (
    NOON,
    WEEK,
    add_note,
    add_paper_match,
    add_sheets,
    eventful_game,
    history_of,
    random_sheet,
)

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
    assert (len(screen.find(".review-figures")), "The protagonist chose sad" in screen.text) == (
        1,
        True,
    )
    screen.choose("Turn", "Turn 1")
    assert "The protagonist chose happy" in screen.text
    screen.choose("Turn", "✎")
    assert screen.widget(NOTE).value == "*Ask* www.example.com"
    screen.unfold("Export")
    exported = json.loads(screen.download("JSON, with names"))
    assert exported["dials"][-1]["note"] == "*Ask* www.example.com"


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
    hosted = host_session(store, tables, preset_plan("classroom"), group="Oak")
    for table in (*hosted.session.games, hosted.session.games[0]):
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
    screen.choose("Session or group", "Oak: by date")
    assert screen.count("date_input") == 1


def weekly_class(store, weeks):
    with store.write() as db:
        group = add_group(db, "Oak")
    add_sheets(store, *[random_sheet(1)] * weeks, group_id=group)
    return sorted(each.first_day for each in history_of(store).sessions)


def test_dates_in_either_order_stay_in_the_address_for_as_long_as_their_group(visit, store):
    days = weekly_class(store, 5)
    screen = visit("review", group=1)
    screen.set_days("Dates", days[1], days[3])
    screen.press("The record to hand in")
    screen.press("Which do we mix up?")
    backwards = visit("review", group=1, since=days[3], until=days[1])
    for each in (screen, visit("review", **screen.query), backwards):
        assert each.widget("Dates", "date_input").value == (days[1], days[3])
        assert "in 3 turns" in each.text
    screen.choose("Session or group", str(days[0]))
    assert "since" not in screen.query


def test_a_class_begins_with_its_last_year_whatever_stands_for_a_date(visit, store):
    with store.write() as db:
        group = add_group(db, "Oak")
    for weeks_ago in (54, 51, 0):
        add_sheets(store, random_sheet(1), start=NOON - weeks_ago * WEEK, group_id=group)
    assert "in 2 turns" in visit("review", group=group, since="soon").text
    assert "in 3 turns" in visit("review", group=group, since="9999-01-01", until="0001-01-01").text


def test_a_saved_picture_has_its_question_and_its_sentence(visit, store, monkeypatch):
    eventful_game(store)
    monkeypatch.setattr(answers, "as_png", lambda charts: [charts[0].to_json().encode()])
    title = json.loads(visit("review", ask="mix_ups").download("Save as a picture"))["title"]
    assert title["text"] == "Which do we mix up?"
    assert title["subtitle"][0].startswith("Most often we mistook")


def test_dials_are_pooled_until_one_is_chosen_and_no_click_replays(visit, store, monkeypatch):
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
    assert len(screen.widget("Turn").options) == 2
    screen.choose("Dial", "All dials")
    assert len(screen.widget("Turn").options) == 4  # today's three, and the way into last week
    screen.press("← Previous")
    assert screen.chosen("Turn").endswith("Turn 2")
    assert len(screen.widget("Turn").options) == 3


def test_the_record_keeps_its_comment_and_leaves_a_name_out_of_it(visit, store):
    group = eventful_game(store, group="Oak").group_id
    screen = visit("review")
    screen.press("The record to hand in")
    assert "2 stories" in screen.text
    screen.press("Write a comment")
    assert "Word file" not in screen.text
    screen.type("Your comment", "Chloé asked why.")
    screen.press("Save the comment")
    assert "“…” stands in the record" in screen.text
    screen = visit("review", group=group, ask="record")
    assert screen.texts(".record-comment p") == ["… asked why."]
    assert "Present: Ana" not in screen.text + screen.download("Page to print").decode()
    screen.unfold("With pupils’ names")
    page = screen.download("Page to print, with names").decode()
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
    assert "6. Finer words" in visit("review", group=group, ask="record").text


def test_the_report_and_the_exports_hold_what_is_chosen(visit, store):
    group = eventful_game(store, group="Oak").group_id
    add_sheets(store, random_sheet(2), dial="16", start=time.time() - WEEK, group_id=group)
    match = add_paper_match(store)
    with store.write() as db:
        update_session(db, match, group_id=group, started_at=time.time() - WEEK)
    screen = visit("review", group=group, ask="roles")

    def exported():
        screen.unfold("Export")
        return {name: len(rows) for name, rows in json.loads(screen.download("JSON")).items()}

    assert exported() == {"dials": 18, "hands": 4, "results": 7}
    screen.choose("Dial", "16 feelings")
    assert ("Roles held in 2 turns" in screen.text, exported()) == (
        True,
        {"dials": 10, "results": 5},
    )
    screen.unfold("Report")
    report = screen.download("Without names").decode()
    assert ("10 dials in 2 turns" in report, "· 16 feelings" in report) == (True, True)
    screen.choose("Theme", "Home")
    assert exported() == {"dials": 0, "results": 5}
    screen.press("The record to hand in")
    assert screen.labels("selectbox") == ["Session or group"]


def test_no_setting_that_could_lag_decides_whether_a_file_has_names(visit, store):
    session = eventful_game(store, group="Oak")
    add_note(store, session.games[0], 1, "Quillon cried")
    screen = visit("review", group=session.group_id, ask="record")
    for menu in ("Report", "With pupils’ names", "Export"):
        screen.unfold(menu)
        assert screen.count("checkbox") + screen.count("toggle") == 0
    for kind in ("CSV", "JSON"):
        nameless, named = (screen.download(each) for each in (kind, f"{kind}, with names"))
        for private in (b"Ana", b"Quillon", b"Oak"):
            assert (private in nameless, private in named) == (False, True)


def test_who_is_still_to_come_goes_by_todays_list(visit, store):
    hosted = host_session(store, [FIVE[:3], ["Dev", "Eva", "Flo"]], group="Oak")
    for table in (1, 1, 2):
        play_turn(store, table, (0, 0, 4))
    with store.write() as db:
        set_list(db, hosted.session.group_id, [1, 2, 4, 5, 6, *add_pupils(db, 1, ["Nia"])])
    for chosen in ({"group": 1}, {"session": 1}):
        screen = visit("review", ask="roles", **chosen)
        assert "3 of 6. Still to come: Eva, Flo, Nia." in screen.text
    screen.choose("Table", "Table 1")
    assert "Both have had" in screen.text


def test_a_show_of_hands_is_replayed_as_counts_with_the_shared_points(visit, store):
    pupils = [f"Pupil{letter}" for letter in "ABCDEFGHIJ"]
    host_session(store, [pupils], preset_plan("classroom", "whole_class"), group="Oak")
    turn = store.game(RULES, 1).turn
    store.send(RULES, 1, Reveal(turn.deal, {turn.protagonist: 0}, (4, 0, 0, 0, 2, 0, 0, 0)))
    screen = visit("review", ask="turn")
    lines = [" ".join(line.split()) for line in screen.texts(".review-dials tr")]
    assert lines[1:] == ["4 hands happy", "2 hands angry", "3 players not counted"]
    assert screen.texts(".review-shared") == ["+25 together"]
    screen.unfold("The data as a table")
    assert len(screen.find(".review-figures tbody tr")) == 4


@pytest.mark.parametrize(
    ("scoring", "own", "shared"),
    [("each", ["+5", "+5", "+0", "+0"], []), ("shared", [], ["+10 together"]), ("none", [], [])],
)
def test_the_replay_has_the_points_that_the_game_showed(visit, store, scoring, own, shared):
    host_session(store, [FIVE[:4]], replace(preset_plan("classroom"), scoring=scoring))
    store.send(RULES, 1, Reveal(1, {1: 0, 2: 0, 3: None}))
    screen = visit("review", ask="turn")
    assert (screen.texts(".review-points"), screen.texts(".review-shared")) == (own, shared)
    assert screen.texts(".review-mood")[2:] == ["Pass", "no dial"]


def test_in_the_race_a_pupil_from_another_table_starts_with_her_points(visit, store):
    hosted = host_session(store, [FIVE[:4], ["Eva", "Flo", "Gus"]])
    play_turn(store, 1, (0, 0, 4, 4))
    store.run(seat, hosted.session.id, 1, 2)
    play_turn(store, 2, (0, 4, 4, 4))
    screen = visit("review", ask="turn", game=2, turn=1)
    assert "Ana: 5" in screen._shown("vega_lite_chart")[-1].proto.spec
