"""Ways to minimise an Objective: a file a method, a registry, and one driver for them all."""

from .driver import Result, Run, minimise, record
from .registry import SOLVERS, Solver
from .settings import Settings

__all__ = ["SOLVERS", "Result", "Run", "Settings", "Solver", "minimise", "record"]
