"""The race: every chosen solver from one start, on one clock."""

from core import InputError
from core.demos.race import log_likelihood
from core.logistic.model import Stop
from core.solvers import SOLVERS, Run
from ui.charts.camera import choose_camera
from ui.controls.markup import join
from ui.controls.typeset import latex, with_math
from ui.framework.view import View
from ui.plotting.figure import Figure
from ui.plotting.formats import significant
from ui.plotting.perspective import Camera

from . import figures, race_remarks
from .controls import Setup, choose_racers, choose_setup
from .figures import MOMENTS, Clock, Racer
from .landscape_figures import draw_on_surface, draw_paths, surface
from .notation import define_loss
from .results import show_costs, show_eigenvalues, show_solutions, state_facts

CLOCKS = {"iterations": "Iterations", "passes": "Epochs", "time": "Time"}
SURFACES = {"flat": "Contours", "loss": "3D loss", "likelihood": "3D log-likelihood"}
FRAMES_A_SECOND = 6
MAX_DETAILED = 6  # For more solvers, the table gives only the cost that they are raced by.
MAX_LISTED = 3  # A longer legend would wrap, and the table of results serves as one.


def draw(view: View) -> None:
    chosen = choose_racers(view)
    setup = choose_setup(view, chosen)
    if setup is None:
        return
    barred = [name for name in chosen if setup.objective.penalty.l1 and not SOLVERS[name].takes_l1]
    able = [name for name in chosen if name not in barred]
    if not able:
        nobody = "Choose at least one solver to race."
        raise InputError(race_remarks.cannot_take_l1(barred) if barred else nobody)
    opening = setup.opening(view, able)
    runs = opening or [setup.run(view, name) for name in able]
    if "gd" in able:
        view.button("tune", race_remarks.TUNE, disabled=setup.landscape.optimum is None)
    if view.changed("cost"):
        view.query.clear("step")
    with view.inside("more"):
        shape = view.choice("surface", "Draw", SURFACES, "flat")
    with view.inside("readout"):
        cost = view.choice("cost", "Race by", CLOCKS, "iterations")
    clock = Clock(runs, cost, setup.settings.max_iterations or 1)
    _show(view, setup, clock, shape)
    labels = [MOMENTS[cost].format(tick) for tick in clock.ticks]
    view.player(labels, max(FRAMES_A_SECOND, len(labels) / 8))
    is_cramped = view.presenting or len(chosen) > MAX_DETAILED
    show_costs(view, runs, [cost] if is_cramped else list(CLOCKS), barred)
    state_facts(view, runs, setup.landscape.lowest)
    view.facts["barred"] = ",".join(barred) or "none"
    _explain(view, setup, clock.racers, len(chosen))
    if not opening:
        _remark(view, setup, runs, barred, race_remarks.remark(setup, runs, cost, shape))


def _show(view: View, setup: Setup, clock: Clock, shape: str) -> None:
    on_data = figures.data_plane(setup.points, setup.units, clock.racers, "Decision boundaries")
    gaps = figures.convergence(clock, setup.landscape.lowest, "Loss above the minimum")
    paths = _paths(view, setup, clock.racers, shape)
    view.show(paths, on_data, gaps, grid="a b / a c", columns="3fr 2fr")


def _explain(view: View, setup: Setup, racers: list[Racer], solvers: int) -> None:
    """The solutions, and as much more as there is room for under them."""
    room = 7 - solvers - 2 * ("lesson" in view.query.values) - view.presenting
    show_solutions(view, [racer.run for racer in racers], setup.landscape)
    if room >= 1 and setup.landscape.at_optimum is not None:
        view.heading("Hessian at the minimum")
        show_eigenvalues(view, setup.landscape.at_optimum)
    if room >= 4:
        _loss_and_likelihood(view, setup, racers[0])
    if room >= 0:
        define_loss(view, setup)


def _paths(view: View, setup: Setup, racers: list[Racer], shape: str) -> Figure:
    if shape != "flat":
        likelihood = "ℓ − n·penalty" if setup.objective.penalty.strength else "ℓ"
        title, factor = ("J", 1) if shape == "loss" else (likelihood, -len(setup.points.y))
        inputs = (setup.landscape, title, factor, choose_camera(view, Camera(20, 30)))
        solid = view.cached("surface", inputs, lambda: surface(*inputs)).copy()
        draw_on_surface(solid, setup.landscape.loss_grid, racers, factor)
        return solid
    figure = setup.landscape.contour_map.copy()
    listed = len(racers) <= MAX_LISTED and not view.presenting
    draw_paths(figure, setup.landscape.loss_grid, racers, listed=listed)
    setup.offer_start(figure)
    return figure


def _loss_and_likelihood(view: View, setup: Setup, racer: Racer) -> None:
    """One solver's progress, as a falling loss and as a rising log-likelihood."""
    values = racer.run.values[racer.reached]
    likelihoods = log_likelihood(setup.objective, racer.run.thetas[racer.reached], values)
    loss = r"(J - \text{penalty})" if setup.objective.penalty.strength else "J"
    rows = (("Loss ", "J", values), ("Log-likelihood ", f"ℓ = -n {loss}", likelihoods))
    view.table(
        (f"{racer.name} at this step", ""),
        [
            (join(name, latex(symbol)), view.by_frame([significant(v, 4) for v in row.tolist()]))
            for name, symbol, row in rows
        ],
    )


def _remark(view: View, setup: Setup, runs: list[Run], barred: list[str], usual: str) -> None:
    if diverged := [run.solver for run in runs if run.reason is Stop.DIVERGED]:
        view.notice(with_math(race_remarks.divergence(setup, diverged)), warning=True)
    else:
        view.notice(race_remarks.cannot_take_l1(barred) if barred else with_math(usual))
