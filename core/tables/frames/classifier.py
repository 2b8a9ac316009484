"""A trained model that scores new tables. It holds just what its file does."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...errors import InputError
from ...imbalance.easy_ensemble import mean_probability
from ...logistic.links import logit, sigmoid
from ...persistence.conversion import transformer_of, variable_of
from ...persistence.model_file import AGAIN, from_json, to_json
from ...persistence.python_code import to_python
from ...persistence.schema import SavedModel
from ...persistence.sql_code import to_sql
from ...utils.arrays import Floats
from ...utils.caching import cached
from ...utils.messages import quoted
from ..io.decisions import Decisions
from .matching import match_features
from .variables import with_text_names

CELLS_AT_A_TIME = 4_000_000


@dataclass(frozen=True, eq=False)
class Scores:
    """The calibrated log-odds of each row of `frame`."""

    frame: pd.DataFrame
    log_odds: Floats
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Classifier:
    """It predicts the positive class where the calibrated probability is at least `threshold`."""

    saved: SavedModel

    @classmethod
    def from_json(cls, data: bytes, name: str) -> "Classifier":
        classifier = cls(from_json(data, quoted(name)))
        try:
            _ = classifier.reading
        except ValueError as error:
            raise InputError(f"{quoted(name)} is damaged: {error}. {AGAIN}") from None
        return classifier

    @property
    def threshold(self) -> float:
        return self.saved.threshold

    @property
    def method(self) -> str:
        return self.saved.method

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.saved.features)

    @property
    def class_names(self) -> tuple[str, str]:
        return self.saved.target.negative, self.saved.target.positive

    @cached
    def reading(self) -> Decisions | None:
        """For `read_table`'s `like`, if the model was trained from a file."""
        return Decisions.from_dict(self.saved.reading) if self.saved.reading else None

    def score(self, frame: pd.DataFrame) -> Scores:
        """Score a table that has the model's features, in any order, among any other columns."""
        frame, saved = with_text_names(frame), self.saved
        if len(frame) == 0:
            raise InputError("The table has no rows to score. Add some below its header.")
        variables, notes = match_features(frame, [*map(variable_of, saved.features)])
        transformer, z = transformer_of(saved), np.empty((len(saved.members), len(frame)))
        weights = np.array([member.weights for member in saved.members])
        # The table may be far longer than the one that passed the limit on encoded cells.
        pieces = 1 + len(frame) * saved.width // CELLS_AT_A_TIME
        for rows in np.array_split(np.arange(len(frame)), pieces):
            z[:, rows] = weights @ transformer.transform(variables, rows).T
        z += [[member.intercept] for member in saved.members]
        pooled = mean_probability(z) if len(z) > 1 else z[0]
        log_odds = saved.calibration_slope * pooled + saved.calibration_intercept
        return Scores(frame, log_odds, tuple(notes))

    def probabilities(self, frame: pd.DataFrame) -> Floats:
        """Each row's probability (n,) of the positive class."""
        return sigmoid(self.score(frame).log_odds)

    def predict(self, frame: pd.DataFrame) -> NDArray[Any]:
        """Each row's class (n,): a number or a truth value if the target held those, else text."""
        names = np.array(self.class_names)
        if set(names) == {"False", "True"}:
            names = names == "True"
        elif all(name.lstrip("-").isdecimal() and str(int(name)) == name for name in names):
            names = np.array([int(name) for name in names])
        return names[(self.score(frame).log_odds >= logit(self.threshold)).astype(np.intp)]

    def replace(self, **fields: Any) -> "Classifier":
        return Classifier(msgspec.structs.replace(self.saved, **fields))

    def to_json(self) -> bytes:
        return to_json(self.saved)

    def to_python(self) -> str:
        return to_python(self.saved)

    def to_sql(self) -> str:
        return to_sql(self.saved)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(self.to_json())


def load(path: str | PathLike[str]) -> Classifier:
    """The classifier in a model.json, which is checked field by field and never run as code."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{quoted(str(path))} cannot be opened: {error.strerror}.") from None
    return Classifier.from_json(data, Path(path).name)
