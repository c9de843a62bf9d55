import re
from dataclasses import replace
from random import Random

import pytest

from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.state import Ending
from core.language import translate
from core.packs.built_in import built_in_dials
from core.review.history import History
from core.store.groups import add_group
from dashboard.review.charts.questions import QUESTIONS, TRENDS, answer
from dashboard.review.charts.race import race, running_totals
from dashboard.review.charts.ring import one_turn
from dashboard.review.charts.static import as_svg
from tests.support.games import host_session, play_turn
from tests.support.review import (
    NOON,
    WEEK,
    add_sheets,
    eventful_game,
    history_of,
    random_sheet,
)

MISSES = [[0 if seat == turn else 4 for seat in range(5)] for turn in range(5)]
HITS = [[0] * 5] * 5
READ = [[mood] * 5 for mood in range(5)]
VARIED = [[(turn + seat) % 8 for seat in range(5)] for turn in range(0, 10, 2)]


def sentence(question, store, language="en"):
    return answer(question, history_of(store), language).sentence


def plotted(chart, field):
    """The rows of the first of a chart's data sets that has this field."""
    return next(rows for rows in chart.to_dict()["datasets"].values() if field in rows[0])


def last_turn(history, language="en"):
    last = history.turns[-1]
    names = history.screen_names(last.table.session.id, language)
    return one_turn(last.turn, last.table.setup, names, language)


def test_each_sentence_gives_the_figures_of_an_eventful_game(store):
    eventful_game(store)
    history = history_of(store)
    card = history.card(history.turns[2].turn).title["en"]
    assert last_turn(history).sentence == (
        "The protagonist chose sad, with 3 guesses: 2 exact, 0 near, 1 far."
    )
    assert sentence("moods", store) == (
        "Chosen most: “sad” (3 times); never chosen: “surprised”, “scared”, “angry”, “bored”."
    )
    assert sentence("mix_ups", store) == (
        "Most often we mistook “happy” for “calm” (1 time), “sad” for “excited” (1 time)."
    )
    assert sentence("mix_ups", store, "ko").startswith("‘행복해요’를 ‘편안해요’로(1번), ")
    assert sentence("stories", store) == (
        f"Start with “{card}”: its 4 dials showed 2 different feelings, and no story had more."
    )
    assert sentence("accuracy", store).startswith("3 of 5 guesses matched exactly. To tell what")
    assert "4 of the 8 feelings" in sentence("vocabulary", store)
    assert sentence("roles", store).endswith("3 of 4. Still to come: Dev.")
    assert "7 dials in 2 turns" in answer("moods", history, "en").basis


@pytest.mark.parametrize(
    ("question", "sheets", "said"),
    [
        ("accuracy", [MISSES, VARIED, READ], "rose: +100 percentage points (95% interval +2"),
        ("accuracy", [READ, READ, MISSES], "fell: \N{MINUS SIGN}100 percentage points"),
        ("accuracy", [MISSES, READ, MISSES], "no clear change: 0 percentage points"),
        ("accuracy", [MISSES, READ, HITS], "100% in the later ones, where it gives 100%. The lead"),
        ("vocabulary", [HITS, HITS, VARIED], "a rise: +6.9 (95% interval +"),
        ("vocabulary", [VARIED, HITS, HITS], "a fall"),
        ("vocabulary", [HITS, VARIED, HITS], "no clear change"),
        ("vocabulary", [HITS, HITS, VARIED * 2], "We used 1 feeling in the first session"),
    ],
)
def test_a_trend_compares_the_later_half_with_the_earlier(store, question, sheets, said):
    add_sheets(store, *sheets)
    assert said in sentence(question, store)


def test_random_dials_whose_favourites_narrow_are_held_to_those_favourites(store):
    random = Random(0)
    weights = [[1] * 8] * 3 + [[10, 5, 1, 1, 1, 1, 1, 1]] * 3
    add_sheets(store, *([random.choices(range(8), w, k=5) for _ in range(25)] for w in weights))
    found = answer("accuracy", history_of(store), "en")
    later = [row["chance"] for row in found.rows[3:]]
    assert sum(later) / 3 == pytest.approx(131 / 21**2, abs=0.04)
    assert "no clear change" in found.sentence


def test_one_session_gets_its_difference_from_chance_and_a_short_one_has_no_chance(store):
    add_sheets(store, READ, READ[:2])
    found = answer("accuracy", history_of(store), "en")
    assert [row["chance"] for row in found.rows] == [0, None]
    assert found.sentence.startswith(
        "20 of 20 guesses matched exactly (100%), where chance gives 0%: "
        "a difference of +100 percentage points (95% interval +4"
    )
    assert "1 sitting of under 3 turns" in found.basis


def test_most_and_least_go_by_the_turns_in_which_a_feeling_was_on_offer(store):
    add_sheets(store, [[mood] * 3 for mood in range(8)] * 4)
    add_sheets(store, [[1] * 8, range(8), range(8, 16), [1] * 7 + [2]], dial="16")
    assert sentence("moods", store).startswith(
        "Every feeling came up. For its turns on offer, “proud” (16 times in 4 turns) came up most"
    )
    add_sheets(store, [[1, 1, 1]] * 30)  # now those of the small dial are the rarest
    assert "most and “happy” (13 times in 66 turns), " in sentence("moods", store)


def test_the_story_to_start_with_has_the_most_different_feelings(store):
    add_sheets(store, [(0, 0, 4, 4), (0, 1, 2, 3)])
    found = answer("stories", history_of(store), "en")
    assert [row["turn"] for row in found.rows] == [2, 1]
    assert "4 dials showed 4 different feelings" in found.sentence


def test_mix_ups_that_are_as_common_as_those_named_are_counted(store):
    add_sheets(store, [(0, 1, 1, 2, 3, 4, 5)])
    assert sentence("mix_ups", store).endswith("(1 time). 2 other pairs also came up 1 time.")


@pytest.mark.parametrize("question", TRENDS)
def test_a_trend_takes_three_sessions_and_then_leaves_out_no_short_one(store, question):
    add_sheets(store, HITS, MISSES)
    found = answer(question, history_of(store), "en")
    assert (found.chart, "trend takes 3" in found.sentence) == (None, True)
    add_sheets(store, HITS[:1], HITS, start=NOON + 2 * WEEK)
    found = answer(question, history_of(store), "en")
    assert found.chart is not None
    assert [row["turns"] for row in found.rows] == [5, 5, 1, 5]
    assert "80 dials in 16 turns" in found.basis


def test_a_handful_of_turns_gets_no_verdict_but_its_words_are_counted(store):
    add_sheets(store, [(0, 0, 0)], [(0, 1, 2)], [(3, 1, 2)])
    assert sentence("accuracy", store).startswith("2 of 6 guesses matched exactly. To tell")
    found = answer("vocabulary", history_of(store), "en")
    assert (
        found.sentence == "We used 1 feeling in the first session, and by now 4 of the 8 on offer."
    )
    assert [row["so_far"] for row in plotted(found.chart, "so_far")] == [1, 3, 4]


def test_no_trend_is_drawn_across_groups(store):
    add_sheets(store, MISSES, MISSES)
    with store.write() as db:
        group = add_group(db, "Oak")
    add_sheets(store, HITS, HITS, group_id=group)
    assert "several groups" in sentence("accuracy", store)


def test_dials_are_pooled_by_word_and_the_answer_says_so(store):
    add_sheets(store, [(1, 1, 1)] * 2)  # excited, which is third of the sixteen
    add_sheets(store, [(1, 2, 2)], dial="16")
    history = history_of(store)
    pooled = answer("moods", history, "en")
    assert pooled.rows[1:3] == [
        {"mood": "proud", "protagonists": 1, "guesses": 0, "offered": 1},
        {"mood": "excited", "protagonists": 2, "guesses": 6, "offered": 3},
    ]
    for question in set(QUESTIONS) - {"roles", "then_and_now"}:
        basis = answer(question, history, "en").basis
        assert "9 dials in 3 turns" in basis
        assert basis.endswith("This pools 2 dials (8 feelings; 16 feelings).")
    alone = answer("moods", history.narrowed(dial=built_in_dials()["16"]), "en")
    assert (alone.rows[2]["mood"], alone.rows[2]["guesses"]) == ("3 excited", 2)
    assert "pools" not in alone.basis


def test_a_class_that_grows_into_a_larger_dial_is_held_to_each_sessions_own_chance(store):
    add_sheets(store, VARIED, VARIED)
    wider = [[2 * mood + turn % 2 for mood in row] for turn, row in enumerate(VARIED)]
    add_sheets(store, wider, wider, dial="16", start=NOON + 2 * WEEK)
    history = history_of(store)
    accuracy, vocabulary = (answer(each, history, "en") for each in TRENDS)
    assert [row["chance"] for row in accuracy.rows] == [0.15, 0.15, 0.05, 0.05]
    assert re.search("chance gives 15%.*gives 5%", accuracy.sentence)
    assert [(row["dial"], row["so_far"]) for row in vocabulary.rows[1:3]] == [(8, 8), (16, 16)]
    assert vocabulary.sentence.startswith("We used 8 feelings in the first session, and by now 16")


def test_the_accuracy_chart_has_one_unit_and_its_numbers_stand_clear_of_every_line(store):
    add_sheets(store, MISSES, VARIED, HITS)
    [drawing] = as_svg([answer("accuracy", history_of(store), "en").chart])
    texts = re.findall(r"<text [^>]*translate\([^,]+,([^)]+)\)[^>]*>([^<]+)</text>", drawing)
    assert not [text for _, text in texts if text.isdigit()]
    # The plot begins at a height of 0, and all bars and lines are within it.
    assert [text for y, text in texts if float(y) < 0] == ["0%", "0%", "100%"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_each_of_a_years_lessons_is_dated_and_no_mark_is_described_in_english(store, language):
    add_sheets(store, *[VARIED] * 17)
    history = history_of(store)
    days = [translate("chart.day", language, day=each.first_day) for each in history.sessions]
    for drawing in as_svg([answer(each, history, language).chart for each in TRENDS]):
        assert set(days) <= set(re.findall(r'opacity="1">([^<]+)</text>', drawing))
        assert "aria-label" not in drawing


def test_the_words_used_never_run_above_those_on_offer(store):
    add_sheets(store, [range(16)[:8], range(16)[8:]], dial="16")
    add_sheets(store, HITS, HITS, start=NOON + WEEK)
    found = answer("vocabulary", history_of(store), "en")
    assert [(row["dial"], row["so_far"]) for row in found.rows] == [(16, 16), (8, 16), (8, 16)]
    assert {corner["level"] for corner in plotted(found.chart, "order")} == {16}


def test_the_table_writes_figures_as_the_chart_does(store):
    add_sheets(store, VARIED, VARIED, VARIED[:1])
    accuracy = answer("accuracy", history_of(store), "en")
    assert [row["chance"] for row in accuracy.written_rows] == ["15%", "15%", ""]
    shares = replace(accuracy, rows=[{"chance": share} for share in (0.304, 0.125, 0.305, 0, 1)])
    assert [row["chance"] for row in shares.written_rows] == ["30%", "13%", "31%", "0%", "100%"]


def test_a_long_term_has_forty_bars_at_most_and_a_row_for_each_session(store):
    add_sheets(store, *[HITS[:3]] * 41)
    found = answer("accuracy", history_of(store), "en")
    assert [bar["turns"] for bar in plotted(found.chart, "exact_share")] == [6] * 20 + [3]
    assert (len(found.rows), "up to 2 sessions" in found.basis) == (41, True)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_without_points_no_guess_is_called_near_or_far(store, language):
    group = host_session(store, plan=preset_plan("circle"), group="Oak").session.group_id
    for moods in VARIED:
        play_turn(store, 1, moods)
    add_sheets(store, VARIED, VARIED, group_id=group)
    history = history_of(store)
    answers = [
        *(answer(each, history, language) for each in QUESTIONS if each != "then_and_now"),
        last_turn(history, language),
    ]
    assert None not in [each.chart for each in answers]
    cards = [card.title[language] for card in history.cards.values()]
    shown = str([(a.sentence, a.basis, a.shown_rows, a.chart.to_dict()["layer"]) for a in answers])
    shown = re.sub("|".join(map(re.escape, cards)), "", shown)
    assert (
        re.findall(
            r"(?i)\b(?:near|far|steps|spread)\b|가까|먼 기분|칸 차이", shown.replace("so far", "")
        )
        == []
    )


def test_a_pair_is_told_of_its_one_guess_and_given_no_mark(store):
    add_sheets(store, *[[(0, 0), (4, 5), (1, 1), (2, 2), (3, 7)]] * 3)
    history = history_of(store)
    assert last_turn(history).sentence == "The protagonist chose scared, and the guess was calm."
    accuracy, roles = (answer(each, history, "en") for each in ("accuracy", "roles"))
    assert (accuracy.chart, accuracy.sentence[:32]) == (None, "9 of 15 guesses matched exactly.")
    assert roles.sentence == "Both have had at least 6 turns as the protagonist."
    assert {cell["role"] for cell in plotted(roles.chart, "role")} == {"Protagonist", "Storyteller"}
    assert answer("vocabulary", history, "en").chart is not None


@pytest.mark.parametrize("question", QUESTIONS)
def test_with_no_turns_an_answer_says_how_to_get_some(question):
    found = answer(question, History(), "en")
    assert (found.chart, "Play one" in found.sentence) == (None, True)


def test_the_ring_has_a_dot_of_its_own_for_each_of_sixty_equal_guesses(store):
    plan = Plan("classroom", "whole_class", "16", Ending(), "shared")
    hosted = host_session(store, [[f"Pupil {n}" for n in range(61)]], plan)
    play_turn(store, hosted.session.games[0], [4] * 61)
    dots = plotted(last_turn(history_of(store)).chart, "player")
    assert len({(dot["x"], dot["y"]) for dot in dots}) == 60
    assert all(dot["x"] > 4 * abs(dot["y"]) for dot in dots)  # a quarter of the way round


@pytest.mark.parametrize(
    ("plan", "after_three_turns"),
    [
        (Plan(), {"Ana": 10, "Ben": 10, "Chloé": 8, "Dev": 0}),
        (Plan(ending=Ending(), scoring="shared"), {"Together": 28}),
        (preset_plan("circle"), {}),
    ],
)
def test_the_race_shows_points_as_the_game_did(store, plan, after_three_turns):
    session = eventful_game(store, plan)
    history = history_of(store)
    rows = running_totals(history.tables[0], 3, history.screen_names(session.id, "en"), "en")
    assert {row["player"]: row["points"] for row in rows if row["turn"] == 3} == after_three_turns


@pytest.mark.parametrize(
    ("sessions", "turns", "moods", "language"), [(1, 1, 8, "en"), (40, 25, 16, "ko")]
)
def test_every_chart_draws_with_its_question(store, sessions, turns, moods, language):
    sheets = [random_sheet(turns, moods, seed=n) for n in range(sessions)]
    add_sheets(store, *sheets, dial=str(moods))
    history = history_of(store)
    answers = [answer(each, history, language) for each in QUESTIONS]
    answers.append(last_turn(history, language))
    points = race(history.tables[0], turns, history.screen_names(1, language), language)
    *drawings, race_drawing = as_svg([*(each.titled_chart() for each in answers), points])
    assert "Pupil 4" in race_drawing
    for found, drawing in zip(answers, drawings, strict=True):
        assert found.question in drawing
        assert not re.search(r"NaN|undefined", re.sub(r'href="[^"]*"', "", drawing))


def test_turns_that_are_narrowed_to_a_dial_do_not_pass_for_all_of_them(store):
    add_sheets(store, random_sheet(2))
    whole = history_of(store)
    narrowed = whole.narrowed(dial=whole.dials()[0]).narrowed(table=1)
    assert answer("roles", narrowed, "en").sentence.startswith("Only the turns of the chosen")
    assert "Only" not in answer("roles", whole.narrowed(table=1), "en").sentence
