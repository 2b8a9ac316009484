"""A point on a curve that follows the pointer along the x-axis, and its slider."""

import numpy as np

from ui.framework.view import View
from ui.plotting.figure import Axis, Figure
from ui.plotting.palette import ACCENT

MAX_X = 6.0
XS = np.linspace(-MAX_X, MAX_X, 241)


def probe_slider(view: View, key: str, label: str, default: float, name: str = "probe") -> float:
    view.follow(name, x=key)
    return view.slider(key, label, -MAX_X, MAX_X, default)


def probe_figure(x_title: str, y_axis: Axis, alt: str, title: str, name: str = "probe") -> Figure:
    figure = Figure(Axis(x_title, -MAX_X, MAX_X), y_axis, alt=alt, title=title)
    figure.surface(name, "ew-resize")
    return figure


def draw_probe(figure: Figure, x: float, y: float, name: str = "probe") -> None:
    """Where the curve has left the plot, only the vertical line shows."""
    figure.vline(x, ACCENT)
    figure.handle(name, x, min(y, 50 * figure.y.high))
