"""What the Imbalance tabs that work in a plane have in common."""

import re
from collections.abc import Collection

import numpy as np

from core.imbalance import METHODS, Settings
from core.utils.arrays import Ints
from ui.controls.markup import class_name
from ui.controls.typeset import with_math
from ui.data import painting
from ui.data.methods import METHOD_LABELS, choose_settings, chosen_seed
from ui.data.points import MAX_SHOWN, Points, choose_points
from ui.data.sources import BLANK
from ui.framework.view import View
from ui.plotting.formats import number, percent

from . import figures
from .rebalancing import Rebalancing, Scores

PATH = "imbalance"
GENERATOR = "imbalanced"
AFTER = {"weights": "Weight", "easy_ensemble": "Member", "balance_cascade": "Member"}
DRAWS = (1, 2, 3, 4)


def in_samples(text: str) -> str:
    """A sentence of core's, which speaks of a table's rows, in this page's words. Names stay."""
    return re.sub(r"“[^”]*”|\brow(s?)\b", lambda m: m[0] if m[1] is None else f"sample{m[1]}", text)


def choose_plane(view: View, up_front: Collection[str] = ()) -> Points:
    return choose_points(view, GENERATOR, [GENERATOR], rows=MAX_SHOWN, up_front=up_front)


def choose_method(view: View) -> tuple[str, Settings]:
    method = view.select("method", "Method", METHOD_LABELS, "smote")
    return method, choose_settings(view, METHODS[method].controls, chosen_seed(view))


def rebalance(view: View, points: Points, method: str, settings: Settings) -> Rebalancing:
    is_table = view.query.read["data"] not in (GENERATOR, BLANK)
    inputs = (points.key, method, settings)
    return view.cached(
        "rebalancing", inputs, lambda: Rebalancing(points, is_table, method, settings)
    )


def lacks_a_class(view: View, points: Points, tool: str) -> bool:
    """Whether there is too little to fit. If so, the canvas is shown with a sentence."""
    if len(np.unique(points.training[1])) == 2:
        return False
    figure = figures.empty(points)
    painting.offer(figure, tool)
    view.show(figure)
    view.notice(
        "A model needs training samples of both classes. Paint many of one, few of the other."
    )
    view.heading("Nothing is fitted yet")
    return True


def before_and_after(view: View, run: Rebalancing, sizes: Ints | None = None) -> None:
    """Tabulate the classes as the model saw them, and its test scores.

    `sizes` (frames, 2) has the number of samples in each class, for each frame of the player.
    """
    trained = run.trained
    after = [f"{rows:,.0f}" for rows in trained.after]
    for label, by_frame in enumerate([] if sizes is None else sizes.T.tolist()):
        if len(set(by_frame)) > 1:
            after[label] = view.by_frame([f"{size:,}" for size in by_frame])
    classes = [
        (class_name(label, name), f"{trained.before[label]:,}", after[label])
        for label, name in enumerate(run.points.class_names)
    ]
    heading = "So far" if sizes is not None else AFTER.get(run.method, "After")
    view.table(("Training", "Before", heading), classes)
    score_table(view, run)


def score_table(view: View, run: Rebalancing) -> None:
    """The finished method beside the plain model, whichever frame the player shows."""
    names = ("Recall", "Precision", "ROC AUC", "Accuracy", with_math("Mean $p$"))
    scores = list(zip(names, _scores(run.before), _scores(run.after), strict=True))
    view.table(("Test", "Before", "After"), scores)
    view.facts |= {
        "recall_before": run.before.counts.recall,
        "recall_after": run.after.counts.recall,
        "precision_before": run.before.counts.precision,
        "precision_after": run.after.counts.precision,
        "auc_before": run.before.roc_auc,
        "auc_after": run.after.roc_auc,
        "auc_change": abs(run.after.roc_auc - run.before.roc_auc),
    }


def _scores(marks: Scores) -> tuple[str, ...]:
    counts = marks.counts
    return (
        percent(counts.recall),
        percent(counts.precision),
        number(marks.roc_auc),
        percent(counts.accuracy),
        number(marks.mean_predicted),
    )
