"""A result, drawn as a picture and written as text. The browser turns the picture into a PNG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from core.language import Language, translate
from core.language.text import printed_width
from dashboard.drawing.render import data_url, render

_PODIUM = (2, 1, 3)  # from left to right
_LETTER = 0.66  # of the font's size: wide enough for a bold letter in any usual font
_MOST_LINES = 8


class RankedName(NamedTuple):
    rank: int
    name: str
    points: int
    left: bool


class Honour(NamedTuple):
    name: str
    title: str
    why: str


@dataclass(frozen=True)
class ResultCard:
    game: str
    emblem: str  # as SVG
    day: date
    headline: str
    places: Sequence[RankedName]  # best first
    honours: Sequence[Honour]
    has_winner: bool


def draw_result(card: ResultCard, language: Language) -> Markup:
    """Draw the picture, with the buttons that save it and that copy its text."""
    return render(
        "share/result.html",
        language,
        picture=data_url(result_svg(card, language)),
        text=result_text(card, language),
        file=f"{card.game} {card.day}.png",
    )


def result_text(card: ResultCard, language: Language) -> str:
    places = [f"{each.rank}. {_with_points(each, language)}" for each in card.places]
    honours = [f"★ {each.title}: {each.name} – {each.why}" for each in card.honours]
    parts = [[f"{card.game} · {_written(card.day, language)}", card.headline], places, honours]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def result_svg(card: ResultCard, language: Language) -> str:
    up = [p for p in card.places if card.has_winner and p.rank in _PODIUM and not p.left]
    return render(
        "share/picture.svg",
        language,
        card=card,
        emblem=data_url(card.emblem),
        day=_written(card.day, language),
        podium=[(rank, names) for rank in _PODIUM if (names := [p for p in up if p.rank == rank])],
        others=[(p.rank, _with_points(p, language)) for p in card.places if p not in up][
            :_MOST_LINES
        ],
        honours=card.honours[:_MOST_LINES],
        fitted=_fitted,
    )


def _written(day: date, language: Language) -> str:
    month = translate("share.months", language).split()[day.month - 1]
    return translate("share.day", language, day=day.day, month=month, year=str(day.year))


def _with_points(place: RankedName, language: Language) -> str:
    key = "share.place_left" if place.left else "share.place"
    return translate(key, language, name=place.name, points=place.points)


def _fitted(text: str, width: int, size: int) -> int:
    """Find the font size at which a line fits, since SVG does not wrap text."""
    return min(size, int(width / (_LETTER * max(1, printed_width(text)))))
