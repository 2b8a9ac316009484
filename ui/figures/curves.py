"""Axes and traces for ROC, precision-recall and calibration curves."""

import numpy as np

from core.arrays import Floats
from core.calibration import Calibration
from core.curves import Curve

from .figure import Axis, Figure, gapped
from .palette import MUTED

MOST_POINTS = 240
SHARE_TICKS = ((0, "0"), (0.25, ""), (0.5, "0.5"), (0.75, ""), (1, "1"))


def share_axis(title: str) -> Axis:
    """From 0 to 1, with room for a line that runs along either end."""
    return Axis(title, -0.03, 1.03, ticks=SHARE_TICKS)


def roc_figure(title: str = "ROC curve") -> Figure:
    """Empty axes, with the diagonal that guessing would follow."""
    alt = "Recall against false positive rate, as the threshold falls."
    figure = Figure(share_axis("false positive rate"), share_axis("recall"), alt=alt, title=title)
    figure.line([0, 1], [0, 1], MUTED, width=1.2, dash="dot")
    return figure


def pr_figure(prevalence: float, title: str = "Precision-recall curve") -> Figure:
    """Empty axes, with the level that guessing would keep."""
    alt = "Precision against recall, drawn as steps, as the threshold falls."
    figure = Figure(share_axis("recall"), share_axis("precision"), alt=alt, title=title)
    figure.across(prevalence)
    return figure


def calibration_figure(title: str = "Calibration") -> Figure:
    """Empty axes, with the diagonal that true probabilities would follow."""
    alt = "The share of rows that are positive, against the probability that they were given."
    axes = share_axis("predicted probability p"), share_axis("share positive")
    figure = Figure(*axes, alt=alt, title=title)
    figure.line([0, 1], [0, 1], MUTED, width=1.2, dash="dot")
    return figure


def roc_line(curve: Curve) -> tuple[Floats, Floats]:
    drawn = curve.corners().thinned(MOST_POINTS)
    return drawn.false_positive_rate, drawn.recall


def pr_steps(curve: Curve) -> tuple[Floats, Floats]:
    """Each gain in recall, level at the precision that it ends with."""
    drawn = curve.corners().thinned(MOST_POINTS)
    return np.repeat(drawn.recall, 2)[1:-1], np.repeat(drawn.precision[1:], 2)


def draw_calibration(
    figure: Figure,
    bins: Calibration,
    color: str,
    *,
    name: str = "",
    dash: str = "solid",
    whiskers: bool = False,
) -> None:
    if whiskers:
        x, y = np.c_[bins.predicted, bins.predicted], np.c_[bins.low, bins.high]
        figure.line(gapped(x), gapped(y), color, width=1.5, opacity=0.5)
    figure.line(bins.predicted, bins.observed, color, width=2, dash=dash, name=name)
    figure.points(bins.predicted, bins.observed, color, size=7)
