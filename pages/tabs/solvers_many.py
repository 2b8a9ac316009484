"""Many features: Newton keeps its few steps, but each of them grows dear."""

from functools import cache, lru_cache

from core import InputError
from core.objective import Objective
from core.penalty import strength_to_c
from core.race import bottom, many_weights
from core.solvers import SOLVERS, Run, Settings, record
from ui.figures import solvers as figures
from ui.markup import significant
from ui.view import View

from .solvers_controls import TOLERANCE, choose_memory, choose_racers
from .solvers_results import HEADS, results

ROWS = 1000
SIZES = (5, 15, 50, 150, 400)
STRENGTH = 0.02
ITERATIONS = 60
RIVALS = ("newton", "lbfgs")
QUICK = 0.1  # Seconds. A quicker run is timed three times.


def draw(view: View) -> None:
    chosen = choose_racers(view)
    size = int(view.choice("features", "Features d", {str(d): str(d) for d in SIZES}, "400"))
    memory = choose_memory(view)
    if view.button("measure", "Measure again"):
        _best_timed.cache_clear()
    if not chosen:
        raise InputError("Choose at least one solver to race.")
    runs, lowest = [_run(name, size, memory) for name in chosen], _problem(size)[1]
    curves = [
        figures.convergence(figures.Clock(runs, cost, ITERATIONS), lowest, title, played=False)
        for cost, title in (("iterations", "By steps"), ("time", "By the clock"))
    ]
    sweep = {name: [_run(name, d, memory) for d in SIZES] for name in RIVALS}
    view.show(*curves, figures.growth(SIZES, sweep, size), grid="a b / c c")
    results(view, runs, ["iterations", "time"] if view.presenting else list(HEADS))
    newton, lbfgs = (_run(name, size, memory) for name in RIVALS)
    _compare(view, newton, lbfgs, cramped=len(runs) > 5)
    view.prose(
        f"{ROWS:,} generated rows of correlated features, with L2 at λ = {STRENGTH} "
        f"(C = {significant(strength_to_c(STRENGTH, ROWS))}). Times were measured on this machine."
    )


def _compare(view: View, newton: Run, lbfgs: Run, cramped: bool) -> None:
    dear, cheap = (1000 * run.seconds[-1] / run.iterations for run in (newton, lbfgs))
    if not (cramped and view.presenting):
        view.heading("The cost of one step")
        view.formula(
            f"Newton, n·d² + d³: {significant(dear, 2)} ms",
            f"L-BFGS, n·d + m·d: {significant(cheap, 2)} ms",
        )
    ratio = newton.seconds[-1] / lbfgs.seconds[-1]
    winner, lead = ("L-BFGS", ratio) if ratio > 1 else ("Newton", 1 / ratio)
    view.notice(
        f"Newton takes {newton.iterations} steps to L-BFGS's {lbfgs.iterations}, but each builds "
        f"and solves a Hessian, at {significant(dear / cheap, 2)} times the cost. "
        f"By the clock, {winner} is {lead:.1f} times as fast."
    )


@cache
def _problem(size: int) -> tuple[Objective, float]:
    objective = many_weights(ROWS, size, STRENGTH)
    return objective, bottom(objective)[1]


def _run(solver: str, size: int, memory: int) -> Run:
    reads_memory = "memory" in SOLVERS[solver].settings
    return _best_timed(solver, size, memory if reads_memory else Settings.memory)


@lru_cache(maxsize=200)
def _best_timed(solver: str, size: int, memory: int) -> Run:
    """The fastest of a few runs, since other work on the machine can only add time."""
    settings = Settings(memory=memory, max_iterations=ITERATIONS, tolerance=TOLERANCE)
    runs = [record(_problem(size)[0], solver, settings=settings)]
    while len(runs) < 3 and runs[0].seconds[-1] < QUICK:
        runs.append(record(_problem(size)[0], solver, settings=settings))
    return min(runs, key=lambda run: run.seconds[-1])
