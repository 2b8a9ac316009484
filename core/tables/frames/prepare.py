"""From a DataFrame and the user's choices to a two-class problem."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from ...datasets.dataset import Dataset
from ...datasets.dependence import Dependence
from ...datasets.outcome import Outcome
from ...datasets.variables import Labels, Variable
from ...errors import InputError
from ...limits import MAX_CLASSES, MAX_DESIGN_COLUMNS
from ...preprocessing.column_transformer import ColumnTransformer
from ...preprocessing.encoders import fit_encoder
from ...preprocessing.notes import remark_notes
from ...utils.messages import quoted
from ...utils.supervision import FLOAT_BYTES, reserve
from ..limits import MAX_CELLS
from .columns.features import find_objections, read_feature, unticked_of
from .columns.objections import Objection
from .rows.counts import Cases, write_out
from .rows.duplicates import find_duplicates
from .rows.order import find_time, in_time
from .rows.units import find_unit, unit_numbers, unit_objections
from .target import read_outcome
from .terms import one_or_more, read_terms
from .variables import few_labels, find_column, read_variable, with_text_names

Role = str | int | Literal[False] | None  # a column; False for none; None to have it found


@dataclass(frozen=True, eq=False)
class TableDataset(Dataset):
    """A problem, with the table of cases that its `rows` count in."""

    cases: Cases = field(kw_only=True)

    @property
    def frame(self) -> pd.DataFrame:
        return self.cases.frame


def prepare(
    frame: pd.DataFrame,
    target: object,
    positive: object = None,
    features: Iterable[object] | None = None,
    cut: float | None = None,
    *,
    groups: Role = None,
    time: Role = None,
    weights: Role = None,
    splines: Iterable[object] = (),
    logs: Iterable[object] = (),
    interactions: Iterable[Sequence[object]] = (),
) -> TableDataset:
    """Set up a two-class problem. With no `features`, every column without an objection is one."""
    frame = with_text_names(frame)
    target = find_column(frame, target)
    wanted = None if features is None else _feature_names(frame, target, features)
    is_classes = positive is not None or cut is not None
    cases = write_out(frame, target, _role(frame, weights, target), wanted or (), is_classes)
    roles = (_role(cases.frame, role, target) for role in (groups, time))
    outcome = read_outcome(cases.frame, target, cases.positive or positive, cut)
    dataset = prepare_cases(cases, outcome, wanted, *roles)
    return with_named_terms(dataset, splines, logs, interactions)


def with_named_terms(
    dataset: TableDataset,
    splines: Iterable[object] = (),
    logs: Iterable[object] = (),
    interactions: Iterable[Sequence[object]] = (),
) -> TableDataset:
    """The dataset with these terms and no others, if they can be made and are not too wide."""
    terms = read_terms(dataset.frame, dataset.variables, splines, logs, interactions)
    if terms == dataset.terms:
        return dataset
    dataset = replace(dataset, terms=terms)
    _check_size(len(dataset.y), ColumnTransformer.fit(dataset, np.arange(len(dataset.y))).width)
    return dataset


def prepare_cases(
    cases: Cases,
    outcome: Outcome,
    features: list[str] | None,
    unit: str | Literal[False] | None,
    time: str | Literal[False] | None,
) -> TableDataset:
    """`prepare`, once the counts are written out and the target is read."""
    frame = cases.frame
    if cases.column and cases.column in (unit, time):
        raise InputError(f"{quoted(cases.column)} counts the cases, so it cannot also group them.")
    names = list(frame.columns.drop(outcome.target)) if features is None else features
    _check_size(len(outcome.y), len(names))
    reserve(3 * FLOAT_BYTES * len(outcome.y) * len(names))
    variables = [read_feature(frame[name], outcome) for name in names]
    objections = find_objections(frame, outcome, variables)
    is_chosen = unit is not None
    unit = unit if is_chosen else find_unit(frame, outcome)
    if features is None:
        unticked = unticked_of(objections, len(variables))
        unticked |= unit_objections(frame, unit, is_chosen) if unit else {}
        objections |= unticked
        variables = [variable for variable in variables if variable.name not in unticked]
    notes = [*cases.notes, *outcome.notes, *_objection_notes(objections, variables)]
    if not variables:
        raise InputError(" ".join(["Choose at least one column to predict from.", *notes]))
    widths = (fit_encoder(v).width if isinstance(v, Labels) else 1 for v in variables)
    _check_size(len(outcome.y), sum(widths))
    return TableDataset(
        outcome.target,
        outcome.y,
        outcome.rows,
        outcome.class_names,
        (*notes, *remark_notes(variables)),
        tuple(variables),
        _dependence(frame, outcome, variables, unit, time),
        None if cases.weights is None else cases.weights[outcome.rows],
        few_labels(read_variable(frame[outcome.target]).take(outcome.rows), MAX_CLASSES),
        cut=outcome.cut,
        cases=cases,
    )


def _dependence(
    frame: pd.DataFrame,
    outcome: Outcome,
    variables: list[Variable],
    unit: str | Literal[False] | None,
    time: str | Literal[False] | None,
) -> Dependence:
    if unit:
        grouped = Dependence(unit_numbers(frame[unit], outcome.rows), unit)
    else:
        grouped = Dependence(find_duplicates(variables, outcome.y))
    if time is None:
        return find_time(frame, outcome, variables, grouped)
    return in_time(frame[time], outcome.rows, grouped) if time else grouped


def _role(frame: pd.DataFrame, role: Role, target: str) -> str | Literal[False] | None:
    if role is None or role is False:
        return role
    if not np.isscalar(role) or role is True:
        raise InputError("The groups, time and weights must each be a column's name, or False.")
    if (name := find_column(frame, role)) == target:
        raise InputError(f"{quoted(target)} is the target, so it cannot also describe the rows.")
    return name


def _feature_names(frame: pd.DataFrame, target: str, features: Iterable[object]) -> list[str]:
    names = list(dict.fromkeys(find_column(frame, feature) for feature in one_or_more(features)))
    if target in names:
        raise InputError(f"{quoted(target)} is the target, so it cannot also be a feature.")
    return names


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
