"""A variable's effect: the fitted probability as it varies, with the others at typical values."""

from dataclasses import dataclass, replace

import numpy as np

from ..datasets.dataset import Dataset
from ..datasets.variables import Numbers, Variable
from ..logistic.links import sigmoid
from ..preprocessing.encoders import FeatureEncoder, OneHotEncoder
from ..utils.arrays import Floats
from ..utils.distributions import Z_95
from .estimates import NEGLIGIBLE
from .fitted_design import FittedDesign

POINTS = 60
ENDS = (0.01, 0.99)  # quantiles; beyond them a curve rests on a handful of rows
PARTNER_QUANTILES = (0.1, 0.5, 0.9)
MAX_LINES = 4


@dataclass(frozen=True, eq=False)
class Effect:
    """Probabilities and their 95% band, (lines, points), NaN where there is no estimate.

    `along` has the variable's value at each point, and `by` that of another on each line.
    """

    along: Variable
    by: Variable | None
    probability: Floats
    low: Floats
    high: Floats


def effect(dataset: Dataset, fitted: FittedDesign, name: str, by: str | None = None) -> Effect:
    """Other numbers are held at their median, and other categories at their commonest level."""
    encoder = fitted.design.encoder
    features = {v.name: (v, e) for v, e in zip(dataset.variables, encoder.encoders, strict=True)}
    along, partner = _points(*features[name]), _lines(*features[by]) if by else None
    shape = (len(partner.values) if partner else 1, len(along.values))
    lines, points = np.indices(shape).reshape(2, -1)
    varied = {name: along.take(points)} | ({partner.name: partner.take(lines)} if partner else {})
    rows = [varied.get(v.name) or _typical(v).take(0 * points) for v in dataset.variables]
    X = np.c_[np.ones(len(points)), encoder.transform(rows, np.arange(len(points)))]
    z, se = fitted.combine(X[:, fitted.kept])
    for j, null in fitted.redundant.items():
        if fitted.design.columns[j].factors:  # The table has no rows at some pair of levels.
            z[np.abs(X @ null) > NEGLIGIBLE] = np.nan
    z, margin = z.reshape(shape), Z_95 * se.reshape(shape)
    return Effect(along, partner, sigmoid(z), sigmoid(z - margin), sigmoid(z + margin))


def _typical(variable: Variable) -> Variable:
    if isinstance(variable, Numbers):
        return replace(variable, values=np.median(variable.values, keepdims=True))
    return replace(variable, values=variable.counts().argmax(axis=0, keepdims=True))


def _points(variable: Variable, encoder: FeatureEncoder) -> Variable:
    """An even grid of a number, or each level of the model in its order."""
    if isinstance(variable, Numbers):
        low, high = np.quantile(variable.values, ENDS)
        ends = (low, high) if low < high else (variable.values.min(), variable.values.max())
        return replace(variable, values=np.linspace(*ends, POINTS))
    assert isinstance(encoder, OneHotEncoder)
    present = np.flatnonzero(variable.counts())
    codes = present[np.unique(encoder.level_of_code[present], return_index=True)[1]]
    names = (encoder.levels[level] for level in encoder.level_of_code[: len(variable.levels)])
    return replace(variable, values=codes, levels=tuple(names))


def _lines(variable: Variable, encoder: FeatureEncoder) -> Variable:
    """A low, a middle and a high value of a number, or the commonest levels."""
    if isinstance(variable, Numbers):
        values = np.quantile(variable.values, PARTNER_QUANTILES, method="nearest")
        return replace(variable, values=np.unique(values))
    levels = _points(variable, encoder)
    rows = variable.counts()[np.asarray(levels.values, dtype=np.intp)]
    return levels.take(np.sort(np.argsort(-rows, kind="stable")[:MAX_LINES]))
