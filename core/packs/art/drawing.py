"""Turns the kit's drawings, which are lists of shapes in palette colours, into SVG.

`docs/content.md` describes the notation. Nested drawings are written out in place, so a picture has
no ids and any number of them can share a page.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from core.resources import DATA

ART = DATA / "art"
OUTLINE = 1.6

_PAINT = re.compile(r"(?P<colour>[a-z]+[+-]*)(/(?P<width>[\d.]+))?(%(?P<opacity>\d+))?")
_NUMBER = re.compile(r"-?[\d.]+")


def read_toml(pattern: str) -> dict[str, Any]:
    """The entries of every file under `data/art` that matches, which may not share a name."""
    entries: dict[str, Any] = {}
    for path in sorted(ART.glob(pattern)):
        more = tomllib.loads(path.read_text(encoding="utf-8"))
        if twice := entries.keys() & more.keys():
            raise ValueError(f"{path.name} defines {sorted(twice)} again")
        entries |= more
    return entries


@cache
def palette() -> dict[str, str]:
    return read_toml("palette.toml")


@cache
def props() -> dict[str, str]:
    return read_toml("props/*.toml")


def mix(colour: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def darker(colour: str) -> str:
    """Shade a colour. Weak channels lose most, so it gets richer rather than greyer."""
    return "#" + bytes(round(c * (0.72 + c / 1275)) for c in bytes.fromhex(colour[1:])).hex()


def edge(colour: str) -> str:
    return mix(darker(colour), palette()["shadow"], 0.36)


def group(content: str, x: float, y: float, turn: float = 0, sx: float = 1, sy: float = 1) -> str:
    if not content:
        return ""
    steps = f"translate({round(x, 1):g} {round(y, 1):g})" if x or y else ""
    if turn:
        steps += f"rotate({turn:.0f})"
    if (sx, sy) != (1, 1):
        steps += f"scale({sx:.3g} {sy:.3g})"
    return f'<g transform="{steps}">{content}</g>' if steps else content


def silhouette(svg: str, colour: str, spread: float) -> str:
    """The same shapes in one colour, grown all round. Unlike a filter, it stays a vector."""
    bare = re.sub(r' (fill|stroke|stroke-width|opacity|paint-order)="[^"]*"', "", svg)
    paint = palette()[colour]
    return f'<g fill="{paint}" stroke="{paint}" stroke-width="{2 * spread:g}">{bare}</g>'


@dataclass(frozen=True)
class Pen:
    """What a drawing inherits from the place where it is put."""

    tint: str = "red"
    skin: str = "tan"
    outline: float = 0  # people and the things they use have one; the setting has none

    def colour(self, name: str) -> str:
        """A palette colour, `tint` or `skin`; each `+` lightens it and each `-` darkens it."""
        base = name.rstrip("+-")
        if base in ("tint", "skin"):
            colour = self.colour(self.tint if base == "tint" else self.skin)
        else:
            colour = base if base.startswith("#") else palette()[base]
        for step in name[len(base) :]:
            colour = mix(colour, palette()["white"], 0.3) if step == "+" else darker(colour)
        return colour

    def draw(self, drawing: str) -> str:
        lines = (line.split() for line in re.split(r"[;\n]", drawing))
        return "".join(
            self._put(words[0][1:], words[1:]) if words[0][0] == "@" else self._shape(*words)
            for words in lines
            if words
        )

    def _put(self, name: str, words: list[str]) -> str:
        numbers = [float(word) for word in words if _NUMBER.fullmatch(word)]
        x, y, size = numbers + [0.0, 0.0, 1.0][len(numbers) :]
        pen, turn, side, row = replace(self, outline=self.outline / size), 0.0, 1, "1,0,0"
        for word in words[len(numbers) :]:
            match word.split("="):
                case ["flip"]:
                    side = -1
                case ["flat"]:
                    pen = replace(pen, outline=0)
                case ["turn", degrees]:
                    turn = float(degrees)
                case ["row", count_and_step]:
                    row = count_and_step
                case _:
                    pen = replace(pen, tint=self.colour(word))
        content = pen.draw(props()[name])
        count, dx, dy = map(int, row.split(","))
        return "".join(
            group(content, x + n * dx, y + n * dy, turn, side * size, size) for n in range(count)
        )

    def _shape(self, paint: str, *geometry: str) -> str:
        parts = _PAINT.fullmatch(paint)
        if parts is None:
            raise ValueError(f"{paint!r} is neither a paint nor an @drawing")
        colour = self.colour(parts["colour"])
        if parts["width"]:
            style = f'fill="none" stroke="{colour}" stroke-width="{parts["width"]}"'
        elif self.outline and not parts["opacity"]:
            style = f'fill="{colour}" stroke="{edge(colour)}" stroke-width="{self.outline:.2g}"'
        else:
            style = f'fill="{colour}"'
        if parts["opacity"] and int(parts["opacity"]) < 100:
            style += f' opacity="{int(parts["opacity"]) / 100:g}"'
        return f"<{_element(geometry)} {style}/>"


def _element(geometry: tuple[str, ...]) -> str:
    match geometry:
        case ("box", x, y, width, height):
            return f'rect x="{x}" y="{y}" width="{width}" height="{height}"'
        case ("box", x, y, width, height, corner):
            return f'rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}"'
        case ("dot", x, y, radius):
            return f'circle cx="{x}" cy="{y}" r="{radius}"'
        case ("dot", x, y, across, down):
            return f'ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}"'
    path = " ".join(geometry)
    if not re.fullmatch(r"M[-\d. MLHVCSQTAZmlhvcsqtaz]+", path):
        raise ValueError(f"{path!r} is not a box, a dot or a path")
    return f'path d="{path}"'
