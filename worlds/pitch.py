"""The quidditch pitch. The origin is midfield, and x runs from one end to the other."""

from dataclasses import dataclass

FOOT = 0.3048

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Pitch:
    length: float = 500 * FOOT  # of the oval
    width: float = 180 * FOOT
    hoop_height: float = 15.0
    hoop_radius: float = 2.0
    hoop_spacing: float = 7.0  # between the centres of neighbours
    hoop_setback: float = 12.0  # from the end of the oval
    bubble_margin: float = 8.0  # beyond the oval, at the ground
    bubble_height: float = 45.0

    @property
    def bubble(self) -> Point:
        """The semi-axes of the dome, half an ellipsoid, that encloses play."""
        margin = self.bubble_margin
        return (self.length / 2 + margin, self.width / 2 + margin, self.bubble_height)

    @property
    def hoops(self) -> list[list[Point]]:
        """The centres of the three hoops at the -x end, then of those at the +x end."""
        x = self.length / 2 - self.hoop_setback
        return [
            [(end * x, end * across * self.hoop_spacing, self.hoop_height) for across in (-1, 0, 1)]
            for end in (-1, 1)
        ]


PITCH = Pitch()
