"""Where a posed figure's joints are.

A point is a complex number, x + yj, with y downwards as in SVG. A figure is posed facing right
with its origin at `Actor.at`; the near limbs are those on the viewer's side.
"""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

from core.packs.art.kit import Actor, Build, Pair, figures

SOLE = 1.3  # from the ankle to the floor, in girths
_STRETCH = 1.2  # an arm may grow by this much to reach, which nobody notices


class Limb(NamedTuple):
    root: complex
    joint: complex
    end: complex


@dataclass(frozen=True)
class Skeleton:
    hip: complex
    head: complex
    lean: float
    arms: tuple[Limb, Limb]  # near, far
    legs: tuple[Limb, Limb]


def turned(point: complex, degrees: float) -> complex:
    return point * cmath.rect(1, math.radians(degrees))


def heading(vector: complex) -> float:
    return math.degrees(cmath.phase(vector))


def bend(root: complex, length: float, angles: Pair) -> Limb:
    upper, lower = (turned(0.5j * length, -angle) for angle in angles)
    return Limb(root, root + upper, root + upper + lower)


def reach(root: complex, length: float, target: complex) -> Limb:
    """An arm that ends at `target`, with its elbow bent the way elbows bend."""
    span = target - root
    if abs(span) > length * _STRETCH:
        raise ValueError(f"a hand is {abs(span) - length:.0f} units short of its place")
    sag = math.sqrt(max(length**2 - abs(span) ** 2, 0)) / 2
    outwards = 1j * span / abs(span)
    if span.real < 0 and span.imag < length / 4:  # reaching back, the elbow stays low
        outwards = -outwards
    return Limb(root, root + span / 2 + outwards * sag, target)


def pose_skeleton(actor: Actor, build: Build, facing: int) -> Skeleton:
    pose = figures().poses[actor.pose]
    gesture = figures().gestures[actor.arms or pose.arms]
    lean = pose.lean if actor.lean is None else actor.lean
    width, height = build.torso

    def legs_from(hip: complex) -> tuple[Limb, Limb]:
        apart = turned(width * 0.22, lean / 2)
        near, far = pose.legs
        return bend(hip - apart, build.leg, near), bend(hip + apart, build.leg, far)

    lowest = max(point.imag for leg in legs_from(0) for point in leg)
    hip = -1j * (SOLE * build.girth + (0 if pose.seated else lowest))

    def arm(side: int, angles: Pair, place: Pair | None) -> Limb:
        shoulder = hip + turned(complex(side * width * 0.36, build.girth * 1.4 - height), lean)
        if place is None:
            return bend(shoulder, build.arm, angles)
        offset = (complex(*place) - complex(*actor.at)) / actor.size
        return reach(shoulder, build.arm, complex(offset.real * facing, offset.imag))

    neck = hip + turned(-1j * height, lean)
    return Skeleton(
        hip=hip,
        head=neck + turned(complex(2, -39 * build.head), lean / 2 + actor.nod),
        lean=lean,
        arms=(arm(-1, gesture.near, actor.near), arm(1, gesture.far, actor.far)),
        legs=legs_from(hip),
    )
