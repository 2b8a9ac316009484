"""The Derivation tab: four samples, and the loss that they give over the weight and intercept."""

import numpy as np

from core.demos.worked.descent import Descent, Secant
from core.utils.arrays import Floats
from ui.derivations import board, samples
from ui.derivations.lighting import TermFigure
from ui.derivations.numbers import Values
from ui.framework.view import View
from ui.plotting.palette import CLASS_COLORS, INK, MUTED

from . import derivation_figures
from .derivation_lines import DERIVATION

X, Y = (-2.0, -0.4, 0.9, 2.4), np.array([0, 1, 0, 1])
STEP = 0.8  # The length of a step in the direction v.
DIRECTED = ("direction", "taylor", "secant", "estimates")
SINGULAR = (
    "Here the Hessian is singular, or too nearly so to invert by hand. "
    "Move the samples apart, or the weight towards 0."
)


def draw(view: View) -> None:
    picture = DERIVATION.open(view).picture
    x, i = samples.on_a_line(view, X, first=3)
    view.follow("theta", "w", "b")
    w = view.slider("w", "Weight w", -2.4, 2.8, -0.4)
    b = view.slider("b", "Intercept b", -1.3, 1.3, 0.3)
    descent = Descent(x, Y, np.array([w, b]))
    v = _direction(view, descent.theta) if picture in DIRECTED else np.zeros(2)
    lower = derivation_figures.draw(picture, descent, i, STEP * v)
    inverts = picture in ("newton", "irls") and descent.point.eigenvalues[0] < 1e-3
    figures, values = (_samples(descent, i, picture), lower), _values(descent, v)
    warning = SINGULAR if inverts else ""
    board.show(view, DERIVATION, figures, values, {"i": i}, rows="5fr 9fr", warning=warning)
    view.facts |= {"loss": descent.point.value}


def _direction(view: View, theta: Floats) -> Floats:
    if pointer := view.dragged("angle"):
        turned = np.arctan2(pointer.y - theta[1], pointer.x - theta[0])
        view.query.set("angle", round(np.degrees(turned)))
    angle = np.radians(view.slider("angle", "Direction", -180, 180, -50, 1, "{:.0f}°"))
    return np.array([np.cos(angle), np.sin(angle)])


def _values(descent: Descent, v: Floats) -> Values:
    model, point, secant = descent.model, descent.point, Secant(descent, STEP * v)
    named = {
        **{"n": len(Y), "X": descent.X, "y": Y, "theta": descent.theta, "z": model.z, "p": model.p},
        **{"loss": model.losses, "J": point.value, "S": model.slopes, "e": descent.residuals},
        **{"outer": descent.loss_slopes, "G": descent.gradients, "g": point.gradient},
        **{"expected": descent.expected, "observed": descent.observed, "H": point.hessian},
        **{"bend": descent.curvatures(v), "curvature": descent.curvatures(v).mean()},
        **{"step": STEP * v, "after": descent.objective.value(descent.theta + STEP * v)},
        **{"taylor": descent.taylor(STEP * v), "d": point.newton_step, "next": descent.newton},
        **{"r": descent.irls.response, "fitted": descent.theta + descent.irls.step},
        **{"s": secant.s, "q": secant.q, "predicted": secant.predicted, "B": secant.updated},
        **{"added": secant.added, "removed": secant.removed},
        **{"alpha": secant.alpha, "beta": secant.beta},
    }
    return Values(named, positive=("p", "S"))


def _samples(descent: Descent, i: int, picture: str) -> TermFigure:
    model = descent.model
    figure = samples.curve(model, "The samples, the model's curve, and the errors between them.")
    figure.parts["theta"] = figure.parts["curve"]
    for k, (x, label, p) in enumerate(zip(model.x, model.y, model.p, strict=True)):
        with figure.term("residual", "arrow", of=k):
            figure.line([x, x], [label, p], CLASS_COLORS[label], width=4)
        if picture in ("sample", "hessian", "direction", "irls"):
            with figure.term("weight", of=k):
                size = 4 + 34 * np.sqrt(model.slopes[k])
                figure.points([x], [p], MUTED, size=size, opacity=0.35)
        with figure.term("p", "expected", of=k):
            figure.points([x], [p], INK, size=7)
    samples.draw_samples(figure, model.x, model.y, model.y, i)
    return figure
