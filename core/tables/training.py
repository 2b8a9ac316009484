"""From some of a table's rows to what an imbalance method is given."""

from dataclasses import replace

from ..arrays import Ints
from ..imbalance import Settings, Task
from .encoding import Encoder
from .problem import Problem


def training_task(problem: Problem, rows: Ints, settings: Settings) -> tuple[Task, Encoder]:
    """These rows as a task, and the encoder that was learned from them alone."""
    encoder = Encoder.learn(problem, rows)
    settings = replace(settings, categories=encoder.categories)
    return Task(encoder.encode(problem, rows), problem.y[rows], settings), encoder
