"""Choosing data for a view that uses every feature of a table, and not two of them."""

import numpy as np

from core import InputError
from core.datasets.dataset import Dataset
from core.datasets.dependence import Dependence
from core.datasets.variables import Numbers
from ui.framework.view import View

from . import painting
from .points import MAX_SHOWN, Points, generated_points
from .sources import Source


def table_of(view: View, data: Source | str, *, painted: bool = False) -> Source:
    """Draw the controls of the chosen data, other than the Data list."""
    if isinstance(data, Source):
        with view.inside("more"):
            view.int_slider("seed", "Seed", 0, 99, 0)
        return data
    generated = generated_points(view, data, rows=MAX_SHOWN)
    points = painting.edited(view, generated) if painted else generated
    shared = points.key == generated.key
    return view.cached("points table", points.key, lambda: _as_table(points, shared), shared=shared)


def _as_table(points: Points, shared: bool) -> Source:
    if len(np.unique(points.y)) < 2:
        raise InputError("There is nothing to fit yet. Paint samples of both classes.")
    titles, rows = points.plane.titles, np.arange(len(points.y))
    # Points have no gaps, ids or leaks, so `prepare` would only slow a slider down.
    dataset = Dataset(
        target="class",
        y=points.y,
        rows=rows,
        class_names=(points.class_names[0], points.class_names[1]),
        notes=(),
        variables=tuple(map(Numbers, titles, points.X.T)),
        dependence=Dependence(groups=rows),
    )
    return Source("points", dataset, private=not shared)
