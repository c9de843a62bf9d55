"""Dresses a skeleton: one person of a card, as SVG."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import msgspec

from core.art.drawing import OUTLINE, Pen, edge, group
from core.art.kit import Actor, Look, Wearable, cast, figures, wardrobe
from core.art.skeleton import Limb, heading, pose_skeleton

# The sizes at which torsos, hands and shoes are drawn in the kit.
_TORSO_WIDTH, _TORSO_HEIGHT, _GIRTH = 56, 72, 9
_NEAR, _FAR = 0, 1


class Figure:
    """One person in a picture. `facing` is 1 for the right and -1 for the left."""

    def __init__(self, actor: Actor, facing: int) -> None:
        self._actor = actor
        self._facing = -facing if actor.turned else facing
        self._look = msgspec.convert(msgspec.to_builtins(cast()[actor.who]) | actor.change, Look)
        self._build = figures().builds[self._look.build]
        self._pose = figures().poses[actor.pose]
        self._bones = pose_skeleton(actor, self._build, self._facing)
        self._pen = Pen(self._look.top, self._look.skin, OUTLINE)

    @property
    def head(self) -> complex:
        """The middle of the head, in the picture."""
        head = self._bones.head * self._actor.size
        return complex(*self._actor.at) + complex(head.real * self._facing, head.imag)

    @property
    def top(self) -> float:
        """Where the hair or the hat ends, in the picture."""
        height = max(item.height for item, _ in self._outfit())
        return self.head.imag - height * self._build.head * self._actor.size

    @property
    def on_floor(self) -> bool:
        return self._actor.shadow and not self._pose.seated

    def underfoot(self, drawing: str) -> str:
        """A drawing made for the floor, under the middle of the legs."""
        across = [point.real for leg in self._bones.legs for point in leg]
        stretch = (max(across) - min(across) + 80) / 100
        middle = (max(across) + min(across)) / 2 + 4
        return self._placed(group(Pen().draw(drawing), middle, 0, sx=stretch))

    def body(self) -> str:
        """Draw all but the near arm and what is held, which a table must not hide."""
        look = self._look
        hips = self._on_torso(self._pen.draw(f"@hips {look.bottom} flat"))
        return self._placed(
            self._on_torso(self._worn("behind_body"))
            + self._on_head(self._worn("behind_head"))
            + self._arm(_FAR)
            + self._leg(_FAR)
            + self._leg(_NEAR)
            + (self._skirt() if look.legs == "skirt" else hips)
            + self._on_torso(self._pen.draw("@torso") + self._worn("body"))
            + self._on_head(self._pen.draw(f"@head; @face-{self._actor.face}") + self._worn("head"))
        )

    def whole(self) -> str:
        """The person with empty hands."""
        return self.body() + self._placed(self._arm(_NEAR))

    def hands(self) -> str:
        actor = self._actor
        near, far = (arm.end for arm in self._bones.arms)
        return self._placed(
            group(self._pen.draw(actor.far_holds), far.real, far.imag)
            + group(self._pen.draw(actor.holds), near.real, near.imag)
            + self._far_grip()
            + self._arm(_NEAR)
        )

    def _far_grip(self) -> str:
        """The far hand again, over what it touches. Behind a two-handed load only a thumb shows."""
        actor = self._actor
        if actor.far and actor.holds and not actor.far_holds:
            return self._hand(_FAR, "thumb")
        return self._hand(_FAR) if actor.far or actor.far_holds else ""

    def _placed(self, content: str) -> str:
        size = self._actor.size
        return group(content, *self._actor.at, sx=size * self._facing, sy=size)

    def _outfit(self) -> Iterator[tuple[Wearable, Pen]]:
        for item in (self._look.hair, *self._look.wears, *self._actor.wears):
            name, _, tint = item.partition(" ")
            yield wardrobe()[name], replace(self._pen, tint=tint or self._look.top)

    def _worn(self, layer: str) -> str:
        return "".join(pen.draw(getattr(item, layer)) for item, pen in self._outfit())

    def _on_torso(self, content: str) -> str:
        hip, (width, height) = self._bones.hip, self._build.torso
        sx, sy = width / _TORSO_WIDTH, height / _TORSO_HEIGHT
        return group(content, hip.real, hip.imag, self._bones.lean, sx, sy)

    def _on_head(self, content: str) -> str:
        head, size = self._bones.head, self._build.head
        side = -1 if self._actor.looks_back else 1
        turn = self._bones.lean / 2 + self._actor.nod * side
        return group(content, head.real, head.imag, turn, side * size, size)

    def _arm(self, side: int) -> str:
        arm, girth = self._bones.arms[side], self._build.girth
        sleeve = self._pen.colour(self._look.top + "-" * side)
        skin = self._pen.colour("skin")
        if self._look.sleeves == "long":
            wrist = 1 - 0.35 * girth / abs(arm.end - arm.joint)
            return self._hand(side) + _tube(_part(arm, wrist), girth, girth * 0.82, sleeve)
        bare = _tube(_part(arm, 0.95), girth * 0.8, girth * 0.62, skin)
        return bare + self._hand(side) + _tube(_part(arm, 0.3), girth, girth * 1.05, sleeve)

    def _hand(self, side: int, shape: str = "") -> str:
        actor, arm = self._actor, self._bones.arms[side]
        grips = (actor.holds, actor.far_holds or (actor.far and actor.holds))[side]
        gesture = figures().gestures[actor.arms or self._pose.arms]
        shape = shape or ("fist" if grips else gesture.hands[side])
        size, turn = self._build.girth / _GIRTH, heading(arm.end - arm.joint)
        hand = self._pen.draw(f"@{shape} {self._look.gloves}")
        return group(hand, arm.end.real, arm.end.imag, turn, size, size)

    def _leg(self, side: int) -> str:
        leg, girth, look = self._bones.legs[side], self._build.girth, self._look
        cloth = self._pen.colour(look.bottom + "-" * side)
        size = girth / _GIRTH
        shoe = self._pen.draw(f"@{look.feet} {look.shoes}")
        shoe = group(shoe, leg.end.real, leg.end.imag, self._pose.toes[side], size, size)
        if look.legs == "trousers":
            return shoe + _tube(_part(leg, 0.97), girth * 1.45, girth * 1.08, cloth)
        bare = _tube(list(leg), girth * 1.15, girth * 0.75, self._pen.colour("skin")) + shoe
        if look.legs == "skirt":
            return bare
        return bare + _tube(_part(leg, 0.38), girth * 1.45, girth * 1.45, cloth)

    def _skirt(self) -> str:
        """Cloth from the waist to both knees, so that it follows any pose."""
        girth = self._build.girth
        near, far = (_part(leg, 0.44) for leg in self._bones.legs)
        sides = "".join(
            _segment(waist, hem, girth * 1.45, girth * 2, round_end=False)
            for waist, hem in (near, far)
        )
        back, front = near[1] + _across(*near) * girth * 2, far[1] - _across(*far) * girth * 2
        hip = self._bones.hip
        sag = hip + ((near[1] + far[1]) / 2 - hip) * 1.2 + 0.22j * abs(front - back)
        middle = f"M{_xy(hip)}L{_xy(back)}Q{_xy(sag)} {_xy(front)}Z"
        return _filled(sides + middle, self._pen.colour(self._look.bottom))


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _across(start: complex, end: complex) -> complex:
    return 1j * (end - start) / abs(end - start)


def _part(limb: Limb, share: float) -> list[complex]:
    """The first `share` of a limb's length."""
    if share <= 0.5:
        return [limb.root, limb.root + (limb.joint - limb.root) * share * 2]
    return [limb.root, limb.joint, limb.joint + (limb.end - limb.joint) * (share * 2 - 1)]


def _tube(points: list[complex], first: float, last: float, colour: str) -> str:
    """A tapering limb with a round top and a straight cuff."""
    steps = len(points) - 1
    radii = [first + (last - first) * n / steps for n in range(steps + 1)]
    path = "".join(
        _segment(start, end, radii[n], radii[n + 1], round_end=n < steps - 1)
        for n, (start, end) in enumerate(pairwise(points))
    )
    return _filled(path, colour)


def _segment(start: complex, end: complex, first: float, last: float, round_end: bool) -> str:
    across = _across(start, end)
    a, b = _xy(start + across * first), _xy(end + across * last)
    c, d = _xy(end - across * last), _xy(start - across * first)
    # A radius that is too small grows until the arc fits, which makes it a half circle.
    return f"M{a}L{b}{'A1 1 0 0 0 ' if round_end else 'L'}{c}L{d}A1 1 0 0 0 {a}"


def _filled(path: str, colour: str) -> str:
    """Draw an outlined shape. The stroke goes under the fill, so overlaps show one outline."""
    stroke = f'stroke="{edge(colour)}" stroke-width="{OUTLINE * 1.8:.2g}"'
    return f'<path d="{path}" fill="{colour}" {stroke} paint-order="stroke"/>'
