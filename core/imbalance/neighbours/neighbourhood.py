"""Which rows lie near each minority row, whether the features are numbers, categories or both."""

from typing import Literal

import numpy as np

from ...utils.arrays import Bools, Floats, Ints
from ...utils.caching import cached
from ...utils.sparse import Matrix, as_dense, concatenate
from .nearest import is_exact, nearest

Form = Literal["numeric", "mixed", "nominal"]
BORDER_NEIGHBOURS = 10
APPROXIMATE = "With so many rows, neighbours were sought region by region."
FORM_NOTES = {
    "mixed": "Some features are categories, so SMOTE's mixed form (SMOTE-NC) ran: a new row takes "
    "the level most common among its source's neighbours.",
    "nominal": "Every feature is a category, so SMOTE's nominal form (SMOTE-N) ran: a new row "
    "takes the levels most common among its source's neighbours.",
}


class Neighbourhood:
    """The searches that SMOTE and its variants need, each made once and only if asked for."""

    def __init__(
        self, X: Matrix, y: Ints, minority: Ints, categories: tuple[slice | list[int], ...], k: int
    ) -> None:
        self.X, self.y, self.minority, self.categories, self.k = X, y, minority, categories, k
        self.numeric = np.ones(X.shape[1], dtype=bool)
        for columns in categories:
            self.numeric[columns] = False
        self._approximate = False

    @property
    def form(self) -> Form:
        return "numeric" if self.numeric.all() else "mixed" if self.numeric.any() else "nominal"

    @property
    def notes(self) -> list[str]:
        notes = [FORM_NOTES[self.form]] if self.form in FORM_NOTES else []
        if (others := len(self.minority) - 1) < self.k:
            notes.append(f"k shrank from {self.k} to {others}, as the minority has so few rows.")
        if self._approximate:
            notes.append(APPROXIMATE)
        return notes

    @cached
    def minority_neighbours(self) -> Ints:
        """Each minority row's k nearest minority rows, (m, k), as positions in `minority`."""
        return self._search(self.X[self.minority], np.arange(len(self.minority)), self.k)

    def majority_share(self, count: int) -> Floats:
        """The share (m,) of each minority row's `count` nearest rows that are in the majority."""
        return self._among_majority[:, :count].mean(axis=1)

    @cached
    def _among_majority(self) -> Bools:
        near = self._search(self.X, self.minority, max(self.k, BORDER_NEIGHBOURS))
        return self.y[near] != self.y[self.minority[0]]

    def _search(self, rows: Matrix, queries: Ints, k: int) -> Ints:
        points = self.coordinates(rows)
        self._approximate |= not is_exact(points, queries)
        return nearest(points, queries, min(k, rows.shape[0] - 1))

    def coordinates(self, rows: Matrix) -> Matrix:
        """The rows, placed so that Euclidean distance is the distance of this form of SMOTE."""
        if self.form == "numeric":
            return rows
        if self.form == "nominal":
            # The value difference metric: levels are alike if their class rates are.
            return np.column_stack(
                [with_baseline(rows[:, c]) @ self._class_rates(c) for c in self.categories]
            )
        # Differing in a category counts as much as the minority's median standard deviation.
        gap = np.median(as_dense(self.X[self.minority][:, self.numeric]).std(axis=0)) or 1.0
        levels = [with_baseline(rows[:, c]) * (gap / np.sqrt(2)) for c in self.categories]
        return concatenate([rows[:, self.numeric], *levels], axis=1)

    def _class_rates(self, columns: slice | list[int]) -> Floats:
        levels = with_baseline(self.X[:, columns])
        return self.y @ levels / np.maximum(levels.sum(axis=0), 1)


def with_baseline(indicators: Matrix) -> Matrix:
    """A category's indicators (n, w), led by one for the baseline level: (n, w + 1)."""
    return concatenate([1 - indicators.sum(axis=1)[:, None], indicators], axis=1)
