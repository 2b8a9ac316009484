"""The box in which a three-dimensional figure stands, and how it looks from a camera."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.utils.arrays import Floats
from core.utils.caching import cached

from .figure import Axis, Figure, gapped
from .formats import significant
from .palette import GRID, MUTED

HALF_SIDES = np.array([[1.0], [1.0], [0.55]])  # Width, depth and height.
DISTANCE = 7.0  # From the box's centre to the eye.
FRAME = (1.65, 1.25)  # Half of the picture's width and height.
LABEL_ROOM = 0.13


@dataclass(frozen=True)
class Camera:
    """Degrees around the upright axis, and above the floor."""

    turn: float
    tilt: float

    def project(self, places: Floats) -> Floats:
        """Where places (3, n) appear in the picture (2, n)."""
        across, up, nearness = self._directions @ places
        return np.array([across, up]) * DISTANCE / (DISTANCE - nearness)

    @cached
    def _directions(self) -> Floats:
        """Right, up and towards the eye, as rows."""
        angles = np.radians([self.turn, self.tilt])
        (cos, level), (sin, steep) = np.cos(angles), np.sin(angles)
        right, up = [cos, sin, 0], [-steep * sin, steep * cos, level]
        return np.array([right, up, [level * sin, -level * cos, steep]])


class Box:
    """Three axes. In the box's own units, each runs from −1 to 1."""

    def __init__(self, axes: tuple[Axis, Axis, Axis], camera: Camera) -> None:
        self.axes, self.camera = axes, camera
        self._low, self._high = np.array([(axis.low, axis.high) for axis in axes]).T[:, :, None]
        # Room for the lowest label and the highest corner of any turn, so turning never resizes.
        extremes = np.array([[0, 0], [-1.55, 1.45], [-1, 1]]) * HALF_SIDES
        bottom, top = Camera(0, camera.tilt).project(extremes)[1]
        self._middle = np.array([[0], [(bottom + top) / 2]])
        self._zoom = min(1, 2 * FRAME[1] / (top - bottom))

    def seen(self, xyz: ArrayLike) -> Floats:
        """Where places (3, n) in the axes' units appear in the picture (2, n)."""
        return self._project(self._to_own(xyz))

    def draw(self, figure: Figure) -> None:
        """Grid lines on the floor and the two far walls, and a scale for each axis."""
        turn = np.radians(self.camera.turn)
        near_x, near_y = np.copysign(1, [np.sin(turn), -np.cos(turn)])
        far_corner = np.array([-near_x, -near_y, -1])
        edges = np.array([[0, near_y, -1], [near_x, 0, -1], [near_y, -near_x, 0]])
        for axis, along, edge in zip(self.axes, np.eye(3), edges, strict=True):
            values = round_values(axis.low, axis.high)
            places = along @ self._to_own([values] * 3)
            x, y = self._project(_grid_lines(along, places, far_corner))
            figure.line(x, y, GRID, width=1)
            self._draw_scale(figure, axis.title, along, edge, places, values)

    def _to_own(self, xyz: ArrayLike) -> Floats:
        return 2 * (np.asarray(xyz, float) - self._low) / (self._high - self._low) - 1

    def _project(self, own: Floats) -> Floats:
        return self._zoom * (self.camera.project(own * HALF_SIDES) - self._middle)

    def _draw_scale(
        self,
        figure: Figure,
        title: str,
        along: Floats,
        edge: Floats,
        places: Floats,
        values: Floats,
    ) -> None:
        """`edge` is the middle of the edge that the scale runs along."""
        x, y = self._project(edge[:, None] + np.outer(along, [-1, 1, *places]))
        figure.line(x[:2], y[:2], MUTED, width=1)
        every = 1 + int(LABEL_ROOM * len(values) / np.hypot(x[1] - x[0], y[1] - y[0]))
        texts = [significant(value, 12) for value in values[::every]]
        tick_x, tick_y = x[2::every], y[2::every]
        if along[2]:
            figure.text(tick_x - 0.04, tick_y, texts, position="middle left")
            figure.text(x[1] - 0.15, y[1] + 0.1, title, position="top right")
            return
        outwards = self._project(np.c_[edge, edge * [2, 2, 1]]) @ [-1, 1]
        right, up = outwards / np.hypot(*outwards)
        figure.text(tick_x + 0.11 * right, tick_y + 0.11 * up, texts, position="middle center")
        beside = "middle " + ("left", "center", "right")[1 + round(right)]
        figure.text(x[:2].mean() + 0.25 * right, y[:2].mean() + 0.25 * up, title, position=beside)


def _grid_lines(along: Floats, places: Floats, far_corner: Floats) -> Floats:
    """At each place on an axis, a line (3, n) across the two far faces that the axis runs on."""
    crease = far_corner * (1 - along)
    one, other = np.eye(3)[along == 0]
    bent = np.array([crease * (1 - 2 * one), crease, crease * (1 - 2 * other)])
    lines = bent.T[:, None] + np.outer(along, [-1, *places, 1])[:, :, None]
    return np.array([gapped(coordinate) for coordinate in lines])


def round_values(low: float, high: float) -> Floats:
    """Two to seven evenly spaced round numbers between low and high."""
    steps = 10 ** np.floor(np.log10((high - low) / 5)) * np.array([1, 2, 5, 10])
    step = steps[steps * 6 > high - low][0]
    return step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
