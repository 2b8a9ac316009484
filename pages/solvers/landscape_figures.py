"""J over two weights, as a map or a surface, with the solvers' paths on it."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from core.demos.inspection import Inspection
from core.demos.race import optimum, rough_optimum
from core.logistic.objective import Objective
from core.logistic.penalty import Penalty
from core.model_selection.cross_validation import Progress
from core.utils.arrays import Floats
from core.utils.caching import cached
from ui.plotting.figure import Axis, Figure, level_curves
from ui.plotting.palette import INK, MIST
from ui.plotting.perspective import Camera
from ui.plotting.solid import BANDS, Solid

from .figures import Racer

SHAPE = np.array([1.0, 1.25])  # The map's width and height, in proportion.
FINE, ROUGH = (400_000, 30, 58), (80_000, 14, 20)  # Samples × nodes; least and most to a side.
GAPS = 0.01 * 2.0 ** np.arange(16)  # The contours' heights above the minimum.
SLATE = "#7189b5"  # No solver's colour, and no class's.
DEPTH = 0.6  # The tints of all the basins together.


class LossGrid:
    """The log loss on a grid of weights. The penalty is left out, so λ moves no axis."""

    def __init__(self, loss: Objective, progress: Progress | None, rough: bool) -> None:
        self.loss, self.rough = loss, rough
        best, scale = rough_optimum(loss), 1 / loss.units()
        self.centre = 0.6 * best
        self.reach = SHAPE * max(1.1 * np.abs(best / SHAPE).max(), scale.max())
        self.low, self.high = self.centre - self.reach, self.centre + self.reach
        work, least, most = ROUGH if rough else FINE
        side = int(np.clip(np.sqrt(work / len(loss.X)), least, most))
        self.xs, self.ys = (
            _grid_lines(self.low[j], self.high[j], best[j], scale[j], side) for j in (0, 1)
        )
        self.grid = np.stack(np.meshgrid(self.xs, self.ys), axis=-1)
        strips: list[Floats] = []
        for strip in np.array_split(self.grid, side if progress else 1):
            if progress:
                progress(len(strips) / side, "Computing the contours of the loss")
            strips.append(loss.values(strip))
        self.heights = np.vstack(strips)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return Axis("w₁", self.low[0], self.high[0]), Axis("w₂", self.low[1], self.high[1])


def _grid_lines(low: float, high: float, valley: float, width: float, count: int) -> Floats:
    """Closest together in the valley, however narrow. One is at 0, where L1 is not smooth."""
    ends = np.arcsinh((np.array([low, high]) - valley) / width)
    return np.union1d(valley + width * np.sinh(np.linspace(ends[0], ends[1], count)), [0.0])


class Landscape:
    """The objective that is being raced: a grid of the loss, with its penalty."""

    def __init__(self, loss_grid: LossGrid, penalty: Penalty) -> None:
        self.loss_grid = loss_grid
        self.objective = loss_grid.loss.with_penalty(penalty)
        self.heights = loss_grid.heights + penalty.value(loss_grid.grid)
        self.optimum, self.lowest = optimum(self.objective)

    @cached
    def at_optimum(self) -> Inspection | None:
        return None if self.optimum is None else Inspection(self.objective, self.optimum)

    @cached
    def trough(self) -> Floats | None:
        """With collinear features and no penalty, the ends (2, 2) of the line of minima."""
        best, grid = self.at_optimum, self.loss_grid
        if best is None or not best.is_singular or self.objective.penalty.strength:
            return None
        flat = best.axes[:, 0]
        with np.errstate(divide="ignore", invalid="ignore"):
            crossings = np.sort((np.array([grid.low, grid.high]) - best.theta) / flat, axis=0)
        return best.theta + np.outer([crossings[0].max(), crossings[1].min()], flat)

    def contours(self) -> tuple[Floats, Floats]:
        return level_curves(self.loss_grid.xs, self.loss_grid.ys, self.heights, self.lowest + GAPS)

    def basins(self) -> list[Floats]:
        """For each contour in sight, the polygon (m, 2) below it. J is convex, so there is one."""
        tracer = contour_generator(self.loss_grid.xs, self.loss_grid.ys, self.heights)
        levels = self.lowest + GAPS[self.lowest + GAPS < self.heights.max()]
        found: list[Any] = [tracer.filled(-np.inf, level)[0] for level in levels]
        return [max(pieces, key=len) for pieces in found if pieces]

    @cached
    def contour_map(self) -> Figure:
        """Draw on a copy of it."""
        return _contour_map(self)


def _contour_map(landscape: Landscape) -> Figure:
    """Both axes have one scale, so that the gradient crosses each contour at a right angle."""
    alt = "Contours of the loss J over the two weights, tinted more as J falls, with paths."
    figure = Figure(*landscape.loss_grid.axes, alt=alt, title="Contours of the loss J", aspect=1)
    for basin in (basins := landscape.basins()):
        figure.area(basin[:, 0], basin[:, 1], SLATE, opacity=DEPTH / len(basins))
    figure.line(*landscape.contours(), SLATE, width=1, opacity=0.6)
    grid = landscape.loss_grid
    if not grid.rough:  # That is replaced before anyone can save it.
        figure.label_contours(grid.xs, grid.ys, landscape.heights, landscape.lowest + GAPS)
    if landscape.trough is not None:
        x, y = landscape.trough.T
        figure.line(x, y, INK, name="minima")
    elif landscape.at_optimum is not None and not landscape.at_optimum.is_singular:
        x, y = landscape.at_optimum.theta
        figure.points(x, y, INK, symbol="star-open", size=18)
    return figure


def draw_paths(figure: Figure, loss_grid: LossGrid, racers: list[Racer], *, listed: bool) -> None:
    """Each path so far, and a marker at its head, which waits at the edge if the path leaves."""
    for racer in racers:
        x, y = racer.run.thetas.T
        name = racer.name if listed else ""
        figure.points(x, y, racer.color, size=7, window=racer.so_far)
        figure.line(x, y, racer.color, width=2.5, name=name, window=racer.so_far)
        margin = 0.03 * loss_grid.reach
        x, y = racer.run.thetas.clip(loss_grid.low + margin, loss_grid.high - margin).T
        figure.points(x, y, racer.color, size=11, window=racer.now)


def surface(landscape: Landscape, title: str, factor: float, camera: Camera) -> Solid:
    """Its height is J times the `factor`."""
    loss_grid, z = landscape.loss_grid, factor * landscape.heights
    up = Axis(title, z.min(), z.max())
    alt = f"The solvers' paths on the surface of {title}."
    solid = Solid(*loss_grid.axes, up, camera, alt=alt)
    colors = (SLATE, MIST) if factor > 0 else (MIST, SLATE)
    solid.sheet(loss_grid.xs, loss_grid.ys, z, colors, BANDS // 3 if loss_grid.rough else BANDS)
    if landscape.trough is not None:
        x, y = landscape.trough.T
        solid.level_line(x, y, factor * landscape.lowest, name="minima")
    return solid


def draw_on_surface(solid: Solid, loss_grid: LossGrid, racers: list[Racer], factor: float) -> None:
    """Each path so far, broken where it leaves the frame."""
    for racer in racers:
        thetas = racer.run.thetas
        inside = ((loss_grid.low <= thetas) & (thetas <= loss_grid.high)).all(axis=1)
        path = np.where(inside, [*thetas.T, factor * racer.run.values], np.nan)
        solid.path(path, racer.color, racer.so_far, racer.now)
