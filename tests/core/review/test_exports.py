import csv
import io
import json
from datetime import datetime

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.packs.library import save_card
from core.review import exports
from core.review.exports import FORMATS, export, export_rows
from core.review.rows import Rows
from core.store import schema
from core.store.sittings import SittingStart
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import (
    NOON,
    add_note,
    add_paper_match,
    add_sheets,
    eventful_game,
    give_title,
    history_of,
)

AWKWARD = ["Žofia", "김하람", "NA", "=1+1", "<b>Kim</b>", "http://a.example", "{=A1}", "007"]


def exported(store, kind, game="feeling", language="en", anonymous=False):
    return export(export_rows(history_of(store), [game], language, anonymous), kind)


def rows(store, game="feeling", **options):
    found, _results = json.loads(exported(store, "json", game, **options)).values()
    return found


def columns(found, *names):
    return [tuple(row[name] for name in names) for row in found]


def test_each_player_of_each_scored_turn_has_a_row(store):
    eventful_game(store)
    wanted = ("turn", "player", "role", "mood", "protagonist_mood", "steps", "points")
    assert columns(rows(store), *wanted) == [
        (1, "Ana", "protagonist", "happy", "happy", None, 5),
        (1, "Ben", "caster", "happy", "happy", 0, 5),
        (1, "Chloé", "namer", "calm", "happy", 1, 3),
        (1, "Dev", "storyteller", None, "happy", None, 0),
        (3, "Ana", "namer", "sad", "sad", 0, 5),
        (3, "Ben", "storyteller", "sad", "sad", 0, 5),
        (3, "Chloé", "protagonist", "sad", "sad", None, 5),
        (3, "Dev", "caster", "excited", "sad", 4, 0),
    ]


def test_a_session_without_points_exports_none(store):
    eventful_game(store, preset_plan("circle"))
    assert {row["points"] for row in rows(store)} == {None}


def test_each_hand_has_a_row_and_zero_is_a_score(store):
    add_paper_match(store)
    wanted = ("round", "player", "cards", "points", "total", "knocked", "lowest")
    assert columns(rows(store, "rat-a-tat-cat"), *wanted) == [
        (1, "Ana", None, 0, 0, True, True),
        (1, "Ben", "0 3 9 2", 14, 14, False, False),
        (2, "Ana", None, 12, 12, False, False),
        (2, "Ben", None, 5, 19, False, True),
    ]


def test_namesakes_and_erased_players_are_told_apart(store):
    add_sheets(store, [(0, 1, 2)], names=["Sam", "sam", "Dev"])
    with store.write() as db:
        db.execute(schema.players.update().where(schema.players.c.name == "Dev").values(name=None))
    assert columns(rows(store, language="ko"), "player", "role", "mood", "card") == [
        ("Sam 1", "protagonist", "행복해요", None),
        ("sam 2", "caster", "신나요", None),
        ("삭제된 참가자", "storyteller", "놀랐어요", None),
    ]


def test_csv_tells_excel_its_encoding_and_disarms_formulas(store):
    add_sheets(store, [[0] * 8], names=AWKWARD)
    add_note(store, 1, 1, '@SUM(1), "really"')
    content = exported(store, "csv")
    assert content.startswith(b"\xef\xbb\xbfsession,time,table,turn,card,player,role,mood,")
    found = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert [row["player"] for row in found] == [n.replace("=1+1", "'=1+1") for n in AWKWARD]
    assert found[0]["note"] == '\'@SUM(1), "really"'
    assert found[0]["time"] == f"{SittingStart.here(NOON).local_time(NOON):%Y-%m-%d %H:%M:%S}"
    assert (found[0]["steps"], found[1]["steps"]) == ("", "0")


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(store):
    add_sheets(store, [[0] * 8], names=AWKWARD)
    sheet = openpyxl.load_workbook(io.BytesIO(exported(store, "xlsx")))["dials"]
    found = {column[0].value: column[1:] for column in sheet.columns}
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in found["player"]] == [
        (name, "s", None) for name in AWKWARD
    ]
    assert found["points"][0].value == 5
    assert found["time"][0].value == SittingStart.here(NOON).local_time(NOON).replace(tzinfo=None)


@pytest.mark.parametrize("read_only", [False, True])
def test_xlsx_holds_what_json_does_with_its_gaps_and_markup(store, read_only):
    eventful_game(store)
    add_note(store, 1, 1, "<r>R&D</r> ]]>")
    add_paper_match(store)
    tables = export_rows(history_of(store), ["feeling", "rat-a-tat-cat"], "ko", anonymous=False)
    workbook = openpyxl.load_workbook(io.BytesIO(export(tables, "xlsx")), read_only)
    for name, expected in json.loads(export(tables, "json")).items():
        columns, *values = workbook[name].values
        for row in expected:
            row["time"] = datetime.fromisoformat(row["time"]).replace(tzinfo=None)
        assert [dict(zip(columns, row, strict=True)) for row in values] == expected


def test_xlsx_takes_an_empty_table_and_codes_what_xml_cannot_hold():
    tables = {"none": Rows({"a": int}, []), "odd": Rows({"a": str}, [("\x07_x0041_",)])}
    workbook = openpyxl.load_workbook(io.BytesIO(export(tables, "xlsx")))
    assert (list(workbook["none"].values), workbook.active.title) == ([("a",)], "odd")
    assert unescape(workbook["odd"]["A2"].value) == "\x07_x0041_"


def test_new_columns_follow_the_released_ones_and_name_nobody_when_anonymous(store):
    add_sheets(store, [(0, 1, 2)] * 2, names=["Ana", "Ben", "Dev"], lesson="naming")
    assert list(rows(store)[-1].items())[-7:] == [
        ("note", None),
        ("protagonist", "Ben"),
        ("way", "tables"),
        ("lesson", "naming"),
        ("adult", False),
        ("card_id", None),
        ("dial_id", "8"),
    ]
    assert rows(store, anonymous=True)[-1]["protagonist"] == "Player 2"


def test_json_keeps_names_as_they_are_and_times_with_their_zone(store):
    add_sheets(store, [[0] * 8], names=AWKWARD)
    found = rows(store)
    assert [row["player"] for row in found] == AWKWARD
    assert datetime.fromisoformat(found[0]["time"]).timestamp() == NOON


def test_more_rows_than_excel_holds_are_refused_and_not_cut_off(store, monkeypatch):
    add_sheets(store, [(0, 1, 2)])
    monkeypatch.setattr(exports, "EXCEL_ROWS", 3)
    with pytest.raises(Refusal, match="CSV or JSON"):
        exported(store, "xlsx")


def as_text(content, kind):
    if kind != "xlsx":
        return content.decode()
    return str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(content))])


@pytest.mark.parametrize("kind", FORMATS)
def test_anonymous_drops_everything_that_the_host_typed(store, kind):
    session = host_session(store, [["Quillon", "Xanthe", "Zebedee"]], group="Yarrow").session
    [game] = session.games
    with store.write() as db:
        own = save_card(db, draft_of("home", "Wystan’s party"), None)
    store.send(RULES, game, c.UseDeck((own.id,)))
    play_turn(store, game, (0, 1, 2))
    add_note(store, game, 1, "Vesper cried")
    give_title(store, session.id, "Ulric’s day")
    add_paper_match(store, ["Tamsin", "Sorrel"])

    def typed(anonymous):
        files = [
            exported(store, kind, g, anonymous=anonymous) for g in ("feeling", "rat-a-tat-cat")
        ]
        text = "".join(as_text(file, kind) for file in files)
        words = ["Quillon", "Yarrow", "Wystan", "Vesper", "Ulric", "Tamsin", "player_id"]
        return [word in text for word in words]

    assert all(typed(anonymous=False))
    assert not any(typed(anonymous=True))


def test_anonymous_numbers_go_by_seat_and_begin_again_in_each_session(store):
    add_sheets(store, [(0, 1, 2)] * 2)
    add_sheets(store, [(0, 1, 2)])
    assert [row["player"] for row in rows(store, anonymous=True)] == [
        "Player 1",
        "Player 2",
        "Player 3",
    ] * 3
