"""The rows that a method trained on, in the user's own units and labels."""

import numpy as np
import pandas as pd

from ...datasets.variables import BLANK, Labels, Numbers
from ...imbalance import METHODS
from ...imbalance.synthetic import Synthetic, interpolate
from ...preprocessing.encoders import NumberEncoder, OneHotEncoder
from ...utils.arrays import Ints
from ..frames.scoring import FinalModel
from ..frames.target import named_classes
from ..frames.variables import DAY, EPOCH
from .spreadsheet import beside


def resampled_table(model: FinalModel) -> pd.DataFrame:
    """The features and the class of the rows that were kept, then of copies and synthetic rows.

    `origin` says which of the three a row is, and `source_row` which row of the table it came
    from, counting from 1. Methods that do not resample also get a `weight`: the class
    weight, or a row's mean count over an ensemble's members. A missing cell stays blank if the
    model is told of it, and is otherwise filled, or a gap would tell that a row is real.
    """
    dataset, trained = model.dataset, model.trained
    resamples = METHODS[model.method].resamples
    kept = np.flatnonzero(~trained.dropped)
    copies = np.repeat(kept, (trained.weights[kept] - 1).astype(np.intp) if resamples else 0)
    real = np.r_[kept, copies]
    sources = np.r_[real, trained.synthetic.source] if trained.synthetic else real
    table = pd.DataFrame(
        {name: _feature(model, j, real) for j, name in enumerate(dataset.features)}
        | {dataset.target: named_classes(dataset, dataset.y[sources])},
        copy=False,
    )
    sizes = [len(kept), len(copies), len(sources) - len(real)]
    origin = pd.Categorical(["original", "copy", "synthetic"]).repeat(sizes)
    rows, written_from = dataset.rows[sources], dataset.cases.source_rows
    rows = rows if written_from is None else written_from[rows]
    added = pd.DataFrame({"origin": origin, "source_row": rows + 1})
    table = beside(table, added if resamples else added.assign(weight=trained.weights[kept]))
    if trained.kept_synthetic.all():
        return table
    return table[np.r_[np.ones(len(real), bool), trained.kept_synthetic]].reset_index(drop=True)


def _feature(model: FinalModel, j: int, real: Ints) -> pd.Series:
    """Feature j of the real rows, then of any synthetic ones."""
    synthetic = model.trained.synthetic
    match model.dataset.variables[j], model.encoder.encoders[j]:
        case Numbers() as numbers, NumberEncoder() as scaling:
            x = scaling.imputer.transform(numbers.values)
            new = flags = x[:0]
            if synthetic:  # Afresh, since undoing the scaling would turn an exact 0 into −1e-16.
                ends = x[synthetic.source, None], x[synthetic.neighbour, None]
                new = interpolate(*ends, synthetic.fraction)[:, 0]
                flags = synthetic.rows[:, model.encoder.spans[j].stop - 1]
            values = pd.Series(np.concatenate([x[real], new]))
            if scaling.indicates_missing:
                values = values.mask(np.r_[numbers.missing[real], flags] > 0)
            return EPOCH + (values * DAY).dt.round("s") if numbers.is_date else values
        case Labels() as labels, OneHotEncoder() as indicators:
            level = indicators.level_of_code[labels.values]
            at_filled_level = ~labels.missing & (level == indicators.level_of_code[-1])
            stand_in = labels.values[at_filled_level.argmax()] if at_filled_level.any() else -1
            codes = np.where(labels.missing, stand_in, labels.values)
            if synthetic:
                real = np.r_[real, _donors(level, synthetic, model.encoder.spans[j])]
            names = pd.Index(["" if name == BLANK else name for name in labels.levels])
            return pd.Series(pd.Categorical.from_codes(codes[real], names))
    raise TypeError("A feature's transform is not of its kind.")


def _donors(level: Ints, synthetic: Synthetic, span: slice) -> Ints:
    """For each synthetic row, a nearby minority row at its level.

    Its label is a real one even where the level is a pool of rare labels.
    """
    chosen = synthetic.rows[:, span] @ np.arange(1, span.stop - span.start + 1)
    nearby = synthetic.neighbours_of(synthetic.source)
    return nearby[np.arange(len(nearby)), (level[nearby] == chosen[:, None]).argmax(axis=1)]
