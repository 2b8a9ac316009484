"""Newton's method with as few Hessians as will do, each from as few rows as will do.

Gradients always use every row, so samples change only the route, never the destination.
"""

import math
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from ..arrays import Floats
from ..point import Point
from .discriminant import discriminant
from .line_search import backtrack, promised_fall
from .quadratic import model_step
from .sampling import by_class, by_curvature, rare_rows

SAMPLE_EVERY = 12
ROWS_PER_PARAMETER = 15
FEWEST_ROWS = 1000
CHEAP_HESSIAN = 500_000  # multiplications; below this, a Hessian costs about as much as a gradient
NEAR = 0.05  # an error at which the Hessian has all but stopped changing
GOOD_PROGRESS = 0.5  # each step on an old Hessian must cut the error to this fraction
BEST_PROGRESS = 0.03  # no step is trusted, unchecked, to cut it further than this
REACH = 0.7  # far from the optimum the loss flattens ahead, so Newton's step falls short


def thrifty_newton(point: Point, tolerance: float) -> Iterator[Point]:
    """Start from a cheaper fit. Whenever progress slows, take a new Hessian from more rows."""
    J, rows = point.objective, len(point.objective.X)
    size = max(rows // SAMPLE_EVERY, ROWS_PER_PARAMETER * J.size, FEWEST_ROWS)
    always = rare_rows(J.X) if 3 * size < rows else False
    cold, reach = not np.count_nonzero(point.theta * J.penalised), REACH
    if cold and 3 * size < rows:
        # No finer than the sample's own error, and in few steps, since it may be separable.
        roughly = 0.3 * math.sqrt(J.size / size)
        point = J.at(settle(by_class(J, size, always).at(point.theta), roughly, 12).theta)
    elif cold and (guess := discriminant(J)):
        point, reach = guess, 0.0  # it is as likely to lie beyond the optimum as short of it
    while True:
        _ = point.gradient  # first, as the same pass over the rows gives the scores too
        local = by_curvature(point, size, always).at(point.theta) if 3 * size < rows else point
        point = yield from _coast(point, local, tolerance, reach)
        if point.value > 2 * math.log(len(J.classes)):  # lost among saturated rows: begin again
            point = J.at(np.zeros(J.size))
        size, reach = min(2 * size, rows), REACH


def settle(point: Point, tolerance: float, most_steps: int) -> Point:
    """Where `thrifty_newton` ends, for use on a smaller problem inside a larger one."""
    for end in islice(thrifty_newton(point, tolerance), most_steps):
        if end.error is not None and end.error <= tolerance:
            break
    return end


def _coast(
    point: Point, local: Point, tolerance: float, reach: float
) -> Generator[Point, None, Point]:
    """Take full steps on the Hessian of `local` while they work, and end with a careful one.

    The error is Newton's decrement √(gᵀH⁻¹g / J). It needs no loss, which costs more than g does.
    """
    J, hessian, scale = point.objective, local.hessian, max(local.value, 1e-300)

    def plan(point: Point) -> tuple[Floats, float]:
        step = model_step(point, hessian)
        return step, math.sqrt(abs(promised_fall(point, step)) / scale)

    # With few rows for each parameter, using a Hessian costs more than making one.
    costly = len(J.X) * J.size**2 > CHEAP_HESSIAN and len(J.X) > 2 * J.size
    step, error = plan(point)
    progress = max(min(error, 1), BEST_PROGRESS) if local is point else 1
    while error < NEAR or costly:
        trial = point.moved(step)
        trial.error = error * progress
        if trial.error <= tolerance:  # the last step needs no pass over the data to check it
            yield trial
        hessian = _secant(hessian, step, trial.gradient - point.gradient)
        next_step, trial.error = plan(trial)
        if not trial.error < GOOD_PROGRESS * error:
            break
        progress = max(2 * trial.error / error, BEST_PROGRESS)
        point, step, error = trial, next_step, trial.error
        yield point
    point = backtrack(point, step * (1 + reach * min(error, 1)))
    point.error = error
    yield point
    return point


def _secant(hessian: Floats, s: Floats, y: Floats) -> Floats:
    """The BFGS correction of H, after which Hs = y: it agrees with the step just taken."""
    predicted = hessian.dot(s)
    seen, expected = s.dot(y), s.dot(predicted)
    if not min(seen, expected) > 0:
        return hessian
    corrected = y[:, None].dot(y[None] / seen)
    corrected += hessian
    corrected -= predicted[:, None].dot(predicted[None] / expected)
    return corrected
