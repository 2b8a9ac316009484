"""The tables that can be downloaded."""

import numpy as np
import pandas as pd

from ...logistic.links import logit, sigmoid
from ...model_selection.comparison import Comparison
from ...thresholds import Goal
from ...utils.arrays import Floats
from ..frames.prepare import TableDataset
from .spreadsheet import beside, to_csv


def comparison_csv(
    comparison: Comparison, goal: Goal | None = None, corrected: bool = False
) -> bytes:
    """A row a method: each metric with its 95% interval, and the threshold to use.

    The threshold is always a corrected probability, like those in the other downloads.
    """
    metric_table = comparison.judge(goal, corrected)
    table = pd.DataFrame(index=metric_table.table.index)
    for metric in metric_table.table:
        table[metric] = metric_table.table[metric]
        table[f"{metric}_low"] = metric_table.low[metric]
        table[f"{metric}_high"] = metric_table.high[metric]
    table["threshold"] = [comparison.threshold(method, goal) for method in table.index]
    table = table.reindex(pd.Index([*comparison.methods, *comparison.skipped], name="method"))
    table["note"] = table.index.map(comparison.skipped)
    return to_csv(table.reset_index())


def out_of_fold_answers(
    dataset: TableDataset, comparison: Comparison, method: str, threshold: float
) -> pd.DataFrame:
    """For every row of the table, what the model that never saw it made of it.

    The cells are blank for a row that has no target, or that was never held out.
    """
    judged = comparison.judged
    log_odds = comparison.log_odds(method, corrected=True)[judged]
    added = answers(dataset.class_names, log_odds, threshold)
    added.insert(0, "fold", pd.Series(comparison.fold[judged] + 1, dtype="Int64"))
    return added.set_axis(dataset.rows[judged]).reindex(range(len(dataset.frame)))


def answers(class_names: tuple[str, str], log_odds: Floats, threshold: float) -> pd.DataFrame:
    """Each row's probability, and its predicted class at a threshold on that probability."""
    is_positive = (log_odds >= logit(threshold)).astype(np.intp)
    predicted = pd.Categorical.from_codes(is_positive, pd.Index(class_names))
    return pd.DataFrame({"probability": sigmoid(log_odds), "predicted": predicted})


def ranked(cells: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """The rows that have a probability, the likeliest first, each with its rank."""
    probabilities = added["probability"].reset_index(drop=True).dropna()
    order = probabilities.sort_values(ascending=False, kind="stable").index
    ranks = added.iloc[order].assign(rank=np.arange(1, len(order) + 1))
    return beside(cells.iloc[order], ranks[["rank", "probability", "predicted"]])
