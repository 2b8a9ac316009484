"""Which method to use, and at what threshold, in plain words from the paired differences."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .comparison import Comparison
from .imbalance import BASELINES, METHODS
from .judgement import METRICS, Judgement
from .links import sigmoid
from .thresholds import Goal

FEWEST_ROWS = 20  # of the rarer class; below this one row moves recall by over five points

Finding = Literal["too_few", "no_signal", "baseline", "winner"]


@dataclass(frozen=True)
class Verdict:
    """Use `method`, and call a row positive when its corrected log-odds reach the threshold."""

    finding: Finding
    method: str
    threshold_log_odds: float
    headline: str
    reasons: tuple[str, ...]

    @property
    def threshold(self) -> float:
        """The threshold as a corrected probability."""
        return float(sigmoid(self.threshold_log_odds))

    @property
    def text(self) -> str:
        return " ".join((self.headline, *self.reasons))


def verdict(
    comparison: Comparison, goal: Goal | None = None, judgement: Judgement | None = None
) -> Verdict:
    """Judge corrected probabilities, with thresholds tuned for `goal` on training rows.

    Rebalancing must earn its place: a method wins only if its lead over the baselines survives an
    interval widened for the number of methods that tried (Bonferroni).

    Pass `judgement` if `comparison.judge(goal, corrected=True)` is already to hand.
    """
    goal = goal or Goal()
    contest = _Contest(judgement or comparison.judge(goal, corrected=True), goal)
    negatives, positives = comparison.distinct_rows
    rarer = min(negatives, positives)
    finding: Finding
    if rarer < FEWEST_ROWS:
        finding, method = "too_few", "threshold"
        rows = "positives" if rarer == positives else "negatives"
        headline = f"There are too few {rows} to tell the methods apart."
        aside = ", copies aside" if comparison.copies.count else ""
        reasons = [f"It takes at least {FEWEST_ROWS}, and these data have {rarer}{aside}."]
    elif winners := [name for name in contest.challengers if contest.wins(name)]:
        finding, method = "winner", max(winners, key=contest.merit)
        headline = f"{METHODS[method].label} beats moving the threshold."
        reasons = [contest.describe_lead(method)]
    else:
        finding, method = "baseline", contest.baseline
        headline, reasons = "Nothing beats moving the threshold.", contest.describe_draw()
        if contest.judgement.estimates["none"]["roc_auc"].interval()[0] <= 0.5:
            finding, headline = "no_signal", "These features do not clearly predict the target."
            auc = contest.judgement.table["roc_auc"]["none"]
            reasons = [f"The plain model's ROC AUC of {auc:.2f} could be chance, which gives 0.5."]
            reasons.append("Nothing beats moving the threshold; better features might.")
    threshold = comparison.threshold(method, goal)
    advice = _advice(method, threshold, trusted=finding in ("baseline", "winner"))
    outcome = contest.describe_outcome(method)
    return Verdict(finding, method, threshold, headline, (*reasons, advice, *outcome))


class _Contest:
    """The methods, ranked by the one metric that the goal cares about."""

    def __init__(self, judgement: Judgement, goal: Goal) -> None:
        self.judgement, self.goal, self.metric = judgement, goal, METRICS[goal.metric]
        self.scores, self.recalls = judgement.table[goal.metric], judgement.table["recall"]
        self.challengers = [name for name in judgement.estimates if name not in BASELINES]
        # Doing nothing makes no attempt to meet a required recall, so it would do so only by luck.
        plain_is_better = goal.name != "recall" and self.merit("none") > self.merit("threshold")
        self.baseline = "none" if plain_is_better else "threshold"

    def merit(self, method: str) -> float:
        return float(np.nan_to_num(self.metric.better * self.scores[method], nan=-np.inf))

    def lead(self, method: str, baseline: str, tries: int = 1) -> tuple[float, float]:
        """The interval for how much better `method` is than `baseline`."""
        ours, theirs = (self.judgement.estimates[m][self.goal.metric] for m in (method, baseline))
        gain = ours - theirs if self.metric.better > 0 else theirs - ours
        return gain.interval(1 - 0.05 / tries)

    def wins(self, method: str) -> bool:
        if self.goal.name == "recall" and self.recalls[method] < min(
            self.goal.recall, self.recalls["threshold"]
        ):
            return False  # precision bought by missing more rows
        rivals = {"threshold", self.baseline}
        return all(self.lead(method, rival, len(self.challengers))[0] > 0 for rival in rivals)

    def describe_lead(self, method: str) -> str:
        low, high = self.lead(method, self.baseline, len(self.challengers))
        return (
            f"{self.metric.label} is {self._score(method)} against {self._score(self.baseline)} "
            f"for the plain model: better by {low:.2g} to {high:.2g}, with 95% confidence after "
            "allowing for every method tried."
        )

    def describe_draw(self) -> list[str]:
        label, tuned, plain = self.metric.label, self._score("threshold"), self._score("none")
        if not self.metric.uses_threshold:
            sentences = [f"{label} is {plain} for the plain model, at any threshold."]
        elif self.goal.name == "recall":
            sentences = [f"{label} is {tuned} with the threshold set for that recall."]
        else:
            sentences = [f"{label} is {tuned} with a tuned threshold, and {plain} at 0.5."]
            if not self.lead("threshold", "none")[0] > 0 and np.isfinite(self.scores["none"]):
                sentences.append("Even moving the threshold brings no clear gain here.")
        if not self.challengers:
            return [*sentences, "No rebalancing method took part."]
        return [*sentences, self._describe_challenger(max(self.challengers, key=self.merit))]

    def _describe_challenger(self, best: str) -> str:
        opening = f"The best of the rest ({METHODS[best].label}) scores {self._score(best)}"
        low, high = self.lead(best, self.baseline, len(self.challengers))
        if low > 0 and self.goal.name == "recall":
            return f"{opening}, but only by falling short of the recall."
        if not high > 0:
            return f"{opening}."
        return f"{opening}: no clear lead, though these rows cannot rule out one of {high:.2g}."

    def describe_outcome(self, method: str) -> list[str]:
        recall, precision = self.recalls[method], self.judgement.table["precision"][method]
        if np.isnan(recall):
            return []
        if np.isnan(precision):
            return ["On held-out rows, that called no row positive."]
        sentences = [
            f"On held-out rows, that found {recall:.1%} of the positives, "
            f"and {precision:.1%} of its alarms were right."
        ]
        if self.goal.name == "recall" and recall < self.goal.recall:
            sentences.append(
                f"That is short of the {100 * self.goal.recall:g}% met on training rows: "
                "ask for more to leave a margin."
            )
        return sentences

    def _score(self, method: str) -> str:
        score = self.scores[method]
        if np.isnan(score):
            return "undefined"
        return f"{score:.2g}" if 0 < abs(score) < 0.01 else f"{score:,.3f}"


def _advice(method: str, threshold: float, trusted: bool) -> str:
    model = "the plain model" if method in BASELINES else METHODS[method].label
    scale = "probability" if method in BASELINES else "corrected probability"
    probability = float(sigmoid(threshold))
    # Three digits of whichever of p and 1 − p is smaller, so that 0.9996 does not read as 1.
    digits = 3 + int(min(max(threshold, 0) / np.log(10), 12))
    return (
        f"{'Use' if trusted else 'If you must decide, use'} {model}, and call a row positive "
        f"when its {scale} is at least {probability:.{digits}g}."
    )
