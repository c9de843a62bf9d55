"""What the files in `data/art` may say. Lengths are picture units and angles are degrees."""

from functools import cache
from typing import Literal

import msgspec

from core.packs.art.drawing import read_toml

Pair = tuple[float, float]


class _InFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Build(_InFile, frozen=True):
    head: float  # scale of the head drawing
    torso: Pair  # width, height
    arm: float
    leg: float
    girth: float  # radius of the upper arm


class Pose(_InFile, frozen=True):
    """How a person stands or sits. A limb is two angles: 0 hangs down, 90 is ahead, 180 up."""

    legs: tuple[Pair, Pair]  # near, far
    arms: str = "rest"
    lean: float = 0
    toes: Pair = (0, 0)
    seated: bool = False  # then `at` is the seat, not the floor


class Gesture(_InFile, frozen=True):
    near: Pair
    far: Pair
    hands: tuple[str, str] = ("hand", "hand")
    behind_back: bool = False  # then someone seen from behind shows their hands


class Wearable(_InFile, frozen=True):
    """Hair, clothes and aids, as drawings for the layers of a figure."""

    behind_body: str = ""
    behind_head: str = ""
    body: str = ""
    head: str = ""
    body_from_behind: str = ""
    head_from_behind: str = ""
    height: float = 50  # above the middle of the head, for the pointer to clear


class Appearance(_InFile, frozen=True):
    build: str
    skin: str
    hair: str
    top: str
    bottom: str
    shoes: str = "white"
    feet: Literal["shoe", "foot", "flipper"] = "shoe"
    gloves: str = "skin"
    sleeves: Literal["short", "long"] = "long"
    legs: Literal["trousers", "shorts", "skirt"] = "trousers"
    wears: tuple[str, ...] = ()


class Actor(_InFile, frozen=True):
    who: str
    at: Pair
    pose: str = "stand"
    arms: str | None = None
    size: float = 1
    lean: float | None = None
    nod: float = 0
    face: str = "calm"
    turned: bool = False  # the body faces away from the other person
    looks_back: bool = False
    from_behind: bool = False
    shadow: bool = True
    near: Pair | None = None  # where in the picture that hand is
    far: Pair | None = None
    holds: str = ""
    far_holds: str = ""
    wears: tuple[str, ...] = ()
    change: dict[str, str | tuple[str, ...]] = {}  # fields of the look that differ on this card


class Backdrop(_InFile, frozen=True):
    back: str
    front: str = ""


class Scene(_InFile, frozen=True):
    setting: str
    left: Actor
    right: Actor
    behind: str = ""
    between: str = ""  # covers the bodies but not the hands: a table, a blanket
    front: str = ""
    extras: tuple[Actor, ...] = ()  # other people, further off than `behind`
    extras_in_front: tuple[Actor, ...] = ()


class Figures(_InFile, frozen=True):
    builds: dict[str, Build]
    poses: dict[str, Pose]
    gestures: dict[str, Gesture]


@cache
def figures() -> Figures:
    return msgspec.convert(read_toml("figures.toml"), Figures)


@cache
def wardrobe() -> dict[str, Wearable]:
    return msgspec.convert(read_toml("wardrobe.toml"), dict[str, Wearable])


@cache
def cast() -> dict[str, Appearance]:
    return msgspec.convert(read_toml("cast.toml"), dict[str, Appearance])


@cache
def settings() -> dict[str, Backdrop]:
    return msgspec.convert(read_toml("settings/*.toml"), dict[str, Backdrop])


@cache
def scenes() -> dict[str, Scene]:
    return msgspec.convert(read_toml("../packs/*/pictures/*.toml"), dict[str, Scene])
