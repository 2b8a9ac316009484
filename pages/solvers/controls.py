"""The controls that the Solver race's tabs share. A solver's own follow from the registry."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import InputError
from core.demos.race import race, tune_rate, two_weights
from core.demos.stepping import own_rate
from core.logistic.objective import Objective
from core.logistic.penalty import Penalty
from core.preprocessing.scaler import StandardScaler
from core.solvers import SOLVERS, Run, Settings
from core.utils.arrays import Floats
from core.utils.messages import counted
from ui.controls.markup import swatch
from ui.data.points import Points, choose_points
from ui.framework.jobs import report_progress
from ui.framework.view import View
from ui.plotting.figure import Figure

from .figures import COLORS, RACERS, short_name
from .landscape_figures import Landscape, LossGrid

TOLERANCE = 1e-6
MAX_SAMPLES = 400_000
QUICK_SAMPLES = 1000  # The map of more samples than this is drawn in the background.
BATCHES = (200, 50, 10, 1)  # To an epoch. Not a slider, since the first takes long.
MAX_SAMPLE_READS = 12_000_000  # Samples times iterations.
LIMITS = (20, 40, 100, 200)  # On iterations. Not a slider, since an axis ends there.
DRAG_WORK, CHOICE_WORK = 200, 2000  # As much as each can wait for, in gradients of a few samples.
OPENING_WORK = 80
STILL = 0.15  # Seconds with no input, after which a rough map or a short race is done in full.
SAMPLES_A_CALL = 800  # So many samples double the time of a gradient.
MEMORIES = (1, 3, 10, 20)
PENALTIES = {"none": "None", "l1": "L1", "elastic": "Elastic", "l2": "L2"}
BADGES = {name: swatch(COLORS[name], short_name(name), "●") for name in RACERS}
L1_RATIOS = {"l2": 0.0, "l1": 1.0, "elastic": 0.5}


@dataclass(frozen=True, eq=False)
class Setup:
    """The two-weight problem, where the solvers start on it, and how they are set."""

    points: Points
    units: StandardScaler
    landscape: Landscape
    start: Floats
    settings: Settings
    standardised: bool
    limits: Sequence[int]  # The iteration limits on offer.
    is_tuned: bool  # Whether the user has just had the learning rate tuned.

    @property
    def objective(self) -> Objective:
        return self.landscape.objective

    def run(self, view: View, solver: str) -> Run:
        """Run a solver again only if something that it reads has changed."""
        return view.cached(f"run of {solver}", self._inputs(solver), lambda: self._record(solver))

    def opening(self, view: View, solvers: Sequence[str]) -> list[Run] | None:
        """The runs with the new ones cut short, if the user's input would wait long for them."""
        waiting = [
            name for name in solvers if not view.is_cached(f"run of {name}", self._inputs(name))
        ]
        if not waiting or not view.is_interacting:
            return None
        # A rough map is a new one, and making it has taken half of the time.
        work = self._work(waiting) * (2 if self.landscape.loss_grid.rough else 1)
        budget = DRAG_WORK if view.is_dragging else CHOICE_WORK
        if work * (self.settings.max_iterations or 1) <= budget:
            return None
        steps = max(int(OPENING_WORK / work), 1)
        view.notice(f"New runs stop after {counted(steps, 'iteration')}. The whole race follows.")
        view.refresh_after = STILL
        brief = replace(self, settings=replace(self.settings, max_iterations=steps))
        return [
            brief._record(name) if name in waiting else self.run(view, name) for name in solvers
        ]

    def offer_start(self, figure: Figure) -> None:
        figure.handle("start", *self.start, marks="start")
        figure.surface("start")

    def _inputs(self, solver: str) -> Hashable:
        read = [getattr(self.settings, name) for name in SOLVERS[solver].settings]
        return (self.landscape, *self.start, self.settings.max_iterations, *read)

    def _record(self, solver: str) -> Run:
        return race(self.objective, self.landscape.optimum, solver, self.start, self.settings)

    def _work(self, solvers: Sequence[str]) -> float:
        """What one iteration of them all costs, in gradients of a few samples."""
        samples = len(self.points.y)
        batches = samples / (self.settings.batch_size or samples)
        calls = sum(batches if "batch_size" in SOLVERS[name].settings else 1 for name in solvers)
        return calls + len(solvers) * samples / SAMPLES_A_CALL


def choose_racers(view: View) -> list[str]:
    return view.multiselect("solvers", "Solvers", BADGES, ("gd", "newton", "lbfgs"))


def choose_solver(view: View) -> str:
    return view.select("solver", "Solver", {name: SOLVERS[name].label for name in RACERS}, "newton")


def choose_setup(view: View, solvers: Sequence[str]) -> Setup | None:
    """None while the map is still being worked out."""
    points = _choose_points(view)
    standardise = view.switch("standardise", "Standardise features")
    mapped = _loss_grid(view, points, standardise)
    penalty = _choose_penalty(view)
    if mapped is None:
        return None
    loss_grid, units = mapped
    landscape = view.cached(
        "landscape", (loss_grid, penalty), lambda: Landscape(loss_grid, penalty)
    )
    limits = [limit for limit in LIMITS if limit * len(points.y) <= MAX_SAMPLE_READS]
    with view.inside("more"):
        start = _choose_start(view, loss_grid)
    if is_tuned := view.pressed("tune") and landscape.optimum is not None:
        _tune(view, landscape, start, limits)
    settings = _choose_settings(view, landscape.objective, solvers)
    with view.inside("more"):
        limit = view.int_choice("iterations", "Iteration limit", limits, min(40, limits[-1]))
    settings = replace(settings, max_iterations=limit)
    return Setup(points, units, landscape, start, settings, standardise, limits, is_tuned)


def _tune(view: View, landscape: Landscape, start: Floats, limits: Sequence[int]) -> None:
    """Set a good learning rate for gradient descent, and an iteration limit that it needs."""
    assert landscape.optimum is not None
    settings = Settings(tolerance=TOLERANCE, max_iterations=limits[-1])
    rate, run = tune_rate(landscape.objective, landscape.optimum, start, settings)
    view.query.set("rate", rate)
    view.query.set("iterations", min(limit for limit in limits if limit >= run.iterations))
    view.query.clear("step")


def _choose_points(view: View) -> Points:
    if view.changed("data", "x1", "x2"):
        view.query.clear("rate", "batch", "step")  # They were chosen for other data.
    # An experiment has chosen the data, and needs the room.
    with view.inside("more" if "lesson" in view.query.values else "controls"):
        points = choose_points(view, "stretched", blank=False, rows=200, noise=0.9)
    if len(points.y) > MAX_SAMPLES:
        raise InputError(
            f"The contours need the loss at a thousand places, so a race takes at most "
            f"{MAX_SAMPLES:,} samples. This table has {len(points.y):,}: choose other data."
        )
    return points


def _loss_grid(
    view: View, points: Points, standardise: bool
) -> tuple[LossGrid, StandardScaler] | None:
    is_quick = len(points.y) <= QUICK_SAMPLES

    def survey(rough: bool = False) -> tuple[LossGrid, StandardScaler]:
        loss, units = two_weights(points.X, points.y, standardise)
        return LossGrid(loss, None if is_quick else report_progress, rough), units

    if is_quick:
        if view.is_dragging and not view.is_cached("loss_grid", (points.key, standardise)):
            view.refresh_after = STILL
            return survey(rough=True)
        return view.cached("loss_grid", (points.key, standardise), survey)
    # A table's seed only picks the test set, and the race uses every sample.
    rows = view.cached("race rows", points, lambda: hash((points.X.tobytes(), points.y.tobytes())))
    inputs, shared = (rows, standardise), not points.private
    return view.cached("large loss_grid", inputs, survey, shared=shared, background=True)


def _choose_penalty(view: View) -> Penalty:
    kind = view.choice("penalty", "Penalty", PENALTIES, "none")
    if kind == "none":
        return Penalty()
    strength = view.log_slider("lambda", "Regularization strength λ", 1e-4, 1, 0.01)
    return Penalty.mixed(strength, L1_RATIOS[kind])


def _choose_start(view: View, loss_grid: LossGrid) -> Floats:
    """The URL holds a place in the frame, which stays in sight whatever the data."""
    if pointer := view.dragged("start"):
        across, up = (np.array([pointer.x, pointer.y]) - loss_grid.centre) / loss_grid.reach
        view.query.set("across", round(across, 4))
        view.query.set("up", round(up, 4))
    across = view.slider("across", "Start, along the x-axis", -1, 1, -0.3)
    up = view.slider("up", "Start, along the y-axis", -1, 1, -0.9)
    return loss_grid.centre + loss_grid.reach * [across, up]


def _choose_settings(view: View, objective: Objective, solvers: Sequence[str]) -> Settings:
    """A control for each field of Settings that one of the solvers reads."""
    read = {name for solver in solvers for name in SOLVERS[solver].settings}
    chosen: dict[str, Any] = {}
    with view.inside("controls" if len(solvers) == 1 else "more"):
        if "batch_size" in read:
            samples = len(objective.X)
            sizes = [math.ceil(samples / count) for count in BATCHES]
            chosen["batch_size"] = view.int_choice("batch", "Batch size", sizes, sizes[2])
        if "momentum" in read:
            chosen["momentum"] = view.slider("momentum", "Momentum β", 0, 0.99, Settings.momentum)
        if "memory" in read:
            chosen["memory"] = choose_memory(view)
    if rated := [solver for solver in solvers if "learning_rate" in SOLVERS[solver].settings]:
        chosen["learning_rate"] = _choose_rate(view, objective, rated, chosen.get("batch_size"))
    if "line_search" in read:
        chosen["line_search"] = view.switch("search", "Line search", True)
    return Settings(tolerance=TOLERANCE, **chosen)


def choose_memory(view: View) -> int:
    return view.int_choice("history", "L-BFGS memory m", MEMORIES, Settings.memory)


def _choose_rate(
    view: View, objective: Objective, solvers: list[str], batch_size: int | None
) -> float | None:
    """Until the slider is moved, each solver takes its own safe rate. It shows the first one's."""
    inputs = (objective, solvers[0], batch_size)
    own = float(f"{view.cached('own rate', inputs, lambda: own_rate(*inputs)):.3g}")
    power = round(math.log10(view.cached("safe rate", objective, objective.safe_rate)))
    low, high = (float(f"1e{power + offset}") for offset in (-2, 3))
    rate = view.log_slider("rate", "Learning rate η", min(low, own), high, own)
    if rate != own:
        return rate
    if len(solvers) > 1:
        view.prose("Until η is moved, each solver takes a safe rate of its own.", region="more")
    return None
