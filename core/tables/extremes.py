"""Find values so far from the rest of their column that scaling would flatten all the others."""

import re
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from .variables import GLANCE, Numbers, label_text

FAR = 20  # times the range of the rest
FEWEST_OTHERS = 10
NINES = re.compile(r"-?9{3,}(\.9+)?")


def review_extremes(variable: Numbers) -> Numbers:
    """A far value such as 999999 or −999 is a code for a missing one. Any other gets a remark."""
    codes, remarks = [], list(variable.remarks)
    for value in _far_values(variable.values):
        text = label_text(value)
        # A code that fills most of a column says something, such as "never".
        if NINES.fullmatch(text) and np.mean(variable.values == value) < 0.5:
            codes.append(value)
            remarks.append(f"{text} lies far from every other value, and was read as missing")
        else:
            remarks.append(
                f"{text} lies so far from every other value that it can hide what they predict. "
                "If it is a code or a slip, make it blank"
            )
    return without_codes(replace(variable, remarks=tuple(remarks), missing_codes=tuple(codes)))


def without_codes(variable: Numbers) -> Numbers:
    """The variable with a gap in place of each of its codes for a missing value."""
    if not variable.missing_codes:
        return variable
    is_code = np.isin(variable.values, variable.missing_codes)
    return replace(variable, values=np.where(is_code, np.nan, variable.values))


def _far_values(values: Floats) -> list[float]:
    """The least and the greatest value, each if it is far outside those between them."""
    far = least, greatest = [float(np.fmin.reduce(values)), float(np.fmax.reduce(values))]
    for some in (values[:GLANCE], values):  # The first rows clear most columns.
        rest = some[(least < some) & (some < greatest)]
        if len(rest) >= FEWEST_OTHERS and (low := rest.min()) < (high := rest.max()):
            far = [value for value in far if max(low - value, value - high) > FAR * (high - low)]
            if not far or some is values:
                return far
    return []
