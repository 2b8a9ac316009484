"""Nearest neighbours by Euclidean distance: a k-d tree in few dimensions, products in many."""

import math
from collections.abc import Iterable

import numpy as np

from ..arrays import Floats, Ints
from ..cores import share_batches
from .least import Singles, least_columns

TREE_DIMENSIONS = 7
TREE_PAIRS = 100_000  # below this, products are done before SciPy is even imported
EXACT_PAIRS = 500_000_000  # above this, about a second's work, the space is cut into regions
REGION_ROWS = 4096
TILE_POINTS = 32_768
TILE_CELLS = 2**20
SHARED_CELLS = 600_000  # fewer would not repay a second thread
HASTY_QUERIES = 300
HASTY_NEIGHBOURS = 16
FARTHEST = 1e15  # a squared length must fit in single precision


def nearest(points: Floats, queries: Ints, k: int) -> Ints:
    """The k other rows of `points` (n, d) nearest to each row in `queries`: (q, k), nearest first.

    A row is never its own neighbour, though a duplicate of it may be.
    """
    # Shuffled, so that ties do not go to whichever class a sorted file lists first.
    order = np.random.default_rng(0).permutation(len(points))
    place = _inverse(order)
    shuffled = points.take(order, axis=0)
    # Far from the origin, squared lengths would swamp the distances between rows.
    sample = shuffled[:256]
    shuffled -= sample.mean(axis=0)
    shuffled /= np.abs(sample).max() or 1
    shuffled.clip(-FARTHEST, FARTHEST, out=shuffled)
    if points.shape[1] <= TREE_DIMENSIONS and len(points) * len(queries) > TREE_PAIRS:
        found = order[_by_tree(shuffled, place[queries], k + 1)]
    else:
        found = order[_by_regions(shuffled, place[queries], k + 1, _affordable_rows(queries))]
    others = found != queries[:, None]
    others[others.all(axis=1), -1] = False  # its duplicates have crowded the row itself out
    return found[others].reshape(-1, k)


def is_exact(points: Floats, queries: Ints) -> bool:
    """Whether `nearest` can afford to look everywhere."""
    return points.shape[1] <= TREE_DIMENSIONS or len(points) <= _affordable_rows(queries)


def _affordable_rows(queries: Ints) -> int:
    return max(REGION_ROWS, EXACT_PAIRS // len(queries))


def _inverse(order: Ints) -> Ints:
    """Where each of 0 … n − 1 stands in a permutation of them."""
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return place


def _by_tree(points: Floats, queries: Ints, k: int) -> Ints:
    from scipy.spatial import KDTree

    # A tree cannot split identical rows, and would scan them all for every query.
    points = points + np.random.default_rng(0).random(points.shape) * 1e-12
    tree = KDTree(points, leafsize=32, balanced_tree=False, compact_nodes=False)
    # Queries from the same leaf take the same path, so they are quicker one after another.
    by_leaf = _inverse(tree.indices)[queries].argsort()
    return np.asarray(tree.query(points[queries[by_leaf]], k, workers=-1)[1])[_inverse(by_leaf)]


def _by_regions(points: Floats, queries: Ints, k: int, most_rows: int) -> Ints:
    """While there are too many rows, cut across their widest direction and search each half alone.

    This misses a neighbour just over a cut, but takes n·log n steps in place of n².
    """
    if len(points) <= most_rows or not len(queries):
        return _by_products(points, queries, k)
    sample = points[:: len(points) // 256]
    widest = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False).Vh[0]
    found = np.empty((len(queries), k), dtype=np.intp)
    for half in np.array_split(np.argsort(points @ widest), 2):
        half, inside = np.sort(half), np.isin(queries, half)
        asking = half.searchsorted(queries[inside])
        found[inside] = half[_by_regions(points[half], asking, k, most_rows)]
    return found


def _by_products(points: Floats, queries: Ints, k: int) -> Ints:
    """Rank by ½‖p‖² − q·p, which orders points p as ‖q − p‖ does and is one matrix product.

    Single precision doubles the speed, and can swap only neighbours that all but tie.
    """
    asking = np.column_stack([-points[queries], np.ones(len(queries))]).astype(np.float32)
    found, best = np.empty((len(queries), 0), dtype=np.intp), np.empty((len(queries), 0))
    # Haste pays for many queries and few neighbours, and cannot see a tie between two tiles.
    hasten = len(queries) > HASTY_QUERIES and k <= HASTY_NEIGHBOURS and len(points) <= TILE_POINTS
    for start in range(0, len(points) if len(queries) else 0, TILE_POINTS):
        columns, values = _nearest_in_tile(points[start : start + TILE_POINTS], asking, k, hasten)
        found, best = np.hstack([found, start + columns]), np.hstack([best, values])
        keep = np.argsort(best, axis=1)[:, :k]
        found, best = np.take_along_axis(found, keep, 1), np.take_along_axis(best, keep, 1)
    return found.reshape(len(queries), k)


def _nearest_in_tile(
    tile: Floats, asking: Singles, k: int, may_hasten: bool
) -> tuple[Ints, Floats]:
    """Each query's k best points and their values, (q, k), in no order."""
    depth = max(1, int(np.sqrt(len(tile) / k) / 2))
    groups = max(k, -(-len(tile) // depth))
    padded = np.zeros((depth * groups, tile.shape[1] + 1), dtype=np.float32)
    padded[: len(tile), :-1] = tile
    padded[: len(tile), -1] = np.einsum("ij,ij->i", tile, tile) / 2
    padded[len(tile) :, -1] = np.finfo(np.float32).max
    columns, least = np.empty((len(asking), k), dtype=np.intp), np.empty((len(asking), k))
    size, across = _batch_size(len(asking), len(padded)), np.ascontiguousarray(padded.T)

    def search(starts: Iterable[int]) -> None:
        products = np.empty((size, len(padded)), dtype=np.float32)  # fresh memory is slow to touch
        hasty = may_hasten
        for start in starts:
            batch = slice(start, start + size)
            values = np.matmul(asking[batch], across, out=products[: len(asking) - start])
            columns[batch], ties = least_columns(values, groups, k, hasty)
            hasty &= 4 * ties < len(values)  # or most of the work is done twice
            least[batch] = np.take_along_axis(values, columns[batch], axis=1)

    share_batches(search, range(0, len(asking), size))
    return columns, least


def _batch_size(queries: int, points: int) -> int:
    """Queries to a batch. The batches are equal and come in pairs, so that no core waits."""
    if queries * points <= SHARED_CELLS:
        return queries
    pairs = math.ceil(queries * points / (2 * TILE_CELLS))
    return math.ceil(queries / (2 * pairs))
