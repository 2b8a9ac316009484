"""NumPy work, shared among the processor's cores. Where there are no threads, it is a loop."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import cache
from threading import Lock, Thread
from typing import Any

from .supervision import checkpoint

MAX_THREADS = 8
BLOCKS_PER_THREAD = 4  # fewer would not repay starting it

_cores_taken = Lock()
_limit_holders = 0
_holders_changing, _blas_limit = Lock(), ExitStack()


class _SerialExecutor(Executor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*args, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


class _SupervisedPool(ThreadPoolExecutor):
    """Its threads answer to the supervisor of whoever gave them the work."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        return super().submit(copy_context().run, work, *args, **keywords)


@cache
def _thread_controller() -> Any:
    """What limits BLAS's threads, or None where threads cannot be had, as in a browser."""
    try:
        from threadpoolctl import ThreadpoolController

        Thread().start()
    except (ImportError, RuntimeError):
        return None
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's own threads speed up only the products, and spin on the cores in between.

    The limit is the whole process's, so it lasts until the last of its holders has left.
    """
    global _limit_holders
    with _holders_changing:
        if not _limit_holders and _thread_controller():
            _blas_limit.enter_context(_thread_controller().limit(limits=1, user_api="blas"))
        _limit_holders += 1
    try:
        yield
    finally:
        with _holders_changing:
            _limit_holders -= 1
            if not _limit_holders:
                _blas_limit.close()


@contextmanager
def thread_pool(count: int) -> Iterator[Executor]:
    """A pool of threads. Work that has not begun when it is left is dropped."""
    pool = _SupervisedPool(count) if _thread_controller() else _SerialExecutor()
    with one_blas_thread():
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


def parallel_blocks(work: Callable[[slice], None], rows: int, size: int) -> None:
    """Call `work` once on each run of `size` rows, on whichever core is free."""

    def in_turn(firsts: Iterable[int]) -> None:
        for first in firsts:
            work(slice(first, first + size))

    parallel_batches(in_turn, range(0, rows, size), BLOCKS_PER_THREAD)


def parallel_batches(
    work: Callable[[Iterable[int]], None], batches: range, per_thread: int = 1
) -> None:
    """Call `work` on each core. They all draw from one queue, so each batch is done once.

    A thread is started only for every `per_thread` batches. A caller who finds the cores taken
    works alone, and waits for no one.
    """

    def checked(queue: Iterable[int]) -> Iterator[int]:
        for batch in queue:
            checkpoint()
            yield batch

    threads = min(len(batches) // per_thread, MAX_THREADS)
    if threads < 2 or not _cores_taken.acquire(blocking=False):
        work(checked(batches))
        return
    try:
        threads, queue = min(threads, os.cpu_count() or 1), iter(batches)
        with thread_pool(threads) as pool:
            others = [pool.submit(work, checked(queue)) for _ in range(threads - 1)]
            work(checked(queue))
            for other in others:
                other.result()
    finally:
        _cores_taken.release()
