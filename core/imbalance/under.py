"""Random undersampling."""

import numpy as np

from .task import Task
from .trained import RATIO_MET, Trained, untouched


def undersample(task: Task) -> Trained:
    """Keep only as many majority rows, drawn without replacement, as the ratio allows."""
    allowed = len(task.minority) / task.settings.ratio + 1e-9
    if allowed >= len(task.majority):
        return untouched(task, RATIO_MET)
    kept = task.random().choice(task.majority, int(allowed), replace=False)
    weights = np.zeros(len(task.y))
    weights[task.minority] = weights[kept] = 1
    return Trained(task, task.fit_against(kept), weights)
