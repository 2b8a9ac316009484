"""Long work in a background thread, so that the page and the other users stay responsive."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from core import InputError
from core.cross_validation import Progress

from .markup import tag
from .sharing import keep, slot
from .view import View

T = TypeVar("T")

MOST_AT_ONCE = 2  # Each may hold several copies of a large table.
PATIENCE = 0.08  # Seconds. Work that ends sooner never shows a progress bar.
MANY_ROWS = 50_000  # From here, even one fit or one pass for each method is worth a progress bar.
POLL = 0.25  # The longest pause, in seconds, between looks at work that is under way.
FAULT = "Logit Lab could not finish this. Your settings are kept: change one to try again."

_turns = threading.BoundedSemaphore(MOST_AT_ONCE)
# Samples are quick, so they do not queue behind uploads. One at a time leaves room for drags.
_public_turn = threading.BoundedSemaphore(1)


class _Abandoned(Exception):
    """Nobody wants the result any more."""


@dataclass
class _Run(Generic[T]):
    """The thread's half of a job."""

    share: float = 0.0
    doing: str = "Waiting for the server to finish other work"
    result: T | None = None
    refusal: str | None = None
    began: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)
    abandoned: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float, doing: str) -> None:
        if self.abandoned.is_set():
            raise _Abandoned
        self.share, self.doing = share, doing

    def perform(self, work: Callable[[Progress], T], turns: threading.Semaphore) -> None:
        try:
            while not turns.acquire(timeout=POLL):
                self.report(self.share, self.doing)
            try:
                self.report(0.0, "Working")
                self.result = work(self.report)
            finally:
                turns.release()
        except _Abandoned:
            pass
        except InputError as refusal:
            self.refusal = str(refusal)
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self.refusal = FAULT
        self.ended.set()


class _Job(Generic[T]):
    """The user's half. Once nothing refers to it, the work stops at its next report."""

    def __init__(self, work: Callable[[Progress], T], turns: threading.Semaphore) -> None:
        self.run: _Run[T] = _Run()
        weakref.finalize(self, self.run.abandoned.set)
        threading.Thread(target=self.run.perform, args=(work, turns), daemon=True).start()
        self.run.ended.wait(PATIENCE)


def in_background(
    view: View, name: str, inputs: Hashable, work: Callable[[Progress], T], public: bool = False
) -> T | None:
    """Like `view.keep`, but until the work ends it draws a progress bar and returns None.

    `work` is given a function to call with the share done and what it is doing. It must not refer
    to the view, or it would keep its user's memory, and so itself, alive. A `public` result
    owes nothing to an upload, and is shared with every user who asks with equal inputs.
    """
    if not view.has(name, inputs):
        view.memory.kept.pop(name, None)  # The old job gives up its turn before the new one asks.
    place = slot(name, inputs, public)

    def once(progress: Progress) -> T:
        return place.fill(lambda: work(progress))

    if place.is_full:
        return once(lambda share, doing: None)
    run = view.keep(name, inputs, lambda: _Job(once, _public_turn if public else _turns)).run
    if not run.ended.is_set():
        bar = tag("progress", value=f"{run.share:.3f}", aria_label="Progress")
        view.add(tag("div", bar, tag("p", f"{run.doing}…"), class_="progress"), "main")
        view.refresh_after = min(POLL, (time.monotonic() - run.began) / 3)
        return None
    if run.refusal is not None:
        raise InputError(run.refusal)
    return run.result


def keep_or_wait(
    view: View, name: str, inputs: Hashable, compute: Callable[[], T], rows: int, public: bool
) -> T | None:
    """A result that takes a moment on most tables, but goes to the background on a long one."""
    if rows < MANY_ROWS:
        return keep(view, name, inputs, compute, public)
    return in_background(view, name, inputs, lambda _: compute(), public)
