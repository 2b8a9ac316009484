"""Read a second table's columns the way that the training table's were read."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...datasets.variables import BLANK, Labels, Numbers, Variable
from ...errors import InputError
from ...preprocessing.notes import filling_notes, remark_notes
from ...utils.messages import counted, find_text, listed, quoted
from ..io.values.distinct import Kind
from .columns.extremes import detached_remark
from .drift import drift_notes
from .variables import as_labels, label_text, match_levels, read_as, read_variable


def match_features(
    frame: pd.DataFrame, features: Sequence[Variable]
) -> tuple[list[Variable], list[str]]:
    """The table's column for each feature, in that feature's kind and codes, and some notes."""
    names = _column_names(frame, [feature.name for feature in features])
    variables: list[Variable] = []
    notes = []
    for feature, name in zip(features, names, strict=True):
        variable, note = (
            _like_numbers(frame[name], feature)
            if isinstance(feature, Numbers)
            else _like_labels(frame[name], feature)
        )
        notes += [*drift_notes(variable), *note]
        if isinstance(variable, Numbers):
            variable, note = _without_codes(variable)
            notes += note
        variables.append(variable)
    return variables, [*notes, *filling_notes(variables)]


def _column_names(frame: pd.DataFrame, wanted: list[str]) -> list[str]:
    # A column that one feature names exactly cannot stand in for another.
    spare = frame.columns.difference(wanted).tolist()
    found = {name: name if name in frame.columns else find_text(spare, name) for name in wanted}
    if absent := [name for name, match in found.items() if match is None]:
        raise InputError(
            f"The model needs {listed(absent)}, which this table lacks. "
            f"Its columns are {listed(frame.columns)}. Add or rename columns to match."
        )
    return [str(match) for match in found.values()]


def _like_numbers(column: pd.Series, feature: Numbers) -> tuple[Variable, list[str]]:
    kind: Kind = "date" if feature.is_date else "number"
    found = variable = read_variable(column)
    if not (isinstance(found, Numbers) and found.is_date == feature.is_date):
        variable = read_as(column, kind)
    filled, values = ~found.missing, np.asarray(variable.values, dtype=float)
    unread = filled & np.isnan(values)
    if not unread.any():
        return replace(feature, values=values), list(remark_notes([variable]))
    name, example = quoted(variable.name), quoted(str(column.iloc[int(unread.argmax())]))
    if unread.sum() > max(1, filled.sum() / 2):
        raise InputError(f"{name} must hold {kind}s, as it did in training, but it has {example}.")
    note = f"{name} has {counted(int(unread.sum()), 'cell')} with no {kind}, such as {example}."
    return replace(feature, values=values), [note]


def _without_codes(variable: Numbers) -> tuple[Variable, list[str]]:
    """Only the training values decide what is a code, so no row's score depends on another row."""
    is_code = np.isin(variable.values, variable.missing_codes)
    if variable.summary:
        is_code |= variable.summary.is_code(variable.values)
    if not is_code.any():
        return variable, []
    remark = detached_remark(tuple(np.unique(variable.values[is_code]).tolist()), is_code.sum())
    cleaned = replace(variable, values=np.where(is_code, np.nan, variable.values))
    return cleaned, [f"In {quoted(variable.name)}, {remark}."]


def _read_labels(column: pd.Series, known: tuple[str, ...]) -> Labels:
    if pd.api.types.is_any_real_numeric_dtype(column) or column.dtype == "category":
        return as_labels(read_variable(column))
    if column.dtype == "str":  # Texts that are all training levels need no reading.
        codes, found = pd.factorize(column)
        if set(texts := found.tolist()) <= set(known):
            return Labels(str(column.name), codes, tuple(texts))
    return as_labels(read_as(column, "category"))


def _like_labels(column: pd.Series, feature: Labels) -> tuple[Variable, list[str]]:
    labels = _read_labels(column, feature.levels)
    matches = match_levels(feature.levels, labels.levels)
    for place in match_levels(labels.levels, map(label_text, feature.missing_codes)):
        if place is not None:
            matches[place] = -1
    unseen = [label for label, code in zip(labels.levels, matches, strict=True) if code is None]
    # New labels come a few at a time. If all are new, the column has been coded another way.
    has_rare_labels = sum(feature.shares) < 1 - 1e-9 and bool(feature.shares)
    too_many = 2 if len(feature.levels) <= 2 else 3
    if not has_rare_labels and len(unseen) == len(labels.levels) >= too_many:
        raise InputError(
            f"{quoted(labels.name)} must hold labels such as {listed(feature.levels)}, as it did "
            f"in training, but it has {listed(unseen)}."
        )
    new, blank = len(feature.levels), 0 if feature.levels[:1] == (BLANK,) else -1
    codes = np.array([*(new if code is None else code for code in matches), blank])[labels.values]
    kind, stand_in = ("rare or unseen", "rare") if has_rare_labels else ("unseen", "the commonest")
    note = (
        f"{quoted(labels.name)} has {counted(int((codes == new).sum()), 'row')} with a level "
        f"{kind} in training ({listed(unseen)}), taken as {stand_in}."
    )
    return replace(feature, values=codes), [note] if unseen else []
