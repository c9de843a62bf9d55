"""Played games as DataFrames and Altair charts. This module is public and stays compatible.

    import catch_my_feeling

    review = catch_my_feeling.load().only(group="Maple class")
    review.dials  # one row a dial
    review.chart("mix_ups")

It reads the data folder directly, also while the dashboard runs, and starts no server.
"""

# ruff: noqa: E402 (our packages are imported only once it is sure that they are ours)

import re
import warnings
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from functools import cached_property
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import altair as alt
import pandas as pd

for _package in ("core", "dashboard"):
    _found = (_spec := find_spec(_package)) and _spec.origin
    if _found and Path(_found).resolve().parent != Path(__file__).resolve().with_name(_package):
        raise ImportError(
            f"{_found} hides the package '{_package}', which catch_my_feeling needs. "
            "Rename or move it, and then restart Python or the notebook's kernel.",
            path=_found,
        )

from core.demo import fill_demo
from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.files.reading import CELLS, LAYOUTS, Choices
from core.game_list import GAMES, read_paper_game
from core.language import LANGUAGES, Language
from core.lessons.taught import lesson_of
from core.packs.built_in import YEAR, built_in_course, built_in_dials
from core.packs.deck import THEMES, Theme
from core.review import rows
from core.review.frames import data_frame
from core.review.hand_rows import hand_rows
from core.review.history import History
from core.review.loading import read_folder
from core.review.result_rows import result_rows
from core.store.folder import data_folder
from core.store.saved import may_hold_data
from core.store.sessions import Session
from core.store.store import Store
from dashboard.ratatat.charts import totals_chart
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.questions import QUESTIONS, QuestionKey, answer
from dashboard.review.charts.ring import one_turn

__all__ = ["QUESTIONS", "Refusal", "Review", "demo", "load", "score"]

# Altair's usual way of showing a chart fetches scripts from the internet.
if alt.renderers.active == "default":
    alt.renderers.enable("svg")


class Review:
    """Sessions of both games, as they stood when `load` or `demo` was called."""

    def __init__(self, history: History, language: Language, player: int | None = None) -> None:
        self._history = history
        self._player = player
        self._language: Language = language

    def __repr__(self) -> str:
        history = self._history
        return f"<Review: {len(history.sessions)} sessions, {len(history.turns)} turns>"

    @cached_property
    def sessions(self) -> pd.DataFrame:
        """One row a session, oldest first."""
        return data_frame(rows.session_rows(self._history))

    @cached_property
    def dials(self) -> pd.DataFrame:
        """Catch My Feeling: one row for each player of each revealed turn."""
        return self._frame(rows.dial_rows(self._history, self._language))

    @cached_property
    def hands(self) -> pd.DataFrame:
        """Rat-a-Tat Cat: one row for each player of each round."""
        return self._frame(hand_rows(self._history, self._language))

    @cached_property
    def results(self) -> pd.DataFrame:
        """Both games: one row for each player of each finished game with points of their own."""
        return self._frame(result_rows(self._history, self._language))

    @cached_property
    def attendance(self) -> pd.DataFrame:
        """Catch My Feeling: one row for each pupil in each session, with their table or team."""
        return self._frame(rows.attendance_rows(self._history, self._language))

    def only(
        self,
        *,
        session: int | None = None,
        group: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        table: int | None = None,
        theme: Theme | None = None,
        dial: int | str | None = None,
        game: GameKind | None = None,
        player: int | str | None = None,
        lesson: int | str | None = None,
    ) -> "Review":
        """Narrow this review. Both dates count. `dial` is a size, a `dial_id` or an own name.

        `player` is a name or a `player_id`. It keeps their games, and their own rows of those.
        `lesson` is an id, or the number that it had in its course.
        """
        first, last = _day("since", since), _day("until", until)
        if first and last and first > last:
            raise Refusal("review.dates_reversed", since=first, until=last)
        history = self._history.between(first, last)
        sessions = list(history.sessions)
        if lesson is not None:
            sessions = _of_lesson(lesson, sessions, self._history.sessions)
        if (session := _whole("session", session)) is not None:
            _check("session", session, [each.id for each in self._history.sessions])
            sessions = [each for each in sessions if each.id == session]
        if group is not None:
            group_id = _group_id(group, history)
            sessions = [each for each in sessions if each.group_id == group_id]
        if game is not None:
            _check("game", game, GAMES)
            sessions = [each for each in sessions if each.kind == game]
        if theme is not None:
            _check("theme", theme, THEMES)
        history = history.of_sessions(sessions).narrowed(table=_whole("table", table), theme=theme)
        if dial is not None:
            every = [*(table.setup.dial for table in history.tables), *reversed(history.dials())]
            dials = built_in_dials() | {
                name: each for each in every for name in (each.key, each.name) if name
            }
            _check("dial", str(dial), dials)
            history = history.narrowed(dial=dials[str(dial)])
        if player is None:
            return Review(history, self._language, self._player)
        person = self._person(player, history)
        return Review(history.with_player(person), self._language, person)

    def chart(self, question: QuestionKey) -> alt.LayerChart:
        """The Review tab's chart for one of `QUESTIONS`, under its question and its answer."""
        return self._answer(question).titled_chart()

    def sentence(self, question: QuestionKey) -> str:
        """The answer to one of `QUESTIONS`, in words."""
        return self._answer(question).sentence

    def figures(self, question: QuestionKey) -> pd.DataFrame:
        """The numbers behind `chart(question)`."""
        return pd.DataFrame(self._answer(question).rows)

    def turn_chart(self, session: int, table: int = 1, turn: int = 1) -> alt.LayerChart:
        """One turn's dials on the ring."""
        _check("session", session, [each.session.id for each in self._history.tables])
        tables = {each.number: each for each in self._history.tables if each.session.id == session}
        _check("table", table, tables)
        turns = {each.number: each for each in tables[table].played}
        _check("turn", turn, turns)
        names = self._history.screen_names(session, self._language)
        found = one_turn(turns[turn], tables[table].setup, names, self._language)
        return found.titled_chart()

    def match_chart(self, session: int) -> alt.LayerChart:
        """The running totals of a Rat-a-Tat Cat match."""
        sheets = {match.session.id: match.sheet for match in self._history.matches}
        _check("session", session, sheets)
        names = self._history.screen_names(session, self._language)
        return totals_chart(sheets[session], names, self._language)

    def _frame(self, found: rows.Rows) -> pd.DataFrame:
        frame = data_frame(found)
        if self._player is None:
            return frame
        return frame[frame.player_id.isin([self._player])].reset_index(drop=True)

    def _person(self, player: int | str, narrowed: History) -> int:
        """Find a player among all, and tell namesakes apart by who is left after narrowing."""
        everyone, left = _people(self._history), _people(narrowed)
        if not isinstance(player, str):
            _check("player", player, everyone)
            return int(player)
        wanted = tidy(player).casefold()
        bearers = [each for each, name in everyone.items() if name.casefold() == wanted]
        _check("player", player, [player] if bearers else everyone.values())
        likely = [each for each in bearers if each in left] or bearers[:1]
        if len(likely) > 1:
            raise Refusal("review.which_player", name=player, ids=", ".join(map(str, likely)))
        return likely[0]

    def _answer(self, question: QuestionKey) -> Answer:
        _check("question", question, QUESTIONS)
        return answer(question, self._history, self._language)


def load(data_dir: str | PathLike[str] | None = None, *, language: Language = "en") -> Review:
    """Read a data folder or a backup, changing neither. With nothing saved, frames are empty."""
    _check("language", language, LANGUAGES)
    place = data_folder(None if data_dir is None else Path(data_dir))
    if data_dir is not None and place != data_folder() and not may_hold_data(place):
        raise Refusal("store.no_data_there", place=place)
    history = read_folder(place)
    if history.set_aside:
        warnings.warn(history.set_aside[language], stacklevel=2)
    return Review(history, language)


def demo(*, language: Language = "en") -> Review:
    """Make up the sessions of `catch-my-feeling demo`. Nothing is kept."""
    _check("language", language, LANGUAGES)
    with TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store, store.write() as db:
            fill_demo(db, language)
        return load(folder, language=language)


def score(
    sheet: str | PathLike[str],
    *,
    game: GameKind = "feeling",
    dial: int | str | None = None,
    out_at: int | None = None,
    worksheet: int | str = "",
    encoding: str = "",
    layout: Literal["", "as-is", "turned"] = "",
    cells: Literal["", "hands", "totals"] = "",
    take: int | str = "",
    skip: int | str = "",
) -> pd.DataFrame:
    """Score a game played on paper: `player`, `points` and `rank`, in seat order.

    The last six arguments settle a doubt, as the command's options do. `worksheet` is `--sheet`.
    """
    _check("layout", layout or LAYOUTS[0], LAYOUTS)
    _check("cells", cells or CELLS[0], CELLS)
    _check("game", game, GAMES)
    dial_key = None if dial is None else str(dial)
    if dial_key is not None:
        _check("dial", dial_key, built_in_dials())
    choices = Choices(
        str(worksheet),
        encoding=str(encoding),
        layout=layout,
        cells=cells,
        take=str(take),
        skip=str(skip),
    )
    out_at = _whole("out_at", out_at)
    paper = read_paper_game(Path(sheet).expanduser(), game, choices, dial=dial_key, out_at=out_at)
    return pd.DataFrame(paper.results(), columns=["player", "points", "rank"])


def _people(history: History) -> dict[int, str]:
    seated = (history.participants[session.id] for session in history.sessions)
    return {player: each.name or "" for who in seated for player, each in who.items()}


def _group_id(group: str, history: History) -> int:
    ids = {name.casefold(): key for key, name in history.groups.items()}
    if (wanted := tidy(str(group)).casefold()) not in ids:
        _check("group", group, history.groups.values())
    return ids[wanted]


def _of_lesson(
    lesson: int | str, sessions: list[Session], every: Iterable[Session]
) -> list[Session]:
    def names(session: Session) -> set[str]:
        taught = lesson_of(session)
        return {session.lesson or "", str(taught.number) if taught else ""} - {""}

    year = built_in_course(YEAR)
    numbers = (str(each.number) for each in year.values())
    taught = sorted({name for each in every for name in names(each)})
    _check("lesson", str(lesson), [*numbers, *year, *taught])
    return [each for each in sessions if str(lesson) in names(each)]


def _whole(argument: str, number: object) -> int | None:
    """Take a whole number, also as text or as a DataFrame has it."""
    if number is not None and not re.fullmatch(r"\d{1,18}(\.0)?", str(number).strip()):
        raise Refusal("review.not_a_number", argument=argument, value=number)
    return None if number is None else int(str(number).strip().removesuffix(".0"))


def _check(argument: str, value: object, choices: Iterable[object]) -> None:
    known = list(dict.fromkeys(choices))
    if value not in known:
        listed = ", ".join(map(str, known[-20:])) or "–"
        raise Refusal("review.no_such_choice", argument=argument, value=value, choices=listed)


def _day(argument: str, day: date | str | None) -> date | None:
    try:
        return None if day is None else date.fromisoformat(str(day)[:10])
    except ValueError:
        raise Refusal("review.not_a_date", argument=argument, value=day) from None
