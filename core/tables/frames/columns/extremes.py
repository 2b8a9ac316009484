"""Find codes and slips: values that stand detached from the bulk of their column.

Left in, a few of them set the column's scale, and so flatten all that the others predict.
"""

import re
from dataclasses import replace

import numpy as np

from ....datasets.tails import FOR_A_CODE, FOR_A_SLIP, Tail, looks_like_code
from ....datasets.variables import Numbers
from ....utils.arrays import Floats, Ints
from ....utils.messages import counted, listed

MIN_BULK_ROWS = 8
MAX_CODES = 6
MAX_CODE_SHARE = 0.7  # A code that fills more of a column is its message, such as "never".
MAX_UNUSUAL_CODE_SHARE = 0.25  # for a value, such as 500, that does not look like a code
MAX_SLIPS, MAX_SLIP_SHARE = 3, 0.02  # whichever is more
MIN_ROWS_A_SLIP = 15
VARIED = 10  # distinct values. Fewer may be the steps of a dose or a price list.
NEIGHBOURS = 10
SPIKE = 3  # times the rows of any neighbouring value


def review_extremes(variable: Numbers) -> Numbers:
    """The variable with its codes and slips as missing values, and a remark that names them."""
    codes = detached_values(variable.values)
    if not codes:
        return variable
    is_code = np.isin(variable.values, codes)
    return replace(
        variable,
        values=np.where(is_code, np.nan, variable.values),
        remarks=(*variable.remarks, detached_remark(codes, int(is_code.sum()))),
        missing_codes=codes,
    )


def detached_remark(codes: tuple[float, ...], rows: int) -> str:
    stands, was = ("stands", "was") if len(codes) == 1 else ("stand", "were")
    return (
        f"{name_values(codes)} ({counted(rows, 'row')}) {stands} apart from the other values, "
        f"and {was} read as missing"
    )


def name_values(values: tuple[float, ...]) -> str:
    """1, 2 and 3. A long list ends in a count."""
    return re.sub("[“”]", "", listed(f"{value:.15g}" for value in values))


def detached_values(values: Floats) -> tuple[float, ...]:
    """The distinct codes and slips, in ascending order. Taking some out can uncover others."""
    bulk = np.sort(values)
    bulk = bulk[: np.searchsorted(bulk, np.nan)]
    found: list[float] = []
    while len(bulk) > MIN_BULK_ROWS and (more := _outermost(bulk)):
        found += more
        bulk = bulk[~np.isin(bulk, more)]
    return tuple(sorted(found))


def _outermost(ascending: Floats) -> list[float]:
    lowest = (0.0 - value for value in _far_above(-ascending[::-1]))
    return [*_far_above(ascending), *lowest] or _negative_codes(ascending)


def _far_above(ascending: Floats) -> list[float]:
    """The values above the first gap that is too wide for the tail below it."""
    first = max(MIN_BULK_ROWS, int((1 - MAX_CODE_SHARE) * len(ascending)))
    # No bulk has its origin above this, so these take in every gap that could count.
    quartile = ascending[len(ascending) // 4]
    distances = ascending[first - 1 :] - quartile
    inner, outer = distances[:-1], distances[1:]
    for start in first + np.flatnonzero((outer > inner) & (outer >= FOR_A_CODE.min_ratio * inner)):
        bulk, far = ascending[:start], ascending[start:]
        if bulk[0] < bulk[-1] and _is_detached(bulk, far):
            return [float(value) for value in np.unique(far)]
    return []


def _is_detached(bulk: Floats, far: Floats) -> bool:
    tail = Tail.of(bulk)
    if far[0] < tail.fence(FOR_A_CODE, len(far)):
        return False
    values, counts = np.unique(far, return_counts=True)
    rows, steps = len(bulk) + len(far), np.diff(np.unique(bulk))
    max_slips = max(np.clip(rows // MIN_ROWS_A_SLIP, 1, MAX_SLIPS), MAX_SLIP_SHARE * rows)
    if len(values) > MAX_CODES + max_slips:  # a second population, with a spread of its own
        return False
    is_varied = len(steps) + 1 >= VARIED
    unusual = counts[[not looks_like_code(value) for value in values]]
    if not len(unusual):
        # 9 is a code after 1, 2, 3, but only the next step after 1, 3 or after 7, 8.
        is_after_a_scale = (steps == 1).all() and far[0] - bulk[-1] > 2
        is_far = far[0] - bulk[0] >= FOR_A_SLIP.min_ratio * (bulk[-1] - bulk[0])
        return bool(is_varied or is_after_a_scale or is_far)
    are_repeated_codes = (
        is_varied
        and len(unusual) <= min(MAX_SLIPS, unusual.sum() / 2)
        and unusual.sum() <= MAX_UNUSUAL_CODE_SHARE * rows
    )
    are_few = unusual.sum() <= max_slips or are_repeated_codes
    return bool(are_few and far[0] >= tail.fence(FOR_A_SLIP, len(values)))


def _negative_codes(ascending: Floats) -> list[float]:
    """Negative codes need not lie far out: −9 is close to a column that runs from 0 to 100."""
    if not 0 < np.searchsorted(ascending, 0) <= MAX_CODE_SHARE * len(ascending):
        return []
    if ascending[0] > -99 and ascending[0] % 1:  # a measurement, as the lines below would find
        return []
    starts = np.flatnonzero(np.r_[True, ascending[1:] > ascending[:-1]])
    values, counts = ascending[starts], np.diff(starts, append=len(ascending))
    negatives = int(np.searchsorted(values, 0))
    if negatives > MAX_CODES or (values[:negatives] % 1).any():
        nines = np.flatnonzero(np.isin(values[:negatives], 1 - 10.0 ** np.arange(2, 10)))
        return [float(values[place]) for place in nines if _is_spike(counts, int(place))]
    is_scale = len(values) < VARIED and values[0] == -values[-1] > -7  # such as −2, −1, 1, 2
    if is_scale or len(values) - negatives < 2:
        return []
    step = np.median(np.diff(values[negatives : negatives + NEIGHBOURS]))
    for end in range(negatives, 0, -1):
        rows, steps_apart = counts[:end].sum(), (values[end] - values[end - 1]) / step
        is_repeated = rows > 2 * end and steps_apart > 1.5
        is_usual = all(map(looks_like_code, values[:end])) and (rows > 1 or values[0] <= -99)
        if is_repeated or (is_usual and end == negatives) or _is_spike(counts, end - 1):
            return [float(value) for value in values[:end]]
    return []


def _is_spike(counts: Ints, place: int) -> bool:
    """Whether a value fills far more rows than any of the next ones up does."""
    above = counts[place + 1 : place + 1 + NEIGHBOURS]
    return bool(len(above) == NEIGHBOURS and counts[place] > SPIKE * (above.max() + 1))
