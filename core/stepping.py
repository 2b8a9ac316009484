"""One step of a solver, seen as a debugger would: by pausing it and reading its variables."""

from dataclasses import dataclass
from inspect import getgeneratorlocals
from typing import Any

import numpy as np

from .arrays import Floats
from .objective import Objective
from .solvers import SOLVERS, Settings


@dataclass(frozen=True, eq=False)
class Step:
    """A move from θ, with the solver's own variables as they stood before it and after it."""

    theta: Floats
    change: Floats
    before: dict[str, Any]
    after: dict[str, Any]

    def length(self, direction: Floats) -> float:
        """The t for which the change is t·direction."""
        full = float(np.abs(direction).max())
        return float(np.abs(self.change).max()) / full if full else 0.0


def take_step(
    objective: Objective, solver: str, start: Floats, settings: Settings, number: int
) -> Step:
    """Run a solver for `number` steps, and watch the next."""
    point = objective.at(start)
    steps: Any = SOLVERS[solver].function(point, settings)
    with np.errstate(all="ignore"):
        for _ in range(number):
            point = next(steps)
        before = _variables(steps)
        return Step(point.theta, next(steps).theta - point.theta, before, _variables(steps))


def own_rate(objective: Objective, solver: str, batch_size: int | None) -> float:
    """The learning rate with which a solver starts when it is given none."""
    settings = Settings(batch_size=batch_size)
    return float(take_step(objective, solver, np.zeros(objective.size), settings, 0).after["rate"])


def _variables(steps: Any) -> dict[str, Any]:
    """Arrays are copied, since a solver may go on to change them in place."""
    return {
        name: value.copy() if isinstance(value, np.ndarray) else value
        for name, value in getgeneratorlocals(steps).items()
    }


def gradient_estimates(step: Step) -> dict[str, Floats]:
    """What each stochastic method would take for the gradient, for each batch i that it may draw.

    SGD takes gᵢ. With a memory m of B batches, SAG takes mean(m) + (gᵢ − mᵢ)/B, and SAGA takes
    mean(m) + (gᵢ − mᵢ). Each is (B, size). A solver with no batches gives none.
    """
    if "batches" not in step.after:
        return {}
    fresh = np.array([batch.gradient(step.theta) for batch in step.after["batches"]])
    if "remembered" not in step.after:
        return {"sgd": fresh}
    remembered = step.before.get("remembered", np.zeros_like(fresh))
    average, change = remembered.mean(axis=0), fresh - remembered
    return {"sag": average + change / len(fresh), "saga": average + change}


def bias(estimates: Floats, gradient: Floats) -> float:
    """How far the mean of the estimates (B, size) is from the true gradient, as a length."""
    return float(np.linalg.norm(estimates.mean(axis=0) - gradient))
