"""One iteration of each solver as a calculation, in the numbers of the step that it took."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.demos.inspection import Inspection
from core.demos.stepping import Step, hessian_estimate
from core.logistic.objective import Objective
from core.logistic.penalty import soft_threshold
from core.solvers import Settings
from core.solvers.quadratic import solve
from core.utils.arrays import Floats
from core.utils.caching import cached
from ui.controls.worked import Quantity

W, G = r"\mathbf{w}", r"\mathbf{g}"
NEW_W = r"\mathbf{w}_{\text{new}}"


@dataclass(frozen=True, eq=False)
class Update:
    """A solver's step from the end of `path` (k, 2)."""

    solver: str
    objective: Objective
    settings: Settings
    path: Floats
    step: Step

    @property
    def after(self) -> Floats:
        return self.step.theta + self.step.change

    @cached
    def here(self) -> Inspection:
        return Inspection(self.objective, self.step.theta)

    @cached
    def estimate(self) -> Inspection | None:
        """What a quasi-Newton solver takes the Hessian to be."""
        if self.solver not in ("bfgs", "lbfgs"):
            return None
        memory = self.settings.memory if self.solver == "lbfgs" else None
        matrix = hessian_estimate(self.objective, self.path, memory)
        return Inspection(self.objective, self.step.theta, matrix)

    @property
    def waypoint(self) -> Floats | None:
        """Where a step in two parts turns."""
        theta, info = self.step.theta, self.step.info
        if self.solver == "cd":
            return np.array([self.after[0], theta[1]])
        if info.rate and (self.solver == "momentum" or self.is_proximal_gradient):
            return theta - info.rate * self.here.gradient
        return None

    @property
    def is_proximal_gradient(self) -> bool:
        return self.solver == "gd" and self.objective.penalty.l1 > 0


def _gradient(update: Update) -> Quantity:
    ridge = rf" + λ_2 {W}" if update.objective.penalty.l2 else ""
    return Quantity(rf"{G} = X^\top (\mathbf{{p}} - \mathbf{{y}}) / n{ridge}", update.here.gradient)


def _hessian(update: Update) -> Quantity:
    ridge = " + λ_2 I" if update.objective.penalty.l2 else ""
    return Quantity(rf"H = X^\top S X / n{ridge}", update.here.hessian)


def _gradient_descent(update: Update) -> list[Quantity]:
    eta = update.step.info.rate or 0
    given = w, g, rate = Quantity(W, update.step.theta), _gradient(update), Quantity("η", eta)
    if not update.is_proximal_gradient:
        return [*given, Quantity(f"{NEW_W} = {W} - η {G}", update.after, given, _descend)]
    u = Quantity(rf"\mathbf{{u}} = {W} - η {G}", w.value - eta * g.value, given, _descend)
    amount = Quantity("η λ_1", eta * update.objective.penalty.l1)
    shrunk = rf"{NEW_W} = \operatorname{{soft}}(\mathbf{{u}}, η λ_1)"
    return [w, g, rate, u, amount, Quantity(shrunk, update.after, (u, amount), soft_threshold)]


def _descend(w: Floats, g: Floats, rate: Floats) -> Floats:
    return w - rate * g


def _momentum(update: Update) -> list[Quantity]:
    step = update.step
    w, g = Quantity(W, step.theta), _gradient(update)
    before = step.previous.velocity
    v = Quantity(r"\mathbf{v}", np.zeros(2) if before is None else before)
    beta, rate = Quantity("β", update.settings.momentum), Quantity("η", step.info.rate)
    velocity = Quantity(
        rf"\mathbf{{v}}_{{\text{{new}}}} = β \mathbf{{v}} - η {G}",
        step.info.velocity,
        (beta, v, rate, g),
        lambda beta, v, rate, g: beta * v - rate * g,
    )
    moved = rf"{NEW_W} = {W} + \mathbf{{v}}_{{\text{{new}}}}"
    return [w, g, v, beta, rate, velocity, Quantity(moved, update.after, (w, velocity), np.add)]


def _coordinate_descent(update: Update) -> list[Quantity]:
    """The second weight's derivative is taken after the first weight has moved."""
    l1, turn = update.objective.penalty.l1, [update.after[0], update.step.theta[1]]
    slopes = update.here.gradient[0], update.objective.gradient(turn)[1]
    w, bounds = Quantity(W, update.step.theta), Quantity("(L_1, L_2)", update.step.info.curvature)
    strength = [Quantity("λ_1", l1)] if l1 else []
    lines = [w, bounds, *strength]
    for j, derivative in enumerate(("g_1", r"g_2 \text{ at the new } w_1")):

        def by_hand(g: Floats, w: Floats, L: Floats, l1: float = 0, j: int = j) -> Floats:
            return soft_threshold(w[j] - g / L[j], l1 / L[j])

        g, rule = Quantity(derivative, slopes[j]), "w_j - g_j / L_j"
        rule = rf"\operatorname{{soft}}({rule}, λ_1 / L_j)" if l1 else rule
        formula = f"w_j ← {rule}".replace("_j", f"_{j + 1}")
        lines += [g, Quantity(formula, update.after[j], (g, w, bounds, *strength), by_hand)]
    return lines


def _newton(update: Update) -> list[Quantity]:
    hessian = _hessian(update)
    direction = rf"H \mathbf{{d}} = -{G} ⇒ \mathbf{{d}}"
    if not update.here.is_singular:
        direction = rf"\mathbf{{d}} = -H^{{-1}} {G}"
    return _second_order(update, [hessian], direction)


def _quasi_newton(update: Update) -> list[Quantity]:
    assert update.estimate is not None
    matrices = [Quantity("H", update.here.hessian), Quantity("B", update.estimate.hessian)]
    return _second_order(update, matrices, rf"\mathbf{{d}} = -B^{{-1}} {G}")


def _second_order(update: Update, matrices: list[Quantity], direction: str) -> list[Quantity]:
    """The last of the `matrices` gives the direction."""
    full = update.step.info.full_step
    assert full is not None
    w, g = Quantity(W, update.step.theta), _gradient(update)
    d = Quantity(direction, full, (matrices[-1], g), lambda matrix, g: -solve(matrix, g))
    t = Quantity("t", update.step.length(full))
    moved = Quantity(
        rf"{NEW_W} = {W} + t \mathbf{{d}}", update.after, (w, t, d), lambda w, t, d: w + t * d
    )
    return [w, g, *matrices, d, t, moved]


CALCULATIONS: dict[str, Callable[[Update], list[Quantity]]] = {
    "gd": _gradient_descent,
    "momentum": _momentum,
    "cd": _coordinate_descent,
    "newton": _newton,
    "bfgs": _quasi_newton,
    "lbfgs": _quasi_newton,
}


def reported(update: Update) -> list[Quantity]:
    """For a solver with no calculation of its own: whatever it shows of its step."""
    info, l1 = update.step.info, update.objective.penalty.l1
    shown = {
        r"η / \sqrt{k}" if update.solver == "sgd" else "η": info.rate,
        "λ_1": l1 or None,
        r"\mathbf{v}": info.velocity,
        "L": info.curvature,
        r"\text{full step}": info.full_step,
        "t": None if info.full_step is None else update.step.length(info.full_step),
    }
    amounts = [Quantity(symbol, value) for symbol, value in shown.items() if value is not None]
    ends = Quantity(W, update.step.theta), Quantity(NEW_W, update.after)
    return [ends[0], _gradient(update), *amounts, ends[1]]
