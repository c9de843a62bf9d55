"""Pictures that are no cards: the answers at set-up, and Leon's planet."""

from functools import cache

import msgspec

from core.packs.art.drawing import OUTLINE, Pen, read_toml
from core.packs.art.figure import Figure
from core.packs.art.kit import Actor


class Illustration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    back: str
    people: tuple[Actor, ...] = ()  # they face right unless turned
    between: str = ""  # covers the bodies but not the hands
    front: str = ""
    size: tuple[int, int] = (640, 360)


@cache
def illustrations() -> dict[str, Illustration]:
    return msgspec.convert(read_toml("illustrations.toml"), dict[str, Illustration])


@cache
def illustration_svg(name: str) -> str:
    picture, outlined = illustrations()[name], Pen(outline=OUTLINE)
    people = [Figure(actor, facing=1) for actor in picture.people]
    layers = (
        Pen().draw(picture.back),
        *(person.body() for person in people),
        outlined.draw(picture.between),
        *(person.hands() for person in people),
        outlined.draw(picture.front),
    )
    width, height = picture.size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(layers)}</svg>'
    )
