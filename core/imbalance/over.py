"""Random oversampling."""

import numpy as np

from .task import Task
from .trained import RATIO_MET, Trained, untouched


def oversample(task: Task) -> Trained:
    """Copy minority rows until the ratio is met. A row with c copies is one row of weight c."""
    if not task.shortfall:
        return untouched(task, RATIO_MET)
    copied = task.random().choice(task.minority, task.shortfall)
    copies = 1.0 + np.bincount(copied, minlength=len(task.y))
    return Trained(task, task.fit(task.X, task.y, copies), copies)
