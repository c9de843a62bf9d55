"""Eight-sided cards that a camera reads. `core.camera.cards` has their format."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa
from markupsafe import Markup

from core.camera.cards import (
    CARD_NUMBERS,
    FIRST_SIDE_DEGREES,
    MARKER_WIDTH,
    SIDE_DEGREES,
    SIDES,
    CardNumber,
    Octagon,
    octagons_of,
)
from core.engine.refusal import Refusal
from core.language import Language
from core.language.text import printed_width
from core.packs.dial import Dial
from core.store.card_numbers import cards_of_group, free_cards
from core.store.groups import GroupId, pupils_on_screen
from dashboard.drawing.paper import face_source, printable
from dashboard.drawing.render import render

USUAL_CARDS = 30
USUAL_SPARES = 2
NUMBERS_UP_TO = (SIDES, 2 * SIDES, 3 * SIDES)  # on one, two and three octagons

Shown = Dial | int  # a dial's feelings, or only the numbers up to this one, which serve any dial

# In millimetres. The card is as wide as a printer's margins allow on A4.
CARD_WIDTH = 190

_LETTER_WIDTH = 0.6  # of a bold letter, as a share of its size


class _Side(NamedTuple):
    degrees: float
    number: int
    face: str = ""
    word: str = ""


def named_cards(db: sa.Connection, group: GroupId) -> dict[CardNumber, str]:
    names = pupils_on_screen(db, group)
    return {card: names[pupil] for pupil, card in cards_of_group(db, group).items()}


def with_spares(named: Mapping[CardNumber, str], count: int) -> dict[CardNumber, str]:
    """Add so many cards with no owner, from the lowest number that is free."""
    if (total := len(named) + count) > len(CARD_NUMBERS):
        raise Refusal("print.too_many_camera_dials", most=len(CARD_NUMBERS), count=total)
    return {**named, **dict.fromkeys(free_cards(named)[:count], "")}


def camera_dials_html(shown: Shown, language: Language, owners: Mapping[CardNumber, str]) -> str:
    """Lay out a page for each octagon of these cards. An owner's name may be empty."""
    pages = [
        (octagon, owner, octagon_svg(octagon, shown, language, owner))
        for card, owner in sorted(owners.items())
        for octagon in octagons_of(card, _size(shown))
    ]
    return printable(
        "camera/paper.html",
        language,
        "camera/paper",
        part="camera_dials",
        pages=pages,
        several=_size(shown) > SIDES,
        size=_size(shown),
        only_numbers=isinstance(shown, int),
    )


def octagon_svg(octagon: Octagon, shown: Shown, language: Language, owner: str = "") -> Markup:
    """Draw one card in millimetres round its centre, with its first mood on top."""
    from core.camera.opencv import CELLS, marker_cells

    sides = [
        _side(side * SIDE_DEGREES, position, shown, language)
        for side, position in enumerate(octagon.moods(_size(shown)))
    ]
    # One path, so that no hairline shows between two black cells.
    black = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(marker_cells(octagon.marker))
        for x, white in enumerate(row)
        if not white
    )
    return render(
        "camera/octagon.svg",
        language,
        width=CARD_WIDTH,
        corners=_corners(),
        marker={"path": black, "cells": CELLS, "width": MARKER_WIDTH, "turn": FIRST_SIDE_DEGREES},
        sides=sides,
        card=octagon.card,
        owner=owner,
        fitted=_font_size,
    )


def _size(shown: Shown) -> int:
    return shown if isinstance(shown, int) else len(shown)


def _side(degrees: float, position: int, shown: Shown, language: Language) -> _Side:
    if isinstance(shown, int):
        return _Side(degrees, position + 1)
    mood = shown.moods[position]
    word = " · ".join(filter(None, (mood.word[language], mood.second_word)))
    return _Side(degrees, position + 1, face_source(mood.face), word)


def _corners() -> str:
    radius = CARD_WIDTH / 2 / math.cos(math.pi / SIDES)
    angles = (math.radians(SIDE_DEGREES * (corner + 0.5)) for corner in range(SIDES))
    return " ".join(f"{radius * math.sin(a):.2f},{radius * math.cos(a):.2f}" for a in angles)


def _font_size(text: str, room: float, largest: float) -> float:
    return round(min(largest, room / (_LETTER_WIDTH * max(1, printed_width(text)))), 1)
