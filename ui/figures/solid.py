"""A Plotly figure in three dimensions, which the user can turn."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats

from .figure import Axis, Window, listing
from .look import LARGE, Trace, base_layout, enlarged
from .palette import INK, PAPER, ColorScale


class Solid:
    def __init__(
        self, x: Axis, y: Axis, z: Axis, *, alt: str, eye: tuple[float, ...] = (0.9, -1.7, 0.8)
    ) -> None:
        """`eye` is where the camera starts. A space taller than it is wide needs it farther off."""
        self.axes, self.alt, self.eye = (x, y, z), alt, eye
        self.traces: list[Trace] = []

    def sheet(self, xs: Floats, ys: Floats, z: Floats, scale: ColorScale) -> None:
        """The surface z (len(ys), len(xs)), coloured by height."""
        colors = {"colorscale": scale, "cmin": self.axes[2].low, "cmax": self.axes[2].high}
        look = {"type": "surface", "opacity": 0.8, "showscale": False, "hoverinfo": "skip"}
        self.traces.append({"x": xs, "y": ys, "z": z, **colors, **look})

    def line(
        self, xyz: ArrayLike, color: str = INK, *, name: str = "", window: Window | None = None
    ) -> None:
        """A line through the columns of xyz (3, n)."""
        self._scatter(xyz, name, window, mode="lines", line={"color": color, "width": 6})

    def points(self, xyz: ArrayLike, color: str, *, symbol: str = "circle", name: str = "") -> None:
        marker = {"color": color, "symbol": symbol, "size": 3}
        self._scatter(xyz, name, None, mode="markers", marker=marker)

    def spec(self, large: bool = False) -> dict[str, Any]:
        named = any(trace.get("name") for trace in self.traces)
        layout = base_layout("", named, LARGE if large else 1)
        layout["margin"] |= {"l": 0, "r": 0, "b": 0}
        layout["uirevision"] = "keep the camera"
        layout["scene"] = {
            "aspectratio": {"x": 1.2, "y": 1.2, "z": 0.7},
            "camera": {"eye": dict(zip("xyz", self.eye, strict=True)), "center": {"z": -0.15}},
        }
        for name, axis in zip(("xaxis", "yaxis", "zaxis"), self.axes, strict=True):
            spec = axis.spec()
            del spec["title"]["standoff"]
            layout["scene"][name] = spec | {"backgroundcolor": PAPER, "showspikes": False}
        data = [enlarged(trace) for trace in self.traces] if large else self.traces
        return {"data": data, "layout": layout, "handles": [], "surface": None}

    def _scatter(self, xyz: ArrayLike, name: str, window: Window | None, **style: Any) -> None:
        place = dict(zip("xyz", np.asarray(xyz, float), strict=True))
        self.traces.append({"type": "scatter3d", **place, **listing(name, window), **style})
