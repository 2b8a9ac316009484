"""A table and a question about it, as arrays: which rows, which class, which columns."""

from dataclasses import dataclass, field, replace
from typing import Self

from ..utils.arrays import Floats, Ints
from .dependence import Dependence
from .outcome import Outcome
from .terms import Terms
from .variables import Labels, Variable


@dataclass(frozen=True, eq=False)
class Dataset(Outcome):
    """An outcome and the features to predict it from. Each variable has a value for each `y`.

    `sample_weight` is the number of cases that each row stands for, if it is not 1. `classes` are
    the target's own, before one was set against the rest, if they are few. `terms` are the curves
    and interactions that a model of it has.
    """

    variables: tuple[Variable, ...]
    dependence: Dependence
    sample_weight: Floats | None = None
    classes: Labels | None = None
    terms: Terms = field(default_factory=Terms)

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    def take(self, rows: Ints) -> Self:
        """Only some of the rows."""
        return replace(
            self,
            y=self.y[rows],
            rows=self.rows[rows],
            variables=tuple(variable.take(rows) for variable in self.variables),
            dependence=self.dependence.take(rows),
            sample_weight=None if self.sample_weight is None else self.sample_weight[rows],
            classes=self.classes and self.classes.take(rows),
        )

    def without(self, *features: str) -> Self:
        """Less these features, and the terms that need them."""
        kept = tuple(v for v in self.variables if v.name not in features)
        return replace(self, variables=kept, terms=self.terms.among({v.name for v in kept}))

    def with_terms(self, terms: Terms) -> Self:
        """The same rows and features, with these terms as well as its own."""
        return replace(self, terms=self.terms | terms)
