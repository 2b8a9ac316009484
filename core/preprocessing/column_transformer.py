"""From a problem's features to a design matrix, with everything learned from training rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from ..datasets.dataset import Dataset
from ..datasets.terms import Terms
from ..datasets.variables import Numbers, Variable
from ..utils.arrays import Floats, Ints
from ..utils.parallel import parallel_blocks
from ..utils.sparse import Matrix, as_dense
from ..utils.supervision import FLOAT_BYTES, reserve
from .encoders import FeatureEncoder, NumberEncoder, OneHotEncoder, fit_encoder
from .terms import Interaction, Logarithm, Spline, Term

DESIGN_COPIES = 5  # that whoever asks for a design matrix may go on to hold
BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class ColumnTransformer:
    """An encoder for each feature, in the problem's order. Row numbers index `dataset.y`.

    The columns of the added `terms` come after those of the features.
    """

    encoders: tuple[FeatureEncoder, ...]
    terms: tuple[Term, ...] = ()

    @classmethod
    def fit(
        cls, dataset: Dataset, train_rows: Ints, add_indicator: bool = True
    ) -> "ColumnTransformer":
        """Without `add_indicator`, nothing is added to the features' own columns, even terms."""
        plain = cls.of(dataset.variables, train_rows, add_indicator)
        terms = dataset.terms if add_indicator else Terms()
        return plain.with_terms(terms, dataset.variables, train_rows)

    @classmethod
    def of(
        cls, variables: Sequence[Variable], rows: Ints, add_indicator: bool = True
    ) -> "ColumnTransformer":
        return cls(tuple(fit_encoder(v.take(rows), add_indicator) for v in variables))

    def with_terms(
        self, terms: Terms, variables: Sequence[Variable], rows: Ints
    ) -> "ColumnTransformer":
        """With these terms after its own, fitted on `rows`. Only a number can curve."""
        position = {variable.name: j for j, variable in enumerate(variables)}
        numbers = {v.name for v in variables if isinstance(v, Numbers)}

        def number(name: str) -> tuple[int, Floats, NumberEncoder]:
            encoder, x = self.encoders[j := position[name]], variables[j].values[rows]
            assert isinstance(encoder, NumberEncoder)
            return j, encoder.scaler.transform(x[~np.isnan(x)].astype(float)), encoder

        pairs = [(position[a], position[b]) for a, b in terms.interactions]
        added: tuple[Term, ...] = (
            *(Spline.fit(*number(name)[:2]) for name in terms.splines if name in numbers),
            *(Logarithm.fit(*number(name)) for name in terms.logs if name in numbers),
            *(Interaction(i, j, self.encoders[i].width * self.encoders[j].width) for i, j in pairs),
        )
        return replace(self, terms=self.terms + added)

    @property
    def width(self) -> int:
        return sum(encoder.width for encoder in self.encoders) + sum(t.width for t in self.terms)

    @property
    def spans(self) -> list[slice]:
        """The design columns of each feature."""
        return _spans(self.encoders, 0)

    @property
    def term_spans(self) -> list[slice]:
        """The design columns of each added term."""
        return _spans(self.terms, sum(encoder.width for encoder in self.encoders))

    def columns_of(self, feature: int) -> Ints:
        """Every design column that depends on a feature: its own, then those of its terms."""
        added = zip(self.terms, self.term_spans, strict=True)
        return np.r_[self.spans[feature], *(span for t, span in added if feature in t.features)]

    def categories(self, X: Matrix) -> tuple[slice | list[int], ...]:
        """The 0/1 columns of each category in the design matrix X. All zeros is its baseline.

        Yes-or-no features that are never 1 together are one category that arrived already encoded.
        """
        whole, flags = [], []
        for transform, span in zip(self.encoders, self.spans, strict=True):
            if not isinstance(transform, OneHotEncoder):
                whole += [slice(span.start + 1, span.stop)] * transform.indicates_missing
            elif transform.width == 1:
                flags.append(span.start)
            else:
                whole.append(span)
        found: list[slice | list[int]] = [*whole, *_exclusive_sets(X, flags)]
        return tuple(sorted(found, key=lambda c: c.start if isinstance(c, slice) else c[0]))

    def transform(self, variables: Sequence[Variable], rows: Ints) -> Floats:
        """The design matrix (len(rows), d)."""
        reserve(DESIGN_COPIES * FLOAT_BYTES * len(rows) * self.width)
        X = np.empty((len(rows), self.width))
        features = list(zip(self.encoders, variables, self.spans, strict=True))

        # Features arrive as columns and X is stored by rows: turn a cache-sized block at a time.
        def turn(block: slice) -> None:
            columns = np.empty(X[block].T.shape)
            for transform, variable, span in features:
                transform.write(variable.values[rows[block]], columns[span])
            self.write_terms(columns)
            X[block] = columns.T

        parallel_blocks(turn, len(rows), BLOCK_ROWS)
        return X

    def write_terms(self, columns: Floats) -> None:
        """Fill in the terms' part of `columns` (d, n) from the features' part."""
        if self.terms:
            encoded = {j: columns[span] for j, span in enumerate(self.spans)}
            for term, span in zip(self.terms, self.term_spans, strict=True):
                columns[span] = term.columns(encoded)


def _spans(parts: Sequence[FeatureEncoder | Term], first: int) -> list[slice]:
    edges = accumulate((part.width for part in parts), initial=first)
    return [slice(start, stop) for start, stop in pairwise(edges)]


def _exclusive_sets(X: Matrix, flags: list[int]) -> list[list[int]]:
    """The 0/1 columns, gathered into sets of which no row has two."""
    ones = X[:, flags].astype(np.float32)
    together = as_dense(ones.T @ ones)
    sets: list[list[int]] = []
    for j in range(len(flags)):
        # A rare level may miss another category by chance. Its own is likelier the latest.
        home = next((s for s in reversed(sets) if not together[j, s].any()), None)
        if home is None:
            sets.append([j])
        else:
            home.append(j)
    return [[flags[j] for j in members] for members in sets]
