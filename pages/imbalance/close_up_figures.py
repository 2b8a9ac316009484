"""The making of one synthetic row, magnified. It follows the player, and its axes hold still."""

import numpy as np

from core.imbalance import Synthetic
from core.utils.arrays import Floats, Ints
from ui.charts.plane import draw_class, segments
from ui.plotting.diagram import Diagram
from ui.plotting.figure import Axis, Figure, in_turn
from ui.plotting.palette import GREEN, MUTED, PINK

from .rebalancing import Rebalancing

RULER = -1.9  # The height at which the segment is laid out straight.
_ANGLES = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def _blank(alt: str) -> Figure:
    axes = Axis("", -1.25, 1.25), Axis("", RULER - 0.6, 1.2)
    return Diagram(*axes, alt=alt, title="Close-up", aspect=1)


def empty_close_up() -> Figure:
    figure = _blank("An empty close-up, as no synthetic sample is needed.")
    figure.text(0, 0, "Nothing is added", MUTED, size=15)
    return figure


def close_up(run: Rebalancing, made: Synthetic, frames: Ints) -> Figure:
    """Row x is at the centre, and its farthest neighbour on the circle."""
    alt = (
        "A close-up of sample x, its k neighbours, and the new one a fraction ξ of the way to one."
    )
    figure = _blank(alt)
    count, label = len(frames), run.trained.task.minority_label
    near, chosen, new = _from_the_row(run.trained.task.X, made, frames)
    k, neighbours = near.shape[1], near.reshape(-1, 2)
    figure.line(CIRCLE[0], CIRCLE[1], MUTED, width=1.2, dash="dot")
    figure.line(*spokes(neighbours), width=1, opacity=0.6, window=in_turn(count, 3 * k))
    figure.line(*spokes(chosen), PINK, width=5, window=in_turn(count, 3))
    draw_class(figure, neighbours, label, size=13, window=in_turn(count, k))
    x, y = neighbours.T
    figure.points(x, y, symbol="circle-open", size=22, opacity=0.6, window=in_turn(count, k))
    figure.line([-1, 1], [RULER, RULER], PINK, width=5)
    draw_class(figure, [(0, 0), (-1, RULER), (1, RULER)], label, size=13)
    figure.points([0, -1], [0, RULER], symbol="square-open", size=22)
    figure.points(1, RULER, symbol="circle-open", size=22, opacity=0.6)
    figure.text([-1, 0.9], [RULER - 0.2] * 2, ["x", "x′"], position="bottom center", size=15)
    _draw_new(figure, new, made.fraction[frames])
    return figure


def _from_the_row(X: Floats, made: Synthetic, frames: Ints) -> tuple[Floats, Floats, Floats]:
    """Each frame's neighbours (f, k, 2), chosen one (f, 2) and new row (f, 2), as offsets."""
    source = made.source[frames]
    near = X[made.neighbours[made.minority.searchsorted(source)]] - X[source, None]
    reach = np.linalg.norm(near, axis=2).max(axis=1, keepdims=True)
    reach[reach == 0] = 1  # Every neighbour is a copy of the row.
    chosen, new = X[made.neighbour[frames]] - X[source], made.rows[frames] - X[source]
    return near / reach[:, None], chosen / reach, new / reach


def spokes(ends: Floats) -> tuple[Floats, Floats]:
    return segments(np.stack([np.zeros_like(ends), ends], axis=1))


def _draw_new(figure: Figure, new: Floats, shares: Floats) -> None:
    """The new row, in its place and again on the straightened segment."""
    count, along = len(shares), 2 * shares - 1
    x, y = np.c_[new[:, 0], along], np.c_[new[:, 1], np.full(count, RULER)]
    figure.points(x, y, symbol="star", size=24, window=in_turn(count, 2))
    figure.points(x, y, GREEN, symbol="star", size=16, window=in_turn(count, 2))
    labels = [f"ξ = {share:.3f}" for share in shares.tolist()]
    place = along.clip(-0.65, 0.65), np.full(count, RULER + 0.22)
    figure.text(*place, labels, position="top center", size=17, window=in_turn(count))
