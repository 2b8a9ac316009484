"""The Regularization page's figures of one weight: its runaway, and its prior and posterior."""

import numpy as np

from core.arrays import Floats, Ints
from core.links import sigmoid
from core.posterior import Posterior

from .figure import Axis, Figure, growing, in_turn
from .palette import GREEN, INK, MUTED, PINK
from .plane import draw_classes

PLACES = 3 * np.linspace(-1, 1, 101) ** 3  # Densest where a steep sigmoid bends.


def _labels(x: Floats, y: Ints, alt: str, size: float) -> Figure:
    ticks = [(0, "0"), (0.5, "0.5"), (1, "1")]
    figure = Figure(Axis("x", -3, 3), Axis("probability p", -0.1, 1.1, ticks=ticks), alt=alt)
    draw_classes(figure, np.column_stack([x, y]), y, ("class 0", "class 1"), size=size)
    return figure


def sharpening(x: Floats, y: Ints, w: Floats) -> Figure:
    """The sigmoid at the player's step, over those of the steps before."""
    figure = _labels(x, y, "Two classes along x, and the sigmoid at each step of the fit.", 12)
    run = np.append(PLACES, np.nan)
    xs, curves = np.tile(run, len(w)), sigmoid(np.outer(w, run))
    start, stop = in_turn(len(w), len(run))
    figure.line(xs, curves, MUTED, width=1, opacity=0.6, name="earlier steps", window=(0, start))
    figure.line(xs, curves, width=3, window=(start, stop))
    return figure


def climbs(run: tuple[Floats, Floats], free: tuple[Floats, Floats]) -> list[Figure]:
    """The weight and the likelihood step by step, beside those of a run with no penalty."""
    steps = np.arange(len(run[0]))
    across = Axis("Newton step", -0.4, steps[-1] + 0.4)
    axes = (Axis("weight w", 0, 1.1 * free[0].max()), Axis("likelihood", -0.05, 1.08))
    figures = [Figure(across, up, alt=f"The {up.title} at each step of the fit.") for up in axes]
    for figure, values, unpenalised, name in zip(figures, run, free, ("λ = 0", ""), strict=True):
        figure.line(steps, unpenalised, MUTED, width=1.5, dash="dash", name=name)
        figure.line(steps, values, window=growing(len(steps)))
        figure.points(steps, values, size=11, window=in_turn(len(steps)))
    figures[1].across(1)
    return figures


def beliefs(belief: Posterior) -> Figure:
    """Prior, likelihood and posterior. Each is scaled to one height, so the axes hold still."""
    w = belief.w
    figure = Figure(
        Axis("weight w", w[0], w[-1]),
        Axis("relative height", 0, 1.18, ticks=[(0, "0"), (0.5, "0.5"), (1, "1")]),
        alt="The prior, the likelihood and the posterior of one weight, with their peaks marked.",
    )
    prior, likelihood, both = (
        curve / curve.max() for curve in (belief.prior, belief.likelihood, belief.posterior)
    )
    figure.area(np.r_[w[0], w, w[-1]], np.r_[0, both, 0], GREEN, opacity=0.18)
    figure.line(w, prior, PINK, dash="dot", name="prior")
    figure.line(w, likelihood, INK, dash="dash", name="likelihood")
    figure.line(w, both, GREEN, width=3, name="posterior")
    for peak, color, label, side in (
        (belief.most_probable, GREEN, "MAP", "left"),
        (belief.most_likely, INK, "maximum likelihood", "right"),
    ):
        if peak is not None:
            figure.line([peak, peak], [0, 1], color, width=1.2)
            figure.points(peak, 1, color)
            figure.text(peak, 1.08, f" {label} ", color, position=f"middle {side}")
    return figure


def estimates(x: Floats, y: Ints, belief: Posterior) -> Figure:
    figure = _labels(x, y, "The rows, with the MAP and the maximum-likelihood sigmoids.", 9)
    for w, color, dash, name in (
        (belief.most_likely, INK, "dash", "maximum likelihood"),
        (belief.most_probable, GREEN, "solid", "MAP"),
    ):
        figure.line(
            PLACES, sigmoid((np.nan if w is None else w) * PLACES), color, dash=dash, name=name
        )
    return figure
