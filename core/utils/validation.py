"""Checks on the rows, labels and weights that a fit is given."""

import math
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..limits import MAX_CLASSES
from .arrays import Floats, Ints
from .parallel import parallel_blocks
from .sparse import Matrix, as_dense, as_sparse, is_sparse, take_rows

BLOCK_CELLS = 250_000


def as_matrix(X: ArrayLike) -> Matrix:
    """X as finite floats, (n, d). A flat list is one feature. A sparse matrix stays sparse."""
    if is_sparse(X):
        return _sparse_matrix(X)
    X = _numbers(X, "Features")
    if X.ndim == 1:
        X = X[:, None]
    if X.ndim != 2:
        raise InputError("Features must be a table, with a row for each example.")
    if not math.isfinite(_sum_of_squares(X.ravel(order="K"))):
        row, column = np.unravel_index(np.abs(X).argmax(), X.shape)
        fault = "too large to fit" if np.isfinite(X[row, column]) else "missing or infinite"
        raise InputError(f"The value in row {row + 1}, column {column + 1} is {fault}.")
    return X


def checked_rows(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Matrix, NDArray[Any], Ints, Floats]:
    """The rows that count, the sorted classes, each row's class number, and its weight s/Σs."""
    matrix, y = as_matrix(X), _labels(y)
    rows = matrix.shape[0]
    if y.shape != (rows,):
        raise InputError(f"There must be one label for each of the {rows:,} rows, in a flat list.")
    if not rows:
        raise InputError("There are no rows to fit.")
    if sample_weight is None:
        return matrix, *_classes(y), np.full(rows, 1 / rows)
    weights = _weights(sample_weight, rows)
    if not weights.all():
        present = np.flatnonzero(weights)
        matrix, y, weights = take_rows(matrix, present), y[present], weights[present]
    return matrix, *_classes(y), weights / weights.sum()


def column_names(X: ArrayLike) -> tuple[str, ...]:
    """A DataFrame's column names. Arrays and lists have none."""
    return tuple(map(str, getattr(X, "columns", ())))


def _sum_of_squares(cells: Floats) -> float:
    """Σx² finds NaN, infinity and overflow. BLAS would leave its threads spinning after it."""
    if len(cells) <= BLOCK_CELLS:
        return float(np.einsum("i,i", cells, cells))
    sums: list[float] = []
    parallel_blocks(lambda part: sums.append(_sum_of_squares(cells[part])), len(cells), BLOCK_CELLS)
    return sum(sums)


def _sparse_matrix(X: Matrix) -> Matrix:
    """One that is at fault is checked as an array, which says where."""
    if X.ndim == 2 and X.dtype.kind != "c":
        rows = as_sparse(X)
        if math.isfinite(_sum_of_squares(rows.data)):
            return rows
    return as_matrix(as_dense(X))


def _numbers(values: Any, name: str) -> Floats:
    with suppress(TypeError, ValueError, LookupError):
        # NumPy would cast dates and complex numbers too, and make a missing date −9e18.
        if np.asarray(values[:1]).dtype.kind not in "Mmc":
            return np.asarray(values, dtype=float)
    raise InputError(f"{name} must be numbers, with none missing.")


def _labels(y: ArrayLike) -> NDArray[Any]:
    labels = np.asarray(y)
    # Among text, NumPy spells a missing label "nan", which would pass for a class.
    return np.asarray(y, dtype=object) if labels.dtype.kind == "U" and "nan" in labels else labels


def _weights(sample_weight: ArrayLike, rows: int) -> Floats:
    weights = _numbers(sample_weight, "Row weights")
    if weights.shape != (rows,):
        raise InputError(f"There must be one weight for each of the {rows:,} rows.")
    if not (weights.min() >= 0 and 0 < weights.max() < np.inf):
        raise InputError("Row weights must be finite, zero or more, and not all zero.")
    return weights / weights.max()


def _classes(y: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    if y.dtype.kind in "biuf":  # two numeric labels need no sorting
        low, high = y[y.argmin()], y[y.argmax()]
        larger = y == high
        if low < high and np.count_nonzero(larger) + np.count_nonzero(y == low) == len(y):
            return np.array([low, high]), larger.astype(np.intp)
    try:
        classes = np.unique(y)
        missing = any(label is None or label != label for label in classes)
    except TypeError:
        raise InputError("Labels must be all numbers or all text, with none missing.") from None
    if missing:
        raise InputError("Some labels are missing.")
    if len(classes) < 2:
        raise InputError("Every row has the same label. A fit needs at least two classes.")
    if classes.dtype.kind == "f" and len(classes) > 2 and (classes != classes.round()).any():
        raise InputError("Some labels are fractions: they are a measurement, not a set of classes.")
    if len(classes) > MAX_CLASSES:
        raise InputError(f"There are {len(classes):,} classes, and the limit is {MAX_CLASSES}.")
    return classes, np.searchsorted(classes, y)
