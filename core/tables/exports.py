"""The downloads, each as the bytes of a CSV file."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..comparison import Comparison
from ..links import sigmoid
from ..thresholds import Goal
from .problem import Problem
from .scoring import FinalModel, Scores
from .spreadsheet import beside, to_csv


def comparison_csv(
    comparison: Comparison, goal: Goal | None = None, corrected: bool = False
) -> bytes:
    """A row a method: each metric with its 95% interval, and the threshold to use.

    The threshold is always a corrected probability, like those in the other downloads.
    """
    judgement = comparison.judge(goal, corrected)
    table = pd.DataFrame(index=judgement.table.index)
    for metric in judgement.table:
        table[metric] = judgement.table[metric]
        table[f"{metric}_low"] = judgement.low[metric]
        table[f"{metric}_high"] = judgement.high[metric]
    table["threshold"] = sigmoid(np.array([comparison.threshold(m, goal) for m in table.index]))
    table = table.reindex(pd.Index([*comparison.methods, *comparison.skipped], name="method"))
    table["note"] = table.index.map(comparison.skipped)
    return to_csv(table.reset_index())


def out_of_fold_csv(
    problem: Problem, comparison: Comparison, method: str, goal: Goal | None = None
) -> bytes:
    """Every row of the table, with what the model that never saw it made of it.

    The added cells are blank for a row that has no target, or that was never held out.
    """
    judged = comparison.judged
    log_odds, called = comparison.log_odds(method, corrected=True), comparison.called(method, goal)
    added = pd.DataFrame(
        {
            "fold": comparison.fold[judged] + 1,
            **_predictions(problem, log_odds[judged], called[judged]),
        },
        index=problem.rows[judged],
    )
    return to_csv(beside(problem.frame, added.reindex(range(len(problem.frame)))))


def scored_csv(model: FinalModel, scores: Scores, threshold: float | None = None) -> bytes:
    """The scored rows. `threshold` is in corrected log-odds, as `Comparison.threshold` gives it."""
    return to_csv(beside(scores.frame, answers(model, scores, threshold)))


def answers(model: FinalModel, scores: Scores, threshold: float | None = None) -> pd.DataFrame:
    """Each scored row's probability and predicted class."""
    called = scores.log_odds >= (model.threshold if threshold is None else threshold)
    return pd.DataFrame(_predictions(model.problem, scores.log_odds, called))


def _predictions(problem: Problem, log_odds: Floats, called: Bools) -> dict[str, object]:
    return {"probability": sigmoid(log_odds), "predicted": problem.named(called.astype(np.intp))}
