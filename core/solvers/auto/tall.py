"""Newton's method with as few Hessians as will do, each from as few rows as will do.

Gradients always use every row, so samples change only the route, never the destination.
"""

import math
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from ...point import Point
from ...utils.arrays import Floats
from ...utils.supervision import checkpoint
from ..line_search import backtrack, predicted_decrease
from ..quadratic import model_step
from .discriminant import discriminant
from .narrow import is_narrow, narrow_newton
from .sampling import RowSampler

CHEAP_HESSIAN = 500_000  # multiplications; below this, a Hessian costs about as much as a gradient
NEAR = 0.05  # an error at which the Hessian has all but stopped changing
GOOD_PROGRESS = 0.5  # each step on an old Hessian must cut the error to this fraction
BEST_PROGRESS = 0.03  # no step is trusted, unchecked, to cut it further than this
OVERSHOOT = 0.7  # far from the optimum the loss flattens ahead, so Newton's step falls short


def subsampled_newton(point: Point, tolerance: float) -> Iterator[Point]:
    """Newton's method, θ ← θ − t·H⁻¹g, with each H from a sample twice as large as the last."""
    J, sampler = point.objective, RowSampler(point.objective)
    point, overshoot = yield from _warm_start(point, sampler, tolerance)
    while True:
        _ = point.gradient  # first, as the same pass over the rows gives the scores too
        sample = sampler.by_curvature(point).at(point.theta) if sampler.pays else point
        point, step, error = yield from _reuse_hessian(point, sample, tolerance)
        point = backtrack(point, step * (1 + overshoot * min(error, 1)))
        point.error = error
        yield point
        if point.value > 2 * math.log(len(J.classes)):  # lost among saturated rows: begin again
            point = J.at(np.zeros(J.size))
        sampler.size, overshoot = 2 * sampler.size, OVERSHOOT


def solve_subproblem(point: Point, tolerance: float, max_steps: int) -> Point:
    """Where `subsampled_newton` ends, for use on a smaller problem inside a larger one."""
    for end in islice(subsampled_newton(point, tolerance), max_steps):
        if end.error is not None and end.error <= tolerance:
            break
    return end


def _warm_start(
    point: Point, sampler: RowSampler, tolerance: float
) -> Generator[Point, None, tuple[Point, float]]:
    """A cheap fit to take the place of w = 0, and how far to overshoot the first step from it."""
    J = point.objective
    if np.count_nonzero(point.theta * J.penalised):
        return point, OVERSHOOT
    if sampler.pays:
        # No finer than the sample's own error, and in few steps, since it may be separable.
        roughly = 0.3 * math.sqrt(J.size / sampler.size)
        fitted = solve_subproblem(sampler.by_class().at(point.theta), roughly, max_steps=12)
        point = J.at(fitted.theta)
        if is_narrow(J):  # from here, full steps usually finish the fit
            point = yield from narrow_newton(point, max(fitted.value, 1e-300), tolerance)
        return point, OVERSHOOT
    guess = discriminant(J)  # as likely to lie beyond the optimum as short of it
    return (guess, 0.0) if guess else (point, OVERSHOOT)


def _reuse_hessian(
    point: Point, sample: Point, tolerance: float
) -> Generator[Point, None, tuple[Point, Floats, float]]:
    """Take full steps on the sample's H while they work. Returns the point, its step and error.

    The error is Newton's decrement √(gᵀH⁻¹g / J). It needs no loss, which costs more than g does.
    """
    J, hessian, scale = point.objective, sample.hessian, max(sample.value, 1e-300)

    def newton_step(point: Point) -> tuple[Floats, float]:
        checkpoint()
        step = model_step(point, hessian)
        return step, math.sqrt(abs(predicted_decrease(point, step)) / scale)

    # With few rows for each parameter, using a Hessian costs more than making one.
    costly = len(J.X) * J.size**2 > CHEAP_HESSIAN and len(J.X) > 2 * J.size
    step, error = newton_step(point)
    if error <= tolerance and not J.penalty.strength:
        point.error = error  # whether a minimum exists is judged from H, and this point has one
        yield point
    progress = max(min(error, 1), BEST_PROGRESS) if sample is point else 1
    while error < NEAR or costly:
        trial = point.moved(step)
        trial.error = error * progress
        if trial.error <= tolerance:  # the last step needs no pass over the data to check it
            yield trial
        hessian = _bfgs_update(hessian, step, trial.gradient - point.gradient)
        next_step, trial.error = newton_step(trial)
        if not trial.error < GOOD_PROGRESS * error:
            break
        progress = max(2 * trial.error / error, BEST_PROGRESS)
        point, step, error = trial, next_step, trial.error
        yield point
    return point, step, error


def _bfgs_update(hessian: Floats, s: Floats, y: Floats) -> Floats:
    """The BFGS correction of H, after which Hs = y: it agrees with the step just taken."""
    predicted = hessian.dot(s)
    seen, expected = s.dot(y), s.dot(predicted)
    if not min(seen, expected) > 0:
        return hessian
    corrected = y[:, None].dot(y[None] / seen)
    corrected += hessian
    corrected -= predicted[:, None].dot(predicted[None] / expected)
    return corrected
