"""A few samples to drag or to set from the keyboard, and their picture for one feature."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.demos.worked.likelihood import Likelihood
from core.utils.arrays import Floats, Ints
from ui.charts.plane import draw_class
from ui.framework.view import View
from ui.plotting.figure import Axis
from ui.plotting.formats import number, significant
from ui.plotting.palette import CLASS_COLORS, INK, MUTED

from .lighting import TermFigure

REACH = 3.5
ACROSS = np.linspace(-4, 4, 161)

Coordinates = dict[str, tuple[str, float]]  # By its key in a link: a label, and the largest size.


def movable(
    view: View, name: str, label: str, keys: Coordinates, start: Floats, first: int = 1
) -> tuple[Floats, int]:
    """Some points (n, d) to drag, and the position of the chosen one, which gets the sliders.

    Point number `first` is chosen at the start, and after that the one last dragged.
    """
    numerals = [str(k + 1) for k in range(len(start))]
    for numeral in numerals:
        if view.dragged(name + numeral):
            view.query.set(name, numeral)
            view.follow(name + numeral, *(key + numeral for key in keys))
    chosen = view.int_choice(name, label, range(1, len(start) + 1), first) - 1
    points = np.array(start, float)
    for (k, axis), default in np.ndenumerate(start):
        key, (text, end) = list(keys.items())[axis]
        if k == chosen:
            points[k, axis] = view.slider(key + numerals[k], text, -end, end, default)
        else:
            points[k, axis] = view.query.number(key + numerals[k], -end, end, default, False)
    return points, chosen


def on_a_line(view: View, start: Sequence[float], first: int) -> tuple[Floats, int]:
    """Samples with one feature (n,), and the position of the chosen one."""
    keys = {"x": ("Its x", REACH)}
    x, chosen = movable(view, "sample", "Sample i", keys, np.c_[list(start)], first)
    return x[:, 0], chosen


def curve(model: Likelihood, alt: str) -> TermFigure:
    """The model's probability over x. Draw on it, and then add the samples."""
    ticks = [(0, "0"), (0.5, "0.5"), (1, "1")]
    x, y = Axis("feature x", ACROSS[0], ACROSS[-1]), Axis("p and y", -0.17, 1.17, ticks=ticks)
    figure = TermFigure(x, y, alt=alt)
    with figure.term("curve"):
        figure.line(ACROSS, model.probability(ACROSS), INK)
    return figure


def draw_factors(figure: TermFigure, model: Likelihood, *names: str) -> None:
    """For each sample, a bar as long as the probability of its true label."""
    for k, (x, label, p) in enumerate(zip(model.x, model.y, model.p, strict=True)):
        with figure.term(*names, ("zeros", "ones")[label], of=k):
            figure.line([x, x], [1 - label, p], CLASS_COLORS[label], width=7)
            factor = model.factors[k]
            text = "\u2002" + (number(factor) if factor >= 0.001 else significant(factor, 1))
            figure.text(
                [x], [np.clip((1 - label + p) / 2, 0.1, 0.9)], text, position="middle right"
            )


def reach(values: ArrayLike, least: float) -> float:
    """An axis's end that keeps the values in sight. It doubles, and so seldom has to move."""
    return least * 2 ** np.ceil(np.log2(max(np.abs(values).max() / least, 1)))


def mark(figure: TermFigure, x: float, y: float, label: int, size: float = 11) -> None:
    """A point in its class's colour and shape."""
    draw_class(figure, (x, y), label, size=size * (1.2 if label == 1 else 1))


def draw_samples(
    figure: TermFigure, x: Floats, y: Floats | Ints, labels: Ints, chosen: int
) -> None:
    """Each sample as a numbered handle. The chosen one has a ring."""
    for k, label in enumerate(labels):
        figure.handle(f"sample{k + 1}", float(x[k]), float(y[k]))
        with figure.term("sample", of=k):
            mark(figure, x[k], y[k], label, size=19)
    figure.points([x[chosen]], [y[chosen]], INK, symbol="circle-open", size=29)
    numerals = [f"\u2003\u2002{k + 1}" for k in range(len(x))]
    figure.text(x, y, numerals, MUTED, position="middle right", size=14)
