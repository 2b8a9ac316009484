"""Background work: its progress, its refusals, its bound, and that it stops when unwanted."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core import InputError
from ui import jobs, scene, sharing
from ui.view import Memory

LONG = 30


def ask(memory, work, inputs=0):
    view = scene.open_view({}, [], memory)
    return jobs.in_background(view, "job", inputs, work), view


def finish(memory, inputs=0):
    assert memory.kept["job"][1].run.ended.wait(LONG)
    return ask(memory, None, inputs)[0]


class Endless:
    def __init__(self):
        self.started, self.stopped = threading.Event(), threading.Event()

    def __call__(self, report):
        try:
            while True:
                report(0.5, "Half <way>")
                self.started.set()
                self.stopped.wait(0.01)
        finally:
            self.stopped.set()


def test_progress_shows_until_the_inputs_change_and_then_the_old_work_stops():
    memory, work = Memory(), Endless()
    ask(memory, work)
    assert work.started.wait(LONG)
    result, view = ask(memory, work)
    assert result is None and view.refresh_after
    assert 'value="0.500"' in view.regions["main"][0]
    assert "Half &lt;way&gt;" in view.regions["main"][0]
    ask(memory, lambda report: 7, inputs=1)
    assert work.stopped.wait(LONG)
    assert finish(memory, inputs=1) == 7


def test_a_job_waits_its_turn_and_gets_one_when_a_user_leaves():
    users = [(Memory(), Endless()) for _ in range(jobs.MOST_AT_ONCE)]
    for memory, work in users:
        ask(memory, work)
        assert work.started.wait(LONG)
    late = Memory()
    assert "Waiting" in ask(late, lambda report: 7)[1].regions["main"][0]
    del users[0]
    assert finish(late) == 7


def test_public_work_does_not_queue_behind_uploads_and_is_done_once():
    users = [(Memory(), Endless()) for _ in range(jobs.MOST_AT_ONCE)]
    for memory, work in users:
        ask(memory, work)
        assert work.started.wait(LONG)
    first, second = (scene.open_view({}, [], Memory()) for _ in range(2))
    jobs.in_background(first, "public job", 0, lambda report: 7, public=True)
    assert first.memory.kept["public job"][1].run.ended.wait(LONG)
    assert jobs.in_background(second, "public job", 0, None, public=True) == 7


def test_users_who_ask_together_share_one_result_and_a_private_one_is_never_shared():
    def kept(public):
        def slowly():
            time.sleep(0.05)
            return object()

        return sharing.keep(scene.open_view({}, [], Memory()), "together", 0, slowly, public)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(kept, [True] * 4))) == 1
        assert len(set(pool.map(kept, [True, False, False]))) == 3


@pytest.mark.parametrize(
    ("error", "message"), [(InputError("No."), "No."), (KeyError("x"), "could not finish")]
)
def test_a_failure_becomes_a_refusal(error, message):
    def work(report):
        raise error

    memory = Memory()
    with pytest.raises(InputError, match=message):
        ask(memory, work)
        finish(memory)
