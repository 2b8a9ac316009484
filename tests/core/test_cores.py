import threading

import pytest
from threadpoolctl import threadpool_info

from core.cores import share_batches


@pytest.mark.parametrize("count", [0, 3, 1000])
def test_each_batch_is_done_once(count):
    done = []
    share_batches(done.extend, range(count))
    assert sorted(done) == list(range(count))


def test_a_caller_who_finds_the_cores_taken_works_alone():
    def outer(batches):
        threads = []
        share_batches(lambda _: threads.append(threading.get_ident()), range(100))
        assert threads == [threading.get_ident()]

    share_batches(outer, range(100))


def test_another_threads_failure_is_raised_and_leaves_blas_as_it_was(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    before, caller = threadpool_info(), threading.get_ident()

    def fail_elsewhere(batches):
        if threading.get_ident() != caller:
            raise MemoryError

    for _ in range(2):  # the second would work alone if the cores had not been given back
        with pytest.raises(MemoryError):
            share_batches(fail_elsewhere, range(100))
    assert threadpool_info() == before
