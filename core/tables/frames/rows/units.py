"""Find the column that names a unit, such as a patient, when each unit has several rows.

A name such as patient_id is enough. In any other language the rows must show it: those of one
unit resemble each other, in a way that no quantity and no ordinary category would explain.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....datasets.outcome import Outcome
from ....preprocessing.notes import UNIT_NOUNS
from ....utils.arrays import Floats, Ints
from ...io.values.numbers import all_whole
from ..columns.objections import Objection
from ..variables import FIRST_ROWS, without_fractions

UNIT_NAMES = re.compile(
    r"(?i:.*(?<![a-z])(id|uid|uuid|guid)|id(?![a-z]).*|"
    rf"({'|'.join(UNIT_NOUNS)}|person)[\W_]*(id|no|nr|num|number|code|key)?)|.*[a-z](Id|ID)"
)
PLACE_NAMES = re.compile(r"(?i).*(zip|post|plz|postal).*")
MIN_UNITS = 10
MANY_UNITS = 30
# Of the rows, in the largest unit. Codes for kinds of thing have a few that are far commoner.
MAX_UNIT_SHARE, MAX_UNNAMED_SHARE = 0.25, 0.12
MAX_MEAN_ROWS = 50  # A label with more rows than this, and no other sign, is a category.
SAMPLE_ROWS = 10_000
SAMPLE_COLUMNS = 15


@dataclass(frozen=True)
class _Signs:
    """What suggests that a column names units."""

    is_named: bool
    is_coded: bool  # by serial numbers, not by words or amounts
    is_laid_out: bool  # as a study is: equal numbers of rows, or each code's rows together
    is_many: bool
    similarity: Floats  # within a unit, of the target and then of other columns

    @property
    def are_enough(self) -> bool:
        target, features = self.similarity[0], self.similarity[1:]
        is_alike = np.median(features if len(features) > 1 else self.similarity) >= 0.3
        return bool(
            self.is_named
            or (is_alike and (self.is_many or self.is_coded or self.is_laid_out))
            or (self.similarity.max() >= 0.5 and (self.is_coded or self.is_laid_out))
            or (target >= 0.03 and self.is_laid_out)
        )

    @property
    def strength(self) -> tuple[bool, float, bool]:
        return self.is_named, round(float(self.similarity.mean()), 2), self.is_coded


def find_unit(frame: pd.DataFrame, outcome: Outcome) -> str | None:
    """The column with the strongest signs of naming a unit, if any has enough."""
    names = [n for n in unit_candidates(frame, outcome.target) if not PLACE_NAMES.fullmatch(n)]
    if not names:
        return None
    others = frame.columns.drop(outcome.target)
    others = others[np.unique(np.linspace(0, len(others) - 1, SAMPLE_COLUMNS).astype(int))]
    columns = [_as_scores(frame[name].iloc[outcome.rows]) for name in others]
    values = np.column_stack([outcome.y, *columns])
    found = {}
    for name in names:
        compared = np.r_[True, others != name]
        if signs := _signs(frame[name].iloc[outcome.rows], values, compared):
            found[name] = signs
    return max(found, key=lambda name: found[name].strength, default=None)


def unit_candidates(frame: pd.DataFrame, target: str) -> list[str]:
    """The columns of labels or whole numbers, other than those of only two values."""
    sample = without_fractions(frame.iloc[:: 1 + len(frame) // FIRST_ROWS].drop(columns=target))
    return [
        str(name)
        for name, column in sample.select_dtypes(exclude=["datetime", "datetimetz"]).items()
        if (column.dtype.kind != "f" or all_whole(column.dropna().to_numpy(float)))
        and column.nunique() > 2
    ]


def unit_numbers(column: pd.Series, rows: Ints) -> Ints:
    """A number for each of these rows' units. A row with no unit is one of its own."""
    numbers, units = pd.factorize(column.iloc[rows])
    blank = numbers < 0
    numbers[blank] = len(units) + np.arange(blank.sum())
    return numbers


def unit_objections(frame: pd.DataFrame, unit: str, is_chosen: bool) -> dict[str, Objection]:
    """A unit's name is no feature. An amount that tells units apart, as an income can, is one."""
    is_name = is_chosen or UNIT_NAMES.fullmatch(unit) or unit == frame.columns[0]
    if is_name or frame[unit].dtype.kind not in "iuf" or _is_coded(frame[unit].dropna().unique()):
        return {unit: Objection("it names the unit that each row belongs to")}
    return {}


def _signs(column: pd.Series, values: Floats, compared: np.ndarray) -> _Signs | None:
    is_number = column.dtype.kind in "iuf"
    codes, levels = pd.factorize(column, sort=is_number)
    sizes = np.bincount(codes[codes >= 0], minlength=1)
    repeats = int(sizes.sum()) - len(sizes)
    is_named = bool(UNIT_NAMES.fullmatch(str(column.name)))
    largest = (MAX_UNIT_SHARE if is_named else MAX_UNNAMED_SHARE) * len(codes)
    if len(levels) < MIN_UNITS or not repeats or sizes.max() > largest:
        return None
    is_coded = _is_coded(levels)
    is_together = bool(np.count_nonzero(np.diff(codes)) < 1.05 * len(sizes))
    is_even = len(sizes) >= 2 * MIN_UNITS and float(sizes.var()) <= 0.1 * repeats / len(sizes)
    is_many = len(sizes) >= MANY_UNITS and sizes.mean() <= MAX_MEAN_ROWS
    if not (is_named or is_coded or is_even or is_many):
        return None
    # Whole units are sampled, so that their rows can be set side by side.
    rows = np.flatnonzero((codes >= 0) & (codes % (1 + len(codes) // SAMPLE_ROWS) == 0))
    similarity = _similarity(codes[rows], values[rows][:, compared])
    signs = _Signs(is_named, is_coded, is_even or (is_together and is_coded), is_many, similarity)
    return signs if signs.are_enough else None


def _is_coded(levels: pd.Index | np.ndarray) -> bool:
    """Labels with digits in them, numbers that run on with few gaps, or long ones of one length."""
    levels = pd.Index(levels)
    if len(levels) < 2 * MIN_UNITS:
        return False
    if levels.dtype.kind not in "iuf":
        return bool(levels[:FIRST_ROWS].astype("str").str.contains(r"\d").mean() > 0.9)
    low, high = float(levels.min()), float(levels.max())
    runs_on = high - low < 1.1 * len(levels) and (low in (0, 1) or low >= 100)
    return low >= 0 and (runs_on or (low >= 100_000 and high < 10 * low))


def _as_scores(column: pd.Series) -> Floats:
    """Any column as numbers that no outlier rules: a number's rank, or a label's own draw."""
    codes, levels = pd.factorize(column, sort=column.dtype.kind in "iufM", use_na_sentinel=False)
    if column.dtype.kind in "iufM":
        sizes = np.bincount(codes)
        return (np.cumsum(sizes) - sizes / 2)[codes]
    return np.random.default_rng(0).permutation(len(levels))[codes].astype(float)


def _similarity(codes: Ints, values: Floats) -> Floats:
    """Each column's intraclass correlation (d,), or 0 where it could be chance.

    Each unit's mean is set against the next one's. So the smooth change that a quantity such as
    age brings is not taken for units that differ. A repeated row is no evidence, and is dropped.
    """
    fingerprint = values @ np.random.default_rng(0).random(values.shape[1])
    order = np.lexsort((fingerprint, codes))
    if values.shape[1] > 1 and len(np.unique(fingerprint)) > len(np.unique(codes)) / 2:
        is_new = (np.diff(codes[order]) != 0) | (np.diff(fingerprint[order]) != 0)
        order = order[np.r_[True, is_new]]
    _, starts, sizes = np.unique(codes[order], return_index=True, return_counts=True)
    values, repeats = values[order], len(order) - len(sizes)
    if min(repeats, len(sizes)) < MIN_UNITS:
        return np.zeros(values.shape[1])
    means = np.add.reduceat(values, starts) / sizes[:, None]
    within = np.sum((values - means.repeat(sizes, axis=0)) ** 2, axis=0) / repeats
    noise = 1 / sizes[1:] + 1 / sizes[:-1]  # the variance of a step, for each of `within`
    steps = np.sum(np.diff(means, axis=0) ** 2 / noise[:, None], axis=0) / len(noise)
    luck = 3.5 * np.sqrt(3 / len(sizes) + 2 / repeats)
    is_real = np.log(steps + 1e-300) - np.log(within + 1e-300) > luck
    between = (steps - within) / np.mean(2 / noise)
    return np.where(is_real, between / np.maximum(values.var(axis=0), 1e-300), 0).clip(0, 1)
