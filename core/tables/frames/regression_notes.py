"""What a reader of a table of coefficients must be told about it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...datasets.dataset import Dataset
from ...datasets.variables import Numbers
from ...inference.estimates import UNEXPLAINED
from ...inference.fitted_design import NEARLY, FittedDesign
from ...preprocessing.notes import pooling_notes
from ...utils.arrays import Bools, Floats
from ...utils.messages import counted, listed, quoted
from .variables import date_text

SEPARATED = "separation: no finite estimate"
MIN_EVENTS_PER_TERM = 10  # Peduzzi and others (1996)


@dataclass(frozen=True, eq=False)
class Remarks:
    """On a fit of `dataset`, which has only complete rows."""

    dataset: Dataset
    fitted: FittedDesign
    l2: float
    firth: bool
    is_profiled: bool
    missing_notes: list[str]

    @property
    def notes(self) -> tuple[str, ...]:
        return (
            *filter(None, [self.reason_for_firth]),
            *self._of_the_fit(),
            *self.missing_notes,
            *([] if self.l2 else self._of_dependence()),
            *self._of_added_terms(),
            *self.fitted.design.notes,
            *pooling_notes(self.dataset.variables),
            *self.dataset.notes,
        )

    @property
    def reason_for_firth(self) -> str:
        """Why maximum likelihood is not to be trusted here, if it was used and is not."""
        if self.l2 or self.firth:
            return ""
        return self._separation() if self.fitted.estimates.decided.any() else self._few_events()

    def of_terms(self, is_unknown: Bools) -> list[str]:
        """What is wrong with each column of the design, if anything."""
        notes = [SEPARATED if unknown else "" for unknown in is_unknown]
        for j, null in self.fitted.unsteady.items():
            is_spline = self.fitted.design.columns[j].is_spline  # always much like its line
            if not (notes[j] or is_spline) and (sources := self._sources(j, null, NEARLY)):
                notes[j] = f"unsteady: nearly follows from {sources}"
        for j, null in self.fitted.redundant.items():
            sources = self._sources(j, null, UNEXPLAINED)
            notes[j] = f"redundant: follows from {sources}" if sources else "redundant: constant"
        return notes

    def _sources(self, j: int, null: Floats, unexplained: float) -> str:
        """The earlier terms that term j follows from."""
        design = self.fitted.design
        involved = 1 + np.flatnonzero(np.abs(null[1:j]) > math.sqrt(unexplained))
        return listed(design.terms[k] for k in involved)

    def _separation(self) -> str:
        design, fit = self.fitted.design, self.fitted.estimates
        found = (design.terms[j] for j in self.fitted.kept[1:][fit.separating])
        rows = "every row" if fit.decided.all() else counted(int(fit.decided.sum()), "row")
        return (
            f"Separation: no finite fit exists, as the class of {rows} follows without error from "
            f"{listed(dict.fromkeys([*design.pure_levels, *found]))}. The terms concerned have no "
            "estimate or p-value. Use Firth's fit, or an L2 penalty, to give them finite ones."
        )

    def _few_events(self) -> str:
        sizes = np.bincount(self.dataset.y, self.dataset.sample_weight)
        terms = len(self.fitted.kept) - 1
        if sizes.min() >= MIN_EVENTS_PER_TERM * terms:
            return ""
        return (
            f"Few events: the rarer class has {counted(round(sizes.min()), 'row')} for "
            f"{counted(terms, 'term')}. With under {MIN_EVENTS_PER_TERM} for each, maximum "
            "likelihood tends to exaggerate odds ratios. Firth's fit removes most of that bias."
        )

    def _of_the_fit(self) -> Iterator[str]:
        if self.firth and self.is_profiled:
            yield (
                "This is Firth's fit, which penalises the likelihood to reduce bias. Intervals "
                "are by profile likelihood, and p-values by likelihood ratio."
            )
        elif self.firth:
            yield (
                "This is Firth's fit. The table is too large to profile the likelihood, so the "
                "intervals and p-values are Wald's. Untick some features to have it profiled."
            )
        if dropped := listed(self.fitted.design.terms[j] for j in self.fitted.redundant):
            yield f"Left out as redundant, adding nothing to the other terms: {dropped}."
        if self.l2:
            yield (
                f"An L2 penalty of {self.l2:g} shrinks these coefficients towards zero, so they "
                "have no standard errors or p-values."
            )

    def _of_dependence(self) -> Iterator[str]:
        dependence = self.dataset.dependence
        if (clusters := dependence.clusters()) is None:
            if copies := dependence.duplicates:
                yield f"The fit counts {counted(copies, 'duplicate row')} as separate cases."
            return
        kind, column = ("unit", dependence.unit) if dependence.unit else ("period", dependence.time)
        yield (
            f"The standard errors are cluster-robust: they allow for rows of one {kind} being "
            f"alike, in {counted(int(clusters.max()) + 1, kind)} of {quoted(str(column))}."
        )
        if self.is_profiled:
            yield "Where those errors give a wider interval or a larger p-value, that is shown."

    def _of_added_terms(self) -> Iterator[str]:
        dates = {v.name for v in self.dataset.variables if isinstance(v, Numbers) and v.is_date}
        for name, knots in self.fitted.design.knots.items():
            places = ", ".join(date_text(k) if name in dates else f"{k:.6g}" for k in knots)
            yield (
                f"{quoted(name)} is a natural cubic spline with knots at {places}. "
                "It has no single odds ratio: read its joint test and its plot."
            )
        if pairs := self.dataset.terms.interactions:
            yield (
                f"The odds ratios of {listed(dict.fromkeys(n for pair in pairs for n in pair))} "
                "hold where the other variable of the interaction is 0, or at its reference level."
            )
