"""A regression for a paper: its coefficients, its joint tests and each variable's effect."""

import math
from collections.abc import Hashable, Mapping
from functools import partial
from numbers import Real

import numpy as np
import pandas as pd

from ...datasets.dataset import Dataset
from ...datasets.variables import Labels, Numbers, Variable
from ...errors import InputError
from ...inference.chi_squared import chi_squared_tail
from ...inference.complete_cases import complete_cases
from ...inference.design import Design
from ...inference.effects import Effect, effect
from ...inference.fitted_design import FittedDesign
from ...inference.joint_tests import hypotheses, likelihood_ratio_test, wald_test
from ...inference.profile import likelihood_ratio, profile_interval
from ...logistic.firth import FirthPoint
from ...model_selection.cross_validation import Progress, no_progress
from ...utils.distributions import Z_95
from ...utils.messages import find_text, listed, quoted, unused_names
from .regression_notes import SEPARATED, Remarks
from .variables import label_text

MAX_PROFILE_WORK = 3e9  # rows × terms³, as every term's interval takes many refits


class Regression:
    """The fit of a prepared table's complete rows. `coefficients` describes the arguments.

    `tests` has a row for each variable, spline and interaction: `chi2`, `df` and `p`.
    """

    def __init__(
        self,
        dataset: Dataset,
        l2: float = 0.0,
        firth: bool = False,
        reference: Mapping[str, object] | None = None,
        progress: Progress = no_progress,
    ) -> None:
        if l2 and firth:
            raise InputError("Firth's fit has a penalty of its own. Choose it or L2, not both.")
        self._variables, self._progress = {v.name: v for v in dataset.variables}, progress
        levels = self._by_feature(reference, Labels, "have a reference level")
        self.dataset, self._too_empty, missing_notes = complete_cases(dataset)
        chosen = {name: label_text(level) for name, level in levels.items()}
        design = Design(self.dataset, chosen, avoid_pure_baselines=not (l2 or firth))
        on_step = partial(progress, 0.0, "Fitting the coefficients")
        self.fitted, optimum = FittedDesign.of(self.dataset, design, l2, firth, on_step)
        is_quick = len(self.dataset.y) * len(self.fitted.kept) ** 3 <= MAX_PROFILE_WORK
        optimum = optimum if is_quick else None
        self.is_profiled = optimum is not None
        self.hypotheses = [] if l2 else hypotheses(self.fitted)
        self._statistics, self.tests = self._estimate(optimum), self._test(optimum)
        self.remarks = Remarks(
            self.dataset, self.fitted, l2, firth, self.is_profiled, missing_notes
        )

    @property
    def features(self) -> set[str]:
        """Those with a term in the fit, being neither too empty nor redundant."""
        return {name for j in self.fitted.kept for name in self.fitted.design.columns[j].features}

    def table(self, units: Mapping[str, float] | None = None) -> pd.DataFrame:
        """A row a term. Each number's odds ratio is for its step in `units`, or else for 1."""
        design = self.fitted.design
        steps = {
            name: step for name, step in self._steps(units).items() if name not in design.knots
        }
        table = self._statistics.reindex(range(len(design.terms)))
        columns, ends = design.columns, table[["coef", "low", "high"]].to_numpy()
        unit = np.array([math.prod(steps.get(name, 1.0) for name in c.features) for c in columns])
        # A curve has no one odds ratio, and a factor of a product none that holds for every row.
        is_curved = np.array(
            [len(c.features) == 1 and c.features[0] in design.knots for c in columns]
        )
        spread = np.array([np.nan, *(c.spread for c in columns[1:])])
        spread[[*np.flatnonzero(is_curved), *(j for c in columns for j in c.factors)]] = np.nan
        with np.errstate(over="ignore"):  # one unit can be a vast step for a column of tiny values
            ratios = np.exp(ends * np.where(is_curved, np.nan, unit)[:, None])
        table[["odds_ratio", "odds_ratio_low", "odds_ratio_high"]] = ratios
        table[["per_sd", "per_sd_low", "per_sd_high"]] = ends * spread[:, None]
        table["note"] = self.remarks.of_terms(table.coef.isna().to_numpy())
        if steps:
            table["unit"] = unit
        table = table.set_axis(pd.Index(design.terms, name="term")).iloc[design.reading_order()]
        table.attrs.update(self._attributes(table))
        return table

    def effect(self, name: str, by: str | None = None) -> Effect:
        """A feature's effect, with a line for each value of `by`, or else of a partner."""
        name, by = self._feature(name), by and self._feature(by)
        if absent := [each for each in (name, by) if each and each not in self.features]:
            raise InputError(
                f"{quoted(absent[0])} is not in the fit, being too empty or redundant."
            )
        pairs = (pair for pair in self.dataset.terms.interactions if name in pair)
        by = by or next((other for pair in pairs for other in pair if other != name), None)
        return effect(self.dataset, self.fitted, name, None if by == name else by)

    def _estimate(self, optimum: FirthPoint | None) -> pd.DataFrame:
        fitted, A = self.fitted, self.fitted.weights()
        coef, se = fitted.combine(A)
        if fitted.estimates.decided.any() and np.isnan(coef[1:]).all():
            coef[0] = se[0] = np.nan
        z = coef / np.where(se > 0, se, np.nan)
        chi2, low, high = z**2, coef - Z_95 * se, coef + Z_95 * se
        if optimum:
            for j, a in enumerate(A):
                self._progress(j / len(A), "Profiling the likelihood")
                lower, upper = profile_interval(optimum, a)
                chi2[j] = self._cautious(likelihood_ratio(optimum, a[None]), chi2[j])
                low[j] = self._cautious(lower, low[j])
                high[j] = -self._cautious(-upper, -high[j])
        p = [chi_squared_tail(statistic, 1) for statistic in chi2]
        table = pd.DataFrame({"coef": coef, "se": se, "z": z, "p": p, "low": low, "high": high})
        scaled, spreads = ["coef", "se", "low", "high"], [c.spread for c in fitted.design.columns]
        table[scaled] /= np.array(spreads)[fitted.kept, None]
        return table.set_axis(fitted.kept)

    def _test(self, optimum: FirthPoint | None) -> pd.DataFrame:
        rows = []
        for hypothesis in self.hypotheses:
            chi2, freedom = wald_test(self.fitted, hypothesis), len(hypothesis.positions)
            if optimum:
                self._progress(1.0, "Testing each variable")
                chi2 = self._cautious(likelihood_ratio_test(optimum, hypothesis), chi2)
            rows.append((chi2, freedom, chi_squared_tail(chi2, freedom)))
        names = pd.Index(unused_names((h.name for h in self.hypotheses), []), name="variable")
        return pd.DataFrame(rows, names, ["chi2", "df", "p"])

    def _cautious(self, by_likelihood: float, by_wald: float) -> float:
        """A likelihood takes rows as independent. If they are not, Wald's figure counts if less."""
        is_clustered = self.dataset.dependence.unit or self.dataset.dependence.time
        return float(np.minimum(by_likelihood, by_wald)) if is_clustered else by_likelihood

    def _attributes(self, table: pd.DataFrame) -> dict[Hashable, object]:
        design, sizes = self.fitted.design, np.bincount(self.dataset.y, self.dataset.sample_weight)
        return {
            "deviance": self.fitted.estimates.deviance,
            "null_deviance": float(-2 * sizes @ np.log(sizes / sizes.sum())),
            "rows": round(sizes.sum()),
            "positive": self.dataset.positive,
            "baselines": design.baselines,
            "knots": design.knots,
            "separated": tuple(table.index[table.note == SEPARATED]),
            "redundant": tuple(design.terms[j] for j in self.fitted.redundant),
            "too_empty": tuple(self._too_empty),
            "notes": self.remarks.notes,
        }

    def _steps(self, units: Mapping[str, float] | None) -> dict[str, float]:
        steps = {}
        for name, step in self._by_feature(units, Numbers, "have a unit").items():
            if not (isinstance(step, Real) and 0 < float(step) < np.inf):
                raise InputError(f"The unit of {quoted(name)} must be a number above 0.")
            steps[name] = float(step)
        return steps

    def _by_feature(
        self, choices: Mapping[str, object] | None, kind: type[Variable], action: str
    ) -> dict[str, object]:
        if not isinstance(choices, Mapping | None):
            raise InputError(f"Give the columns that {action} in a dict, with a value for each.")
        by_name = {self._feature(name): value for name, value in (choices or {}).items()}
        if wrong := [name for name in by_name if not isinstance(self._variables[name], kind)]:
            noun = "number" if kind is Numbers else "category"
            raise InputError(f"Only a {noun} can {action}, which rules out {listed(wrong)}.")
        return by_name

    def _feature(self, name: object) -> str:
        if (found := find_text(self._variables, str(name))) is None:
            raise InputError(f"{quoted(str(name))} is not among the features.")
        return found
