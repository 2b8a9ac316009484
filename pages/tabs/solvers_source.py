"""Source: the code that ran in the race, read from core."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from core.point import Point
from core.solvers import SOLVERS
from core.solvers.line_search import backtrack
from ui.markup import code, tag
from ui.view import View

from .solvers_controls import choose_solver

PARTS = {"solver": "Solver", "gradient": "Gradient", "hessian": "Hessian", "search": "Line search"}


def draw(view: View) -> None:
    solver = SOLVERS[choose_solver(view)]
    part = view.choice("part", "Show the code of", PARTS, "solver")
    functions = {"solver": solver.function, "search": backtrack}
    function = functions.get(part) or vars(Point)[part].compute
    path = function.__module__.replace(".", "/") + ".py"
    listing = code(_source(function), f"The source of {function.__name__}")
    view.add(tag("div", tag("h2", path), listing, class_="listing"), "main")
    with view.inside("controls"):
        view.formula(solver.rule)
        reads = ", ".join(name.replace("_", " ") for name in solver.settings) or "none"
        view.add(tag("p", f"Settings: {reads}."), "controls")
        view.add(tag("p", "It takes L1." if solver.takes_l1 else "It cannot take L1."), "controls")
        view.prose("θ holds the weights and the intercept, g is the gradient and H the Hessian.")
    view.notice(
        "This is the very code that runs in the race. A solver only yields one point after "
        "another; a driver that they all share decides when to stop."
    )


@cache
def _source(function: Callable[..., Any]) -> str:
    return textwrap.dedent(inspect.getsource(function))
