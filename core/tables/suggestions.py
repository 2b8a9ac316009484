"""First guesses for a table: which column is the target, and which ones to leave unticked."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Floats
from ..errors import InputError
from .dates import look_like_dates
from .distinct import Distinct
from .leaks import leak_in
from .numbers import all_whole
from .target import MAX_NUMERIC_CLASSES, Outcome, stray_codes, suggest_cut, suggest_positive
from .variables import (
    GLANCE,
    Labels,
    Numbers,
    Variable,
    as_labels,
    few_labels,
    find_column,
    read_variable,
    with_text_names,
)

TARGET_NAMES = {"y", "target", "label", "class", "outcome", "response"}
TARGET_WORDS = re.compile(
    "approved|attrition|bankrupt|cancell?ed|churn(ed)?|converted|death|default(ed)?|diagnosis|died|"
    "disease|exited|failure|fraud|label|outcome|quality|result|spam|stroke|survived|target"
)
ID_WORDS = {"id", "uid", "udi", "uuid", "guid", "identifier"}
SERIAL_WORDS = {"number", "no", "nr", "num", "key", "code"}
SERIAL_NAMES = re.compile(r"unnamed\W*\d*|index|row|rownames?|#|", re.IGNORECASE)
MANY_LEVELS = 20
MANY_ROWS = 50
SENTENCE_WORDS = 4
SHORTEST_SERIAL = 10_000
HOLDS_DATES = "it holds dates"
IS_CONSTANT = "it is constant"


@dataclass(frozen=True)
class TargetChoice:
    """What a target offers: `classes` with their row counts, and a suggested `positive` or `cut`.

    A measurement has no classes, and labels have no cut. A number with a few values has both,
    and its cut is the better default.
    """

    classes: dict[str, int]
    positive: str | None
    cut: float | None


@dataclass(frozen=True)
class Objection:
    """Why a column starts unticked, as a phrase such as "it is constant"."""

    reason: str
    is_leak: bool = False


def suggest_target(frame: pd.DataFrame) -> str:
    """The column that most looks like an outcome, by its name, its classes and its place."""
    frame = with_text_names(frame)
    if frame.shape[1] < 2:
        raise InputError("The table needs at least two columns: a target, and one to predict it.")
    last = frame.shape[1] - 1
    scores = [
        (_target_score(read_variable(frame[name]), place == 0, place == last), place)
        for place, name in enumerate(frame.columns)
    ]
    return frame.columns[max(scores)[1]]


def describe_target(frame: pd.DataFrame, target: object) -> TargetChoice:
    frame = with_text_names(frame)
    variable = read_variable(frame[find_column(frame, target)])
    if variable.missing.all():
        return TargetChoice({}, None, None)
    if isinstance(variable, Numbers) and not few_labels(variable, MAX_NUMERIC_CLASSES):
        return TargetChoice({}, None, suggest_cut(variable))
    labels = as_labels(variable)
    has_grades = _real_classes(labels) > 2
    cut = suggest_cut(variable) if isinstance(variable, Numbers) and has_grades else None
    classes = dict(zip(labels.levels, labels.counts().tolist(), strict=True))
    return TargetChoice(classes, suggest_positive(labels), cut)


def objection_to(variable: Variable, outcome: Outcome, is_first: bool) -> Objection | None:
    """Why not to use a column, if there is a reason. It holds the outcome's rows."""
    if reason := _unusable(variable, is_first):
        return Objection(reason)
    if leak := leak_in(variable, outcome):
        return Objection(f"it gives the target away: {leak}", is_leak=True)
    return None


def _real_classes(labels: Labels) -> int:
    return len(labels.levels) - len(stray_codes(labels.counts()))


def _words(name: str) -> list[str]:
    """The words of “customerID”, “is_fraud” or “Sample Number”, in lower case."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _target_score(variable: Variable, is_first: bool, is_last: bool) -> float:
    is_named = variable.name.strip().lower() in TARGET_NAMES
    is_hinted = any(map(TARGET_WORDS.fullmatch, _words(variable.name)))
    by_name, for_gaps = max(4.0 * is_named, 3.0 * is_hinted), -1.0 * bool(variable.missing.any())
    if reason := _unusable(variable, is_first):
        # A target with one class should be refused as such, not passed over for a feature.
        is_likely = reason == IS_CONSTANT and (by_name or is_last)
        return by_name + 1.75 * is_last + for_gaps - 1.0 if is_likely else -10.0
    labels = few_labels(variable, MAX_NUMERIC_CLASSES)
    if labels is None:
        return 2.0 * is_named + 0.5 * is_last - 2.0
    is_binary, is_text = _real_classes(labels) == 2, isinstance(variable, Labels)
    by_place = (2.0 if is_binary or is_text else 0.75) * is_last + 1.0 * (is_first and is_text)
    return by_name + by_place + 1.5 * is_binary + for_gaps


def _unusable(variable: Variable, is_first: bool) -> str | None:
    known = variable.values[~variable.missing]
    if len(known) == 0:
        return "it is empty"
    if known.min() == known.max():
        return IS_CONSTANT
    if isinstance(variable, Labels):
        return _unusable_labels(variable)
    if variable.is_date:
        return HOLDS_DATES
    return "it looks like an id" if _is_numeric_id(variable, is_first) else None


def _unusable_labels(labels: Labels) -> str | None:
    counts = labels.counts()
    distinct, filled = np.count_nonzero(counts), counts.sum()
    some = labels.levels[:GLANCE]
    if look_like_dates(Distinct(labels.name, pa.chunked_array([some]), np.arange(len(some)), None)):
        return HOLDS_DATES
    words = np.mean([len(level.split()) for level in some])
    mostly_distinct = distinct == filled > 4 or distinct > max(MANY_LEVELS, filled / 2)
    one_offs = np.count_nonzero(counts == 1)
    if words >= SENTENCE_WORDS and (mostly_distinct or one_offs >= max(3, distinct / 3)):
        return "it is free text"
    named_as_id = distinct > MANY_LEVELS and ID_WORDS.intersection(_words(labels.name))
    return "it looks like an id or a name" if mostly_distinct or named_as_id else None


def _is_numeric_id(variable: Numbers, is_first: bool) -> bool:
    """Whole numbers that are named or built as ids, or count the rows. Unique is not enough."""
    known = variable.values[~variable.missing]
    if not all_whole(known):
        return False
    distinct = len(pd.unique(known))
    words = _words(variable.name) or [""]
    if ID_WORDS.intersection((words[0], words[-1])):
        return distinct > 2
    if SERIAL_NAMES.fullmatch(variable.name.strip()):
        return distinct == len(known)
    if words[-1] in SERIAL_WORDS and distinct > max(MANY_LEVELS, len(known) / 3):
        return True
    if distinct > max(MANY_ROWS, len(known) / 2) and _share_a_prefix(known):
        return True
    # A row counter has no repeats and, unless rows were left out, no gaps.
    is_dense = distinct == len(known) >= MANY_ROWS and np.ptp(known) < 1.25 * distinct
    return bool(is_first and is_dense and (known.min() in (0, 1) or distinct >= 10 * MANY_ROWS))


def _share_a_prefix(numbers: Floats) -> bool:
    """Long numbers that start alike but differ in length, as 530101 and 5290409 do.

    A measurement may keep to a narrow band, but not to two that lie a factor of ten apart.
    """
    if numbers.min() < SHORTEST_SERIAL:
        return False
    lengths = np.floor(np.log10(numbers))
    leading = numbers / 10**lengths
    return bool(leading.max() < 1.05 * leading.min() and np.ptp(np.quantile(lengths, [0.05, 0.95])))
