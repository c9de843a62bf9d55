"""Dresses a skeleton: one person of a card, as SVG."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import msgspec

from core.packs.art.drawing import OUTLINE, Pen, edge, group
from core.packs.art.kit import Actor, Appearance, Wearable, cast, figures, wardrobe
from core.packs.art.skeleton import Limb, heading, pose_skeleton

# The sizes at which torsos, hands and shoes are drawn in the kit.
_TORSO_WIDTH, _TORSO_HEIGHT, _GIRTH = 56, 72, 9
_NEAR, _FAR = 0, 1


class Figure:
    """One person in a picture. `facing` is 1 for the right and -1 for the left."""

    def __init__(self, actor: Actor, facing: int) -> None:
        self._actor = actor
        self._facing = -facing if actor.turned else facing
        self._look = msgspec.convert(
            msgspec.to_builtins(cast()[actor.who]) | actor.change, Appearance
        )
        self._build = figures().builds[self._look.build]
        self._pose = figures().poses[actor.pose]
        self._gesture = figures().gestures[actor.arms or self._pose.arms]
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
    def size(self) -> float:
        return self._actor.size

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
        if self._actor.from_behind:
            return self._placed(self._back())
        return self._placed(
            self._on_torso(self._worn("behind_body"))
            + self._on_head(self._worn("behind_head"))
            + self._arm(_FAR)
            + self._legs()
            + self._on_torso(self._pen.draw("@torso") + self._worn("body"))
            + self._on_head(self._pen.draw(f"@head; @face-{self._actor.face}") + self._worn("head"))
        )

    def whole(self) -> str:
        """The person with empty hands."""
        if self._actor.from_behind:
            return self._placed(self._back(empty_handed=True))
        return self.body() + self._placed(self._arm(_NEAR))

    def hands(self) -> str:
        """Draw what `body` left out. From behind, that is nothing."""
        if self._actor.from_behind:
            return ""
        return self._placed(self._held() + self._far_grip() + self._arm(_NEAR))

    def _back(self, *, empty_handed: bool = False) -> str:
        """Draw the person from behind, where the body hides the arms and what they hold."""
        arms = ("" if empty_handed else self._held()) + self._arm(_FAR) + self._arm(_NEAR)
        torso = self._on_torso(
            self._pen.draw("@torso-from-behind") + self._worn("body_from_behind")
        )
        head = self._on_head(self._pen.draw("@head-from-behind") + self._worn("head_from_behind"))
        return self._legs() + (torso + arms if self._gesture.behind_back else arms + torso) + head

    def _held(self) -> str:
        near, far = (arm.end for arm in self._bones.arms)
        in_far = group(self._pen.draw(self._actor.far_holds), far.real, far.imag)
        return in_far + group(self._pen.draw(self._actor.holds), near.real, near.imag)

    def _legs(self) -> str:
        hips = self._on_torso(self._pen.draw(f"@hips {self._look.bottom} flat"))
        waist = self._skirt() if self._look.legs == "skirt" else hips
        return self._leg(_FAR) + self._leg(_NEAR) + waist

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
        shape = shape or ("fist" if grips else self._gesture.hands[side])
        size, turn = self._build.girth / _GIRTH, heading(arm.end - arm.joint)
        hand = self._pen.draw(f"@{shape} {self._look.gloves}")
        return group(hand, arm.end.real, arm.end.imag, turn, size, size)

    def _leg(self, side: int) -> str:
        leg, girth, look = self._bones.legs[side], self._build.girth, self._look
        cloth = self._pen.colour(look.bottom + "-" * side)
        size = girth / _GIRTH
        feet = "heel" if self._actor.from_behind and look.feet == "shoe" else look.feet
        shoe = self._pen.draw(f"@{feet} {look.shoes}")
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
