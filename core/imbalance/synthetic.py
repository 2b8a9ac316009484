"""New minority rows, each with a record of where it came from."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..cores import share_blocks
from ..errors import InputError
from .neighbourhood import Form, with_baseline
from .task import Task

BLOCK_CELLS = 49_152
COPIED_CELLS = 262_144


@dataclass(frozen=True, eq=False)
class Synthetic:
    """New row i is (1 − ξ)·X[source[i]] + ξ·X[neighbour[i]], where ξ is fraction[i].

    A category cannot be interpolated, so it takes the level most common among the source's
    neighbours. Every index is a row number of the training rows X.
    """

    table: Floats  # (n + s, d): the training rows, then the new ones
    labels: Ints  # (n + s,)
    source: Ints  # (s,)
    neighbour: Ints  # (s,)
    fraction: Floats  # (s,)
    minority: Ints  # (m,)
    neighbours: Ints  # (m, k): each minority row's nearest minority rows, nearest first
    favour: Floats  # (m,): each minority row's share of the new rows
    form: Form

    @property
    def rows(self) -> Floats:
        """The new rows, (s, d)."""
        return self.table[-len(self.source) :]

    def neighbours_of(self, row: int) -> Ints:
        """The k rows that a new row made from this minority row may head for."""
        return self.neighbours[self.minority.searchsorted(row)]


def synthesise(task: Task, favour: Floats) -> Synthetic:
    """Make the rows that the ratio asks for, sharing them out in proportion to `favour` (m,)."""
    rng, count, minority = task.random(), task.shortfall, task.minority
    neighbours = task.neighbourhood.minority_neighbours
    favour = favour / favour.sum()
    source = _share_out(count, favour, rng)
    if task.settings.first_row is not None:
        if task.settings.first_row not in minority:
            raise InputError("A synthetic row can start only from a minority row.")
        source[0] = minority.searchsorted(task.settings.first_row)
    neighbour = neighbours[source, rng.integers(neighbours.shape[1], size=count)]
    fraction = rng.random(count)

    table = np.empty((len(task.X) + count, task.X.shape[1]))
    _copy(task.X, out=table[: len(task.X)])
    points, new = task.X[minority], table[len(task.X) :]
    _interpolate(points, source, neighbour, fraction, out=new)
    for columns in task.settings.categories:
        new[:, columns] = _commonest_level(points[:, columns], neighbours, rng)[source]
    labels = np.concatenate([task.y, np.full(count, task.minority_label)])
    origin, form = (minority[source], minority[neighbour], fraction), task.neighbourhood.form
    return Synthetic(table, labels, *origin, minority, minority[neighbours], favour, form)


def _share_out(count: int, shares: Floats, rng: np.random.Generator) -> Ints:
    """`count` indices in random order, index i coming count·shares[i] times, give or take one."""
    running = np.cumsum(shares)
    edges = np.floor(count * (running / running[-1]) + rng.random()).astype(np.intp)
    return rng.permutation(np.repeat(np.arange(len(shares)), np.diff(edges, prepend=0)))


def _copy(X: Floats, out: Floats) -> None:
    """out = X. Most of the time goes on touching fresh memory, which cores can do side by side."""
    size = max(1, COPIED_CELLS // X.shape[1])
    share_blocks(lambda block: np.copyto(out[block], X[block]), len(X), size)


def _interpolate(points: Floats, start: Ints, end: Ints, fraction: Floats, out: Floats) -> None:
    """out = x + ξ·(x_near − x), a block at a time so that the working stays in the cache."""
    size = max(1, BLOCK_CELLS // points.shape[1])

    def fill(block: slice) -> None:
        x, step = points.take(start[block], axis=0), points.take(end[block], axis=0)
        step -= x
        step *= fraction[block, None]
        np.add(x, step, out=out[block])

    share_blocks(fill, len(out), size)


def _commonest_level(indicators: Floats, neighbours: Ints, rng: np.random.Generator) -> Floats:
    """Indicators (m, w) of the level most common among each row's neighbours; ties go by lot."""
    levels = with_baseline(indicators)
    votes = rng.random(levels.shape)
    for neighbour in neighbours.T:
        votes += levels[neighbour]
    return np.eye(levels.shape[1])[votes.argmax(axis=1), 1:]
