"""The running chart: how often each feeling has been chosen and guessed in this session."""

from markupsafe import Markup

from core.feeling.moods import mood_counts
from dashboard.drawing.pictures import face_url
from dashboard.feeling.stage.tables import opened_table, staged_tables
from dashboard.stage.look import Look
from dashboard.stage.orders import order, show_slide
from dashboard.stage.screen import Control, Screen


def chart_screen(look: Look) -> Screen:
    body = look.render("feeling/stage/chart_alone.html", chart=draw_chart(look))
    away = order(show_slide, slide="")
    return Screen(
        "chart", body, Control(look.t("play.go_on"), away), Control(look.t("play.back"), away)
    )


def draw_chart_if_any(look: Look) -> Markup | None:
    turns = (turn for table in look.once(staged_tables) for turn in table.view.played)
    return draw_chart(look) if any(turn.scores for turn in turns) else None


def draw_chart(look: Look) -> Markup:
    """Draw the revealed dials of the table that is opened, or else of all."""
    opened = opened_table(look)
    tables = [opened] if opened else look.once(staged_tables)
    turns = (turn for table in tables for turn in table.view.played)
    chosen, guessed = mood_counts(turns, tables[0].view.adults)
    moods = tables[0].view.setup.dial.moods
    return look.render(
        "feeling/stage/chart.html",
        rows=[(mood, chosen[position], guessed[position]) for position, mood in enumerate(moods)],
        longest=max((chosen + guessed).values(), default=1),
        face_url=face_url,
    )
