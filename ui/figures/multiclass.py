"""Figures that set one-vs-rest beside softmax."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.generators import FRAME
from core.multiclass import Rivals
from core.regions import claimed_alone, contested, won

from ..markup import number
from ..points import Points
from .figure import Axis, Figure
from .palette import CLASS_COLORS, CLASS_GLYPHS, CLASS_SYMBOLS, INK, MUTED
from .plane import draw_classes, draw_points, plane_figure, straight_boundaries

MODELS = ("One-vs-rest", "Softmax")
TINT = 0.2
BEYOND_THE_FRAME = 3 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * FRAME
GAP = np.full((1, 2), np.nan)
CELL = 0.48 * np.array([[-1, -1, 1, 1], [-1, 1, 1, -1]])
LONGEST_TICK = 10


class Categories(Axis):
    """An axis with no grid lines, which would run through the middle of its cells."""

    def spec(self) -> dict[str, Any]:
        return super().spec() | {"showgrid": False}


@dataclass(frozen=True)
class Regions:
    """One model's picture, as polygons (m, 2). `tinted` and `lines` have one for each class."""

    won: Sequence[Floats] = ()
    tinted: Sequence[Floats] = ()
    contested: Sequence[Floats] = ()
    lines: Floats = field(default_factory=lambda: np.zeros((0, 2, 2)))


def regions(points: Points, rivals: Rivals | None) -> tuple[Regions, Regions]:
    """One-vs-rest's, then softmax's."""
    if rivals is None:
        return Regions(), Regions()
    outline, scores = points.plane.to_data(BEYOND_THE_FRAME), rivals.lines
    lines = straight_boundaries(points.plane, scores.coef, scores.intercept)
    alone, several = claimed_alone(outline, scores), contested(outline, scores)
    joint = won(outline, rivals.softmax)
    return Regions(won(outline, scores), alone, several, lines), Regions(joint, joint)


def planes(points: Points, both: tuple[Regions, Regions]) -> list[Figure]:
    alts = (
        "Each binary model's line, and the regions that one, none or several of them claim.",
        "Softmax's regions: every place belongs to exactly one class.",
    )
    separate, joint = figures = [
        plane_figure(points.plane, alt, title) for alt, title in zip(alts, MODELS, strict=True)
    ]
    separate.points([], [], MUTED, symbol="square-open", size=11, name="no claim")
    separate.area(*_closed(both[0].contested), MUTED, opacity=0.45, name="several")
    joint.points([], [], INK, symbol="circle-open", size=6, name="held out")
    for figure, parts in zip(figures, both, strict=True):
        for polygon, color in zip(parts.tinted, CLASS_COLORS, strict=False):
            figure.area(*polygon.T, color, opacity=TINT)
        for ends, color in zip(parts.lines, CLASS_COLORS, strict=False):
            figure.line(*ends.T, color, width=2, dash="dash")
        draw_points(figure, points, size=7, listed=False)
        figure.line(*_closed(parts.won), width=1.5, name="argmax" if figure is joint else "")
    return figures


def _closed(polygons: Sequence[Floats]) -> Floats:
    """The x (m,) and y (m,) that go round each polygon in turn."""
    return np.vstack([GAP, *(np.vstack([each, each[:1], GAP]) for each in polygons)]).T


def stacked(names: Sequence[str], raw: Floats, joint: Floats, title: str) -> Figure:
    """Each model's probabilities end to end, so that their sum is the length of the bar."""
    longest = 2.2 if len(names) < 4 else 3.3
    figure = Figure(
        Axis(title, 0, longest),
        Categories("", -0.55, 1.55, ticks=[(1, MODELS[0]), (0, MODELS[1])]),
        alt="Each model's class probabilities as one bar. Softmax's always ends at 1.",
    )
    levels, widths = np.array([1, 0]), np.clip([raw, joint], 0, None)
    ends = widths.cumsum(axis=1)
    for k, name in enumerate(names):
        sides = (ends[:, k] - widths[:, k], ends[:, k])
        figure.boxes(sides, (levels - 0.38, levels + 0.38), CLASS_COLORS[k], opacity=0.6)
        figure.points([], [], CLASS_COLORS[k], symbol=CLASS_SYMBOLS[k], size=10, name=name)
        glyphs = [CLASS_GLYPHS[k] * bool(width > 0.04 * longest) for width in widths[:, k]]
        figure.text(np.mean(sides, axis=0), levels, glyphs, position="middle center")
    figure.upright(1, INK)
    sums = [f"  sum {number(p.sum(), 2)}" for p in (raw, joint)]
    figure.text(ends[:, -1].clip(1, 0.85 * longest), levels, sums, position="middle right")
    return figure


def matrix(
    figure: Figure, strengths: Floats, colors: ArrayLike, texts: Sequence[str], size: float
) -> None:
    """A labelled cell at (column, row) for each entry, coloured as strongly as 0 to 1."""
    rows, columns = np.indices(strengths.shape).reshape(2, -1)
    hues = np.broadcast_to(colors, strengths.shape)
    for row, column in zip(rows, columns, strict=True):
        if opacity := round(0.7 * strengths[row, column], 2):
            figure.area(column + CELL[0], row + CELL[1], hues[row, column], opacity=opacity)
    figure.text(columns, rows, texts, position="middle center", size=size)


def confusion(counts: Ints, names: Sequence[str], title: str) -> Figure:
    """A cell has its predicted class's colour, as strong as its share of the true class."""
    last, glyphs = len(names) - 0.5, CLASS_GLYPHS[: len(names)]
    fits = max(map(len, names)) <= LONGEST_TICK
    named = [
        f"{name} {glyph}" if fits else glyph for name, glyph in zip(names, glyphs, strict=True)
    ]
    figure = Figure(
        Categories("predicted class", -0.5, last, ticks=list(enumerate(glyphs))),
        Categories("true class", last, -0.5, ticks=list(enumerate(named))),
        alt=f"{title}'s confusion matrix on held-out rows, with {counts.trace():,} right.",
        title=title,
    )
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    texts = [f"{cell:,}" for cell in counts.ravel()]
    size = 18 if len(names) * max(map(len, texts)) < 13 else 12
    matrix(figure, np.sqrt(shares), CLASS_COLORS[: len(names)], texts, size)
    return figure


def flowers(
    part: str,
    limits: Sequence[Sequence[float]],
    X: Floats,
    y: Ints,
    names: tuple[str, ...],
    flower: Floats,
) -> Figure:
    """The length and width of one part of every iris, and of the user's own."""
    across, up = (
        Axis(f"{part} {way} (cm)", low, high)
        for way, (low, high, _) in zip(("length", "width"), limits, strict=True)
    )
    figure = Figure(across, up, alt=f"Each iris's {part} length and width, and your flower's.")
    draw_classes(figure, X, y, names, size=7, opacity=0.8, listed=False)
    figure.handle(part, *flower)
    figure.surface(part)
    return figure
