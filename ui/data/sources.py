"""Tables that a page can draw on: the samples, and the user's upload."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from cachetools.func import lru_cache

from core import InputError
from core.datasets.dataset import Dataset
from core.datasets.generators import GENERATORS
from core.datasets.samples import SAMPLES, load
from core.datasets.variables import Numbers
from core.utils.arrays import Floats, Ints
from core.utils.caching import cached
from ui.framework.view import View
from ui.plotting.palette import CLASS_COLORS

UPLOAD = "upload"
BLANK = "blank"


@dataclass(frozen=True, eq=False)
class Source:
    """A table with its question settled. It is hashed by identity, so it can key a cache."""

    title: str
    dataset: Dataset
    favourites: tuple[str, ...] = ()
    private: bool = True

    @cached
    def columns(self) -> dict[str, Floats]:
        """The features that can be an axis: numbers, and two-level categories as 0 and 1."""
        columns = {}
        for variable in self.dataset.variables:
            if isinstance(variable, Numbers):
                columns[variable.name] = variable.values
            elif len(variable.levels) == 2:
                values = np.where(variable.missing, np.nan, variable.values)
                columns[f"{variable.name} = {variable.levels[1]}"] = values
        return columns

    @cached
    def all_classes(self) -> tuple[Ints, tuple[str, ...]]:
        """Each row's own class, and their names. Past six, the rarest are pooled."""
        dataset, labels, room = self.dataset, self.dataset.classes, len(CLASS_COLORS)
        if labels is None:
            return dataset.y, dataset.class_names
        if len(labels.levels) <= room:
            return labels.values, labels.levels
        commonest = np.sort(np.argsort(-labels.counts(), kind="stable")[: room - 1])
        renumbered = np.full(len(labels.levels), room - 1)
        renumbered[commonest] = np.arange(room - 1)
        return renumbered[labels.values], (*(labels.levels[k] for k in commonest), "the rest")


@lru_cache(len(SAMPLES))
def sample(name: str) -> Source:
    entry = SAMPLES[name]
    return Source(entry.title, load(name), entry.columns, private=False)


def choose_data(
    view: View,
    default: str,
    generators: Iterable[str] = (),
    samples: Iterable[str] = SAMPLES,
    *,
    blank: bool = False,
) -> Source | str:
    """Draw the Data list. Returns a table, or else the name of a generator or BLANK."""
    upload: Source | None = view.session_state.upload
    options = {name: GENERATORS[name].title for name in generators}
    options |= {BLANK: "Blank canvas"} if blank else {}
    options |= {name: SAMPLES[name].title for name in samples}
    if upload or view.query.values.get("data") == UPLOAD:
        options[UPLOAD] = f"Yours: {upload.title}" if upload else "Your table (not uploaded)"
    name = view.select("data", "Data", options, default)
    if name != UPLOAD:
        return sample(name) if name in SAMPLES else name
    if upload is None:
        raise InputError(
            "This view needs an uploaded table, and a link never holds one. "
            "Upload it on the Your data page, or choose other data."
        )
    return upload


def choose_columns(view: View, source: Source, **labels: str) -> list[str]:
    """Draw a list of columns for each key=label. The URL holds positions, never names."""
    names = list(source.columns)
    if len(names) < len(labels):
        raise InputError(
            f"This view needs {len(labels)} numeric or two-level features, and "
            f"{source.title} has {len(names)}. Choose other data."
        )
    if view.changed("data"):
        view.query.clear(*labels)
    options = {str(position): name for position, name in enumerate(names)}
    defaults = source.favourites or _most_varied(view, source)
    return [
        options[view.select(key, label, options, str(names.index(default)))]
        for (key, label), default in zip(labels.items(), defaults, strict=False)
    ]


def _most_varied(view: View, source: Source) -> list[str]:
    """Measurements before yes-or-no columns, which plot as two stripes."""

    def ranked() -> list[str]:
        return sorted(source.columns, key=lambda n: len(np.unique(source.columns[n][:200])) < 10)

    return view.cached("varied columns", source, ranked)
