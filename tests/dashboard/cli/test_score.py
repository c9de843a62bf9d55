import pytest

from core.feeling.rules import RULES
from core.store.groups import add_group, add_pupils
from core.store.sessions import list_sessions
from tests.support.review import history_of
from tests.support.server import SAMPLES, run_command

SHEETS = SAMPLES / "sheets"


def score(tmp_path, text, *options):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(text, encoding="utf-8")
    return run_command("score", sheet, *options)


@pytest.mark.parametrize(
    ("sheet", "rows"),
    [
        ("feeling-five-players.csv", "Ana,18,1 Ben,14,3 Chloé,16,2 Dev,12,4 하람,4,5"),
        ("feeling-three-players-cp949.csv", "다온,9,2 도담,11,1 이솔,6,3"),
    ],
)
def test_the_sample_sheets_give_their_results(sheet, rows):
    assert run_command("score", SHEETS / sheet).stdout.split() == [
        "player,points,rank",
        *rows.split(),
    ]


def test_rows_count_after_twenty_and_a_void_row_moves_the_protagonist_on(tmp_path):
    result = score(tmp_path, "Turn,A,B,C\n1,-,-,-\n" + "".join(f"{n},1,1,1\n" for n in range(2, 9)))
    assert result.stdout.split()[1:] == ["A,20,3", "B,25,1", "C,25,1"]


def test_names_stay_text_and_namesakes_are_told_apart(tmp_path):
    result = score(tmp_path, "NA,=1+1,Sam,sam ,<b>Kim</b>\n1,1,2,3,12\n", "--dial", "12")
    names = [line.split(",")[0] for line in result.stdout.splitlines()[1:]]
    assert names == ["NA", "'=1+1", "Sam 1", "sam 2", "<b>Kim</b>"]


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("Ana,Ben,Cy\nhappy,hapy,sad\n", [], ["2", "Ben", "hapy", "happy"]),
        ("Ana,Ben\nhappy,hapy\n", ["--language", "ko"], ["hapy", "행복해요"]),
        ("Ana,Ben,Cy\n1,2,3\n", ["--out-at", "50"], ["--game rat-a-tat-cat"]),
    ],
)
def test_bad_input_gets_one_message_and_no_result(tmp_path, text, options, said):
    result = score(tmp_path, text, *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert [words for words in said if words not in result.stderr] == []


def test_save_keeps_the_game_for_review(store):
    run_command("score", SHEETS / "feeling-five-players.csv", "--save", "--data-dir", store.folder)
    with store.read() as db:
        [session] = list_sessions(db)
    assert session.over
    assert list(store.game(RULES, session.games[0]).totals.values()) == [18, 14, 16, 12, 4]


def test_out_writes_a_file_that_korean_excel_reads_and_spares_the_sheet(tmp_path):
    sheet, out = "다온,도담,이솔\n1,1,2\n", tmp_path / "결과.csv"
    assert score(tmp_path, sheet, "--out", out).stdout == ""
    assert out.read_bytes().decode() == "\ufeffplayer,points,rank\n다온,5,1\n도담,5,1\n이솔,3,3\n"
    assert "sheet itself" in score(tmp_path, sheet, "--out", tmp_path / "sheet.csv").stderr
    assert (tmp_path / "sheet.csv").read_text("utf-8") == sheet


def test_a_sheet_is_saved_to_a_group_only_once_every_name_is_settled(store, tmp_path):
    with store.write() as db:
        group = add_group(db, "Oak")
        ana, ben = add_pupils(db, group, ["Ana Roth", "Ben Okoro"])
    out = tmp_path / "result.csv"
    sheet = ("Ana,Ben,Zed\nsorry,hurt,sorry\n", "--data-dir", store.folder, "--out", out)
    filing = ("--group", "oak", "--date", "2024-03-05", "--lesson", "6")
    assert "both --save and --group" in score(tmp_path, *sheet, *filing).stderr
    refused = score(tmp_path, *sheet, "--save", *filing)
    assert (refused.returncode, "Oak: Zed." in refused.stderr, out.exists()) == (2, True, False)
    assert "Ana → Ana Roth" in score(tmp_path, *sheet, "--save", *filing, "--guests").stderr
    [played] = history_of(store).turns
    assert (played.table.session.group_id, played.table.seats[:2]) == (group, (ana, ben))
    assert (str(played.day), played.dial.key, out.exists()) == ("2024-03-05", "making-up", True)
