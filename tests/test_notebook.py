"""The public module and its example notebook."""

import subprocess
import sys
from datetime import date

import nbformat
import pytest
from nbclient import NotebookClient

import catch_my_feeling
from core.feeling.hosting.plan import preset_plan
from core.store.folder import ENVIRONMENT_VARIABLE
from tests.support.games import host_session, play_turn
from tests.support.review import add_paper_match, add_sheets, eventful_game, random_sheet
from tests.support.server import ROOT

NOTEBOOK = ROOT / "examples" / "review.ipynb"


@pytest.fixture
def review(store):
    add_sheets(store, random_sheet(2), random_sheet(3), dial="12")
    add_paper_match(store, ["NA", "Ben"])
    eventful_game(store, group="Oak")
    return catch_my_feeling.load(store.folder)


def test_frames_have_the_same_types_with_data_and_without(review, tmp_path):
    empty = catch_my_feeling.load()
    for name in ("sessions", "dials", "hands", "attendance"):
        assert getattr(empty, name).empty
        assert getattr(empty, name).dtypes.equals(getattr(review, name).dtypes)
    types = review.dials.dtypes.astype(str)
    assert list(types[["time", "turn", "player", "steps"]]) == [
        "datetime64[s]",
        "int64",
        "str",
        "Int64",
    ]
    assert list(review.hands["player"][:2]) == ["NA", "Ben"]


def test_attendance_has_each_pupils_table_or_team(store):
    host_session(store, [["Ana", "Ben", "Cy"], ["Dev", "Eve", "Flo"]], preset_plan("classroom"))
    teams = host_session(
        store, [["Gus", "Hal"], ["Ida"], ["Jo"]], preset_plan("classroom", "teams")
    )
    play_turn(store, teams.session.games[0], (0, 1, 2))
    found = catch_my_feeling.load(store.folder).attendance.set_index("player")
    assert list(found["table"]) == [1, 1, 1, 2, 2, 2, 1, 1, 1, 1]
    assert found["team"][:6].isna().all()
    assert found["team"]["Gus"] == found["team"]["Hal"] != found["team"]["Ida"]


def test_a_pass_is_missing_data(review):
    dials = review.only(group="Oak").dials
    assert list(dials[dials["mood"].isna()]["player"]) == ["Dev"]
    assert dials["steps"].mean() == 1  # 0, 1, 0, 0 and 4


def test_only_narrows_frames_and_charts_alike(review):
    assert set(review.only(since="2026-06-05", until=date(2026, 6, 12)).dials["session"]) == {2}
    assert len(review.only(session=3).hands) == 4
    assert review.only(table=2).dials.empty
    assert set(review.only(dial=8).dials["session"]) == {4}
    assert list(review.only(dial=8).figures("moods")["protagonists"]) == [1, 0, 0, 0, 0, 1, 0, 0]
    assert len(review.figures("moods")) == 12
    assert review.only(group="oAK", table="1").dials.equals(review.only(session=4).dials)


def test_charts_carry_their_question_and_answer(review):
    title = review.chart("mix_ups").to_dict()["title"]
    assert title["text"] == "Which do we mix up?"
    assert " ".join(title["subtitle"]).startswith(review.sentence("mix_ups"))
    assert "chose sad" in review.turn_chart(4, turn=3).to_dict()["title"]["subtitle"][0]
    assert '"total": 19' in review.match_chart(3).to_json()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda review: review.only(group="Elm"), "group cannot be 'Elm'. Choose from: Oak"),
        (lambda review: review.only(since="June"), "since needs a date"),
        (lambda review: review.only(since="2026-06-12", until="2026-06-05"), "is after until"),
        (lambda review: review.only(table="one"), "table must be a whole number"),
        (lambda review: review.only(theme="sea"), "Choose from: home"),
        (lambda review: review.chart("ranks"), "Choose from: moods"),
        (lambda review: review.turn_chart(4, turn=4), "Choose from: 1, 2, 3$"),
        (lambda review: review.match_chart(1), "Choose from: 3$"),
        (lambda _: catch_my_feeling.score("sheet.csv", dial=9), "Choose from: 8, 12, 16"),
    ],
)
def test_a_wrong_argument_is_told_the_choices(review, call, message):
    with pytest.raises(catch_my_feeling.Refusal, match=message):
        call(review)


def test_sheets_of_both_games_are_scored(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Ana,Ben,Dev\n1,1,8\n6,5,4\n", encoding="utf-8")
    assert catch_my_feeling.score(sheet).to_numpy().tolist() == [
        ["Ana", 8, 1],
        ["Ben", 8, 1],
        ["Dev", 6, 3],
    ]
    assert list(catch_my_feeling.score(sheet, game="rat-a-tat-cat")["rank"]) == [2, 1, 3]
    match = catch_my_feeling.score(sheet, game="rat-a-tat-cat", out_at="50", skip=2)
    assert list(match["points"]) == [6, 5, 4]


def test_it_reads_beside_a_running_server_without_streamlit(store, server):
    eventful_game(store)
    server.start()
    script = (
        "import sys, catch_my_feeling as c; review = c.load(sys.argv[1]); review.chart('moods');"
        "print(len(review.dials), 'streamlit' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, store.folder], cwd=ROOT)
    assert printed.split() == [b"8", b"False"]


def test_the_example_is_stored_without_outputs():
    assert not any(cell.get("outputs") for cell in nbformat.read(NOTEBOOK, 4).cells)


@pytest.mark.parametrize("own_data", [False, True])
def test_the_example_runs_offline_on_own_or_made_up_data(store, monkeypatch, tmp_path, own_data):
    if own_data:
        eventful_game(store)
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(store.folder))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    notebook = NotebookClient(
        nbformat.read(NOTEBOOK, 4), timeout=300, startup_timeout=180
    ).execute()
    outputs = {cell.id: cell.get("outputs") for cell in notebook.cells}
    assert ("made up" in str(outputs["load"])) != own_data
    assert "Which feelings do we use" in outputs["moods"][0].data["image/svg+xml"]
    assert own_data or "The same story, then and now" in str(outputs["then-and-now"])
    assert own_data or "Ana" in str(outputs["wins"])
    assert "<script" not in str(outputs)
