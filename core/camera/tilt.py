"""Tell how the camera is tilted from the cards themselves, which are upright on average."""

import cmath
import math
from collections.abc import Sequence

from core.camera.cards import SIDES, Sighting, top_side

MOST_TILT_DEGREES = 18  # near 22.5°, a tilt to the left looks just like one to the right

_LEAST_AGREEMENT = 3  # Rayleigh's statistic, which cards held anyhow pass one time in twenty
_FANS_DEGREES = sorted(range(-24, 25, 4), key=abs)
_AGREEMENT_FOR_A_FAN = 2


def levelled(sightings: Sequence[Sighting]) -> list[Sighting] | None:
    """Turn one picture's cards as a level camera would see them. None if it is tilted too far.

    Upright things also fan out across the picture of a camera that looks down at them.
    """

    def resultant(fan: float) -> complex:
        off = (top_side(each.degrees)[1] - fan * (each.x - 0.5) for each in sightings)
        return sum((cmath.rect(1, math.radians(SIDES * degrees)) for degrees in off), 0j)

    def agreement(fan: float) -> float:
        return abs(resultant(fan)) ** 2 / max(1, len(sightings)) - _AGREEMENT_FOR_A_FAN * bool(fan)

    fan = max(_FANS_DEGREES, key=agreement)
    if agreement(fan) <= _LEAST_AGREEMENT:
        return list(sightings)
    tilt = math.degrees(cmath.phase(resultant(fan))) / SIDES
    if abs(tilt) > MOST_TILT_DEGREES:
        return None
    return [each._replace(degrees=each.degrees - tilt - fan * (each.x - 0.5)) for each in sightings]
