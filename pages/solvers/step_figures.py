"""The figures of one step: quadratic approximations, IRLS and noisy gradients."""

from collections.abc import Mapping

import numpy as np

from core.demos.inspection import Inspection, Irls
from core.utils.arrays import Floats
from ui.charts.plane import draw_classes, segments
from ui.data.points import Points
from ui.plotting.figure import Axis, Figure
from ui.plotting.palette import BLUE, INK, MUTED

from .figures import COLORS, short_name
from .landscape_figures import LossGrid
from .updates import Update

RINGS = np.array([1, 0.25])  # The model's contour through θ may leave the map, so add one.
GRADIENTS = 0.3  # The reach of the errors in g, in each feature's units.
MULTIPLES = np.linspace(0, 2, 33)  # Of the step, at which J is drawn along it.
LOG_ODDS = 9  # The reach of both axes of the regression.


def draw_step(figure: Figure, loss_grid: LossGrid, update: Update) -> None:
    """The path so far, any quadratic approximation, the way downhill and the step taken."""
    color, here, change = COLORS[update.solver], update.here, update.step.change
    x, y = update.path.T
    figure.line(x, y, color, width=1.5, opacity=0.5)
    figure.points(x, y, color, size=6)
    if update.estimate is not None:
        _draw_quadratic(figure, here, INK, "with H")
        _draw_quadratic(figure, update.estimate, color, "with B")
    elif update.solver == "newton":
        _draw_quadratic(figure, here, BLUE, "approximation")
    if (slope := np.hypot(*here.gradient)) > 1e-9:
        downhill = -here.gradient / slope * loss_grid.reach[0]
        figure.arrow(here.theta, here.theta + 0.45 * downhill, MUTED, width=2)
        x, y = here.theta + 0.42 * downhill + 0.11 * downhill[::-1] * [1, -1]
        figure.text(x, y, "−g", MUTED, position="middle center", size=15)
    if update.waypoint is not None:
        x, y = np.transpose([here.theta, update.waypoint, update.after])
        figure.line(x, y, INK, width=2, dash="dot")
    # A step that leaves the map is cut short beyond its edge, where its direction still holds.
    excess = max(1.0, float(np.abs(change / loss_grid.reach).max()) / 4)
    figure.arrow(here.theta, here.theta + change / excess, color, width=3)
    figure.line([], [], color, width=3, name="step")


def _draw_quadratic(figure: Figure, model: Inspection, color: str, name: str) -> None:
    ellipse, target = model.ellipse(), model.theta + model.newton_step
    rings = target + RINGS[:, None, None] * (ellipse - target)
    figure.line(*segments(rings), color, width=2, dash="dash", name=name)
    if len(ellipse):
        figure.points(target[0], target[1], color, symbol="cross", size=12)


def hessians(true: Inspection, estimate: Inspection, color: str) -> Figure:
    """Each matrix as an ellipse, on one scale. They coincide when the estimate is right."""
    ellipses = true.unit_ellipse(), estimate.unit_ellipse()
    scale = max(np.abs(ellipse).max(initial=1e-100) for ellipse in ellipses)
    axes = (Axis(title, -1.1, 1.1, ticks=[]) for title in ("w₁", "w₂"))
    alt = "The Hessian H and its estimate B as ellipses, each long where it has little curvature."
    figure = Figure(*axes, alt=alt, title="Hessian and estimate", aspect=1)
    for ellipse, shade, name in zip(ellipses, (INK, color), "HB", strict=True):
        x, y = ellipse.T / scale
        figure.area(x, y, shade, opacity=0.15)
        figure.line(x, y, shade, name=name)
    return figure


def loss_along_step(update: Update) -> Figure:
    """J on the line of the step, to twice its length: it may stop short, or overshoot."""
    thetas = update.here.theta + MULTIPLES[:, None] * update.step.change
    rise = np.nan_to_num(update.objective.values(thetas) - update.here.value)
    taken = len(MULTIPLES) // 2
    rise /= max(abs(rise[taken]), -rise.min(), 1e-14)
    across = Axis("multiple of the step", -0.08, 2, ticks=[(0, "0"), (1, "1"), (2, "2")])
    up = Axis("loss J", -1.2, 1.2, ticks=[(0, "now")])
    alt = "The loss along the line of this step, with the point at which the step ends."
    figure = Figure(across, up, alt=alt, title="Loss along the step")
    figure.line(MULTIPLES, rise.clip(max=10), MUTED)
    figure.points([0, 1], rise[[0, taken]], COLORS[update.solver], size=11)
    return figure


def weight_sizes(points: Points, fit: Irls) -> Floats:
    """Marker areas that grow with p(1 − p), for the samples that are shown."""
    return 2 + 17 * np.sqrt(fit.weights[points.shown])


def regression(points: Points, fit: Irls, fitted: Floats) -> Figure:
    """The working response against its weighted least-squares fit. Outliers wait at the edge."""
    across = Axis("fitted value", -LOG_ODDS, LOG_ODDS)
    alt = "Each sample's working response against the weighted least-squares fit to it."
    up = Axis("working response", -LOG_ODDS, LOG_ODDS)
    figure = Figure(across, up, alt=alt, title="Weighted least squares")
    places = np.column_stack([fitted, fit.response])[points.shown]
    places = places.clip(-0.97 * LOG_ODDS, 0.97 * LOG_ODDS)
    y, size = points.y[points.shown], weight_sizes(points, fit)
    draw_classes(figure, places, y, points.class_names, size=size, opacity=0.6, listed=False)
    figure.line([-LOG_ODDS, LOG_ODDS], [-LOG_ODDS, LOG_ODDS], INK, width=1.5)
    return figure


def estimates(clouds: Mapping[str, Floats], gradient: Floats, units: Floats) -> Figure:
    """A dot for each batch that might be drawn, and a ring at their mean.

    The features' `units` fix the axes, so a scatter that dies away is seen to.
    """
    reaches = GRADIENTS * units
    across, up = (
        Axis(f"error in g{j}", -reach, reach, format="~g")
        for j, reach in zip("₁₂", reaches, strict=True)
    )
    alt = "Each batch's estimate of the gradient, and their mean, around the true gradient."
    figure = Figure(across, up, alt=alt, title="Estimates of the gradient")
    for name, cloud in clouds.items():
        errors = cloud - gradient
        x, y = errors.clip(-0.97 * reaches, 0.97 * reaches).T
        figure.points(x, y, COLORS[name], size=7, opacity=0.8, name=short_name(name))
        x, y = errors.mean(axis=0)
        figure.points(x, y, COLORS[name], symbol="circle-open", size=22)
    figure.points(0, 0, INK, symbol="cross", size=10)
    return figure
