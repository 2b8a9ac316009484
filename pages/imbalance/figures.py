"""The plain model, and what a method that weights, copies or drops rows does to it."""

from collections.abc import Sequence

import numpy as np

from core.demos.leakage import Leakage
from core.imbalance import Trained
from core.logistic.model import Model
from core.utils.arrays import Floats
from ui.charts.plane import (
    draw_class,
    draw_classes,
    draw_points,
    plane_figure,
    segments,
    shade_probability,
    straight_boundaries,
)
from ui.data.points import Points
from ui.plotting.figure import Axis, Figure
from ui.plotting.palette import CLASS_SYMBOLS, GREEN, MUTED, RED

from .drawn import drawn_kept, shown_in_training
from .rebalancing import Rebalancing

GRID_SIZE = 48
FADED = 0.18
PLAIN_SIZE = 7.0


def empty(points: Points) -> Figure:
    figure = plane_figure(points.plane, "The samples so far, with no model fitted.")
    draw_points(figure, points)
    return figure


def dataset(run: Rebalancing) -> Figure:
    """Every sample, with a ring round each minority test sample that the plain model misses."""
    points, alt = run.points, "A rare class among a common one, and the plain model's boundary."
    figure = plane_figure(points.plane, alt)
    shade_probability(figure, *_on_grid(run, run.plain))
    draw_points(figure, points, size=PLAIN_SIZE)
    X, y = points.X[points.shown & points.held], points.y[points.shown & points.held]
    missed = (y == run.plain.task.minority_label) & (
        run.plain.predict(run.scaler.transform(X)) != y
    )
    figure.points(
        *X[missed].T, symbol="circle-open", size=16, opacity=0.7, name="missed in the test"
    )
    figure.line(*_line(run, run.plain), name="boundary")
    return figure


def reweighted(run: Rebalancing) -> Figure:
    """Training rows with an area that follows their weight or copies, and dropped rows faded."""
    points, trained = run.points, run.trained
    alt = "Training samples sized by their weight, and the boundary before and after."
    figure = plane_figure(points.plane, alt)
    shade_probability(figure, *_on_grid(run, trained))
    (X, y), shown = points.training, shown_in_training(run)
    gone, kept = shown & trained.dropped, drawn_kept(run)
    names = points.class_names
    draw_classes(figure, X[gone], y[gone], names, size=PLAIN_SIZE, opacity=FADED, listed=False)
    draw_classes(figure, X[kept], y[kept], names, size=marker_sizes(trained.weights[kept]))
    draw_before_and_after(figure, run)
    return figure


def noise(result: Leakage, leaky: bool) -> Figure:
    """Two of the noise features and, if `leaky`, the synthetic samples of one test fold."""
    alt = "Samples of noise. Synthetic samples in the test fold lie between real samples."
    axes = Axis("noise feature 1", -3, 3), Axis("noise feature 2", -3, 3)
    figure = Figure(
        *axes, alt=alt, title="Synthetic samples in one test fold" if leaky else "The samples"
    )
    made = result.resampled
    X, real = made.table[:, :2], len(made.table) - len(made.source)
    y = made.labels[:real]
    draw_classes(figure, X[:real], y, ("negative",), size=6, opacity=0.35, listed=False)
    if leaky:
        held, new, symbol = result.fold[real:] == 0, X[real:], CLASS_SYMBOLS[1]
        ends = np.stack([X[made.source[held]], X[made.neighbour[held]]], axis=1)
        figure.line(*segments(ends), MUTED, width=1, opacity=0.5)
        figure.points(new[~held, 0], new[~held, 1], GREEN, symbol=symbol, size=6, name="synthetic")
        figure.points(new[held, 0], new[held, 1], RED, symbol="star", size=10, name="in test fold")
    draw_class(figure, X[:real][y == 1], 1, size=13, name="positive")
    return figure


def marker_sizes(weights: Floats) -> Floats:
    """Area in proportion to weight, as far as the smallest stays visible."""
    relative = np.sqrt(weights / weights.max(initial=1e-9))
    largest = min(PLAIN_SIZE / relative.min(initial=1), 18)
    return np.maximum(largest * relative, 3)


def draw_before(figure: Figure, run: Rebalancing) -> None:
    figure.line(*_line(run, run.plain), MUTED, dash="dash", name="before")


def draw_before_and_after(figure: Figure, run: Rebalancing) -> None:
    draw_before(figure, run)
    figure.line(*_line(run, run.trained), name="after")


def lines_in_the_plane(run: Rebalancing, models: Sequence[Model], cuts: Sequence[float]) -> Floats:
    """Where each model's log-odds equal its cut, as (line, end, coordinate) in the data's units."""
    coef = np.array([model.coef for model in models]) / run.scaler.spread
    offset = np.array([model.intercept for model in models]) - cuts
    return straight_boundaries(run.points.plane, coef, offset - coef @ run.scaler.mean)


def _line(run: Rebalancing, trained: Trained) -> tuple[Floats, Floats]:
    assert isinstance(trained.model, Model), "An ensemble's boundary may bend."
    ends = lines_in_the_plane(run, [trained.model], [trained.threshold])[0]
    return ends[:, 0], ends[:, 1]


def _on_grid(run: Rebalancing, trained: Trained) -> tuple[Floats, Floats, Floats]:
    xs, ys, grid = run.points.plane.grid(GRID_SIZE)
    return xs, ys, trained.log_odds(run.scaler.transform(grid))
