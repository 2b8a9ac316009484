"""Say when a column of a second table does not look like the one that the model was trained on."""

import math
from collections.abc import Iterator

import numpy as np

from ...datasets.summaries import QUANTILES, NumberSummary
from ...datasets.variables import Labels, Numbers, Variable
from ...utils.arrays import Bools, Floats
from ...utils.messages import counted, quoted
from .variables import date_text

MIN_SHIFT = 0.25  # of the rows. Less is ordinary change between one batch and the next.
CHANCE = 1e-3


def drift_notes(variable: Variable) -> Iterator[str]:
    """The variable holds the new values, and the summary or shares of the training ones."""
    name = quoted(variable.name)
    found = _label_drift(variable) if isinstance(variable, Labels) else _number_drift(variable)
    if differences := "; ".join(found):
        yield f"{name} does not look like the training data: {differences}."
    elif isinstance(variable, Numbers) and (summary := variable.summary):
        values = _without_training_codes(variable)
        if rows := np.count_nonzero(_far_outside(values, summary) & ~summary.is_code(values)):
            low, high = (_shown(summary.quantiles[end], variable) for end in (0, -1))
            yield (
                f"{name} lies far outside its training range, {low} to {high}, "
                f"in {counted(int(rows), 'row')}."
            )


def _is_clear(shift: float, rows: int, training_rows: float = math.inf) -> bool:
    """Whether a difference in shares is large, and beyond chance by the DKW inequality."""
    if not rows:
        return False
    luck = math.sqrt(math.log(2 / CHANCE) / 2 * (1 / rows + 1 / training_rows))
    return shift >= max(MIN_SHIFT, luck)


def _gap_drift(variable: Variable, training_share: float) -> Iterator[str]:
    share = float(variable.missing.mean())
    if _is_clear(share - training_share, len(variable.values)):
        yield f"{share:.0%} of its cells are missing, against {training_share:.0%} in training"


def _label_drift(labels: Labels) -> Iterator[str]:
    if not labels.shares:
        return
    yield from _gap_drift(labels, labels.shares[0])
    counts, before = labels.counts(), np.array(labels.shares[1:])
    if not (counts.any() and before.any()):
        return
    now, before = counts[: len(before)] / counts.sum(), before / (1 - labels.shares[0])
    level = np.abs(now - before).argmax()
    if _is_clear(abs(now[level] - before[level]), counts.sum()):
        yield (
            f"{quoted(labels.levels[level])} is in {now[level]:.0%} of its rows, "
            f"against {before[level]:.0%} in training"
        )


def _number_drift(numbers: Numbers) -> Iterator[str]:
    if (summary := numbers.summary) is None:
        return
    yield from _gap_drift(numbers, summary.missing_share)
    known = np.sort(_without_training_codes(numbers))
    if not len(known):
        return
    outside = np.count_nonzero(_far_outside(known, summary))
    # Even a file of three rows is plainly in other units if most lie far outside the old range.
    if 2 * outside > len(known) or _is_clear(_distance(known, summary), len(known), summary.rows):
        now, before = _spread(known, numbers), _spread(np.array(summary.quantiles), numbers)
        yield f"it has {now}, against {before} in training. Check its units and coding"


def _without_training_codes(numbers: Numbers) -> Floats:
    return numbers.values[~(numbers.missing | np.isin(numbers.values, numbers.missing_codes))]


def _far_outside(values: Floats, summary: NumberSummary) -> Bools:
    """Further from the training range than that range is wide."""
    low, high = summary.quantiles[0], summary.quantiles[-1]
    return (values < low - (high - low)) | (values > high + (high - low))


def _distance(ascending: Floats, summary: NumberSummary) -> float:
    """The Kolmogorov-Smirnov distance from the training values, as far as their quantiles show."""
    below, up_to = (
        np.searchsorted(ascending, summary.quantiles, side) / len(ascending)
        for side in ("left", "right")
    )
    return float(max((below - QUANTILES).max(), (QUANTILES - up_to).max()))


def _spread(ascending: Floats, numbers: Numbers) -> str:
    low, median, high = (_shown(value, numbers) for value in np.quantile(ascending, [0, 0.5, 1]))
    return f"a median of {median} ({low} to {high})"


def _shown(value: float, numbers: Numbers) -> str:
    if numbers.is_date:
        return date_text(value)
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.3g}"
