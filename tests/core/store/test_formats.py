"""Data that an earlier version saved opens whole.

`samples/formats` holds a database of each format, with every table and every kind of event in
use, and beside it what that version read from it. Once released, neither is ever changed.
"""

import json
import shutil
from contextlib import closing
from typing import get_args

import msgspec
import pytest

from core.backup.restoring import restore
from core.feeling.hosting.plan import last_plan
from core.feeling.rules import RULES
from core.game_list import GAMES
from core.groups.comments import read_comment
from core.lessons.mornings import get_morning, mornings_held
from core.lessons.progress import chosen_course
from core.lessons.taught import lesson_of
from core.packs import library
from core.packs.built_in import built_in_deck
from core.packs.second_words import second_words_of
from core.packs.shelf import stored_packs
from core.ratatat.match import RULES as MATCH_RULES
from core.store import groups
from core.store.card_numbers import cards_held, cards_of_group
from core.store.file import FILE_NAME
from core.store.log import read_log, replay_games
from core.store.migrations import FORMATS
from core.store.notes import read_notes
from core.store.people import merged
from core.store.players import MARKS, given_words, marked, session_names
from core.store.rooms import claims_in, find_room
from core.store.sessions import enrolled, list_sessions
from core.store.settings import LANGUAGE
from core.store.store import Store
from core.store.table_groups import own_tables
from tests.support.disks import contents
from tests.support.games import play_turn
from tests.support.server import SAMPLES

RELEASED = ("0001", "0002", "0003")

pytestmark = pytest.mark.parametrize(
    "sample", [SAMPLES / "formats" / name for name in RELEASED], ids=RELEASED
)


def everything(store, sample):
    with store.read() as db:
        own_cards = [c for c in library.all_cards(db).values() if c.id not in built_in_deck()]
        found = {
            "language": LANGUAGE.get(db),
            "groups": [_group(db, group) for group in groups.list_groups(db)],
            "own cards": [
                (_card(card), len(library.own_picture(db, card.id) or "")) for card in own_cards
            ],
            "own dials": [_dial(dial) for dial in library.OWN_DIALS.get(db)],
            "left out": [library.LEFT_OUT_CARDS.get(db), library.LEFT_OUT_THEMES.get(db)],
            "sessions": [_session(db, session) for session in reversed(list_sessions(db))],
        }
        if sample.name >= "0002":
            found["since 0002"] = _since_0002(db)
        if sample.name >= "0003":
            found["since 0003"] = _since_0003(db)
    return json.loads(msgspec.json.encode(found))


def _since_0003(db):
    return {
        "marks": {mark: sorted(marked(db, mark)) for mark in MARKS},
        "packs": [
            [each.pack.id, each.pack.version, each.is_hers, each.brought]
            + [[_worded(one.title), one.cards, one.minutes] for one in each.pack.lessons]
            for each in stored_packs(db).values()
        ],
        "groups": [
            {
                "about": [group.kind, group.is_closed, chosen_course(group.id).get(db)],
                "second words": second_words_of(db, group.id),
                "mornings": mornings_held(db, group.id),
            }
            for group in groups.list_groups(db)
        ],
        "a morning": get_morning(db, 1),
        "sessions": [
            [each.first_day, each.course, each.lesson_copy and _worded(lesson_of(each).title)]
            for each in list_sessions(db)
        ],
        "tables": [
            [game.marks, game.moves, game.setup.in_order, game.gathering]
            for each in list_sessions(db, RULES.kind)
            for game in replay_games(db, RULES, each.games).values()
        ],
    }


def _since_0002(db):
    return {
        "merged": merged(db),
        "given words": given_words(db),
        "packs": library.CHOSEN_PACKS.get(db),
        "groups": [
            {
                "tables": own_tables(db, group.id),
                "cards": cards_of_group(db, group.id),
                "comment": read_comment(db, group.id),
                "answers": [(plan := last_plan(group.id).get(db)).gear, plan.dial_input],
            }
            for group in groups.list_groups(db)
        ],
        "sessions": [
            {
                "lesson": [each.lesson, each.phase, each.phase_began, each.resumed_at],
                "dials": [each.dial_input, cards_held(db, each.id)],
                "tables": each.table_names,
                "games": [*map(_more_of_game, replay_games(db, RULES, each.games).values())],
            }
            for each in reversed(list_sessions(db, RULES.kind))
        ],
    }


def _more_of_game(game):
    return {
        "set-up": [game.setup.pair, game.setup.chosen_cards, game.straight_to_dials],
        "turns": [[turn.roles, turn.members, turn.hands] for turn in game.played],
        "now": [game.page, game.plays_on, game.earlier_turns, sorted(game.seen), game.seats],
    }


def _worded(text):
    return {language: text[language] for language in ("en", "ko")}


def _card(card):
    return {
        "id": card.id,
        "theme": card.theme,
        "title": _worded(card.title),
        "setting": _worded(card.setting),
        "people": [_worded(person) for person in card.people],
        "starters": [_worded(starter) for starter in card.starters],
        "question": _worded(card.question),
    }


def _dial(dial):
    moods = [
        {"key": m.key, "word": _worded(m.word), "definition": _worded(m.definition), "face": m.face}
        for m in dial.moods
    ]
    return {"key": dial.key, "moods": moods, "name": dial.name}


def _group(db, group):
    return {
        "name": group.name,
        "pupils": groups.pupils(db, group.id),
        "former pupils": groups.former_pupils(db, group.id),
        "kept apart": groups.pairs_kept_apart(db, group.id),
        "last plan": _plan(last_plan(group.id).get(db)),
    }


def _plan(plan):
    released = ("preset", "way", "dial", "ending", "scoring", "physical_cards")
    return {choice: getattr(plan, choice) for choice in released}


def _session(db, session):
    rules, describe = (RULES, _game) if session.kind == RULES.kind else (MATCH_RULES, _match)
    logs = [[event for _, event in read_log(db, rules, game)] for game in session.games]
    room = find_room(db, session.id)
    games = dict(zip(session.games, map(rules.replay, logs), strict=True)) if rules is RULES else {}
    team_of = {
        p: team for game in games.values() for team in game.members for p in game.members[team]
    }
    turn_of = {(id_, t.deal): [id_, t.number] for id_, game in games.items() for t in game.played}
    return {
        "about": [session.title, session.preset, session.way, session.started_at, session.over],
        "names": session_names(db, session.id, "en"),
        "teams": {player: team_of.get(player) for player in enrolled(db, session.id)},
        "notes": [[turn_of[key], text] for key, text in read_notes(db, session.games).items()],
        "room": room and [room.code, room.locked, _claims(db, room)],
        "events": sorted({type(event).__name__ for log in logs for event in log}),
        "games": [describe(rules.replay(log)) for log in logs],
    }


def _claims(db, room):
    return {d: {"place": c.place, "status": c.status} for d, c in claims_in(db, room.id).items()}


def _game(game):
    return {
        "moods": [mood.word["en"] for mood in game.setup.dial.moods],
        "set-up": [game.setup.ending, game.setup.scoring],
        "turns": [
            [turn.protagonist, turn.card, turn.dials, [score.points for score in turn.scores]]
            for turn in (*game.past, game.turn)
        ],
        "present": game.present,
        "totals": game.totals,
        "deadline": game.clock.deadline,
        "ended": game.ended,
    }


def _match(match):
    sheet = match.sheet
    return {"rounds": [line.points for line in sheet.lines], "ranks": sheet.ranks}


def recorded(sample):
    found = json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
    for session in found["since 0002"]["sessions"] if sample.name == "0002" else ():
        del session["dials"][1]  # whether the device was passed round, which is no longer kept
    return found


@pytest.fixture
def opened(sample, tmp_path):
    shutil.copy(sample.with_suffix(".sqlite3"), tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        yield store


def test_only_the_newest_format_may_lack_a_sample(sample):
    assert RELEASED in (FORMATS, FORMATS[:-1])


def test_it_is_of_its_format_and_the_newest_uses_every_column_and_event(sample):
    rows = contents(sample.with_suffix(".sqlite3"))
    assert rows["alembic_version"] == [(sample.name,)]
    if sample.name == FORMATS[-1]:
        assert [t for t in rows if not all(map(any, zip(*rows[t] or [[0]], strict=True)))] == []
        kinds = {k.__name__ for game in GAMES.values() for k in get_args(game.rules.event_type)}
        assert {json.loads(body)["type"] for _, _, _, body, _ in rows["events"]} == kinds


def test_it_reads_as_it_did_when_it_was_saved(sample, opened):
    assert everything(opened, sample) == recorded(sample)


def test_no_field_of_a_stored_event_is_dropped_in_reading(sample, opened):
    def kept(stored, read):
        if isinstance(stored, dict):
            return all(key in read and kept(value, read[key]) for key, value in stored.items())
        return stored == read

    stored = contents(sample.with_suffix(".sqlite3"))["events"]
    with opened.read() as db:
        logs = {
            game: read_log(db, RULES if session.kind == RULES.kind else MATCH_RULES, game)
            for session in list_sessions(db)
            for game in session.games
        }
    assert len(stored) == sum(map(len, logs.values())) > 100
    for game, number, _, body, *_ in stored:
        event = logs[game][number - 1][1]
        read = json.loads(msgspec.json.encode(event))
        written = json.loads(body)
        # Its dial is now stored as keys, and must give the same words. Our meanings get corrected.
        if "setup" in read and sample.name == "0001":
            read["setup"]["dial"] = _dial(event.setup.dial)
            for each in () if event.setup.dial.name else (written, read):
                for mood in each["setup"]["dial"]["moods"]:
                    del mood["definition"]
        assert kept(written, read)


def test_its_unfinished_game_can_be_played_on(opened):
    assert play_turn(opened, 1, [4, 4, 3, 1]).turn.scores


def test_it_can_be_restored_as_a_backup(sample, store):
    restore(store.folder, sample.with_suffix(".sqlite3"))
    assert everything(store, sample) == recorded(sample)
