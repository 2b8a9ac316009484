"""Find columns that give the target away: those written down after the outcome was known.

Strength alone is no sign of that, since petal length tells setosa from every other iris. The
signs are an answer that is exact, on more rows than luck or a good measurement could manage.
"""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .phrases import counted, quoted
from .target import ENOUGH_ROWS, Outcome
from .variables import GLANCE, Labels, Numbers, Variable, few_labels

LUCK = 1e-9
FEW_VALUES = 12
SLIPS = 0.02  # of the rarer class, which a copy of the target may get wrong
FLAGGED_SHARE = 0.05  # of the rarer class, below which a pure flag is only a rare level
SEPARATED_ROWS = 500
COPY_CORRELATION = 0.98


def leak_in(variable: Variable, outcome: Outcome) -> str | None:
    """How the variable gives the target away, or None. It holds the outcome's rows."""
    rarer = int(2 * outcome.y.sum() <= len(outcome.y))
    is_rarer = outcome.y == rarer
    if is_rarer.sum() < ENOUGH_ROWS:
        return None
    groups = _groups(variable)
    rows, hits = np.bincount(groups), np.bincount(groups, is_rarer)
    if _restates(rows, hits):
        return "its value tells the class of every row, or nearly"
    if flagged := _flagged_rows(rows, hits):
        return (
            f"it departs from its usual value in {counted(flagged, 'row')}, "
            f"and every one of them is {quoted(outcome.class_names[rarer])}"
        )
    if isinstance(variable, Numbers) and _is_cut_from(variable.values, is_rarer):
        return "one cut in its values splits the classes exactly"
    return None


def _groups(variable: Variable) -> Ints:
    """A group for blanks and for each level; for a measurement, blank, commonest and other."""
    if isinstance(variable, Labels):
        return variable.values + 1
    if labels := few_labels(variable, FEW_VALUES):
        return labels.values + 1
    spread_out = variable.values[:: 1 + len(variable.values) // GLANCE]
    found, counts = np.unique(spread_out, return_counts=True, equal_nan=False)
    return np.where(variable.missing, 0, 1 + (variable.values == found[counts.argmax()]))


def _restates(rows: Ints, hits: Floats) -> bool:
    """Whether guessing each group's commoner class is almost never wrong, with groups few."""
    wrong = np.minimum(hits, rows - hits).sum()
    return bool(wrong <= SLIPS * hits.sum() and np.count_nonzero(rows) <= hits.sum() / 2)


def _flagged_rows(rows: Ints, hits: Floats) -> int:
    """The number of rows outside the largest group, if all of them are of the rarer class."""
    usual = rows.argmax()
    flagged, flagged_hits = int(rows.sum() - rows[usual]), hits.sum() - hits[usual]
    is_luck = flagged * np.log(hits.sum() / rows.sum()) > np.log(LUCK)
    is_pure = flagged_hits == flagged >= FLAGGED_SHARE * hits.sum()
    return flagged if is_pure and not is_luck else 0


def _is_cut_from(values: Floats, is_rarer: Bools) -> bool:
    """Whether the classes do not overlap, on many rows or with the values a near copy of them."""
    known = ~np.isnan(values)
    ours, theirs = values[known & is_rarer], values[known & ~is_rarer]
    if min(len(ours), len(theirs)) < ENOUGH_ROWS:
        return False
    if ours.min() <= theirs.max() and theirs.min() <= ours.max():
        return False
    unexplained = len(ours) * ours.var() + len(theirs) * theirs.var()
    total = known.sum() * values[known].var()
    return bool(known.sum() >= SEPARATED_ROWS or unexplained < (1 - COPY_CORRELATION**2) * total)
