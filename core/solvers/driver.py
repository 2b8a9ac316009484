"""Runs any solver: decides when to stop, says why, and keeps a record if asked."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..logistic.model import Stop
from ..logistic.objective import Meter, Objective
from ..point import Point
from ..utils.arrays import Floats
from ..utils.parallel import one_blas_thread
from .existence import has_no_minimum, separates
from .registry import SOLVERS, Solver
from .settings import Settings

DEFAULTS = Settings()
RECORDED_ITERATIONS = 100
BLOW_UP = 10


@dataclass(frozen=True)
class Result:
    """Where a solver ended, and why."""

    point: Point
    reason: Stop
    iterations: int

    @property
    def theta(self) -> Floats:
        return self.point.theta


@dataclass(frozen=True)
class Run:
    """A row for the start and one for each step. `passes` and `seconds` are running totals."""

    solver: str
    thetas: Floats
    values: Floats
    passes: Floats
    seconds: Floats
    reason: Stop

    @property
    def iterations(self) -> int:
        return len(self.values) - 1


def minimise(
    objective: Objective,
    solver: str = "auto",
    start: ArrayLike | None = None,
    settings: Settings | None = None,
) -> Result:
    """Run a solver from θ = `start` (zero by default), and keep only where it ends."""
    method, settings = _solver(solver, objective), settings or DEFAULTS
    first = _first_point(objective, start)
    unpenalised = not objective.penalty.strength
    cores = one_blas_thread() if objective.design.is_tall else nullcontext()
    with cores, np.errstate(all="ignore"):  # a step that overflows is caught as divergence
        steps = method.function(first, settings)
        point, reason, count = _drive(
            first, steps, method, settings, separates if unpenalised else None
        )
        if unpenalised and reason is not Stop.DIVERGED and has_no_minimum(point):
            reason = Stop.SEPARATED
    return Result(point, reason, count)


def record(
    objective: Objective,
    solver: str,
    start: ArrayLike | None = None,
    settings: Settings | None = None,
    separable: bool | None = None,
) -> Run:
    """Run a solver and keep every step, for 100 iterations unless the settings say otherwise.

    Only the solver's own work is counted and timed. A pass is one reading of every row, for J and
    its gradient or for the Hessian. On separable data the run goes on, to show the weights grow.
    A caller who knows whether they are `separable` saves the fit that would find out.
    """
    method, settings = _solver(solver, objective), settings or DEFAULTS
    settings = replace(settings, max_iterations=settings.max_iterations or RECORDED_ITERATIONS)
    objective = copy(objective)
    objective.meter = Meter()
    first = _first_point(objective, start)
    log = [(copy(first), 0.0, 0.0)]
    with np.errstate(all="ignore"):
        steps = _logged(method.function(first, settings), objective, log)
        _, reason, count = _drive(log[0][0], steps, method, settings)
        points, passes, seconds = zip(*log[: count + 1], strict=True)
        values = np.array([point.value for point in points])
    if not objective.penalty.strength and reason is not Stop.DIVERGED:
        if separable is None:
            separable = minimise(objective).reason is Stop.SEPARATED
        reason = Stop.SEPARATED if separable else reason
    thetas = np.array([point.theta for point in points])
    return Run(solver, thetas, values, np.cumsum(passes), np.cumsum(seconds), reason)


def _drive(
    point: Point,
    steps: Iterator[Point],
    solver: Solver,
    settings: Settings,
    separated: Callable[[Point], bool] | None = None,
) -> tuple[Point, Stop, int]:
    """Follow the steps. Gives the last finite point, the reason to stop, and the step count.

    A run diverges if J blows up, or still rises above its start in the second half. The last value
    alone would not do: an oscillation may be cut off at its crest or in its trough.
    """
    watched = not solver.monotone  # J costs time to watch
    baseline = max(point.value, math.log(len(point.objective.classes))) if watched else math.inf
    limit = settings.max_iterations or solver.iterations
    units, at_limit = None, Stop.LIMIT
    for count, new in zip(range(1, limit + 1), steps, strict=False):
        if watched and not new.value < 1e100:
            return point, Stop.DIVERGED, count - 1
        if watched and new.value > BLOW_UP * baseline:
            return new, Stop.DIVERGED, count
        if watched and 2 * count > limit and new.value > max(baseline, point.value):
            at_limit = Stop.DIVERGED
        if separated and separated(new):
            return new, Stop.SEPARATED, count
        if (error := new.error) is None:  # per unit, or a column of tiny numbers would look settled
            units = new.objective.units() if units is None else units
            error = np.abs(new.subgradient / units).max()
        if error <= settings.tolerance:
            return new, Stop.CONVERGED, count
        if new.theta is point.theta:
            return new, Stop.STALLED, count
        point = new
    return point, at_limit, limit


def _logged(
    steps: Iterator[Point], objective: Objective, log: list[tuple[Point, float, float]]
) -> Iterator[Point]:
    """The same steps, with the passes and seconds that each took added to the log."""
    while True:
        rows, began = objective.meter.rows, time.perf_counter()
        point = next(steps)
        seconds = time.perf_counter() - began
        # The driver examines a copy, or the solver would get its next gradient for free.
        log.append((copy(point), (objective.meter.rows - rows) / len(objective.X), seconds))
        yield log[-1][0]


def _solver(name: str, objective: Objective) -> Solver:
    if name not in SOLVERS:
        raise InputError(f"There is no such solver. Choose from {', '.join(SOLVERS)}.")
    if objective.penalty.l1 and not SOLVERS[name].takes_l1:
        able = ", ".join(solver.label for solver in SOLVERS.values() if solver.takes_l1)
        raise InputError(
            f"{SOLVERS[name].label} cannot take an L1 penalty, which has no gradient at zero. "
            f"These can: {able}."
        )
    return SOLVERS[name]


def _first_point(objective: Objective, start: ArrayLike | None) -> Point:
    point = objective.at(np.zeros(objective.size) if start is None else start)
    if point.theta.shape != (objective.size,) or not np.isfinite(point.theta).all():
        raise InputError(f"The start must be {objective.size} finite numbers.")
    return point
