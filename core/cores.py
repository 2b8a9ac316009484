"""NumPy work, shared among the processor's cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

MOST_THREADS = 8
BLOCKS_PER_THREAD = 4  # fewer would not repay starting it

_cores_taken = Lock()
_libraries = cache(ThreadpoolController)
_pools: set[ThreadPoolExecutor] = set()
_pools_changing, _blas_limit = Lock(), ExitStack()


@contextmanager
def other_threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool of threads. Work that has not begun when it is left is dropped.

    BLAS has one thread while any pool is open: its own speed up only the products, and spin on
    the cores in between.
    """
    pool = ThreadPoolExecutor(count)
    with _pools_changing:
        if not _pools:
            _blas_limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _pools.add(pool)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        with _pools_changing:
            _pools.remove(pool)
            if not _pools:
                _blas_limit.close()


def share_blocks(work: Callable[[slice], None], rows: int, size: int) -> None:
    """Call `work` once on each run of `size` rows, on whichever core is free."""

    def in_turn(firsts: Iterable[int]) -> None:
        for first in firsts:
            work(slice(first, first + size))

    share_batches(in_turn, range(0, rows, size), BLOCKS_PER_THREAD)


def share_batches(
    work: Callable[[Iterable[int]], None], batches: range, per_thread: int = 1
) -> None:
    """Call `work` on each core. They all draw from one queue, so each batch is done once.

    A thread is started only for every `per_thread` batches. A caller who finds the cores taken
    works alone, and waits for no one.
    """
    threads = min(len(batches) // per_thread, MOST_THREADS)
    if threads < 2 or not _cores_taken.acquire(blocking=False):
        work(batches)
        return
    try:
        threads, queue = min(threads, os.cpu_count() or 1), iter(batches)
        with other_threads(threads) as pool:
            others = [pool.submit(work, queue) for _ in range(threads - 1)]
            work(queue)
            for other in others:
                other.result()
    finally:
        _cores_taken.release()
