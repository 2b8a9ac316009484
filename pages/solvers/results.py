"""The tables of what each solver spent, why it stopped, and where."""

from collections.abc import Sequence

from core.demos.inspection import Inspection
from core.demos.race import reversals
from core.logistic.model import Stop
from core.solvers import Run
from core.utils.arrays import Floats
from ui.controls.markup import join, table, tag
from ui.controls.typeset import latex
from ui.framework.view import View
from ui.plotting.formats import number, significant

from .controls import BADGES
from .figures import spent
from .landscape_figures import Landscape

HEADS = {"iterations": "Iterations", "passes": "Epochs", "time": "ms"}
STOPS = {
    Stop.CONVERGED: "converged",
    Stop.LIMIT: "ran out of iterations",
    Stop.DIVERGED: "diverged",
    Stop.STALLED: "stalled",
    Stop.SEPARATED: "no minimum",
}


def show_costs(
    view: View, runs: Sequence[Run], costs: Sequence[str], barred: Sequence[str] = ()
) -> None:
    """A row for each run, and one for each solver that is barred because it cannot take L1."""
    rows = [
        [BADGES[run.solver], *(_total(run, cost) for cost in costs), STOPS[run.reason]]
        for run in runs
    ]
    rows += [[BADGES[solver], *[""] * len(costs), "cannot take L1"] for solver in barred]
    head = ["", *(HEADS[cost] for cost in costs), "Outcome"]
    view.add(tag("div", table(head, rows), class_="results costs"), "readout")


def show_solutions(view: View, runs: Sequence[Run], landscape: Landscape) -> None:
    """Each run's last weights and loss, over the minimum's."""
    rows = [_solution(BADGES[run.solver], run.thetas[-1], run.values[-1]) for run in runs]
    if landscape.at_optimum is not None:
        best = None if landscape.at_optimum.is_singular else landscape.optimum
        rows.append(
            _solution("Minimum" if best is None else "☆\u00a0Minimum", best, landscape.lowest)
        )
    head = ["Final", latex("w_1"), latex("w_2"), join("Loss\u00a0", latex("J"))]
    view.add(tag("div", table(head, rows, marked=len(runs)), class_="results"), "readout")


def _solution(name: str, theta: Floats | None, value: float) -> list[str]:
    weights = ["", ""] if theta is None else [significant(w, 4) for w in theta.tolist()]
    return [name, *weights, significant(value, 4)]


def show_eigenvalues(view: View, point: Inspection) -> None:
    least, most = point.eigenvalues.tolist()
    view.facts |= {"least_eigenvalue": least, "most_eigenvalue": most}
    view.facts["condition"] = point.condition_number
    rows = [
        ("Eigenvalues", f"{significant(least)},\u00a0{significant(most)}"),
        ("Condition number", significant(point.condition_number)),
    ]
    view.table((), rows)


def state_facts(view: View, runs: Sequence[Run], lowest: float) -> None:
    for run in runs:
        facts = {
            "steps": run.iterations,
            "converged": int(run.reason is Stop.CONVERGED),
            "loss": float(run.values[-1]),
            "gap": max(run.values[-1] - lowest, 0),
            "zigzags": reversals(run.thetas),
            "zeros": int((run.thetas[-1] == 0).sum()),
        }
        view.facts |= {f"{run.solver}_{name}": value for name, value in facts.items()}


def _total(run: Run, cost: str) -> str:
    total = spent(run, cost)[-1]
    return significant(total, 2) if cost == "time" else number(total, 0)
