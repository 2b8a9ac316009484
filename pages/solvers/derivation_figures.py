"""The figure for each line of the derivation: mostly the loss's contours, with something on top."""

import numpy as np

from core.demos.worked.descent import Descent, Secant, level_ellipse
from core.utils.arrays import Floats
from ui.derivations.lighting import TermFigure
from ui.derivations.samples import ACROSS, mark, reach
from ui.plotting.figure import Axis, level_curves
from ui.plotting.palette import CLASS_COLORS, GREEN, INK, MUTED, PINK, RED, SKY, faded

WS, BS = np.linspace(-2.8, 3.2, 61), np.linspace(-1.5, 1.5, 31)
GRID = np.stack(np.meshgrid(WS, BS), axis=-1)
LEVELS = np.array([0.015, 0.06, 0.14, 0.25, 0.4, 0.6, 0.85, 1.15, 1.5, 1.9])  # Above the least J.
SHADES = [(0.0, faded(SKY, 0.3)), (1.0, faded(SKY, 0))]
ELLIPSE_LEVEL = 0.12


def draw(picture: str, descent: Descent, i: int, step: Floats) -> TermFigure:
    if picture == "irls":
        return _least_squares(descent)
    figure = _contours(descent)
    match picture:
        case "sample":
            _arrows(figure, descent, [i])
        case "gradient":
            _arrows(figure, descent, list(range(len(descent.X))))
            _gradient(figure, descent)
        case "roots":
            _roots(figure, descent)
        case "hessian":
            _hessian(figure, descent)
        case "direction":
            _hessian(figure, descent)
            _direction(figure, descent, step, "v")
        case "taylor":
            _quadratic(figure, descent)
            _direction(figure, descent, step, "δ")
        case "newton":
            _quadratic(figure, descent)
            with figure.term("newton"):
                _arrow(figure, descent.theta, descent.point.newton_step, PINK, "θ⁺")
        case "secant" | "estimates":
            _secant(figure, descent, step, with_estimates=picture == "estimates")
    with figure.term("theta"):
        figure.handle("theta", *descent.theta)
    return figure


def _contours(descent: Descent) -> TermFigure:
    axes = (
        Axis("weight w", WS[0], WS[-1], grid=False),
        Axis("intercept b", BS[0], BS[-1], grid=False),
    )
    figure = TermFigure(*axes, alt="Contours of the loss over the weight and intercept.", aspect=1)
    losses = descent.objective.values(GRID)
    figure.shade(WS, BS, np.sqrt((losses - losses.min()) / LEVELS[-1]), SHADES)
    figure.label_contours(WS, BS, losses, losses.min() + LEVELS)
    with figure.term("contours"):
        curves = level_curves(WS, BS, losses, losses.min() + LEVELS)
        figure.line(*curves, MUTED, width=1, opacity=0.7, name="contours of the loss J")
    return figure


def _arrow(figure: TermFigure, tail: Floats, step: Floats, color: str, text: str) -> None:
    figure.arrow(tail, tail + step, color, width=3)
    x, y = tail + step + 0.17 * step / (np.hypot(*step) or 1)
    figure.text([x], [y], text, position="middle center", size=15)


def _arrows(figure: TermFigure, descent: Descent, shown: list[int]) -> None:
    for k in shown:
        color = CLASS_COLORS[descent.model.y[k]]
        with figure.term("arrow", of=k):
            _arrow(figure, descent.theta, descent.gradients[k], color, str(k + 1))


def _gradient(figure: TermFigure, descent: Descent) -> None:
    with figure.term("gradient"):
        _arrow(figure, descent.theta, descent.point.gradient, GREEN, "∇J")


def _direction(figure: TermFigure, descent: Descent, step: Floats, text: str) -> None:
    figure.handle("angle", *(descent.theta + step))
    with figure.term("direction", "step"):
        figure.arrow(descent.theta, descent.theta + step, INK, width=3)
        w, b = descent.theta + 1.3 * step
        figure.text([w], [b], text, position="middle center", size=15)


def _roots(figure: TermFigure, descent: Descent) -> None:
    slopes = descent.gradient_map(GRID)
    for axis, (name, dash) in enumerate((("∂J/∂w = 0", "solid"), ("∂J/∂b = 0", "dash"))):
        with figure.term("roots"):
            figure.line(*level_curves(WS, BS, slopes[..., axis], 0), PINK, dash=dash, name=name)
    _gradient(figure, descent)


def _ellipse(centre: Floats, matrix: Floats) -> tuple[Floats, Floats]:
    w, b = (centre + level_ellipse(matrix, ELLIPSE_LEVEL)).T
    return w, b


def _hessian(figure: TermFigure, descent: Descent) -> None:
    with figure.term("hessian"):
        figure.line(*_ellipse(descent.theta, descent.point.hessian), RED, name="Hessian H")


def _quadratic(figure: TermFigure, descent: Descent) -> None:
    heights = descent.taylor(GRID - descent.theta)
    levels = descent.point.value + (heights.min() - descent.point.value) * np.array([0.85, 0.5, 0])
    with figure.term("model"):
        figure.line(*level_curves(WS, BS, heights, levels), RED, width=2, name="contours of Q")
    _gradient(figure, descent)


def _secant(figure: TermFigure, descent: Descent, step: Floats, with_estimates: bool) -> None:
    secant, theta = Secant(descent, step), descent.theta
    _hessian(figure, descent)
    if with_estimates:
        with figure.term("old"):
            figure.line(*_ellipse(theta, secant.B), MUTED, dash="dot", name="estimate B")
        with figure.term("updated"):
            figure.line(*_ellipse(theta, secant.updated), GREEN, name="estimate B⁺")
    else:
        _gradient(figure, descent)
        figure.arrow(theta + step, theta + step + descent.point.gradient + secant.q, GREEN)
    _direction(figure, descent, step, "s")
    with figure.term("change"):
        _arrow(figure, theta, secant.q, PINK, "q")


def _least_squares(descent: Descent) -> TermFigure:
    model, response = descent.model, descent.irls.response
    top = reach(1.15 * response, 5)
    axes = Axis("feature x", ACROSS[0], ACROSS[-1]), Axis("log-odds", -top, top)
    figure = TermFigure(*axes, alt="A weighted least-squares line through the working responses.")
    figure.line(ACROSS, model.log_odds(ACROSS), INK, width=2, name="log-odds at θ")
    with figure.term("newton"):
        w, b = descent.theta + descent.irls.step
        figure.line(ACROSS, w * ACROSS + b, PINK, width=3.5, name="weighted least squares: θ⁺")
    for k, (x, label) in enumerate(zip(model.x, model.y, strict=True)):
        with figure.term("weight", of=k):
            figure.points(
                [x], [response[k]], MUTED, size=8 + 56 * model.slopes[k] ** 0.5, opacity=0.3
            )
        with figure.term("response", of=k):
            figure.line([x, x], [model.z[k], response[k]], CLASS_COLORS[label], width=2, dash="dot")
            mark(figure, x, response[k], label)
    return figure
