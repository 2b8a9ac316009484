"""New minority rows, each with a record of where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..utils.arrays import Floats, Ints
from ..utils.caching import cached
from ..utils.parallel import parallel_blocks
from ..utils.sparse import Matrix, as_dense, as_sparse, concatenate, is_sparse
from ..utils.supervision import checkpoint
from .neighbours.neighbourhood import Form, with_baseline
from .task import Task

BLOCK_CELLS = 24_576  # so that the working of a block stays in the cache
COPIED_CELLS = 262_144  # a plain copy has no working, and can take longer blocks


@dataclass(frozen=True, eq=False)
class Synthetic:
    """New row i is (1 − ξ)·X[source[i]] + ξ·X[neighbour[i]], where ξ is fraction[i].

    A category cannot be interpolated, so it takes the level most common among the source's
    neighbours. Every index is a row number of the training rows X.
    """

    table: Matrix  # (n + s, d): the training rows, then the new ones
    labels: Ints  # (n + s,)
    source: Ints  # (s,)
    neighbour: Ints  # (s,)
    fraction: Floats  # (s,)
    minority: Ints  # (m,)
    neighbours: Ints  # (m, k): each minority row's nearest minority rows, nearest first
    sampling_weights: Floats  # (m,): each minority row's share of the new rows
    form: Form

    @cached
    def rows(self) -> Floats:
        """The new rows, (s, d), as an array even if the table is sparse."""
        return as_dense(self.table[-len(self.source) :])

    def neighbours_of(self, row: int | Ints) -> Ints:
        """The k rows that a new row made from this minority row may head for."""
        return self.neighbours[self.minority.searchsorted(row)]


def interpolate(x: Floats, neighbour: Floats, fraction: Floats) -> Floats:
    """SMOTE's step x + ξ·(x′ − x), for each row x, its neighbour x′ and its fraction ξ."""
    return x + fraction[:, None] * (neighbour - x)


def synthesise(task: Task, sampling_weights: Floats) -> Synthetic:
    """SMOTE: draw each source by `sampling_weights` (m,), then its neighbour and its ξ."""
    rng, count, minority = task.random(), task.shortfall, task.minority
    neighbours = task.neighbourhood.minority_neighbours
    sampling_weights = sampling_weights / sampling_weights.sum()
    source = _systematic_sample(count, sampling_weights, rng)
    if task.settings.first_row is not None:
        if task.settings.first_row not in minority:
            raise InputError("A synthetic row can start only from a minority row.")
        source[0] = minority.searchsorted(task.settings.first_row)
    neighbour = neighbours[source, rng.integers(neighbours.shape[1], size=count)]
    fraction = rng.random(count)

    points = task.X[minority]
    categories = task.settings.categories
    levels = (_commonest_level(as_dense(points[:, c]), neighbours, rng) for c in categories)
    if is_sparse(points):
        new = interpolate(points[source], points[neighbour], fraction)
        voted = [as_sparse(level)[source] for level in levels]
        table = concatenate([task.X, _with_columns(new, categories, voted)], axis=0)
    else:
        table = _with_new_rows(task.X, points, source, neighbour, fraction)
        for columns, level in zip(categories, levels, strict=True):
            table[-count:, columns] = level[source]
    labels = np.concatenate([task.y, np.full(count, task.minority_label)])
    origin, form = (minority[source], minority[neighbour], fraction), task.neighbourhood.form
    return Synthetic(table, labels, *origin, minority, minority[neighbours], sampling_weights, form)


def _systematic_sample(count: int, weights: Floats, rng: np.random.Generator) -> Ints:
    """`count` indices in random order, index i coming count·weights[i] times, give or take one."""
    running = np.cumsum(weights)
    edges = np.floor(count * (running / running[-1]) + rng.random()).astype(np.intp)
    return rng.permutation(np.repeat(np.arange(len(weights)), np.diff(edges, prepend=0)))


def _with_new_rows(X: Floats, points: Floats, start: Ints, end: Ints, fraction: Floats) -> Floats:
    """X, then the rows between `points`. Touching fresh memory is slow, so the cores share it."""
    table = np.empty((len(X) + len(start), X.shape[1]))
    old, new = table[: len(X)], table[len(X) :]

    def fill(rows: slice) -> None:
        ends = points.take(start[rows], axis=0), points.take(end[rows], axis=0)
        new[rows] = interpolate(*ends, fraction[rows])

    parallel_blocks(
        lambda rows: np.copyto(old[rows], X[rows]), len(X), 1 + COPIED_CELLS // X.shape[1]
    )
    parallel_blocks(fill, len(new), 1 + BLOCK_CELLS // X.shape[1])
    return table


def _with_columns(X: Matrix, places: Sequence[slice | list[int]], parts: list[Matrix]) -> Matrix:
    """A sparse X with X[:, place] = part for each, as SciPy's own assignment stores every zero."""
    taken_from, first = np.arange(X.shape[1]), X.shape[1]
    for place, part in zip(places, parts, strict=True):
        taken_from[place] = first + np.arange(part.shape[1])
        first += part.shape[1]
    return concatenate([as_sparse(X), *parts], axis=1)[:, taken_from]


def _commonest_level(indicators: Floats, neighbours: Ints, rng: np.random.Generator) -> Floats:
    """Indicators (m, w) of the level most common among each row's neighbours; ties go by lot."""
    checkpoint()
    levels = with_baseline(indicators)
    votes = rng.random(levels.shape)
    for neighbour in neighbours.T:
        votes += levels[neighbour]
    return np.eye(levels.shape[1])[votes.argmax(axis=1), 1:]
