"""Overfitting: a flexible model learns the copies that oversampling makes, not their class."""

import numpy as np
from cachetools.func import lru_cache

from core.demos.rebalancing import Oversampled
from core.utils.arrays import Floats
from ui.charts.curves import share_axis
from ui.charts.plane import boundary, draw_class, draw_classes, plane_figure, shade_probability
from ui.controls.typeset import latex
from ui.data.methods import choose_settings
from ui.data.points import Plane
from ui.framework.view import View
from ui.plotting.figure import Axis, Figure
from ui.plotting.formats import percent
from ui.plotting.palette import INK, RED

from .figures import marker_sizes
from .shared import DRAWS

DEGREES = (1, 2, 4, 8)
RATIOS = (0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0)
WIDE_GAP = 0.25  # Between the two recalls. With 15 positives to train on, less can be luck.
PLANE = Plane(("x₁", "x₂"), np.zeros(2), np.ones(2))


def draw(view: View) -> None:
    ratio = choose_settings(view, ("ratio",), seed=0).ratio
    degree = view.int_choice("degree", "Polynomial degree", DEGREES, 8)
    seed = view.int_choice("draw", "Random dataset", DRAWS, 1) - 1
    result = Oversampled(degree, ratio, seed)
    view.show(_plane(result), _recalls(_sweep(degree, seed), ratio, result), columns="3fr 2fr")
    _report(view, result)
    if degree > 1:
        straight = percent(Oversampled(1, ratio, seed).test_recall, 0)
        view.prose(
            f"A straight boundary, at the same ratio, finds {straight} of the test positives."
        )


@lru_cache(maxsize=len(DEGREES) * len(DRAWS))
def _sweep(degree: int, seed: int) -> Floats:
    """The ratio, the training recall and the test recall, (3, len(RATIOS))."""
    fits = [Oversampled(degree, ratio, seed) for ratio in RATIOS]
    return np.array([RATIOS, [r.training_recall for r in fits], [r.test_recall for r in fits]])


def _report(view: View, result: Oversampled) -> None:
    task, recalls = result.trained.task, (result.training_recall, result.test_recall)
    distinct, copies, gap = len(task.minority), task.shortfall, recalls[0] - recalls[1]
    view.formula(latex(r"\text{recall} = \frac{\text{positives found}}{\text{positives}}", True))
    sizes = distinct, len(result.test_positives)
    rows = [
        (name, f"{recall * size:.0f} of {size}", percent(recall, 0))
        for name, recall, size in zip(("Training", "Test"), recalls, sizes, strict=True)
    ]
    view.table(("", "Found", "Recall"), rows)
    view.prose(
        f"There are {distinct} positives and {len(task.majority)} negatives to train on. ",
        f"Random oversampling adds {copies} copies, shown as larger markers. " * bool(copies),
        "Regularization is very weak, so that the model is free to bend.",
    )
    view.facts |= {"training_recall": recalls[0], "test_recall": recalls[1], "copies": copies}
    view.facts |= {"distinct": distinct, "gap": gap}
    found = (
        f"The model finds {percent(recalls[0], 0)} of the training positives and "
        f"{percent(recalls[1], 0)} of the test positives."
    )
    if not copies:
        view.notice(found, " Raise the ratio to add copies of the training positives.")
    elif gap < WIDE_GAP:
        view.notice(found, " A much wider gap between the two would be overfitting.")
    else:
        view.notice(found, " That gap is overfitting: the boundary follows the copied samples.")


def _plane(result: Oversampled) -> Figure:
    alt = "A curved boundary around the copied positives, and the test positives that it misses."
    figure = plane_figure(PLANE, alt)
    xs, ys, grid = PLANE.grid(70)
    log_odds, trained = result.log_odds(grid), result.trained
    shade_probability(figure, xs, ys, log_odds)
    positives = result.test_positives
    draw_class(figure, positives, 1, hollow=True, size=6, opacity=0.6, name="test positive")
    sizes = marker_sizes(trained.weights).clip(min=5)
    draw_classes(figure, result.X, trained.task.y, ("negative", "positive"), size=sizes)
    figure.line(*boundary(xs, ys, log_odds))
    return figure


def _recalls(sweep: Floats, ratio: float, result: Oversampled) -> Figure:
    """The curves grow with the ratio, and end at the current fit."""
    alt = "Recall on the training samples and on the test samples, as more copies are added."
    figure = Figure(Axis("minority ÷ majority", 0, 1.04), share_axis("recall"), alt=alt)
    now = ratio, result.training_recall, result.test_recall
    ratios, training, test = np.column_stack([sweep[:, sweep[0] < ratio], now])
    figure.line(ratios, training, INK, name="training")
    figure.line(ratios, test, RED, dash="dash", name="test")
    figure.points(ratio, result.training_recall, INK, size=12)
    figure.points(ratio, result.test_recall, RED, size=12)
    return figure
