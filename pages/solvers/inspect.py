"""Inspect a step: what one solver sees from where it stands, and what it does about it."""

import numpy as np

from core.demos.inspection import irls
from core.demos.stepping import bias, gradient_estimates, take_step
from core.utils.arrays import Floats
from ui.controls.typeset import with_math
from ui.controls.worked import worked
from ui.framework.view import View
from ui.plotting.figure import Figure
from ui.plotting.formats import significant

from . import step_figures
from .controls import Setup, choose_setup, choose_solver
from .figures import Racer, data_plane, short_name
from .notation import define_loss, define_symbols, update_rule
from .results import show_eigenvalues
from .step_remarks import explain_step
from .updates import CALCULATIONS, Update, reported

STEPS_A_SECOND = 1.4
DATA = r"$X$ has a row for each sample, and $\mathbf{y}$ holds their classes."
WEIGHTS = "$S$ is the diagonal matrix of the IRLS weights $p(1 - p)$."


def draw(view: View) -> None:
    solver = choose_solver(view)
    setup = choose_setup(view, [solver])
    if setup is None:
        return
    run = setup.run(view, solver)
    # Each step has its own Hessian and regression, which is too much to send ahead.
    labels = [f"Steps taken: {taken}" for taken in range(max(run.iterations, 1))]
    number = view.player(labels, STEPS_A_SECOND, start=0, on_demand=True)
    step = take_step(setup.objective, solver, setup.start, setup.settings, number)
    update = Update(solver, setup.objective, setup.settings, run.thetas[: number + 1], step)
    figure = setup.landscape.contour_map.copy()
    step_figures.draw_step(figure, setup.landscape.loss_grid, update)
    setup.offer_start(figure)
    _calculation(view, update)
    if clouds := gradient_estimates(step):
        _biases(view, update, clouds)
        errors = step_figures.estimates(clouds, update.here.gradient, setup.objective.units())
        view.show(figure, errors)
    else:
        beside = _beside(view, setup, update, Racer(run, np.array([number])))
        view.show(figure, *beside, grid="a b / a c", columns="3fr 2fr")
    view.notice(with_math(explain_step(update, setup.landscape.loss_grid)))
    is_proximal = setup.objective.penalty.l1 > 0
    define_symbols(view, solver, is_proximal, DATA, WEIGHTS * (solver == "newton"))
    with view.inside("controls"):
        define_loss(view, setup)


def _calculation(view: View, update: Update) -> None:
    if update.solver in CALCULATIONS:
        view.formula(*worked(CALCULATIONS[update.solver](update)))
        return
    if batches := len(update.step.info.batches):
        view.heading(f"Updates in this epoch: {batches}")
    view.formula(*update_rule(update.solver, update.objective.penalty.l1 > 0))
    view.formula(*worked(reported(update)))


def _biases(view: View, update: Update, clouds: dict[str, Floats]) -> None:
    biases = {name: bias(cloud, update.here.gradient) for name, cloud in clouds.items()}
    view.facts |= {f"{name}_bias": value for name, value in biases.items()}
    view.table((), [(f"Bias of {short_name(n)}", significant(b)) for n, b in biases.items()])


def _beside(view: View, setup: Setup, update: Update, racer: Racer) -> list[Figure]:
    """The two figures that explain this solver's step."""
    if update.solver == "newton":
        show_eigenvalues(view, update.here)
        return _least_squares(view, setup, update, racer)
    profile = step_figures.loss_along_step(update)
    if update.estimate is not None:
        return [step_figures.hessians(update.here, update.estimate, racer.color), profile]
    return [data_plane(setup.points, setup.units, [racer], "Decision boundary"), profile]


def _least_squares(view: View, setup: Setup, update: Update, racer: Racer) -> list[Figure]:
    points, fit = setup.points, irls(setup.objective, update.here.theta)
    sizes = step_figures.weight_sizes(points, fit)
    on_data = data_plane(points, setup.units, [racer], "IRLS weights", sizes)
    if not (view.presenting or update.here.is_singular):
        view.table((), [("IRLS step", f"({', '.join(map(significant, fit.step))})")])
    fitted = setup.objective.scores(update.here.theta + fit.step)[0]
    return [on_data, step_figures.regression(points, fit, fitted)]
