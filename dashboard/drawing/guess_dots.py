"""Where the guesses land on a dial: one dot each, all of one size, so that more look like more.

Lengths are hundredths of the dial's width.
"""

import math
from dataclasses import dataclass

_NEAREST_THE_MIDDLE = 12.2
_SIZES = [size / 10 for size in range(64, 0, -2)]
_SPACING = 1.06
_SHARE_OF_A_WEDGE = 0.85  # so that two feelings' dots do not run together


@dataclass(frozen=True)
class DotLayout:
    size: float
    wedges: int
    reach: float  # how far from the middle

    def places(self, count: int) -> list[tuple[float, float]]:
        """Place as many of a wedge's dots as fit, row by row from the outside.

        Each place is a share of the circle away from the wedge's middle, and a radius.
        """
        places: list[tuple[float, float]] = []
        radius = self.reach - self.size / 2
        while radius - self.size / 2 >= _NEAREST_THE_MIDDLE:
            step = self.size * _SPACING / (2 * math.pi * radius)
            in_row = min(int(_SHARE_OF_A_WEDGE / self.wedges / step), count - len(places))
            places += [((n - (in_row - 1) / 2) * step, radius) for n in range(in_row)]
            radius -= self.size * _SPACING
        return places


def lay_out_dots(most: int, wedges: int, reach: float) -> DotLayout:
    """Find the largest dots of which the fullest wedge's all fit."""
    layouts = (DotLayout(size, wedges, reach) for size in _SIZES)
    return next(layout for layout in layouts if len(layout.places(most)) == most)
