"""BalanceCascade (Liu, Wu and Zhou, 2009), with logistic members where the paper has AdaBoost."""

import numpy as np

from ..utils.arrays import Bools, Floats
from ..utils.sparse import take_rows
from .ensemble import Ensemble, Member
from .task import Task
from .trained import Trained, pooled


def balance_cascade(task: Task) -> Trained:
    """Each round's threshold mistakes the share f of the remaining majority, and drops the rest."""
    rounds, size, rng = task.settings.members, len(task.minority), task.random()
    f = surviving_share(size, len(task.majority), rounds)
    towards_minority = 1 if task.minority_label else -1
    remaining, members, model = task.majority, [], None
    for done in range(1, rounds + 1):
        subset = rng.choice(remaining, size, replace=False)
        model = task.fit_against(subset, start=model)
        scores = model.log_odds(take_rows(task.X, remaining))
        # Counting from the start stops rounding from building up over the rounds.
        kept = max(1, round(len(task.majority) * f**done))
        is_hard = _least(-towards_minority * scores, kept)
        threshold = towards_minority * float((towards_minority * scores[is_hard]).min())
        members.append(Member(model, subset, threshold, remaining[~is_hard]))
        remaining = remaining[is_hard]
    return pooled(task, Ensemble(tuple(members), mean_margin))


def _least(values: Floats, count: int) -> Bools:
    """Marks the least values, the first among equals. Partitioning orders them by the processor."""
    cut = np.partition(values, count - 1)[count - 1]
    marked = values < cut
    marked[np.flatnonzero(values == cut)[: count - np.count_nonzero(marked)]] = True
    return marked


def surviving_share(minority: int, majority: int, rounds: int) -> float:
    """f = (minority/majority)^(1/(T−1)), so that the last round meets equal classes."""
    return (minority / majority) ** (1 / max(1, rounds - 1))


def mean_margin(margins: Floats) -> Floats:
    """Σ(zₜ − θₜ)/T, (n,). Dividing changes no decision, and keeps the sum on a log-odds scale."""
    return margins.mean(axis=0)
