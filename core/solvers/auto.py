"""The default solver: Newton's method, with short cuts when there are many rows."""

from collections.abc import Iterator

from ..objective import Point
from .line_search import backtrack, promised_fall
from .quadratic import model_step
from .settings import Settings


def auto(point: Point, settings: Settings) -> Iterator[Point]:
    """Damped Newton steps that also take L1."""
    while True:
        step = model_step(point, point.hessian)
        error = (abs(promised_fall(point, step)) / max(point.value, 1e-300)) ** 0.5
        point = backtrack(point, step)
        point.error = error
        yield point
