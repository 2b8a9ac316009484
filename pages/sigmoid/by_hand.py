"""Fitting a sigmoid to one feature by hand, and then by maximum likelihood."""

import math
from dataclasses import replace

import numpy as np

from core import InputError, Model, fit
from core.demos.alternatives import least_squares_line
from core.logistic.links import cross_entropy, logit
from core.preprocessing.scaler import StandardScaler
from core.utils.arrays import Floats
from ui.controls.typeset import latex, with_math
from ui.data.points import named_classes, sampling_note, shown_rows
from ui.data.sources import Source, choose_columns, choose_data, sample
from ui.framework.view import View
from ui.plotting.figure import Axis, Figure
from ui.plotting.formats import number, signed, significant
from ui.plotting.palette import MUTED, RED

from . import figures

CHALLENGER = 31.0  # The air temperature, in °F, at the launch of 28 January 1986.
MAX_SHOWN = 200
DIGITS = 4


class Feature:
    """One column, standardised for the sliders: in its own units, w and b are correlated."""

    def __init__(self, source: Source, name: str) -> None:
        known = ~np.isnan(source.columns[name])
        self.x, self.y = x, y = source.columns[name][known], source.dataset.y[known]
        if len(np.unique(y)) < 2 or np.ptp(x) == 0:
            raise InputError(
                f"{name} needs to vary, and to be known in both classes. Choose another."
            )
        low = min(x.min(), CHALLENGER) if source is sample("orings") else x.min()
        margin = 0.05 * (x.max() - low)
        self.axis = Axis(name, low - margin, x.max() + margin)
        self.shown = shown_rows(y, MAX_SHOWN)
        self.note = sampling_note(y, self.shown, int((~known).sum()))
        self.scale = StandardScaler.fit(x[:, None])
        self.best = fit(self.scale.transform(x[:, None]), y)  # Of the standardised feature.

    @property
    def handles(self) -> Floats:
        """Where along x the curve can be held."""
        return self.x.min() + np.ptp(self.x) * np.array([0.1, 0.85])


def draw(view: View) -> None:
    source = choose_data(view, "orings")
    assert isinstance(source, Source)
    [name] = choose_columns(view, source, feature="Feature x")
    feature = view.cached("feature", (source, name), lambda: Feature(source, name))
    line = feature.scale.in_original_units(_read_curve(view, feature))
    view.button("best", "Go to maximum likelihood", main=True, disabled=not feature.best.converged)
    straight = view.switch("straight", "Least-squares line")

    def curve(x: Floats) -> Floats:
        return line.probabilities(x[:, None])

    x, y = feature.x[feature.shown], feature.y[feature.shown]
    names = named_classes(source.dataset.target, source.dataset.class_names)
    figure = figures.hand_fit(feature.axis, x, y, names, curve)
    losses = cross_entropy(line.log_odds(feature.x[:, None]), feature.y)
    _likelihood(view, feature, line, float(losses.sum()))
    places = np.array([feature.x.min(), feature.x.max()])
    if is_orings := source is sample("orings"):
        places[0] = CHALLENGER
        figure.line([CHALLENGER] * 2, [-9, 9], MUTED, width=1.2, dash="dot")
        figure.text(CHALLENGER, -0.1, " Challenger, 31 °F", MUTED, position="middle right")
        view.facts["at_31"] = curve(places)[0]
    heights = _straight_line(view, figure, feature, places) if straight else None
    _predictions(view, places, " °F" * is_orings, curve(places), heights)
    for side, place, height in zip("01", feature.handles, curve(feature.handles), strict=True):
        figure.handle(f"knob{side}", place, height)
    bars = figures.likelihoods(x, y, np.exp(-losses[feature.shown]), name)
    view.show(figure, bars, grid="a / b", rows="7fr 3fr")
    # The likelihood is flat at its peak, so only the coefficients can tell who is there.
    is_best = _coefficients(line) == _coefficients(feature.scale.in_original_units(feature.best))
    view.facts["is_best"] = is_best
    view.notice(_remark(feature, is_best, heights))
    view.prose(
        with_math(
            r"The likelihood $L$ is the product of the bars: the probabilities given to the "
            r"$n = #n$ labels. The mean cross-entropy is also called the log loss. ",
            n=f"{len(feature.y):,}",
        ),
        "No launch here was nearly as cold as 31 °F: that is an extrapolation." * is_orings,
        feature.note,
    )


def _read_curve(view: View, feature: Feature) -> Model:
    """The user's curve, as a model of the standardised feature."""
    best, settings = feature.best, view.query
    reach = max(abs(best.coef[0]), abs(best.intercept)) if best.converged else 16
    limit = max(6, math.ceil(1.25 * reach))
    if view.changed("data", "feature"):
        settings.clear("slope", "level")
    if view.pressed("best"):
        settings.set("slope", best.coef[0])
        settings.set("level", best.intercept)
    places = feature.scale.transform(feature.handles[:, None])[:, 0]
    for side in (0, 1):
        if pointer := view.dragged(f"knob{side}"):
            slope, level = (settings.number(k, -limit, limit, 0, False) for k in ("slope", "level"))
            heights = slope * places + level
            heights[side] = logit(np.clip(pointer.y, 0.001, 0.999))
            slope = (heights[1] - heights[0]) / (places[1] - places[0])
            settings.set("slope", round(slope, 3))
            settings.set("level", round(heights[0] - slope * places[0], 3))
    slope = view.slider("slope", "Weight, standardised", -limit, limit, 0)
    return Model(
        np.array([slope]), view.slider("level", "Log-odds at the mean of x", -limit, limit, 0)
    )


def _coefficients(line: Model) -> dict[str, str]:
    return {"w": significant(line.coef[0], DIGITS), "b": signed(line.intercept, DIGITS)}


def _likelihood(view: View, feature: Feature, line: Model, total: float) -> None:
    """`total` is the samples' summed cross-entropy under the user's curve."""
    view.formula(
        latex(r"p = \sigma(#w x #b)", **_coefficients(line)),
        latex(r"\text{mean cross-entropy} = -\frac{1}{n} \ln L"),
    )
    totals, n = [total], len(feature.y)
    if feature.best.converged:
        z = feature.best.log_odds(feature.scale.transform(feature.x[:, None]))
        totals.append(float(cross_entropy(z, feature.y).sum()))
    view.table(
        ("", "Yours", "Best")[: 1 + len(totals)],
        [
            (with_math("Likelihood $L$"), *(_exponential(-each) for each in totals)),
            ("Log-likelihood", *(number(-each) for each in totals)),
            ("Mean cross-entropy", *(number(each / n, 4) for each in totals)),
        ],
        marked=2,
    )
    view.facts |= {"w": line.coef[0], "total": total, "excess": total - totals[-1]}


def _exponential(power: float) -> str:
    """e to a power that may be far too negative for a float."""
    exponent, fraction = divmod(power / math.log(10), 1)
    if exponent > -4:
        return significant(math.exp(power))
    digits, carry = f"{10**fraction:.1e}".split("e")
    return latex("#value", value=f"{digits}e{exponent + int(carry):.0f}")


def _straight_line(view: View, figure: Figure, feature: Feature, places: Floats) -> Floats:
    """Draw the least-squares line, whole, and return its values at the two places."""
    slope, intercept = least_squares_line(feature.x, feature.y)
    heights = slope * places + intercept
    low, high = min(figure.y.low, heights.min() - 0.1), max(figure.y.high, heights.max() + 0.1)
    figure.y = replace(figure.y, low=low, high=high, ticks=None)
    figure.line(places, heights, RED, dash="dash", name="least squares")
    view.facts |= {"line_low": heights.min(), "line_high": heights.max()}
    return heights


def _predictions(view: View, places: Floats, unit: str, p: Floats, line: Floats | None) -> None:
    rows = [("Sigmoid", *(number(each, 4) for each in p))]
    if line is not None:
        rows.append(("Least squares", *(number(each, 4) for each in line)))
    view.table(("Prediction at", *(f"{significant(x, DIGITS)}{unit}" for x in places)), rows)


def _remark(feature: Feature, is_best: bool, heights: Floats | None) -> str:
    if heights is not None and (heights.min() < 0 or heights.max() > 1):
        return (
            f"The least-squares line runs from {number(heights[0], 4)} to {number(heights[1], 4)}, "
            "but a probability must stay between 0 and 1. The sigmoid always does."
        )
    if not feature.best.converged:
        return (
            "Along this feature the classes meet at one value at most. So no maximum-likelihood "
            "fit exists: the likelihood keeps rising as the curve gets steeper."
        )
    if is_best:
        return "This is the maximum-likelihood fit: any move raises the mean cross-entropy."
    return (
        "This is not yet the maximum-likelihood fit. Drag the two handles to raise the "
        "likelihood, which lowers the mean cross-entropy."
    )
