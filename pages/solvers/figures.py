"""A race on one clock, and its figures: boundaries on the data, and the loss above the minimum."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from core.preprocessing.scaler import StandardScaler
from core.solvers import SOLVERS, Run
from core.utils.arrays import Floats, Ints
from ui.charts.plane import draw_classes, plane_figure, segments, straight_boundaries
from ui.data.points import Points
from ui.plotting.figure import Axis, Figure, Window
from ui.plotting.palette import BROWN, GREEN, INK, MUTED, OLIVE, PINK, RED, SKY

TEAL = "#17b3c1"
RACERS = tuple(name for name in SOLVERS if name != "auto")
# Blue and orange are the classes'.
COLORS = dict(zip(RACERS, cycle((GREEN, BROWN, MUTED, OLIVE, RED, SKY, INK, TEAL, PINK))))
COSTS = {"iterations": "iterations", "passes": "epochs", "time": "time (ms)"}
MOMENTS = {"iterations": "iteration {:.0f}", "passes": "epoch {:.0f}", "time": "{:.2f} ms"}
DECADES = ((1e-12, "10⁻¹²"), (1e-8, "10⁻⁸"), (1e-4, "10⁻⁴"), (1, "1"))
GAP = Axis("J − min J", 1e-12, 1e3, log=True, ticks=DECADES)
TIMED_FRAMES = 60


def short_name(solver: str) -> str:
    """A label of several words goes by its initials."""
    words = SOLVERS[solver].label.split()
    return words[0] if len(words) == 1 else "".join(word[0] for word in words).upper()


def spent(run: Run, cost: str) -> Floats:
    """The running total of one of the COSTS, at the start and after each step."""
    totals = {"passes": run.passes, "time": 1000 * run.seconds}
    return totals.get(cost, np.arange(len(run.values), dtype=float))


@dataclass(frozen=True, eq=False)
class Racer:
    """A run, and the step that it has reached in each frame of the player."""

    run: Run
    reached: Ints

    @property
    def name(self) -> str:
        return short_name(self.run.solver)

    @property
    def color(self) -> str:
        return COLORS[self.run.solver]

    @property
    def so_far(self) -> Window:
        return 0, self.reached + 1

    @property
    def now(self) -> Window:
        return self.reached, self.reached + 1


class Clock:
    """Puts runs on one cost, so that in each frame all of them have spent the same."""

    def __init__(self, runs: Sequence[Run], cost: str, iterations: int) -> None:
        self.cost = cost
        most = max(float(spent(run, cost)[-1]) for run in runs)
        if cost == "time":
            self.axis = _time_axis(0.01, most)
            self.ticks = np.geomspace(0.01, max(most, 0.02), TIMED_FRAMES + 1)
        else:
            self.axis = Axis(COSTS[cost], 0, iterations * max(1, math.ceil(most / iterations)))
            self.ticks = np.arange(math.ceil(most) + 1.0)
        self.racers = [
            Racer(run, np.searchsorted(spent(run, cost), self.ticks + 1e-9) - 1) for run in runs
        ]


def _time_axis(low: float, longest: float) -> Axis:
    """It ends on a power of ten, so that jitter in the timings seldom moves it."""
    high = 10.0 ** math.ceil(math.log10(max(longest, 10)))
    return Axis(COSTS["time"], low, high, log=True, format="~g")


def convergence(clock: Clock, lowest: float, title: str, *, played: bool = True) -> Figure:
    """A gap beyond either end of the axis is drawn at that end."""
    alt = f"Each solver's loss above the minimum, on a log axis, against {clock.axis.title}."
    figure = Figure(clock.axis, GAP, alt=alt, title=title)
    for racer in clock.racers:
        x = spent(racer.run, clock.cost).clip(clock.axis.low)
        gap = (racer.run.values - lowest).clip(2 * GAP.low, GAP.high / 2)
        figure.line(x, gap, racer.color, window=racer.so_far if played else None)
        head = racer.now if played else ([len(x) - 1], [len(x)])
        figure.points(x, gap, racer.color, size=9, window=head)
    return figure


def data_plane(
    points: Points,
    units: StandardScaler,
    racers: Sequence[Racer],
    title: str,
    size: float | Floats = 6,
) -> Figure:
    """The racers' boundaries, over faint samples. `size` is for those that are shown."""
    figure = plane_figure(points.plane, f"The two classes of samples. {title}.", title)
    X, y = points.X[points.shown], points.y[points.shown]
    draw_classes(figure, X, y, points.class_names, size=size, opacity=0.7, listed=False)
    for racer in racers:
        coef = racer.run.thetas / units.spread
        ends = straight_boundaries(points.plane, coef, -coef @ units.mean)
        window = 3 * racer.reached, 3 * racer.reached + 2
        figure.line(*segments(ends), racer.color, window=window)
    return figure


def growth(sizes: Sequence[int], runs: Mapping[str, Sequence[Run]], marked: int) -> Figure:
    """Each solver's running time, against the number of features."""
    times = {name: [spent(run, "time")[-1] for run in row] for name, row in runs.items()}
    ticks = [(size, str(size)) for size in sizes]
    across = Axis("features", sizes[0] / 1.2, sizes[-1] * 1.2, log=True, ticks=ticks)
    up = _time_axis(0.1, max(map(max, times.values())))
    alt = "The time that each solver takes, against the number of features."
    figure = Figure(across, up, alt=alt, title="Running time")
    figure.vline(marked)
    for name, row in times.items():
        figure.line(sizes, row, COLORS[name], name=short_name(name))
        figure.points(sizes, row, COLORS[name])
    return figure
