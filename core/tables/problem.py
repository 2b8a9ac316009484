"""A table and a question about it, as arrays: which rows, which class, which columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from .copies import Copies, find_copies
from .extremes import review_extremes
from .limits import MAX_CELLS
from .phrases import quoted
from .remarks import copy_notes, filling_notes, pooling_notes, remark_notes
from .suggestions import Objection, objection_to
from .target import Outcome, read_outcome
from .transforms import Indicators
from .variables import (
    BLANK,
    Labels,
    Numbers,
    Variable,
    few_labels,
    find_column,
    read_variable,
    with_text_names,
)

# A Hessian has a cell for every pair of design columns.
MAX_DESIGN_COLUMNS = 5_000
BLANK_SHARE = 0.05  # fewer blanks than this, beside one value, are gaps in a constant


@dataclass(frozen=True, eq=False)
class Problem(Outcome):
    """An outcome and the features to predict it from. Each variable has a value for each `y`."""

    frame: pd.DataFrame
    variables: tuple[Variable, ...]
    found_copies: Copies | None = None

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def copies(self) -> Copies:
        """The rows that a split keeps together: none, unless `prepare` found some."""
        return self.found_copies or Copies.of(np.arange(len(self.y)))


def prepare(
    frame: pd.DataFrame,
    target: object,
    positive: object = None,
    features: Iterable[object] | None = None,
    cut: float | None = None,
) -> Problem:
    """Set up a two-class problem. With no `features`, every column without an objection is one."""
    frame = with_text_names(frame)
    outcome = read_outcome(frame, target, positive, cut)
    names = _feature_names(frame, outcome.target, features)
    _check_size(len(outcome.y), len(names))
    variables = [_read_feature(frame[name], outcome) for name in names]
    objections = _objections(frame, outcome, variables)
    if features is None:
        unticked = _unticked(objections, len(variables))
        variables = [variable for variable in variables if variable.name not in unticked]
    notes = [*outcome.notes, *_objection_notes(objections, variables)]
    if not variables:
        raise InputError(" ".join(["Choose at least one column to predict from.", *notes]))
    indicators = {v.name: Indicators.learn(v) for v in variables if isinstance(v, Labels)}
    _check_size(len(outcome.y), len(variables) + sum(i.width - 1 for i in indicators.values()))
    notes += [*remark_notes(variables), *filling_notes(variables)]
    copies = find_copies(variables, outcome.y)
    notes += [*pooling_notes(indicators), *copy_notes(copies)]
    return Problem(
        outcome.target,
        outcome.y,
        outcome.rows,
        outcome.class_names,
        tuple(notes),
        frame,
        tuple(variables),
        copies,
    )


def review_columns(frame: pd.DataFrame, outcome: Outcome) -> dict[str, Objection]:
    """The columns that start unticked, each with its reason."""
    frame = with_text_names(frame)
    names = frame.columns.drop(outcome.target)
    variables = (_read_feature(frame[name], outcome) for name in names)
    return _unticked(_objections(frame, outcome, variables), len(names))


def _feature_names(
    frame: pd.DataFrame, target: str, features: Iterable[object] | None
) -> list[str]:
    if features is None:
        return list(frame.columns.drop(target))
    wanted = [features] if isinstance(features, str | int) else features
    names = list(dict.fromkeys(find_column(frame, feature) for feature in wanted))
    if target in names:
        raise InputError(f"{quoted(target)} is the target, so it cannot also be a feature.")
    return names


def _read_feature(column: pd.Series, outcome: Outcome) -> Variable:
    """A 0/1 number is a category, and so is a column in which one mark alternates with blanks."""
    variable = read_variable(column)
    if len(outcome.rows) < len(column):
        variable = variable.take(outcome.rows)
    if isinstance(variable, Numbers) and not variable.is_date:
        variable = review_extremes(variable)
    labels = few_labels(variable, 2)
    if labels is None:
        return variable
    used = np.flatnonzero(labels.counts())
    is_mark = len(used) == 1 and (isinstance(variable, Labels) or labels.levels == ("1",))
    if is_mark and labels.missing.mean() > BLANK_SHARE:
        is_marked = (~labels.missing).astype(np.intp)
        return Labels(labels.name, is_marked, (BLANK, labels.levels[used[0]]))
    return labels if labels.levels == ("0", "1") else variable


def _objections(
    frame: pd.DataFrame, outcome: Outcome, variables: Iterable[Variable]
) -> dict[str, Objection]:
    # A table's only feature is there to be used, however much it looks like a row counter.
    first = frame.columns[0] if frame.shape[1] > 2 else None
    found = ((v.name, objection_to(v, outcome, v.name == first)) for v in variables)
    return {name: objection for name, objection in found if objection}


def _unticked(objections: dict[str, Objection], columns: int) -> dict[str, Objection]:
    """If every usable column seems to give the target away, the problem may just be easy."""
    if len(objections) < columns:
        return objections
    return {name: objection for name, objection in objections.items() if not objection.is_leak}


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_DESIGN_COLUMNS:
        raise InputError(
            f"These features encode to {rows:,} rows by {columns:,} columns, past the limit of "
            f"{MAX_CELLS:,} cells or {MAX_DESIGN_COLUMNS:,} columns. Use fewer rows, or untick "
            "some features, starting with those that have many levels."
        )


def _objection_notes(objections: dict[str, Objection], used: list[Variable]) -> Iterator[str]:
    names = {variable.name for variable in used}
    for name, objection in objections.items():
        if name not in names:
            yield f"Left out {quoted(name)}, as {objection.reason}."
        elif objection.is_leak:
            yield f"Scores that use {quoted(name)} may be too good, as {objection.reason}."
