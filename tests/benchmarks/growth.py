"""How time and peak memory grow when the rows grow tenfold.

Work that reads each row a fixed number of times should grow tenfold. Time is allowed half as much
again, for sorting and because the larger table no longer fits the processor's cache. An exact
search for neighbours in 30 dimensions compares every pair of minority rows, so there the job
itself grows a hundredfold once that search is most of it.
"""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

import core
from tests.from_arrays import compare_arrays

from .imbalance import our_smote
from .tables import as_csv, customers, fraud_shaped
from .timing import Reading, best_time, correlated_data

TIME_BOUND = 15
PAIRWISE_BOUND = 100
MEMORY_BOUND = 11

# Arrow's memory is hidden from tracemalloc. A pool must outlive all that was taken from it.
counting_pools = []


def reading(make_frame, rows):
    return partial(core.read_table, as_csv(make_frame(rows)), "table")


def fitting(rows):
    return partial(core.fit, *correlated_data(rows, 20), l2=1 / rows)


def smote(columns, positive_rate, rows):
    return partial(our_smote, *correlated_data(rows, columns, positive_rate))


def comparing(rows):
    X, y = correlated_data(rows, 30, 0.005)
    return lambda: compare_arrays(X, y).table


JOBS = [
    ("Read 31 columns of numbers", partial(reading, fraud_shaped), 28_000, TIME_BOUND),
    ("Read 18 mixed columns", partial(reading, customers), 40_000, TIME_BOUND),
    ("Fit 20 columns", fitting, 100_000, TIME_BOUND),
    ("SMOTE, 4 columns, 5% positive", partial(smote, 4, 0.05), 50_000, TIME_BOUND),
    ("SMOTE, 30 columns, 0.5% positive", partial(smote, 30, 0.005), 28_000, TIME_BOUND),
    ("SMOTE, 30 columns, 5% positive", partial(smote, 30, 0.05), 28_000, PAIRWISE_BOUND),
    ("Compare ten methods, 30 columns", comparing, 20_000, TIME_BOUND),
]


def peak_bytes(work):
    """The most that Python and NumPy held at once, plus the most that Arrow did."""
    usual = pa.default_memory_pool()
    counting_pools.append(pa.proxy_memory_pool(usual))
    pa.set_memory_pool(counting_pools[-1])
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] + counting_pools[-1].max_memory()
    finally:
        tracemalloc.stop()
        pa.set_memory_pool(usual)


def run() -> Iterator[Reading]:
    for name, job, rows, time_bound in JOBS:
        few, many = job(rows), job(10 * rows)
        work = f"{name}, {rows:,} to {10 * rows:,} rows"
        before, after = (best_time(each, budget=2) for each in (few, many))
        times = f"{1000 * before:,.0f} to {1000 * after:,.0f} ms"
        yield Reading(f"{work}: time ({times})", after / before, "times", at_most=time_bound)
        before, after = peak_bytes(few), peak_bytes(many)
        sizes = f"{before / 1e6:,.0f} to {after / 1e6:,.0f} MB"
        yield Reading(f"{work}: memory ({sizes})", after / before, "times", at_most=MEMORY_BOUND)
