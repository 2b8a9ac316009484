"""The first baseline."""

from .task import Task
from .trained import Trained, untouched


def do_nothing(task: Task) -> Trained:
    """Fit the rows as they are, and call a row positive from a probability of 0.5."""
    return untouched(task)
