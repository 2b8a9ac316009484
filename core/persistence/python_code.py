"""A saved model as a Python module that needs only the standard library."""

from collections.abc import Sequence
from string import Template

from ..datasets.summaries import COMMON_CODES
from .formulas import MISSING_TEXTS, literal, sigmoid, spellings, stages
from .schema import Category, Number, SavedModel

# The user's text enters only through repr, and never a comment or a docstring.
MODULE = Template('''\
"""A logistic regression model, exported from Logit Lab.

`probability(row)` and `predict(row)` take a mapping from column names to values. Give a number as
Logit Lab read it (12% as 0.12, with no unit or thousands mark), a date as a date or as 2024-01-31,
and a missing value as None.
"""

import math
from datetime import datetime

TARGET = $target
NEGATIVE, POSITIVE = $classes
THRESHOLD = $threshold
MISSING = $missing
COMMON_CODES = $codes


def probability(row):
    """The calibrated probability that the row is POSITIVE."""
$body


def predict(row):
    return POSITIVE if probability(row) >= THRESHOLD else NEGATIVE


def _number(value, codes=(), low=-math.inf, high=math.inf):
    """None for a missing value, a code for one, or a common code far from the training values."""
    try:
        x = float(value)
    except (TypeError, ValueError):
        return None
    is_code = x in codes or (abs(x) in COMMON_CODES and not low < x < high)
    return x if abs(x) <= 1e150 and not is_code else None


def _days(value):
    try:
        moment = datetime.fromisoformat(str(value).strip()).replace(tzinfo=None)
    except ValueError:
        return None
    return (moment - datetime(1970, 1, 1)).total_seconds() / 86400


def _level(value, levels, missing, unseen, ignore_case):
    text = "" if value is None else str(value).strip()
    otherwise = missing if text.lower() in MISSING else unseen
    return levels.get(text.lower() if ignore_case else text, otherwise)
''')


class _Python:
    exp, log = "math.exp", "math.log"
    equals, is_missing = "==", "is None"

    def choose(self, condition: str, then: str, otherwise: str) -> str:
        return f"({then} if {condition} else {otherwise})"

    def look_up(self, level: str, values: Sequence[float]) -> str:
        return f"{list(values)}[{level}]"

    def total(self, parts: Sequence[str]) -> str:
        return "sum([\n" + "".join(f"        {part},\n" for part in parts) + "    ])"


def to_python(model: SavedModel) -> str:
    inputs = {f"x{j}": _cleaned(feature) for j, feature in enumerate(model.features)}
    steps = (step for stage in (inputs, *stages(model, _Python())) for step in stage.items())
    lines = [
        *(f"{name} = {formula}" for name, formula in steps),
        f"return {sigmoid('z', _Python())}",
    ]
    return MODULE.substitute(
        target=repr(model.target.name),
        classes=f"{model.target.negative!r}, {model.target.positive!r}",
        threshold=literal(model.threshold),
        missing=repr(MISSING_TEXTS),
        codes=repr(COMMON_CODES),
        body="\n".join(f"    {line}" for line in lines),
    )


def _cleaned(feature: Number | Category) -> str:
    cell = f"row[{feature.name!r}]"
    if isinstance(feature, Category):
        levels, ignores_case = spellings(feature)
        levels = {text.lower() if ignores_case else text: level for text, level in levels.items()}
        others = f"missing={feature.level_of_missing}, unseen={feature.level_of_unseen}"
        return f"_level({cell}, {levels!r}, {others}, ignore_case={ignores_case})"
    if feature.is_date:
        return f"_days({cell})"
    low, high = feature.summary.fences if feature.summary else (None, None)
    given = {"codes": feature.missing_codes or None, "low": low, "high": high}
    return f"_number({cell}{''.join(f', {k}={v!r}' for k, v in given.items() if v is not None)})"
