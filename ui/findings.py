"""A comparison judged for one goal, in the pieces that the page and the report both show."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.arrays import Floats, Ints
from core.comparison import Comparison
from core.confusion import Confusion, confusion
from core.judgement import Judgement
from core.thresholds import Goal
from core.verdict import Verdict, verdict

from .figures import comparison as figures
from .figures.figure import Figure
from .markup import class_name, join, table, tag


@dataclass(frozen=True, eq=False)
class Findings:
    """The verdict rests on `judgement`: corrected probabilities, and thresholds for the goal."""

    comparison: Comparison
    goal: Goal
    judgement: Judgement
    verdict: Verdict

    @classmethod
    def of(cls, comparison: Comparison, goal: Goal) -> "Findings":
        judgement = comparison.judge(goal, corrected=True)
        return cls(comparison, goal, judgement, verdict(comparison, goal, judgement))

    @cached_property
    def intervals(self) -> tuple[Figure, Figure]:
        """Each method's score, and its paired difference from moving the threshold."""
        metric, methods = self.goal.metric, self.comparison.methods
        # A judgement works out the intervals of every metric that it holds.
        own = Judgement({m: {metric: row[metric]} for m, row in self.judgement.estimates.items()})
        paired = own.versus("threshold")
        return (
            figures.interval_plot(own, metric, methods, "Held-out, 95% intervals"),
            figures.interval_plot(paired, metric, methods, "Against the threshold", named=False),
        )

    def card(self) -> str:
        """The verdict in words."""
        found = self.verdict
        words = tag("h2", found.headline), tag("p", " ".join(found.reasons))
        return tag("div", *words, class_=f"verdict {found.finding}")

    @cached_property
    def advised(self) -> Confusion[float]:
        """What the advice did on held-out rows, each fold at the threshold that it chose."""
        comparison, judged = self.comparison, self.comparison.judged
        called = comparison.called(self.verdict.method, self.goal)
        return confusion(comparison.y[judged], called[judged])

    def at(self, threshold: float) -> Confusion[float]:
        """What the advised method does on held-out rows at a threshold in corrected log-odds."""
        y, log_odds = self._held_out
        return confusion(y, log_odds >= threshold)

    @cached_property
    def _held_out(self) -> tuple[Ints, Floats]:
        comparison, judged = self.comparison, self.comparison.judged
        log_odds = comparison.log_odds(self.verdict.method, corrected=True)
        return comparison.y[judged], log_odds[judged]


def outcome(counts: Confusion[float], class_names: tuple[str, str]) -> str:
    """A confusion matrix, laid out as on the Evaluation page."""
    rows = ((1, counts.fn, counts.tp), (0, counts.tn, counts.fp))
    return table(
        ("Truly", "called −", "called +"),
        [(class_name(k, class_names[k]), f"{no:,.0f}", f"{yes:,.0f}") for k, no, yes in rows],
    )


def overlays(comparison: Comparison, corrected: bool) -> list[Figure]:
    """Every method's PR, ROC and calibration curves."""
    drawers = (figures.pr_overlay, figures.roc_overlay, figures.calibration_overlay)
    return [draw(comparison, comparison.methods, corrected) for draw in drawers]


def bullets(notes: Iterable[str]) -> str:
    return tag("ul", join(*(tag("li", note) for note in notes)), class_="notes")
