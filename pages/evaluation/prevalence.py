"""Prevalence: the ROC curve holds still while the PR curve collapses."""

from core.metrics.confusion import Confusion, confusion
from core.metrics.curves import Curve, curve, prevalence_weights
from core.utils.arrays import Floats
from ui.charts.curves import pr_steps
from ui.controls.typeset import with_math
from ui.controls.worked import Quantity, worked
from ui.framework.view import View
from ui.plotting.formats import number, percent
from ui.plotting.palette import MUTED

from . import figures
from .models import Evaluation

PRECISION = r"\text{precision} = \dfrac{π \, \text{TPR}}{π \, \text{TPR} + (1 - π) \, \text{FPR}}"
COMMONER = "Lower the prevalence $π$ below the test set's own, and watch both curves."
RARER = (
    "The ROC curve ignores prevalence, as each of its rates is taken within one class. Precision "
    "mixes the classes, so false positives lower it more as positives grow rare."
)
SYMBOLS = (
    "TPR and FPR are the true and false positive rates at the threshold. The prevalence $π$ is "
    "the fraction of positives. The test set's own is $#own$: its samples are reweighted, and the "
    "model is not refitted."
)


def draw(view: View, evaluation: Evaluation) -> None:
    rate = view.log_slider("prevalence", "Prevalence π", 0.001, 0.5, 0.02)
    holdouts, y = [model.holdout for model in evaluation.models], evaluation.current.y
    weights = prevalence_weights(y, rate)
    drawn = [curve(y, h.log_odds, weights) for h in holdouts]
    counts = [confusion(y, h.log_odds >= h.own_threshold, weights) for h in holdouts]
    roc, pr = figures.curves(evaluation.models, drawn, rate)
    if rate < y.mean():
        own = pr_steps(evaluation.current.curve)
        pr.line(*own, MUTED, width=1.5, opacity=0.6, name="at the test set's π")
    roc.points([], [], symbol="diamond", size=11, name="threshold")
    for model, each in zip(evaluation.models, counts, strict=True):
        for figure, place in zip((roc, pr), figures.places(each), strict=True):
            figure.points(*place, model.color, symbol="diamond", size=11)
    bar = figures.predicted_positives(counts[0], evaluation.class_names)
    view.show(roc, pr, bar, grid="a b / c c", rows="5fr 2fr")
    _report(view, evaluation, drawn, counts[0], rate)


def _report(
    view: View, evaluation: Evaluation, drawn: list[Curve], counts: Confusion[float], rate: float
) -> None:
    view.formula(*worked(_precision(counts, rate)))
    rows = [
        ("ROC AUC", *(number(each.roc_auc) for each in drawn)),
        ("Average precision", *(number(each.average_precision) for each in drawn)),
    ]
    view.table(evaluation.headings, rows)
    view.prose(with_math(SYMBOLS, own=percent(evaluation.current.y.mean())))
    view.facts |= {
        "auc": drawn[0].roc_auc,
        "auc_change": abs(drawn[0].roc_auc - evaluation.current.curve.roc_auc),
        "average_precision": drawn[0].average_precision,
        "precision": counts.precision,
    }
    view.notice(RARER if rate < evaluation.current.y.mean() else with_math(COMMONER))


def _precision(counts: Confusion[float], rate: float) -> list[Quantity]:
    """Bayes' rule, at the model's default threshold."""
    given = [
        Quantity("π", rate),
        Quantity(r"\text{TPR}", counts.recall),
        Quantity(r"\text{FPR}", counts.false_positive_rate),
    ]

    def by_hand(prevalence: Floats, tpr: Floats, fpr: Floats) -> Floats:
        return prevalence * tpr / (prevalence * tpr + (1 - prevalence) * fpr)

    return [*given, Quantity(PRECISION, counts.precision, given, by_hand)]
