"""SMOTE row by row, and the ensembles member by member, as frames for the player."""

from collections.abc import Sequence

import numpy as np

from core.imbalance import Ensemble, Synthetic
from core.utils.arrays import Floats, Ints
from ui.charts.plane import boundaries, draw_class, plane_figure, segments
from ui.plotting.figure import Figure, Window, in_turn
from ui.plotting.palette import CLASS_SYMBOLS, GREEN, PINK, RED

from .drawn import drawn_of, drawn_synthetic
from .figures import FADED, PLAIN_SIZE, draw_before, draw_before_and_after, lines_in_the_plane
from .rebalancing import Rebalancing

ONE_BY_ONE, IN_BATCHES = 20, 12  # Frames that add one new row, and frames that add many.


def frame_rows(new_rows: int) -> Ints:
    """The synthetic row whose making each frame shows. The last frame has the last row."""
    later = np.linspace(min(ONE_BY_ONE, new_rows) - 1, new_rows - 1, IN_BATCHES + 1)
    return np.union1d(np.arange(min(ONE_BY_ONE, new_rows)), later.round().astype(np.intp))


def bridge_rows(made: Synthetic) -> Ints:
    """The new rows that have the outlier, which is the last training row, at one end."""
    outlier = len(made.table) - len(made.source) - 1
    return np.flatnonzero((made.source == outlier) | (made.neighbour == outlier))


def draw_bridge(figure: Figure, run: Rebalancing, made: Synthetic, frames: Ints) -> None:
    rows = np.intersect1d(bridge_rows(made), np.union1d(frames, drawn_synthetic(run)))
    symbol = CLASS_SYMBOLS[run.trained.task.minority_label]
    ends = np.unique(np.c_[made.source[rows], made.neighbour[rows]], axis=0)
    figure.line(*segments(run.points.training[0][ends]), RED, width=1.5, opacity=0.6)
    x, y = run.scaler.inverse_transform(made.rows[rows]).T
    figure.points(x, y, RED, symbol=symbol, size=12, window=_so_far(rows, frames))
    x, y = run.points.X[-1]
    figure.points(x, y, symbol="circle-open", size=24)
    figure.text(x, y, "outlier\u2003", position="middle left", size=16)


def synthesis(run: Rebalancing, made: Synthetic | None, frames: Ints) -> Figure:
    """With nothing `made` the legend is the same, so that the plot holds still under a slider."""
    alt = "Synthetic samples appear, each on the segment from a minority sample to a neighbour."
    figure = plane_figure(run.points.plane, alt if made else "The classes already meet the ratio.")
    X, task = run.points.training[0], run.trained.task
    sources, label = task.minority.searchsorted(drawn_of(run, task.minority)), task.minority_label
    new, so_far, sampling_weights = np.empty((2, 0)), None, np.ones(len(task.minority))
    if made:
        drawn = np.union1d(frames, drawn_synthetic(run))
        new, so_far = run.scaler.inverse_transform(made.rows[drawn]).T, _so_far(drawn, frames)
        sampling_weights = made.sampling_weights / made.sampling_weights.max()
    draw_class(figure, X[drawn_of(run, task.majority)], 1 - label, size=PLAIN_SIZE, opacity=0.45)
    symbol = CLASS_SYMBOLS[label]
    figure.points(
        new[0], new[1], GREEN, symbol=symbol, size=7, opacity=0.75, name="synthetic", window=so_far
    )
    size = 5 + 9 * sampling_weights[sources] if np.ptp(sampling_weights) else 10.0
    draw_class(figure, X[task.minority[sources]], label, size=size)
    draw_before_and_after(figure, run)
    if made:
        _draw_construction(figure, run, made, frames)
    else:
        figure.points([], [], symbol="square-open", size=19, name="sample x")
    return figure


def _draw_construction(figure: Figure, run: Rebalancing, made: Synthetic, frames: Ints) -> None:
    """Each frame's row, its chosen segment and the new row on it. The close-up has the rest."""
    X, count = run.points.training[0], len(frames)
    source, chosen = X[made.source[frames]], X[made.neighbour[frames]]
    segment = np.stack([source, chosen], axis=1)
    figure.line(*segments(segment), PINK, width=4, window=in_turn(count, 3))
    label = run.trained.task.minority_label  # The ends may not be among those that are drawn.
    draw_class(figure, segment, label, size=10, window=in_turn(count, 2))
    figure.points(*source.T, symbol="square-open", size=19, name="sample x", window=in_turn(count))
    new = run.scaler.inverse_transform(made.rows[frames])
    figure.points(*new.T, symbol="star", size=14, window=in_turn(count))


def members(run: Rebalancing, ensemble: Ensemble) -> Figure:
    """Each member's subset and line and, in a cascade, what it drops; and the pool so far."""
    alt = "Each member's balanced subset and its line, and the boundary of the members so far."
    figure = plane_figure(run.points.plane, alt)
    X, task, count = run.points.training[0], run.trained.task, len(ensemble.members)
    label, names = task.minority_label, run.points.class_names
    _draw_majority(figure, run, ensemble)
    minority = drawn_of(run, task.minority)
    subsets = np.array([member.subset[: len(minority)] for member in ensemble.members])
    this_subset = in_turn(count, subsets.shape[1])
    draw_class(figure, X[subsets], 1 - label, size=10, name=names[1 - label], window=this_subset)
    draw_class(figure, X[minority], label, size=10, name=names[label])
    models, cuts = zip(*((m.model, m.threshold) for m in ensemble.members), strict=True)
    lines = segments(lines_in_the_plane(run, models, cuts))
    start, stop = in_turn(count, 3)
    figure.line(*lines, PINK, width=1, opacity=0.5, window=(0, stop))
    figure.line(*lines, PINK, width=3, name="member", window=(start, stop))
    draw_before(figure, run)
    pooled, lengths = _running_boundaries(run, ensemble)
    figure.line(*pooled, name="ensemble", window=runs(lengths))
    return figure


def _running_boundaries(run: Rebalancing, ensemble: Ensemble) -> tuple[Floats, list[int]]:
    """The boundary after each member, as x and y end to end (2, m), and the length of each."""
    xs, ys, grid = run.points.plane.grid(20)
    so_far = np.array([*ensemble.running_log_odds(run.scaler.transform(grid))])
    curves = boundaries(xs, ys, so_far)
    return np.vstack(curves).T, [len(curve) for curve in curves]


def _draw_majority(figure: Figure, run: Rebalancing, ensemble: Ensemble) -> None:
    """Faded, but for the rows that a cascade still has; those that it drops now are crossed."""
    X, shown = run.points.training[0], drawn_of(run, run.trained.task.majority)
    label = 1 - run.trained.task.minority_label
    if not run.is_cascade:
        draw_class(figure, X[shown], label, size=PLAIN_SIZE, opacity=FADED * 1.3)
        return
    rounds = len(ensemble.members)
    dropped_in = np.full(len(X), rounds)
    for done, member in enumerate(ensemble.members):
        dropped_in[member.dropped] = done
    X = X[shown[dropped_in[shown].argsort(kind="stable")]]
    start, stop = runs(np.bincount(dropped_in[shown], minlength=rounds)[:rounds].tolist())
    draw_class(figure, X, label, size=PLAIN_SIZE, opacity=FADED * 0.6, window=(0, stop))
    draw_class(figure, X, label, size=6, opacity=0.7, window=(stop, len(X)))
    figure.points(*X.T, symbol="x", size=6, name="removed", window=(start, stop))


def _so_far(drawn: Ints, frames: Ints) -> Window:
    """Each frame shows those of the `drawn` new rows that have been made by then."""
    return 0, drawn.searchsorted(frames, "right")


def runs(lengths: Sequence[int]) -> Window:
    """Frame k shows the k-th run of points, where runs differ in length."""
    stop = np.cumsum(lengths)
    return stop - lengths, stop
