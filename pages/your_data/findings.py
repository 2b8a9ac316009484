"""A comparison judged for one goal, in the pieces that the page and the report both show."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.metrics.confusion import Confusion
from core.model_selection.comparison import Comparison
from core.model_selection.metric_table import MetricTable
from core.model_selection.ranking import Ranking
from core.model_selection.term_search import Suggestion
from core.thresholds import Goal
from core.utils.caching import cached
from core.verdict import Verdict, verdict
from ui.charts import comparison as figures
from ui.controls.markup import class_name, join, table, tag
from ui.plotting.figure import Figure
from ui.plotting.formats import percent

MISSED_BY_LINES = (
    "These features do predict the target, but not by each adding a straight line to the log-odds. "
    "The figures and the advice here are for the model as it is, without that change."
)


@dataclass(frozen=True, eq=False)
class Findings:
    """The verdict rests on `metric_table`: corrected probabilities, and thresholds for the goal."""

    comparison: Comparison
    goal: Goal
    metric_table: MetricTable
    verdict: Verdict

    @classmethod
    def of(cls, comparison: Comparison, goal: Goal) -> "Findings":
        metric_table = comparison.judge(goal, corrected=True)
        return cls(comparison, goal, metric_table, verdict(comparison, goal, metric_table))

    @cached
    def intervals(self) -> tuple[Figure, Figure]:
        """Each method's score, and its paired difference from moving the threshold."""
        own, metric = self.metric_table, self.goal.metric
        ranking = Ranking(own, self.goal)
        missed = {
            method: f"recall only {percent(own.value(method, 'recall'), 0)}"
            for method in self.comparison.methods
            if not ranking.is_rival(method)
        }
        paired = own.versus("threshold")
        return (
            figures.interval_plot(own, metric, "With 95% intervals", missed),
            figures.interval_plot(paired, metric, "Against the threshold", missed, named=False),
        )

    @property
    def is_weak(self) -> bool:
        """Whether the verdict is that the features are of little use, which terms can overturn."""
        return self.verdict.finding in ("no_signal", "no_model")

    def card(self, suggestion: Suggestion | None = None) -> str:
        """The verdict in words."""
        kind, headline, reasons = self._words(suggestion)
        return tag("div", tag("h2", headline), tag("p", reasons), class_=f"verdict {kind}")

    def text(self, suggestion: Suggestion | None) -> str:
        aside = [suggestion.text] if suggestion and not self.is_weak else []
        return " ".join([*self._words(suggestion)[1:], *aside])

    def _words(self, suggestion: Suggestion | None) -> tuple[str, str, str]:
        if suggestion and self.is_weak:
            return "improvable", f"Rebalancing adds nothing. {suggestion.text}", MISSED_BY_LINES
        return self.verdict.finding, self.verdict.headline, " ".join(self.verdict.reasons)


def outcome(counts: Confusion[float], class_names: tuple[str, str]) -> str:
    """A confusion matrix, laid out as in scikit-learn."""
    rows = ((0, counts.tn, counts.fp), (1, counts.fn, counts.tp))
    return table(
        ("Actual", "predicted −", "predicted +"),
        [(class_name(k, class_names[k]), f"{no:,.0f}", f"{yes:,.0f}") for k, no, yes in rows],
    )


def overlays(comparison: Comparison, corrected: bool) -> list[Figure]:
    """Every method's PR, ROC and calibration curves."""
    drawers = (figures.pr_overlay, figures.roc_overlay, figures.calibration_overlay)
    return [draw(comparison, comparison.methods, corrected) for draw in drawers]


def bullets(notes: Iterable[str]) -> str:
    return tag("ul", join(*(tag("li", note) for note in notes)), class_="notes")
