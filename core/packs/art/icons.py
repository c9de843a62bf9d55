"""The small drawings: mood faces, the emblem and the Rat-a-Tat Cat cards.

Each is a whole SVG document with no size, ids or styles, so any number can share a page.
"""

import re
from functools import cache

from core.resources import DATA

# Picked to lie far apart under the three kinds of colour blindness, the default eight most of all.
# Every one is light enough to carry ink, so the palest need an outline in a chart.
_MOOD_COLOURS = {
    "happy": "#F8E683",
    "proud": "#F1B655",
    "excited": "#F89B05",
    "surprised": "#FFA9F3",
    "nervous": "#DEF2AA",
    "scared": "#8C83C0",
    "angry": "#EC613F",
    "jealous": "#78AC66",
    "embarrassed": "#C98FA2",
    "disappointed": "#A77CA1",
    "sad": "#6B9EF9",
    "lonely": "#B2BFCE",
    "bored": "#B6A490",
    "calm": "#AAEDDF",
    "relieved": "#85B4D6",
    "grateful": "#EABFB7",
    "worried": "#DFE670",
    "wronged": "#EDA921",
    "hurt": "#DA60E2",
    "upset": "#C7DFF1",
    "sorry": "#22DE81",
    "annoyed": "#C8767C",
}


def mood_colour(face: str) -> str:
    """The colour that fills this face, and marks its mood in every chart."""
    return _MOOD_COLOURS[face]


def face_svg(face: str) -> str:
    """The face of a built-in mood, by its key: 64 by 64."""
    return _drawing(f"faces/{face}")


def outline_svg(name: str) -> str:
    """A face or the body, with no colour but its ink, for a child to colour in."""
    return re.sub(r'fill="#(?!33281F)\w+"', 'fill="#fff"', _drawing(name))


def emblem_svg() -> str:
    """A heart in a dial, 64 by 64."""
    return _drawing("emblem")


def playing_card_svg(name: str) -> str:
    """A Rat-a-Tat Cat card by its number or power, or "back": 100 by 140."""
    return _drawing(f"ratatat/{name}")


@cache
def _drawing(name: str) -> str:
    return (DATA / "art" / f"{name}.svg").read_text(encoding="utf-8").strip()
