"""Labelled points in a plane, and the controls that choose them."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from core import InputError
from core.datasets.generators import FRAME, GENERATORS, generate
from core.datasets.samples import SAMPLES
from core.model_selection.splitters import held_out
from core.utils.arrays import Bools, Floats, Ints
from core.utils.caching import cached
from core.utils.messages import counted
from ui.framework.view import View
from ui.plotting.figure import Axis

from .sources import BLANK, Source, choose_columns, choose_data

HELD_OUT_SHARE = 0.25
MAX_SHOWN = 600
CLASS_COUNTS = (3, 4, 5, 6)
MIN_SHOWN = 40  # Of any one class, or a rare one would all but vanish.
TWO_CLASS_GENERATORS = tuple(name for name in GENERATORS if name != "row")
PLANE_SAMPLES = tuple(name for name, entry in SAMPLES.items() if len(entry.columns) == 2)


@dataclass(frozen=True, eq=False)
class Plane:
    """The visible space. In its own units its frame runs from −4 to 4 in x, and −3 to 3 in y."""

    titles: tuple[str, str]
    centre: Floats
    unit: Floats
    zoom: int = 1  # It shows this many times the frame, to hold what is painted outside that.

    @classmethod
    def around(cls, titles: tuple[str, str], X: Floats) -> "Plane":
        low, high = X.min(axis=0), X.max(axis=0)
        return cls(titles, (low + high) / 2, np.where(high > low, high - low, 1) * 0.55 / FRAME)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        low, high = self.to_data(np.outer([-self.zoom, self.zoom], FRAME))
        return Axis(self.titles[0], low[0], high[0]), Axis(self.titles[1], low[1], high[1])

    def to_data(self, places: Floats) -> Floats:
        return self.centre + self.unit * places

    def to_own(self, X: Floats) -> Floats:
        return (X - self.centre) / self.unit

    def grid(self, size: int = 90) -> tuple[Floats, Floats, Floats]:
        """Its columns (size,), its rows (size,) and every crossing, row by row (size², 2)."""
        xs, ys = (np.linspace(axis.low, axis.high, size) for axis in self.axes)
        return xs, ys, np.column_stack([np.tile(xs, size), np.repeat(ys, size)])


def zoom_to_hold(places: Floats) -> int:
    """The least power of two of the frame that holds them, as the Zoom out button doubles it."""
    farthest = np.abs(places / FRAME).max(initial=1)
    return 2 ** int(np.ceil(np.log2(farthest) - 1e-3))  # A stroke along the edge is inside.


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: Ints
    held: Bools  # The test samples, which are kept out of the fit.
    shown: Bools  # Rows that are drawn. Fits use every row.
    plane: Plane
    class_names: tuple[str, ...]
    key: Hashable  # Equal for equal points, so it can key a cache.
    private: bool = False
    incomplete: int = 0  # Rows left out because one of the two values is missing.

    @cached
    def training(self) -> tuple[Floats, Ints]:
        return self.X[~self.held], self.y[~self.held]

    @cached
    def testing(self) -> tuple[Floats, Ints]:
        return self.X[self.held], self.y[self.held]

    @property
    def note(self) -> str:
        return sampling_note(self.y, self.shown, self.incomplete)


def sampling_note(y: Ints, shown: Bools, incomplete: int) -> str:
    """What a plot leaves out, if anything, and whether it flatters a rare class."""
    sentences = []
    if not shown.all():
        drawn, sizes = np.bincount(y, shown), np.bincount(y)
        sentences.append(f"A random {shown.sum():,} of {len(y):,} samples are drawn.")
        if (drawn > sizes * shown.mean() + 2).any():
            sentences.append("A rare class gets more than its share of them, so that it shows.")
        sentences.append("The fit is not limited to them.")
    if incomplete:
        sentences.append(f"Left out {counted(incomplete, 'sample')} with a missing value.")
    return " ".join(sentences)


def shown_rows(y: Ints, most: int = MAX_SHOWN) -> Bools:
    """A fixed random sample for drawing: each class in its true share, but none too thin to see."""
    if len(y) <= most:
        return np.ones(len(y), bool)
    shown, rng = held_out(y, most / len(y), seed=1), np.random.default_rng(1)
    for label, drawn in enumerate(np.bincount(y, shown).astype(int)):
        if drawn < MIN_SHOWN:
            others = rng.permutation(np.flatnonzero((y == label) & ~shown))
            shown[others[: MIN_SHOWN - drawn]] = True
    return shown


def choose_points(
    view: View,
    default: str,
    generators: Sequence[str] = TWO_CLASS_GENERATORS,
    *,
    multiclass: bool = False,
    blank: bool = True,
    rows: int = 300,
    noise: float = 0.5,
    up_front: Collection[str] = (),
) -> Points:
    """Draw the controls for the data. A generator's go under More, unless keyed in `up_front`."""
    data = choose_data(view, default, generators, PLANE_SAMPLES, blank=blank)
    if isinstance(data, Source):
        across, up = choose_columns(view, data, x1="x-axis", x2="y-axis")
        with view.inside("more"):
            seed = view.int_slider("seed", "Seed", 0, 99, 0)
        key = (data, across, up, multiclass, seed)
        return view.cached("points", key, lambda: _from_table(*key))
    return generated_points(
        view, data, multiclass=multiclass, rows=rows, noise=noise, up_front=up_front
    )


def generated_points(
    view: View,
    name: str,
    *,
    multiclass: bool = False,
    rows: int = 300,
    noise: float = 0.5,
    up_front: Collection[str] = (),
) -> Points:
    """Draw the controls of a generator, or of the blank canvas."""
    classes = view.int_choice("classes", "Classes", CLASS_COUNTS, 3) if multiclass else 2
    names = tuple(f"class {label}" for label in range(classes))
    if name == BLANK:
        none, plane = np.zeros(0, bool), Plane(("x₁", "x₂"), np.zeros(2), np.ones(2))
        return Points(np.zeros((0, 2)), none.astype(np.intp), none, none, plane, names, names)
    rate = 0.1
    if name == "imbalanced":
        with view.inside("controls" if "minority" in up_front else "more"):
            rate = view.slider("minority", "Minority share", 0.02, 0.5, rate, shown="{:.0%}")
    with view.inside("controls" if "noise" in up_front else "more"):
        noise = view.slider("noise", "Overlap (noise)", 0.05, 1, noise)
    with view.inside("more"):
        rows = view.int_slider("rows", "Samples", 20, MAX_SHOWN, rows, step=10)
        seed = view.int_slider("seed", "Seed", 0, 99, 0)
    key = (name, rows, noise, seed, len(names), rate)

    def make() -> Points:
        X, y = generate(*key)
        plane = Plane(("x₁", "x₂"), np.zeros(2), np.array(GENERATORS[name].stretch))
        return Points(X, y, held_out(y, HELD_OUT_SHARE, seed), shown_rows(y), plane, names, key)

    return view.cached("points", key, make)


def _from_table(source: Source, across: str, up: str, multiclass: bool, seed: int) -> Points:
    dataset = source.dataset
    y, names = source.all_classes if multiclass else (dataset.y, dataset.class_names)
    X = np.column_stack([source.columns[across], source.columns[up]])
    complete = ~np.isnan(X).any(axis=1)
    if not complete.any():
        raise InputError(f"No sample has both {across} and {up}. Choose other columns.")
    held = held_out(y, HELD_OUT_SHARE, seed, dataset.dependence)
    X, y = X[complete], y[complete]
    return Points(
        X,
        y,
        held[complete],
        shown_rows(y),
        Plane.around((across, up), X),
        named_classes(dataset.target, names),
        (source, across, up, multiclass, seed),
        source.private,
        int((~complete).sum()),
    )


def named_classes(target: str, names: Sequence[str]) -> tuple[str, ...]:
    """Labels short enough for a legend. A bare 'Yes' or '7 or more' gets its column's name."""
    is_bare = all(len(name) < 6 for name in names) or any(name[:1].isdigit() for name in names)
    whole = (f"{_clipped(target, 12)}: {name}" if is_bare else name for name in names)
    return tuple(_clipped(name, 24) for name in whole)


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
