"""An objective at one θ, with a cache of its value, gradient and Hessian there."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from numpy.linalg import LinAlgError

from .utils.arrays import Floats
from .utils.caching import cached
from .utils.triangular import positive_definite_inverse


class StepInfo(NamedTuple):
    """What a solver chooses to show of the step that it has just taken."""

    rate: float | None = None  # the learning rate
    velocity: Floats | None = None
    curvature: Floats | None = None  # a bound on J's, along each axis
    full_step: Floats | None = None  # before any line search
    batches: Sequence[Any] = ()  # an Objective for each
    remembered: Floats | None = None  # each batch's last gradient; the next step may overwrite it


class Point:
    """An Objective at one θ. Each of its formulas is evaluated when first asked for, and once."""

    info = StepInfo()
    error: float | None = None  # √((J − J*)/J), from a solver that can estimate it

    def __init__(self, objective: Any, theta: Floats) -> None:
        self.objective = objective
        self.theta = theta

    def moved(self, step: Floats) -> "Point":
        return type(self)(self.objective, self.theta + step)

    def showing(self, info: StepInfo) -> "Point":
        self.info = info
        return self

    @cached
    def scores(self) -> Floats:
        self.objective.count_pass()
        return self.objective.scores(self.theta)

    @cached
    def value(self) -> float:
        return float(self.objective.value_from(self.theta, self.scores))

    @cached
    def gradient(self) -> Floats:
        return self.objective.gradient_from(self.theta, self.scores)

    @cached
    def subgradient(self) -> Floats:
        return self.objective.subgradient_from(self.theta, self.gradient)

    @cached
    def hessian(self) -> Floats:
        self.objective.count_pass()
        return self.objective.hessian_from(self.scores)

    @cached
    def inverse_hessian(self) -> Floats | None:
        """None if J is flat along some axis."""
        with suppress(LinAlgError):
            return positive_definite_inverse(self.hessian)
        return None
