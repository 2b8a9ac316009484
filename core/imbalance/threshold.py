"""The second baseline, and the one to beat: rebalancing mostly does this by other means."""

from dataclasses import replace

from ..thresholds import choose_threshold
from .task import Task
from .trained import Trained, untouched


def move_threshold(task: Task) -> Trained:
    """The plain model, with the threshold that best serves the goal on the training rows."""
    plain = untouched(task)
    return replace(plain, threshold=choose_threshold(plain.training_curve, task.settings.goal))
