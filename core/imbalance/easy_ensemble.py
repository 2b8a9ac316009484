"""EasyEnsemble (Liu, Wu and Zhou, 2009), with logistic members where the paper has AdaBoost."""

import numpy as np

from ..arrays import Floats
from ..links import sigmoid
from .ensemble import Ensemble, Member
from .task import Task
from .trained import Trained, pooled


def easy_ensemble(task: Task) -> Trained:
    """Each member meets as many majority rows as there are minority rows, with replacement."""
    subsets = task.random().choice(task.majority, (task.settings.members, len(task.minority)))
    members = tuple(Member(task.fit_against(subset), subset) for subset in subsets)
    return pooled(task, Ensemble(members, mean_probability))


def mean_probability(log_odds: Floats) -> Floats:
    """The log-odds (n,) of the mean of probabilities given as log-odds (T, n).

    ln Σσ(z) − ln Σσ(−z) keeps rows apart where the mean itself would round to 1.
    """
    z = np.clip(log_odds, -700, 700)
    return np.log(sigmoid(z).sum(axis=0)) - np.log(sigmoid(-z).sum(axis=0))
