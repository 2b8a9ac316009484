"""Every imbalance method on the same stratified folds. Only training rows teach anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from .arrays import Bools, Ints
from .comparison import Comparison
from .cores import other_threads
from .errors import InputError
from .folds import stratified_folds
from .imbalance import BASELINES, METHODS, Settings
from .imbalance.registry import find_method
from .out_of_fold import NEVER_HELD_OUT, FoldRecord, OutOfFold
from .tables.problem import Problem, prepare
from .tables.training import training_task
from .uncertainty import probe_rows

MOST_FOLDS = 20
MOST_THRESHOLDS = 2000
TWO_THREADS_FROM = 200_000  # cells; with fewer, threads mostly wait for the interpreter

Progress = Callable[[float, str], object]  # the share done, and what comes next


def compare(
    frame: pd.DataFrame,
    target: object,
    positive: object = None,
    features: Sequence[object] | None = None,
    methods: Sequence[str] | None = None,
    folds: int = 5,
    seed: int = 0,
    *,
    cut: float | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Compare `methods` (all, by default) on a table. The two baselines always run.

    `seed` decides both the folds and the methods' draws. Unless `settings` gives a penalty, fits
    take a slight L2 one (C = 1), so that a separable fold stays finite.
    """
    problem = prepare(frame, target, positive, features, cut)
    comparison = compare_problem(problem, methods, folds, seed, settings, progress)
    return replace(comparison, notes=(*problem.notes, *comparison.notes))


def compare_problem(
    problem: Problem,
    methods: Sequence[str] | None = None,
    folds: int = 5,
    seed: int = 0,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """`compare` for a table that is already prepared. Rows line up with `problem.y`."""
    settings = replace(settings or Settings(), seed=seed, first_row=None)
    records: dict[str, list[FoldRecord]] = {name: [] for name in _with_baselines(methods)}
    skipped: dict[str, str] = {}
    fold, fold_notes = _deal(problem.y[problem.copies.originals], folds, seed)
    fold = fold[problem.copies.source]
    folds, report = int(fold.max()) + 1, progress or (lambda share, doing: None)
    probe = probe_rows(problem.y)
    for number in range(folds):
        split = _Split(problem, fold == number, probe, replace(settings, seed=seed + number))
        with split.under_way(list(records)) as awaited:
            for done, name in enumerate(awaited):
                doing = f"Fold {number + 1} of {folds}: {METHODS[name].label}"
                report((number + done / len(awaited)) / folds, doing)
                try:
                    records[name].append(awaited[name]())
                except InputError as refusal:
                    if name in BASELINES:
                        raise
                    skipped[name] = str(refusal)
                    del records[name]
        del split, awaited  # or two folds' matrices would be held at once
    report(1.0, "Done")
    results = {name: OutOfFold(tuple(kept), fold) for name, kept in records.items()}
    notes = (*fold_notes, *_method_notes(results, skipped))
    return Comparison(problem.y, problem.copies, fold, results, skipped, notes, settings)


class _Split:
    """One fold's training task and held-out rows, both encoded as the training rows say."""

    def __init__(self, problem: Problem, held_out: Bools, probe: Ints, settings: Settings) -> None:
        self.train, self.test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
        self.task, encoder = training_task(problem, self.train, settings)
        self.held_out, self.probe = encoder.encode(problem, self.test), probe

    @contextmanager
    def under_way(self, methods: list[str]) -> Iterator[dict[str, Callable[[], FoldRecord]]]:
        """For each method, a function that gives its record. Call them in order.

        On a large table a second thread makes rows, for one method at a time, as each copies X.
        """
        awaited: dict[str, Callable[[], FoldRecord]] = {n: partial(self.record, n) for n in methods}
        if self.task.X.size < TWO_THREADS_FROM:
            yield awaited
            return
        with other_threads(1) as pool:
            for name in methods:
                if METHODS[name].makes_rows:  # put back last, so that it is waited for last
                    awaited[name] = pool.submit(awaited.pop(name)).result
            yield awaited

    def record(self, method: str) -> FoldRecord:
        trained = METHODS[method].run(self.task)
        scores = np.empty(len(self.train) + len(self.test))
        scores[self.train] = trained.training_log_odds
        scores[self.test] = trained.log_odds(self.held_out)
        return FoldRecord(
            log_odds=scores[self.test],
            probe_log_odds=scores[self.probe],
            shift=trained.shift,
            threshold=trained.threshold,
            training_curve=trained.training_curve.thinned(MOST_THRESHOLDS),
            notes=trained.notes,
        )


def _with_baselines(methods: Sequence[str] | None) -> list[str]:
    methods = [methods] if isinstance(methods, str) else methods
    asked = list(METHODS if methods is None else methods)
    for name in asked:
        find_method(name)
    return [name for name in METHODS if name in BASELINES or name in asked]


def _deal(y: Ints, folds: int, seed: int) -> tuple[Ints, list[str]]:
    """Each distinct row's fold. There are fewer folds if the rarer class cannot reach them all."""
    if not (isinstance(folds, int | np.integer) and 2 <= folds <= MOST_FOLDS):
        raise InputError(f"The number of folds must be a whole number from 2 to {MOST_FOLDS}.")
    sizes = np.bincount(y, minlength=2)
    rarer = int(sizes.min())
    if sizes.max() < 3 and rarer < 2:
        raise InputError("There are too few rows to hold any out. Add more of each class.")
    fold = stratified_folds(y, min(folds, max(2, rarer)), seed)
    if rarer == 1:
        fold[y == sizes.argmin()] = NEVER_HELD_OUT
        return fold, ["One class has a single row. It is never held out, so nothing can find it."]
    if rarer < folds:
        reason = f"the rarer class has only {rarer} distinct rows"
        return fold, [f"Used {rarer} folds, not {folds}: {reason}."]
    return fold, []


def _method_notes(results: dict[str, OutOfFold], skipped: dict[str, str]) -> list[str]:
    """Each remark once, after the names of the methods that made it."""
    said_by: dict[str, list[str]] = {}
    for name, result in results.items():
        for note in dict.fromkeys(note for record in result.records for note in record.notes):
            said_by.setdefault(note, []).append(METHODS[name].label)
    for name, reason in skipped.items():
        said_by.setdefault(f"Could not run. {reason}", []).append(METHODS[name].label)
    return [f"{', '.join(labels)}: {note}" for note, labels in said_by.items()]
