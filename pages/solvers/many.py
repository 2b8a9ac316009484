"""Many features: Newton keeps its few iterations, but each of them grows costly."""

from collections.abc import Sequence
from functools import partial

from cachetools.func import lru_cache

from core import InputError
from core.demos.race import many_weights, optimum
from core.logistic.objective import Objective
from core.logistic.penalty import strength_to_c
from core.solvers import SOLVERS, Run, Settings, record
from ui.controls.typeset import latex, with_math
from ui.framework.jobs import report_progress
from ui.framework.view import View
from ui.plotting.formats import significant

from . import figures
from .controls import TOLERANCE, choose_memory, choose_racers
from .results import HEADS, show_costs

SAMPLES = 1000
SIZES = (5, 15, 50, 150, 400)
STRENGTH = 0.02
ITERATIONS = 60
RIVALS = ("newton", "lbfgs")
QUICK = 0.02  # Seconds. A quicker run is timed three times.
DATA = (
    "There are ${n = #n}$ generated samples of $d$ correlated features, with an L2 penalty of "
    "${λ = #strength}$ (${C = #c}$). L-BFGS stores $m$ steps. Times were measured on this machine."
)


def draw(view: View) -> None:
    chosen = choose_racers(view)
    size, memory = view.int_choice("features", "Features d", SIZES, 400), choose_memory(view)
    # Measuring again is a new attempt, so nobody else's figures change.
    attempts = view.state("attempts", lambda: [0])
    attempts[0] += view.button("measure", "Measure again")
    if not chosen:
        raise InputError("Choose at least one solver to race.")
    trial = (tuple(chosen), size, memory, attempts[0])
    work = partial(_measure, *trial)
    timed = view.cached("many features", trial, work, shared=True, background=True)
    if timed is None:
        return
    runs, lowest = [timed[name, size] for name in chosen], _problem(size)[1]
    curves = [
        figures.convergence(figures.Clock(runs, cost, ITERATIONS), lowest, title, played=False)
        for cost, title in (("iterations", "Loss above the minimum"), ("time", "The same, by time"))
    ]
    sweep = {name: [timed[name, d] for d in SIZES] for name in RIVALS}
    view.show(*curves, figures.growth(SIZES, sweep, size), grid="a b / c c")
    show_costs(view, runs, ["iterations", "time"] if view.presenting else list(HEADS))
    newton, lbfgs = (timed[name, size] for name in RIVALS)
    _compare(view, newton, lbfgs, cramped=len(runs) > 5)
    numbers = {"n": f"{SAMPLES:,}", "c": significant(strength_to_c(STRENGTH, SAMPLES))}
    view.prose(with_math(DATA, strength=significant(STRENGTH), **numbers))


def _measure(
    solvers: Sequence[str], size: int, memory: int, attempt: int
) -> dict[tuple[str, int], Run]:
    """The chosen solvers at the chosen size, and the two rivals at every size."""
    wanted = [(name, d) for name in RIVALS for d in SIZES]
    wanted += [(name, size) for name in solvers if name not in RIVALS]
    runs: dict[tuple[str, int], Run] = {}
    for name, d in wanted:
        report_progress(len(runs) / len(wanted), f"Timing {SOLVERS[name].label} on {d} features")
        m = memory if "memory" in SOLVERS[name].settings else Settings.memory
        runs[name, d] = _best_timed(name, d, m, attempt)
    return runs


def _compare(view: View, newton: Run, lbfgs: Run, cramped: bool) -> None:
    dear, cheap = (1000 * run.seconds[-1] / run.iterations for run in (newton, lbfgs))
    if not (cramped and view.presenting):
        rows = [
            ("Newton", latex("O(n d^2 + d^3)"), significant(dear, 2)),
            ("L-BFGS", latex("O(n d + m d)"), significant(cheap, 2)),
        ]
        view.table(("One iteration", "Work", "ms"), rows)
    ratio = newton.seconds[-1] / lbfgs.seconds[-1]
    winner, lead = ("L-BFGS", ratio) if ratio > 1 else ("Newton", 1 / ratio)
    verdict = f"{winner} is {lead:.1f} times as fast" if lead > 1.1 else "they take about as long"
    view.notice(
        f"Newton takes {newton.iterations} iterations to L-BFGS's {lbfgs.iterations}, but each "
        f"computes a Hessian and solves a linear system. In all, {verdict}."
    )


@lru_cache(maxsize=len(SIZES))
def _problem(size: int) -> tuple[Objective, float]:
    objective = many_weights(SAMPLES, size, STRENGTH)
    return objective, optimum(objective)[1]


@lru_cache(maxsize=200)
def _best_timed(solver: str, size: int, memory: int, attempt: int) -> Run:
    """The fastest of a few runs, since other work on the machine can only add time."""
    settings = Settings(memory=memory, max_iterations=ITERATIONS, tolerance=TOLERANCE)
    runs = [record(_problem(size)[0], solver, settings=settings)]
    while len(runs) < 3 and runs[0].seconds[-1] < QUICK:
        runs.append(record(_problem(size)[0], solver, settings=settings))
    return min(runs, key=lambda run: run.seconds[-1])
