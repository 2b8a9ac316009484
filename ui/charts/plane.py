"""What every picture of points in a plane is made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from core.logistic.links import sigmoid
from core.utils.arrays import Bools, Floats, Ints
from ui.data.points import Plane, Points
from ui.plotting.figure import Figure, gapped, level_curves
from ui.plotting.palette import CLASS_COLORS, CLASS_SYMBOLS, INK, PROBABILITY_SCALE


def plane_figure(plane: Plane, alt: str, title: str = "", *, square: bool = False) -> Figure:
    """Empty axes. With `square`, the plane keeps its shape, so that right angles look right."""
    aspect = float(plane.unit[0] / plane.unit[1]) if square else None
    return Figure(*plane.axes, alt=alt, title=title, aspect=aspect)


def draw_class(
    figure: Figure, X: ArrayLike, label: int, *, hollow: bool = False, **style: Any
) -> None:
    """Points (..., 2) in one class's colour and shape. The `style` is that of `Figure.points`."""
    x, y = np.reshape(X, (-1, 2)).T
    symbol = CLASS_SYMBOLS[label] + "-open" * hollow
    figure.points(x, y, CLASS_COLORS[label], symbol=symbol, **style)


def draw_classes(
    figure: Figure, X: Floats, y: Ints, names: Sequence[str], size: float | Floats, **style: Any
) -> None:
    """`draw_class` for each of the named classes, with one `size` or one for each point."""
    for label, name in enumerate(names):
        rows, scale = y == label, 1.2 if label == 1 else 1
        sizes = size[rows] if isinstance(size, np.ndarray) else size
        draw_class(figure, X[rows], label, size=sizes * scale, name=name, **style)


def draw_points(figure: Figure, points: Points, *, size: float = 8, listed: bool = True) -> None:
    """Training samples filled, and test samples hollow."""
    X, y, names = points.X, points.y, points.class_names
    train, held = points.shown & ~points.held, points.shown & points.held
    draw_classes(figure, X[train], y[train], names, size=size, listed=listed)
    draw_classes(figure, X[held], y[held], names, size=size - 1, hollow=True, listed=False)
    key = "test sample"
    figure.points([], [], INK, symbol="circle-open", size=size - 1, name=key, listed=listed)


def mark_mistakes(figure: Figure, points: Points, wrong: Bools) -> None:
    x, y = points.X[wrong & points.shown].T
    figure.points(x, y, INK, symbol="circle-open", size=16, opacity=0.7, name="misclassified")


def shade_probability(figure: Figure, xs: Floats, ys: Floats, log_odds: Floats) -> None:
    """Tint a `Plane.grid` by the probability of class 1."""
    figure.shade(xs, ys, sigmoid(log_odds).reshape(len(ys), len(xs)), PROBABILITY_SCALE)


def segments(ends: Floats) -> tuple[Floats, Floats]:
    """x and y of separate lines, given as (line, point, coordinate)."""
    return gapped(ends[..., 0]), gapped(ends[..., 1])


def boundary(xs: Floats, ys: Floats, log_odds: Floats, at: float = 0) -> tuple[Floats, Floats]:
    """Where the log-odds on a `Plane.grid` equal `at`, as x and y for `Figure.line`."""
    return level_curves(xs, ys, log_odds.reshape(len(ys), len(xs)), at)


def boundaries(xs: Floats, ys: Floats, log_odds: Floats) -> list[Floats]:
    """`boundary` for each row of log-odds, as points (m, 2).

    Setting up a tracer takes longer than tracing, so the grids are stacked with gaps between.
    """
    count, height = len(log_odds), len(ys) + 1
    z = np.full((count, height, len(xs)), np.nan)
    z[:, :-1] = log_odds.reshape(count, len(ys), len(xs))
    stacked = xs, np.tile(np.r_[ys, ys[-1]], count), z.reshape(-1, len(xs))
    tracer = contour_generator(*stacked, chunk_size=(height, 0), line_type="ChunkCombinedNan")
    found: Any = tracer.lines(0)[0]
    return [np.empty((0, 2)) if curve is None else curve for curve in found]


def straight_boundaries(plane: Plane, coef: Floats, intercept: Floats | float) -> Floats:
    """Two far-apart points on w·x + b = 0, for one line (2,) or many (k, 2). Gives (k, 2, 2).

    The axes are line, end and coordinate. A line with w = 0 is NaN, and so is not drawn.
    """
    w = np.atleast_2d(coef) * plane.unit
    b = np.atleast_2d(coef) @ plane.centre + intercept
    with np.errstate(all="ignore"):
        length = np.hypot(*w.T)[:, None]
        normal = w / length
        foot, along = -normal * b[:, None] / length, 12 * plane.zoom * normal[:, ::-1] * [-1, 1]
        return plane.to_data(np.stack([foot - along, foot + along], axis=1))
