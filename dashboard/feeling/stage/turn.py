"""The screens of a turn that collect nothing: the story, the reveal and the talk after it."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from core.feeling import commands as c
from core.feeling.roles import Step
from core.feeling.scoring import points_for
from core.feeling.state import Page
from core.feeling.views import ShownScore, View
from core.feeling.wording import reason, starters
from core.lessons.taught import is_time_up
from dashboard.drawing.dial import MoodExtras
from dashboard.feeling.markup.talk import talk_words
from dashboard.feeling.stage.tables import StagedTable, all_tables
from dashboard.lessons.stage import back_a_phase, on_a_phase
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.orders import order, show_slide
from dashboard.stage.screen import Control, Screen

_MOST_LISTED = 8


class _Alike(NamedTuple):
    """A whole class's scores that have the same reason."""

    many: int
    why: str
    points: int
    caught: bool
    is_protagonist: bool


def story_screen(table: StagedTable) -> Screen:
    """Show a step. A lesson may have the class do something between the story and the dials."""
    view, look, asking = table.view, table.look, table.key("asking")
    asks = view.step is Step.STORY and bool(table.play.before_dials)
    is_asking = asks and look.cues.slide == asking
    ideas = [] if is_asking else starters(view, table.card, look.language)
    body = table.render("feeling/stage/story.html", starters=ideas, is_asking=is_asking)
    label = look.t("play.to_dials" if view.step is Step.STORY else "play.next")
    on = Control(label, table.tells(c.FinishStep(view.deal, view.step)))
    if is_asking:
        return Screen(asking, body, on, Control(look.t("play.back"), order(show_slide, slide="")))
    if asks:
        on = Control(look.t("play.next"), order(show_slide, slide=asking))
    return Screen(table.key("story"), body, on, back_a_page(table))


def reveal_screen(table: StagedTable) -> Screen:
    view = table.view
    if view.felt is None:
        body = table.render("feeling/stage/void.html")
        return Screen(table.key("void"), body, _onward(table), table.back_over("void"))
    if view.page != "guesses":
        return _talk_screen(table)
    is_listed = len(view.scores) <= _MOST_LISTED and None not in {s.player for s in view.scores}
    guesses = [score for score in view.scores if score.steps is not None]
    body = table.render(
        "feeling/stage/reveal.html",
        dial=_revealed_dial(table, view.felt),
        felt=view.setup.dial.moods[view.felt],
        listed=[(each, _why(table, each)) for each in _protagonist_last(view)] if is_listed else [],
        alike=[] if is_listed or view.setup.scoring == "none" else _alike(table),
        guesses=len(guesses),
        caught=sum(score.steps == 0 for score in guesses),
        different=len({score.mood for score in view.scores} - {None}),
    )
    back = all_tables(table.look) if table.is_one_of_several else None
    return Screen(table.key("reveal"), body, _to_page(table, "question"), back, sound="reveal")


def back_a_page(table: StagedTable) -> Control | None:
    """Lead back from an open turn: only over steps and new turns, never over a dial."""
    if table.is_one_of_several:
        return all_tables(table.look)
    if back := table.back_over("step", "turn"):
        return back
    return back_a_phase(table.look) if table.view.turn == 1 and not table.view.begun else None


def next_turn(table: StagedTable) -> Control:
    view, look, following = table.view, table.look, table.view.next_protagonist
    command = table.tells(c.NextTurn(view.deal, finish=following is None))
    if following is None:
        return Control(look.t("play.finish"), command)
    return Control(look.t("play.next_turn", name=look.names[following]), command)


def _talk_screen(table: StagedTable) -> Screen:
    view, look = table.view, table.look
    body = table.render(
        "feeling/stage/talk.html",
        felt=view.setup.dial.moods[view.felt or 0],
        **talk_words(view, look.names, table.card, table.play, look.language),
    )
    helps_next = view.page == "question" and table.play.asks_what_helps
    on = _to_page(table, "help") if helps_next else _onward(table)
    back = _to_page(table, "guesses" if view.page == "question" else "question")
    return Screen(table.key(view.page), body, on, back._replace(label=look.t("play.back")))


def _onward(table: StagedTable) -> Control:
    """Lead on from a closed turn. A lesson whose game is done goes into its talk."""
    look = table.look
    is_done = table.view.next_protagonist is None or is_time_up(look.session, look.now)
    talk = on_a_phase(look) if is_done and not table.is_one_of_several else None
    return talk or next_turn(table)


def _to_page(table: StagedTable, page: Page) -> Control:
    return Control(
        table.look.t(f"play.page_{page}"), table.tells(c.TurnPage(table.view.deal, page))
    )


def _revealed_dial(table: StagedTable, felt: int) -> Markup:
    view = table.view
    dial, with_points = view.setup.dial, view.setup.scoring != "none"
    guessed = Counter(score.mood for score in view.scores if score.steps is not None)

    def extras(mood: int) -> MoodExtras:
        points = points_for(dial.steps(felt, mood)) if with_points else 0
        return MoodExtras(tag=f"+{points}" if points else "", badge=str(guessed[mood] or ""))

    return draw_stage_dial(dial, table.look.language, extras, view.scores, with_points=with_points)


def _protagonist_last(view: View) -> list[ShownScore]:
    """In seat order, which gives nothing away while the guesses land."""
    return sorted(view.scores, key=lambda score: score.reason == "protagonist")


def _why(table: StagedTable, score: ShownScore) -> str:
    look = table.look
    if score.missed and any(table.view.hands):
        return look.t("review.not_counted")
    if score.reason in ("protagonist", "too_easy"):  # a row has no room for the full reason
        return look.t(f"stage.why_{score.reason}")
    return reason(score, table.view.setup.scoring != "none", look.language)


def _alike(table: StagedTable) -> list[_Alike]:
    """Group the scores that earned points, and then all the further guesses."""

    def kind(score: ShownScore) -> tuple[bool, int, str]:
        return score.reason == "protagonist", -score.points, score.reason

    rows = []
    scores = sorted((each for each in table.view.scores if each.mood is not None), key=kind)
    for _, group in groupby(scores, key=kind):
        first, *rest = group
        why = table.look.t("stage.further") if first.reason == "far" else _why(table, first)
        rows.append(
            _Alike(
                1 + len(rest), why, first.points, first.steps == 0, first.reason == "protagonist"
            )
        )
    return rows
