"""The chosen method, trained on every row and put to work on another table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..imbalance import Settings, Trained
from ..imbalance.registry import find_method
from .encoding import Encoder
from .matching import match_features
from .problem import Problem
from .training import training_task
from .variables import with_text_names

CELLS_AT_A_TIME = 4_000_000


@dataclass(frozen=True, eq=False)
class Scores:
    """The log-odds of each row of `frame`, corrected to the training table's class rate."""

    frame: pd.DataFrame
    log_odds: Floats
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class FinalModel:
    problem: Problem
    method: str
    encoder: Encoder
    trained: Trained

    @property
    def threshold(self) -> float:
        """The method's own threshold, on corrected log-odds."""
        return self.trained.threshold + self.trained.shift

    def score(self, frame: pd.DataFrame) -> Scores:
        """Score a table that has the model's features, in any order, among any other columns."""
        frame = with_text_names(frame)
        if len(frame) == 0:
            raise InputError("The table has no rows to score. Add some below its header.")
        variables, notes = match_features(frame, self.problem.variables)
        # The table may be far longer than the one that passed the limit on encoded cells.
        pieces = 1 + len(frame) * self.encoder.spans[-1].stop // CELLS_AT_A_TIME
        log_odds = [
            self.trained.log_odds(self.encoder.encode_variables(variables, rows), corrected=True)
            for rows in np.array_split(np.arange(len(frame)), pieces)
        ]
        return Scores(frame, np.concatenate(log_odds), tuple(notes))


def train_final(problem: Problem, method: str, settings: Settings | None = None) -> FinalModel:
    """Train on every row that has a target. Pass a comparison's `settings` to match it."""
    task, encoder = training_task(problem, np.arange(len(problem.y)), settings or Settings())
    return FinalModel(problem, method, encoder, find_method(method).run(task))
