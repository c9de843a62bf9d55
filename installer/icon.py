"""The emblem, in the forms that Windows can show."""

import io
from pathlib import Path

import vl_convert
from PIL import Image

from core.packs.art.icons import emblem_svg

_SIDES = (16, 24, 32, 48, 64, 256)
_SIDE_PANEL = (164, 314)  # of the installer's first and last page


def draw_icons(payload: Path, work: Path) -> None:
    emblem = Image.open(io.BytesIO(vl_convert.svg_to_png(emblem_svg(), scale=8)))
    emblem.save(payload / "catch-my-feeling.ico", sizes=[(side, side) for side in _SIDES])
    small = emblem.resize((112, 112), Image.Resampling.LANCZOS)
    panel = Image.new("RGB", _SIDE_PANEL, "white")
    panel.paste(small, (26, 60), small)
    panel.save(work / "panel.bmp")
