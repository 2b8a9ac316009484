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


def leak_in(variable: Variable, outcome: Outcome) -> str | None:
    """How the variable gives the target away, or None. It holds the outcome's rows."""
    rarer = int(2 * outcome.y.sum() <= len(outcome.y))
    is_rarer = outcome.y == rarer
    if is_rarer.sum() < ENOUGH_ROWS:
        return None
    groups = _groups(variable)
    rows = np.bincount(groups)
    hits = np.bincount(groups[is_rarer], minlength=len(rows))
    if _restates(rows, hits):
        return "its value tells the class of every row, or nearly"
    unusual = np.arange(len(rows)) != rows.argmax()
    for event, among in (("departs from its usual value", unusual), ("is blank", slice(1))):
        if _only_in_rarer_class(flagged := int(rows[among].sum()), hits[among].sum(), is_rarer):
            return (
                f"it {event} in {counted(flagged, 'row')}, "
                f"and every one of them is {quoted(outcome.class_names[rarer])}"
            )
    if isinstance(variable, Numbers) and _is_cut_from(variable.values, is_rarer):
        return "one cut in its values splits the classes exactly"
    return None


def _groups(variable: Variable) -> Ints:
    """A group for blanks and for each level; for a measurement, blank, usual and other."""
    if isinstance(variable, Labels):
        return variable.values + 1
    if labels := few_labels(variable, FEW_VALUES):
        return labels.values + 1
    # A value that fills half of the column is its median.
    spread_out = np.sort(variable.values[:: 1 + len(variable.values) // GLANCE])
    is_usual = variable.values == spread_out[len(spread_out) // 2]
    return np.where(variable.missing, 0, 1 + (is_usual & (is_usual.mean() >= 0.5)))


def _restates(rows: Ints, hits: Ints) -> bool:
    """Whether guessing each group's commoner class is almost never wrong, with groups few."""
    wrong = np.minimum(hits, rows - hits).sum()
    return bool(wrong <= SLIPS * hits.sum() and np.count_nonzero(rows) <= hits.sum() / 2)


def _only_in_rarer_class(rows: int, hits: int, is_rarer: Bools) -> bool:
    """Whether these rows are all of the rarer class, are a fair part of it, and not by luck."""
    if not hits == rows >= FLAGGED_SHARE * np.count_nonzero(is_rarer):
        return False
    return bool(rows * np.log(is_rarer.mean()) < np.log(LUCK))


def _is_cut_from(values: Floats, is_rarer: Bools) -> bool:
    """Whether the classes do not overlap: on many rows, or with a gap wider than either class."""
    known = ~np.isnan(values)
    ours, theirs = values[known & is_rarer], values[known & ~is_rarer]
    if min(len(ours), len(theirs)) < ENOUGH_ROWS:
        return False
    gap = max(ours.min() - theirs.max(), theirs.min() - ours.max())
    if gap <= 0:
        return False
    return bool(known.sum() >= SEPARATED_ROWS or gap > max(np.ptp(ours), np.ptp(theirs)))
