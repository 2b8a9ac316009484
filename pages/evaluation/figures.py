"""The figures of the Evaluation page."""

from collections.abc import Sequence

import numpy as np

from core.demos.areas import Pairs, joined_precision
from core.logistic.links import logit
from core.metrics.confusion import Confusion
from core.metrics.curves import Curve
from core.model_selection.holdout import Holdout, class_histograms
from ui.charts.curves import MAX_POINTS, pr_figure, pr_steps, roc_figure, roc_line
from ui.charts.plane import draw_class
from ui.plotting.figure import Axis, Figure, in_turn
from ui.plotting.palette import ACCENT, CLASS_COLORS, INK, MUTED, RED, SKY

from .models import ScoredModel

BINS = 36
MAX_LOG_ODDS = 12  # Log-odds past this are drawn at the end of the axis.
MARKED_PROBABILITIES = (0.0001, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999)


def score_axis(holdout: Holdout) -> Axis:
    """Evenly spaced in log-odds, where scores spread out, but labelled with probabilities."""
    ends = np.floor(min(holdout.log_odds.min(), -1)), np.ceil(max(holdout.log_odds.max(), 1))
    low, high = np.clip(ends, -MAX_LOG_ODDS, MAX_LOG_ODDS)
    marked = MARKED_PROBABILITIES[:: 1 if high - low < 17 else 2]
    ticks = [(float(logit(p)), f"{p:g}") for p in marked]
    return Axis("predicted probability p, on a log-odds scale", low, high, ticks=ticks)


def distributions(holdout: Holdout, names: Sequence[str]) -> Figure:
    """Positives above the line and negatives below, each as a share of its own class."""
    axis = score_axis(holdout)
    edges = np.linspace(axis.low, axis.high, BINS + 1)
    shares = class_histograms(holdout, edges)
    reach = 1.35 * shares.max()
    alt = "How the test scores of each class are spread: positives up, negatives down."
    figure = Figure(axis, Axis("fraction of class", -reach, reach, ticks=[(0, "0")]), alt=alt)
    for label, sign in ((1, 1), (0, -1)):
        spans, heights = (edges[:-1], edges[1:]), (0, sign * shares[label])
        figure.boxes(spans, heights, CLASS_COLORS[label], opacity=0.7, name=names[label])
    return figure


def draw_threshold(figure: Figure, threshold: float, counts: Confusion[float]) -> None:
    """The line that splits both classes, with each of the four parts named in its corner."""
    x, y = figure.x, figure.y
    at = float(np.clip(threshold, x.low, x.high))
    figure.boxes((at, x.high), (y.low, y.high), MUTED, opacity=0.12)
    figure.vline(at, ACCENT, width=2.5, dash="solid")
    inset = 0.01 * (x.high - x.low)
    for across, side, (above, below) in (
        (x.low + inset, "right", (f"FN {counts.fn:,.0f}", f"TN {counts.tn:,.0f}")),
        (x.high - inset, "left", (f"TP {counts.tp:,.0f}", f"FP {counts.fp:,.0f}")),
    ):
        heights = [0.84 * y.high, 0.84 * y.low]
        figure.text([across] * 2, heights, [above, below], position=f"middle {side}", size=15)
    figure.handle("scores", at, 0)
    figure.surface("scores", "ew-resize")


def curves(
    models: Sequence[ScoredModel], drawn: Sequence[Curve], rate: float
) -> tuple[Figure, Figure]:
    """Each model's ROC and PR curve, where a share `rate` of the samples is positive."""
    roc, pr = roc_figure("ROC"), pr_figure(rate, "Precision-recall")
    for model, curve in reversed(list(zip(models, drawn, strict=True))):
        roc.line(*roc_line(curve), model.color, width=2, dash=model.dash)
        pr.line(*pr_steps(curve), model.color, width=2, dash=model.dash)
    return roc, pr


def places(counts: Confusion[float]) -> tuple[tuple[float, float], tuple[float, float]]:
    """A threshold's point on the ROC and the PR curve. PR's is (0, 1) if precision is 0/0."""
    precision = 1.0 if np.isnan(counts.precision) else counts.precision
    return (counts.false_positive_rate, counts.recall), (counts.recall, precision)


def predicted_positives(counts: Confusion[float], names: Sequence[str]) -> Figure:
    """One bar: the predicted positives, by their actual class."""
    alt = "The fractions of true and false positives among the predicted positives."
    axes = Axis("", 0, 1, format=".0%"), Axis("", 0, 1, ticks=[])
    figure = Figure(*axes, alt=alt, title="Predicted positives, by actual class")
    true, false = np.nan_to_num([counts.precision, 1 - counts.precision])
    figure.boxes((0, true), (0.1, 1), CLASS_COLORS[1], name=f"TP ({names[1]})")
    figure.boxes((true, true + false), (0.1, 1), CLASS_COLORS[0], name=f"FP ({names[0]})")
    return figure


def pairs_in_the_square(models: Sequence[ScoredModel], pairs: Pairs) -> Figure:
    """The area under the ROC curve, filling with pairs: those that the positive wins fall in it."""
    figure = roc_figure("Pairs that the positive wins fall under the ROC curve")
    frames = len(pairs.wins)
    x, y = roc_line(models[0].holdout.curve)
    figure.area(np.r_[x, 1], np.r_[y, 0], SKY, opacity=0.2)
    for model in reversed(models):
        figure.line(*roc_line(model.holdout.curve), model.color, width=2, dash=model.dash)
    for result, color, symbol, name in (
        (1, INK, "circle", "win"),
        (0, RED, "x", "loss"),
        (0.5, MUTED, "square-open", "tie"),
    ):
        if (these := pairs.wins == result).any():
            (x, y), so_far = pairs.places[these].T, (0, these.cumsum())
            figure.points(x, y, color, symbol=symbol, size=7, name=name, window=so_far)
    figure.points(*pairs.places.T, symbol="circle-open", size=18, window=in_turn(frames))
    return figure


def draw_pairs(figure: Figure, pairs: Pairs) -> None:
    """On the distributions, the two samples of each frame's pair."""
    frames, x = len(pairs.wins), np.clip(pairs.scores, figure.x.low, figure.x.high)
    heights = np.tile([0.75 * figure.y.low, 0.75 * figure.y.high], (frames, 1))
    for label in (0, 1):
        stems = np.repeat(x[:, label], 2), np.c_[np.zeros(frames), heights[:, label]]
        figure.line(*stems, width=2, window=in_turn(frames, 2))
        tips = np.c_[x[:, label], heights[:, label]]
        draw_class(figure, tips, label, size=16, window=in_turn(frames))


def steps_and_lines(curve: Curve, rate: float, lines: bool) -> Figure:
    """The steps whose area is average precision and, with `lines`, the trapezoids' tops."""
    figure = pr_figure(rate, "Precision-recall")
    x, y = pr_steps(curve)
    figure.area(np.r_[0, x, 1], np.r_[0, y, 0], SKY, opacity=0.3)
    figure.line(x, y, width=2, name="steps (average precision)")
    corners = curve.corners().thinned(MAX_POINTS)
    if lines:
        recall, precision = corners.recall, joined_precision(corners)
        figure.area(np.r_[recall, x[::-1]], np.r_[precision, y[::-1]], RED, opacity=0.2)
        figure.line(recall, precision, RED, width=2, dash="dash", name="straight lines")
    if len(corners.tp) < 30:
        figure.points(corners.recall, corners.precision, size=10, name="a threshold")
    return figure
