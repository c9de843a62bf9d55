"""Weeks of two groups that share names. Erasing and going back must hold together.

Each step is checked against what the teacher meant, without the product's own name matching.
`YEARS=300 pytest tests/core/groups/test_two_groups.py` is the long run.
"""

import json
import os
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from core.backup.backing_up import back_up
from core.backup.recovery import Recovery
from core.backup.restoring import restore_while_open
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.groups.comments import set_comment
from core.groups.erasing import erase_group, erase_players
from core.packs import library
from core.packs.built_in import built_in_dials
from core.store import groups
from core.store.copies import kept_copies
from core.store.notes import set_note
from core.store.people import merge_players
from core.store.players import add_players, rename_player
from core.store.session_edits import delete_session, rename_session
from core.store.sessions import get_session
from tests.support.disks import DAMAGE, copy_on, files_with, reading
from tests.support.games import forget_games, play_turn
from tests.support.packs import draft_of

pytestmark = pytest.mark.thorough

YEARS = int(os.environ.get("YEARS", "3"))
STEPS = 45
IN_BOTH = ["Mia Albrook", "김하람"]
LIBRARY = "library"


def facts(path):
    """Read what a database holds, as {(what, id): (whose, value)}, with its mark."""
    with reading(path) as db:
        of_game = "JOIN games g ON g.id = game_id JOIN sessions s ON s.id = g.session_id"
        queries = {
            "group": "SELECT id, id, name FROM groups",
            "comment": "SELECT id, id, comment FROM groups",
            "name": "SELECT id, group_id, name FROM players",
            "merged": "SELECT id, group_id, same_as FROM players",
            "title": "SELECT id, group_id, title FROM sessions",
            "note": f"SELECT s.id, s.group_id, text FROM notes {of_game}",
            "play": f"SELECT s.id, s.group_id, group_concat(body) FROM events {of_game} GROUP BY 1",
            "seats": "SELECT s.id, s.group_id, json_group_array(player_id)"
            " FROM session_players JOIN sessions s ON s.id = session_id GROUP BY 1",
            "card": f"SELECT id, '{LIBRARY}', body FROM own_cards",
            "dials": f"SELECT 0, '{LIBRARY}', value FROM settings WHERE key = 'own_dials'",
        }
        found = {
            (what, key): (whose, value)
            for what, query in queries.items()
            for key, whose, value in db.execute(query)
        }
        return found, db.execute("SELECT line, step FROM history_mark").fetchone()


def values(held, what, whose=...):
    return {
        key: value
        for (kind, key), (owner, value) in held.items()
        if kind == what and whose in (..., owner)
    }


class Year:
    def __init__(self, store, seed, stick):
        self.store, self.random, self.stick = store, Random(seed), stick
        self.day, self.numbers, self.backups = date(2030, 3, 1), count(1), []
        self.called = {}  # by pupil, each name that they have been called by
        self.erased, self.erased_group, self.deleted = set(), None, None
        self.restored = None
        for _ in range(2):
            self.new_group()

    @property
    def now(self):
        return facts(self.store.path)[0]

    def new_name(self):
        """One that nobody else has, in English or Korean, with what the teacher calls them."""
        number = next(self.numbers)
        if number % 2:
            given = "Qu" + "".join("aeioubdfgk"[int(digit)] for digit in f"{number:03}") + "x"
            return f"{given} Wexcombe", given
        given = chr(ord("뷁") + 28 * number) + "람"
        return f"박{given}", given

    def add(self, db, group, names=None):
        names = names or [self.new_name()]
        added = add_players(db, [name for name, _ in names], group)
        self.called |= {player: [given] for player, (_, given) in zip(added, names, strict=True)}
        return added

    def new_group(self):
        shared = [(name, name.split()[0].removeprefix("김")) for name in IN_BOTH]
        with self.store.write() as db:
            group = groups.add_group(db, f"Class {next(self.numbers)}")
            self.add(db, group, [*shared, *(self.new_name() for _ in range(3))])
        return group

    def pupils(self, group):
        return {p: name for p, name in values(self.now, "name", group).items() if name}

    def calling(self, group, *, shared_too=True):
        """What one of a group's pupils is called today."""
        pupils = self.pupils(group).items()
        called = [
            next(given for given in self.called[player] if given in name)
            for player, name in pupils
            if shared_too or name not in IN_BOTH
        ]
        return self.random.choice(called or ["Nobody"])

    def session_of(self, group):
        return self.random.choice([*values(self.now, "title", group)] or [None])

    # What the teacher does with one group

    def play(self, group):
        while len(self.pupils(group)) < 3:
            self.enrol(group)
        dials = json.loads(values(self.now, "dials").get(0, "[]"))
        dial = self.random.choice(["8", *(each["key"] for each in dials)])
        seats = self.random.sample([*self.pupils(group)], 3)
        with self.store.write() as db:
            session = start_session(db, Plan(dial=dial), [seats], group_id=group)
            [table] = get_session(db, session).games
        play_turn(self.store, table, [self.random.randrange(8) for _ in seats])
        if self.random.random() < 0.7:
            self.store.run(tell_all, session, c.End())

    def enrol(self, group):
        with self.store.write() as db:
            self.add(db, group)

    def write(self, group):
        text = self.random.choice([f"{self.calling(group)} was kind", "Talk about sharing"])
        session = self.session_of(group)
        with self.store.write() as db:
            if session is None or (where := self.random.random()) < 0.25:
                set_comment(db, group, text)
            elif where < 0.5:
                rename_session(db, session, text)
            else:
                set_note(db, get_session(db, session).games[0], 1, text)

    def write_in_the_library(self, group):
        name, number = self.calling(group, shared_too=False), next(self.numbers)
        first, *moods = built_in_dials()["8"].moods
        with self.store.write() as db:
            if self.random.random() < 0.5:
                library.save_card(db, draft_of("home", f"{name}’s kite"), None)
            else:
                meaning = replace(first, typed_definition=f"As {name} is")
                library.save_dial(db, f"{name}’s dial {number}", [meaning, *moods])

    def rename(self, group):
        if pupils := self.pupils(group):
            player, (name, given) = self.random.choice([*pupils]), self.new_name()
            self.called[player].append(given)
            with self.store.write() as db:
                rename_player(db, player, name)

    def merge(self, group):
        """A pupil turns out to have been at a game night, under another name."""
        if pupils := self.pupils(group):
            with self.store.write() as db:
                guests = self.add(db, None, [self.new_name() for _ in range(3)])
                start_session(db, Plan(), [guests])
            if self.random.random() < 0.5:
                self.next_day(group)
            with self.store.write() as db:
                merge_players(db, self.random.choice([*pupils]), guests[0])

    def erase(self, group):
        if pupils := self.pupils(group):
            self.erased = {self.random.choice([*pupils])}
            self.store.run(erase_players, self.erased)

    def erase_the_group(self, group):
        self.erased, self.erased_group = set(values(self.now, "name", group)), group
        self.store.run(erase_group, group)

    def delete(self, group):
        if session := self.session_of(self.random.choice([group, group, None])):
            self.deleted = session
            self.store.run(delete_session, session)

    # What happens to all of the data

    def next_day(self, _group):
        self.day += timedelta(days=self.random.choice([1, 1, 1, 7, 365, -365]))
        assert facts(copy_on(self.store, self.day)) == facts(self.store.path)

    def save_backup(self, _group):
        self.backups.append(self.stick / f"{next(self.numbers)}.backup")
        back_up(self.store.folder, self.backups[-1])

    def restore(self, _group):
        self._restore_one_of(self.backups)

    def go_back(self, _group):
        copies = kept_copies(self.store.folder)
        self._restore_one_of([copy.path for copy in copies if copy.holdings])

    def _restore_one_of(self, paths):
        if paths:
            chosen, before = self.random.choice(paths), self.now
            self.restored = facts(chosen)[0]
            assert facts(restore_while_open(self.store, chosen))[0] == before

    def lose_the_file(self, group):
        self.next_day(group)
        self.restored = self.now
        self.store.close()
        self.random.choice([*DAMAGE.values(), lambda path: os.truncate(path, 0)])(self.store.path)
        with pytest.raises(Refusal, match="is damaged"):
            type(self.store)(self.store.folder)
        Recovery.find(self.store.folder).accept()
        forget_games(self.store)

    STEPS = (
        *[play, write, next_day] * 4,
        *[write_in_the_library, rename, erase, save_backup] * 2,
        *(enrol, merge, delete, restore, go_back, erase_the_group, lose_the_file),
    )

    def step(self):
        while len(values(self.now, "group")) < 2:
            self.new_group()
        group = self.random.choice([*values(self.now, "group")])
        action = self.random.choice(self.STEPS)
        print(action.__name__, group)
        self.erased, self.erased_group, self.deleted, self.restored = set(), None, None, None
        before, copies = self.now, self.copies()
        action(self, group)
        now = self.now
        if self.restored is not None:
            assert_same(now, self.restored, play_may_go_on=True)
        elif self.erased or self.erased_group or self.deleted:
            assert_same(now, self.less_the_erased(before, before), play_may_go_on=True)
        if self.restored is None:
            self.check_the_others(before, now, group)
        self.check_copies(copies, before, action)
        for player in self.with_their_entries(before, before):
            for given in set(self.called[player]) - {"Mia", "하람"}:
                assert files_with(self.store.folder, given) == []

    def copies(self):
        readable = [copy for copy in kept_copies(self.store.folder) if copy.holdings]
        found = [(*facts(copy.path), copy.occasion) for copy in readable]
        return {mark: (held, occasion) for held, mark, occasion in found}

    def check_the_others(self, before, now, group):
        """All but the copy of the Library's dial that a game holds, which loses names with it."""
        for key, (whose, value) in before.items():
            if whose not in (group, None, LIBRARY):
                expected = self.blanked(value, before, before) if key[0] == "play" else value
                assert now[key] == (whose, expected)

    def check_copies(self, copies, data, action):
        now = self.copies()
        for mark, (held, occasion) in copies.items():
            if mark in now:
                assert_same(now[mark][0], self.less_the_erased(held, data))
            else:  # it made way for a later one
                assert occasion == "daily"
                assert self.restored is not None or action in (Year.next_day, Year.merge)

    def with_their_entries(self, held, data):
        """Who is erased in a copy: the same people, and such entries of theirs as only it has."""
        people = set(self.erased)
        if self.erased_group:
            people |= set(values(held, "name", self.erased_group))
        people |= {entry for entry, into in values(data, "merged").items() if into in people}
        only_there = values(held, "merged").keys() - values(data, "merged").keys()
        return people | {entry for entry in only_there if held["merged", entry][1] in people}

    def blanked(self, text, held, data, *, among=None):
        """In a group's text, a shared name is that group's pupil."""
        for player in self.with_their_entries(held, data):
            group = (data | held).get(("name", player), (None,))[0]
            for given in self.called[player]:
                if given not in ("Mia", "하람") or (among and among == group):
                    text = text.replace(given, "…")
        return text

    def known_only_from_the_deleted(self, held):
        seats = {session: json.loads(each) for session, each in values(held, "seats").items()}
        return set(seats.pop(self.deleted, ())).difference(
            *seats.values(), values(held, "merged").values()
        )

    def less_the_erased(self, held, data):
        people, left = self.with_their_entries(held, data), {}
        gone = self.known_only_from_the_deleted(held)
        for (what, key), (whose, value) in held.items():
            if what in ("name", "merged") and key in gone and whose is None:
                continue
            of_the_group = whose is not None and whose == self.erased_group
            if what in ("title", "note", "play", "seats") and key == self.deleted:
                continue
            if of_the_group and what in ("group", "comment", "note"):
                continue
            if what == "name":
                value = None if key in people else value
            elif what in ("title", "note"):
                value = value if value == self.blanked(value, held, data, among=whose) else ""
            elif what in ("comment", "card", "dials", "play"):
                among = whose if what == "comment" else None
                value = self.blanked(value, held, data, among=among)
            if value or what != "note":
                left[what, key] = (None if of_the_group else whose, value)
        return left


def assert_same(held, expected, *, play_may_go_on=False):
    """An erased player leaves the games in play, which adds to their logs."""
    if play_may_go_on:
        erased = {key for key, name in values(held, "name").items() if name is None}
        for session, log in values(expected, "play").items():
            whose, longer = held["play", session]
            if erased.intersection(json.loads(held["seats", session][1])):
                held = held | {("play", session): (whose, longer[: len(log)])}
    assert held == expected


@pytest.mark.parametrize("seed", range(YEARS))
def test_each_step_changes_only_what_was_meant(store, tmp_path, seed):
    year = Year(store, seed, tmp_path)
    for _ in range(STEPS):
        year.step()
    for table in values(year.now, "play"):
        with store.read() as db:
            assert store.game(RULES, get_session(db, table).games[0]).seats
