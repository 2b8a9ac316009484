"""A Plotly figure, built as plain data from the few kinds of trace that can be drawn live."""

import html
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from core.utils.arrays import Floats, Ints

from .contour_labels import level_labels
from .look import LARGE_TYPE, Trace, base_layout, enlarged
from .palette import ACCENT, GRID, INK, MUTED, PAPER, ColorScale, faded

Window = tuple[ArrayLike, ArrayLike]
"""For each frame of the player, where a trace's visible points start and stop."""


def plain(text: str) -> str:
    """Text that Plotly will not read as its own markup."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def growing(frames: int) -> Window:
    """Frame k shows the first k + 1 points."""
    return np.zeros(frames, int), np.arange(1, frames + 1)


def in_turn(frames: int, points: int = 1) -> Window:
    """Frame k shows the k-th run of so many points."""
    return np.arange(frames) * points, np.arange(1, frames + 1) * points


def gapped(coordinates: ArrayLike) -> Floats:
    """Rows of coordinates as one run, with the gaps that keep each row a separate line."""
    rows = np.atleast_2d(np.asarray(coordinates, float))
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def level_curves(xs: Floats, ys: Floats, z: Floats, levels: ArrayLike) -> tuple[Floats, Floats]:
    """The curves along which a grid z (len(ys), len(xs)) crosses the levels, with gaps between."""
    tracer = contour_generator(xs, ys, z, line_type="ChunkCombinedNan")
    found: list[Any] = [tracer.lines(level)[0][0] for level in np.atleast_1d(levels)]
    gap = np.full((1, 2), np.nan)
    points = np.vstack([gap, *(np.vstack([curve, gap]) for curve in found if curve is not None)])
    return points[:, 0], points[:, 1]


@dataclass(frozen=True)
class Axis:
    """An axis holds still: its ends are given, never taken from what is drawn."""

    title: str
    low: float
    high: float
    log: bool = False
    ticks: Sequence[tuple[float, str]] | None = None
    format: str | None = None  # A d3 format for the ticks, such as ".0%".
    grid: bool = True

    def spec(self) -> dict[str, Any]:
        ends = np.log10([self.low, self.high]) if self.log else (self.low, self.high)
        spec: dict[str, Any] = {
            "title": {"text": plain(self.title), "standoff": 6},
            "range": [float(end) for end in ends],
            "type": "log" if self.log else "linear",
            "showgrid": self.grid,
            "gridcolor": GRID,
            "linecolor": MUTED,
            "zeroline": False,
            "exponentformat": "power" if self.log else "B",
            "tickformat": self.format or "",
        }
        if self.ticks is not None:
            spec["tickvals"] = [float(place) for place, _ in self.ticks]
            spec["ticktext"] = [plain(text) for _, text in self.ticks]
        elif self.log:
            spec["dtick"] = max(1, round(abs(ends[1] - ends[0]) / 5))
        return spec


class Figure:
    """Traces on two axes. Give a trace a `name` to list it in the legend.

    Only the traces should change during a drag: new axes, titles or names cost a full redraw.
    """

    def __init__(
        self, x: Axis, y: Axis, *, alt: str, title: str = "", aspect: float | None = None
    ) -> None:
        """`aspect` fixes the length of one unit of y, counted in units of x."""
        self.x, self.y, self.alt, self.title, self.aspect = x, y, alt, title, aspect
        self.traces: list[Trace] = []
        self.handles: list[dict[str, Any]] = []
        self.levels: list[dict[str, Any]] = []
        self.pressable: dict[str, str] | None = None

    def copy(self) -> Self:
        """One that can be drawn on without changing this."""
        other = copy(self)
        other.traces, other.handles = [*self.traces], [*self.handles]
        return other

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: str = INK,
        *,
        width: float = 2.5,
        dash: str = "solid",
        opacity: float = 1,
        name: str = "",
        window: Window | None = None,
    ) -> None:
        """A line, broken wherever it meets NaN. `dash` is solid, dash or dot."""
        style = {"color": color, "width": width, "dash": dash}
        self._scatter(x, y, name, window, mode="lines", line=style, opacity=opacity)

    def hline(self, y: float, color: str = MUTED, *, width: float = 1.2, dash: str = "dot") -> None:
        self.line([self.x.low, self.x.high], [y, y], color, width=width, dash=dash)

    def vline(self, x: float, color: str = MUTED, *, width: float = 1.2, dash: str = "dot") -> None:
        self.line([x, x], [self.y.low, self.y.high], color, width=width, dash=dash)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: str = INK,
        *,
        symbol: str = "circle",
        size: float | Floats = 8,
        opacity: float = 1,
        name: str = "",
        listed: bool = True,
        window: Window | None = None,
    ) -> None:
        """Markers: a class's symbol, "x" or "star", and hollow with "-open" after it.

        A name that is not `listed` is only in the legend of a saved figure.
        """
        # A rim takes longer to draw than its marker, and does not show on a faint one.
        rim = {"color": PAPER, "width": 1.5 if symbol.endswith("-open") else 0.7 * (opacity > 0.5)}
        style = {"color": color, "symbol": symbol, "size": size, "line": rim, "opacity": opacity}
        self._scatter(x, y, name, window, mode="markers", marker=style)
        listed = listed and bool(name)
        self.traces[-1] |= {"showlegend": listed, "hoverinfo": "x+y+name" if listed else "skip"}

    def area(
        self, x: ArrayLike, y: ArrayLike, color: str, *, opacity: float = 0.3, name: str = ""
    ) -> None:
        """Filled polygons, with NaN between one and the next."""
        fill = {"fill": "toself", "fillcolor": faded(color, opacity)}
        self._scatter(x, y, name, None, mode="lines", line={"width": 0}, **fill)

    def boxes(
        self,
        x: tuple[ArrayLike, ArrayLike],
        y: tuple[ArrayLike, ArrayLike],
        color: str,
        *,
        opacity: float = 0.85,
        name: str = "",
    ) -> None:
        """Bars: rectangles from (left, right) and (bottom, top)."""
        left, right, bottom, top = np.broadcast_arrays(*np.atleast_1d(*x, *y))
        xs, ys = np.c_[left, left, right, right], np.c_[bottom, top, top, bottom]
        self.area(gapped(xs), gapped(ys), color, opacity=opacity, name=name)

    def text(
        self,
        x: ArrayLike,
        y: ArrayLike,
        texts: str | Sequence[str],
        color: str = INK,
        *,
        position: str = "top center",
        size: float = 13,
        window: Window | None = None,
    ) -> None:
        """Labels. `position` is top, middle or bottom, then left, center or right."""
        labels = [plain(text) for text in ([texts] if isinstance(texts, str) else texts)]
        font = {"color": color, "size": size}
        self._scatter(
            x, y, "", window, mode="text", text=labels, textposition=position, textfont=font
        )

    def arrow(self, tail: Floats, tip: Floats, color: str = INK, *, width: float = 2.5) -> None:
        x, y = np.transpose([tail, tip])
        head = {"symbol": "arrow", "angleref": "previous", "size": np.array([0, 5.0 * width])}
        marker = head | {"color": color, "opacity": 1, "line": {"width": 0}}
        line = {"color": color, "width": width}
        self._scatter(x, y, "", None, mode="lines+markers", line=line, marker=marker)

    def shade(self, xs: Floats, ys: Floats, z: Floats | Ints, scale: ColorScale) -> None:
        """Colour an evenly spaced grid by z, from 0 to 1. A 3-D z holds a grid for each frame."""
        levels = np.rint(np.clip(z, 0, 1) * 255).astype(np.uint8)
        place = {"x0": xs[0], "dx": xs[1] - xs[0], "y0": ys[0], "dy": ys[1] - ys[0]}
        colors = {"colorscale": scale, "zmin": 0, "zmax": 255, "showscale": False}
        look = {"type": "heatmap", "zsmooth": "fast", "hoverinfo": "skip"}
        self.traces.append({"z": levels, **place, **colors, **look})

    def handle(self, name: str, x: float, y: float, *, marks: str = "") -> None:
        """A knob that reports under `name` while it is dragged. Give it a slider too.

        A saved figure leaves it out, or has a plain marker for what it `marks`.
        """
        self.points([x], [y], ACCENT, size=26, opacity=0.25)
        self.points([x], [y], ACCENT, size=13, name=marks, listed=False)
        for trace in self.traces[-2:]:
            trace["legendgroup"] = "handle"
        self.handles.append({"name": name, "x": x, "y": y})

    def label_contours(self, xs: Floats, ys: Floats, z: Floats, levels: ArrayLike) -> None:
        """In a saved figure, write its level on each of the `level_curves` of this grid."""
        frame = np.array([[self.x.low, self.y.low], [self.x.high, self.y.high]])
        self.levels = [*self.levels, *level_labels(xs, ys, z, levels, frame)]

    def surface(self, name: str, cursor: str = "crosshair") -> None:
        """Report presses and drags anywhere on the plot, by mouse, touch or keys, as `name`."""
        self.pressable = {"name": name, "cursor": cursor}

    def spec(self, large: bool = False) -> dict[str, Any]:
        """Plotly's `data` and `layout`, and what can be dragged."""
        data = [enlarged(trace) for trace in self.traces] if large else self.traces
        layout = self._layout(LARGE_TYPE if large else 1.0)
        spec = {"data": data, "layout": layout, "handles": self.handles, "surface": self.pressable}
        return spec | {"levels": self.levels} if self.levels else spec

    def _layout(self, scale: float) -> dict[str, Any]:
        named = any(trace.get("showlegend") for trace in self.traces)
        layout = base_layout(plain(self.title), named, scale)
        longest_tick = max((len(text) for _, text in self.y.ticks or ()), default=4)
        left = 6.6 * longest_tick + (30 if self.y.title else 12)
        layout["margin"] |= {"l": left * scale, "b": 42 * scale}
        layout["xaxis"], layout["yaxis"] = self.x.spec(), self.y.spec()
        for axis in ("xaxis", "yaxis"):
            layout[axis]["title"]["font"] = {"size": layout["font"]["size"]}
        if self.aspect:
            layout["xaxis"]["constrain"] = layout["yaxis"]["constrain"] = "domain"
            layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": self.aspect}
            layout["yaxis"]["constraintoward"] = "top"
        # The user's zoom is kept for as long as this stays the same.
        layout["uirevision"] = str([layout[axis]["range"] for axis in ("xaxis", "yaxis")])
        return layout

    def _scatter(
        self, x: ArrayLike, y: ArrayLike, name: str, window: Window | None, **style: Any
    ) -> None:
        place = {"x": np.asarray(x, float).ravel(), "y": np.asarray(y, float).ravel()}
        trace: Trace = {"name": plain(name), "showlegend": bool(name), "hoverinfo": "skip"}
        if window is not None:
            start, stop = np.empty((2, max(map(np.size, window))), np.int32)
            start[:], stop[:] = window
            trace["meta"] = {"start": start, "stop": stop}
        self.traces.append({"type": "scatter", **place, **trace, **style})
