"""The pictures of the built-in situation cards."""

from functools import cache

from core.packs.art.drawing import OUTLINE, Pen, group, silhouette
from core.packs.art.figure import Figure
from core.packs.art.kit import Actor, Scene, scenes, settings

WIDTH, HEIGHT = 640, 440


def has_picture(name: str) -> bool:
    return name in scenes()


@cache
def card_svg(name: str, protagonist: int | None = None) -> str:
    """Draw a picture. `protagonist` marks the person on the left (0) or on the right (1)."""
    return scene_svg(scenes()[name], protagonist)


def scene_svg(scene: Scene, protagonist: int | None = None) -> str:
    setting = settings()[scene.setting]
    people = (Figure(scene.left, facing=1), Figure(scene.right, facing=-1))
    glow, pointer = ("", "") if protagonist is None else _marks(people[protagonist])
    flat, outlined = Pen(), Pen(outline=OUTLINE)
    layers = (
        flat.draw(setting.back),
        *map(_extra, scene.extras),
        outlined.draw(scene.behind),
        *(person.underfoot("@shadow") for person in people if person.on_floor),
        glow,
        *(person.body() for person in people),
        outlined.draw(scene.between),
        *(person.hands() for person in people),
        *map(_extra, scene.extras_in_front),
        outlined.draw(scene.front),
        flat.draw(setting.front),
        pointer,
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(layers)}</svg>'
    )


def _extra(actor: Actor) -> str:
    """Draw someone who is not one of the card's two people. They face right unless turned."""
    person = Figure(actor, facing=1)
    return (person.underfoot("@shadow") if person.on_floor else "") + person.body() + person.hands()


def _marks(person: Figure) -> tuple[str, str]:
    """What goes behind the protagonist, and what goes over everything."""
    shape = person.whole()
    ring = person.underfoot("@spotlight") if person.on_floor else ""
    spread = round(5 / max(person.size, 1), 1)  # or it would swamp someone who is close
    glow = ring + silhouette(shape, "yellow", 2 * spread) + silhouette(shape, "white", spread)
    return glow, group(Pen().draw("@pointer"), person.head.real, person.top)
