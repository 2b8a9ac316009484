"""Cleaning as frames for the player: what is removed, and a close-up of the reason."""

import numpy as np

from core.imbalance import Cleaning
from core.utils.arrays import Floats, Ints
from ui.charts.plane import draw_class, plane_figure
from ui.plotting.diagram import Diagram
from ui.plotting.figure import Axis, Figure, Window, gapped
from ui.plotting.palette import CLASS_COLORS, CLASS_SYMBOLS, GREEN, MUTED, PINK

from .close_up_figures import CIRCLE, spokes
from .drawn import drawn_synthetic, shown_in_training
from .figures import FADED, draw_before_and_after
from .rebalancing import Rebalancing
from .step_figures import runs

SYNTHETIC = 2  # The group that follows the two classes.


def removals(run: Rebalancing, cleaning: Cleaning, done: Ints) -> Figure:
    """Frame f has crossed out the first done[f] of the removed samples."""
    alt = "Samples whose neighbours are of the other class are crossed out in turn."
    figure = plane_figure(run.points.plane, alt)
    X, gone = run.scaler.inverse_transform(cleaning.table), np.flatnonzero(cleaning.removed)
    real, latest = len(run.trained.task.y), gone[done[1:] - 1]
    drawn = np.zeros(len(X), bool)
    drawn[:real], drawn[real + drawn_synthetic(run)] = shown_in_training(run), True
    drawn[latest] = True
    # Removed samples come first, in their turn, so that each frame shows a tail of this order.
    order = np.r_[gone, np.flatnonzero(~cleaning.removed)]
    turns = np.flatnonzero(drawn[order])
    groups = np.where(order[turns] < real, cleaning.labels[order[turns]], SYNTHETIC)
    rare = run.trained.task.minority_label
    for group in (1 - rare, SYNTHETIC, rare):
        color, symbol, name = _looks(run)[group]
        own = turns[groups == group]
        x, y = X[order[own]].T
        left = own.searchsorted(done)
        figure.points(x, y, color, symbol=symbol, size=7, opacity=FADED, window=(0, left))
        figure.points(x, y, color, symbol=symbol, size=7, name=name, window=(left, len(own)))
    crossed = turns[turns < len(gone)]
    so_far = 0, crossed.searchsorted(done)
    figure.points(*X[gone[crossed]].T, symbol="x", size=7, name="removed", window=so_far)
    figure.points(*X[latest].T, symbol="square-open", size=19, window=_each(len(latest), 1))
    draw_before_and_after(figure, run)
    return figure


def _looks(run: Rebalancing) -> list[tuple[str, str, str]]:
    """The colour, shape and legend entry of each class, and then of the synthetic samples."""
    classes = zip(CLASS_COLORS, CLASS_SYMBOLS, ("", ""), strict=False)
    symbol = CLASS_SYMBOLS[run.trained.task.minority_label]
    return [*classes, (GREEN, symbol, "synthetic" if run.trained.synthetic else "")]


def close_up(cleaning: Cleaning, removals: Ints) -> Figure:
    """Each frame's sample x is at the centre, and the farthest of its neighbours on the circle."""
    reach = 2.1 if cleaning.neighbours.shape[1] == 1 else 1.25  # A link has two circles.
    axes = Axis("", -reach, reach), Axis("", -reach, reach)
    alt = "A close-up of the removed sample x, joined to the nearest neighbours."
    figure = Diagram(*axes, alt=alt, title="Close-up", aspect=1)
    rows, near = np.flatnonzero(cleaning.removed)[removals], cleaning.neighbours[removals]
    (count, k), X = near.shape, cleaning.table
    offsets = X[near] - X[rows, None]
    radius = np.linalg.norm(offsets, axis=2).max(axis=1, initial=0)
    radius[radius == 0] = 1  # Every neighbour is a copy of the sample.
    ends = (offsets / radius[:, None, None]).reshape(-1, 2)
    _draw_circles(figure, np.zeros((count, 2)))
    if k == 1:
        _draw_circles(figure, ends)
    figure.line(*spokes(ends), PINK, width=4, window=_each(count, 3 * k))
    labels = cleaning.labels[np.c_[rows, near]]
    places = np.concatenate([np.zeros((count, 1, 2)), ends.reshape(count, k, 2)], axis=1)
    for label in (0, 1):
        own = labels == label
        draw_class(figure, places[own], label, size=15, window=runs([0, *own.sum(axis=1)]))
    after_first = 0, np.r_[0, np.ones(count, int)]
    figure.points(0, 0, symbol="square-open", size=26, window=after_first)
    figure.text(0, -0.1 * reach, "x", position="bottom center", size=16, window=after_first)
    waiting = "Nothing is removed yet" if count else "Nothing is removed"
    figure.text(0, 0, waiting, MUTED, size=15, window=(0, 1 - after_first[1]))
    return figure


def _draw_circles(figure: Figure, centres: Floats) -> None:
    """No other sample lies inside one."""
    x, y = (gapped(centres[:, [axis]] + CIRCLE[axis]) for axis in (0, 1))
    window = _each(len(centres), CIRCLE.shape[1] + 1)
    figure.line(x, y, MUTED, width=1.2, dash="dot", window=window)


def _each(frames: int, points: int) -> Window:
    """Nothing in the opening frame, and then so many points in each."""
    return runs([0, *[points] * frames])
