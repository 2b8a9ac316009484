"""Side by side: every method on the same five folds of a whole table."""

from functools import lru_cache, partial

from core.comparison import Comparison
from core.cross_validation import Progress, compare_problem
from core.imbalance import METHODS, Settings
from core.judgement import METRICS, Judgement
from ui.figures import comparison as figures
from ui.jobs import in_background
from ui.markup import count, number, scroller
from ui.methods import choose_settings, chosen_seed
from ui.sources import Source
from ui.view import View
from ui.whole_table import choose_table

from .imbalance_shared import GENERATOR

SHOWN = {"calibration": "Calibration", "curves": "Curves", "table": "Table"}
BRIEF_METRICS = ("roc_auc", "recall", "precision", "brier", "mean_predicted")


def draw(view: View) -> None:
    source = choose_table(view, GENERATOR, [GENERATOR], painted=True)
    shown = view.choice("show", "Show", SHOWN, "calibration")
    corrected = view.switch("correct", "Prior correction")
    labels = {name: metric.label for name, metric in METRICS.items() if name != "cost"}
    metric = view.select("metric", "Metric", labels, "roc_auc") if shown == "calibration" else ""
    with view.inside("more"):
        controls = {control for method in METHODS.values() for control in method.controls}
        settings = choose_settings(view, controls, chosen_seed(view))
    comparison = _comparison(view, source, settings)
    if comparison is None:
        return
    judgement = view.keep(
        "side by side, judged", (comparison, corrected), lambda: comparison.judge(None, corrected)
    )
    _show(view, comparison, judgement, shown, metric, corrected)
    _remark(view, comparison, judgement, corrected)
    features = count(len(source.problem.variables), "feature")
    about = f"{len(comparison.y):,} rows and {features}, held out in {comparison.folds} folds."
    with view.inside("controls"):
        view.prose(about)
    with view.inside("more"):
        for note in comparison.notes:
            view.prose(note)


def _compare(source: Source, settings: Settings, progress: Progress | None = None) -> Comparison:
    return compare_problem(source.problem, seed=settings.seed, settings=settings, progress=progress)


_compare_sample = lru_cache(maxsize=6)(_compare)


def _comparison(view: View, source: Source, settings: Settings) -> Comparison | None:
    """None while an upload's comparison is still running."""
    if not source.private:
        return _compare_sample(source, settings)
    work = partial(_compare, source, settings)
    if source is view.memory.upload:
        return in_background(view, "upload side by side", (source, settings), work)
    return view.keep("side by side", (source, settings), work)


def _show(
    view: View,
    comparison: Comparison,
    judgement: Judgement,
    shown: str,
    metric: str,
    corrected: bool,
) -> None:
    methods = comparison.methods
    if shown == "table":
        table = figures.comparison_table(
            judgement, methods, BRIEF_METRICS if view.presenting else None
        )
        view.add(scroller(table, "Every method's held-out scores"), "main")
        return
    if shown == "curves":
        overlays = (figures.roc_overlay, figures.pr_overlay)
        view.show(*(overlay(comparison, methods, corrected) for overlay in overlays))
        view.add(figures.comparison_table(judgement, methods, ["average_precision"]), "readout")
        return
    view.show(
        figures.interval_plot(judgement, metric, methods, "Held-out, with 95% intervals"),
        figures.calibration_overlay(comparison, methods, corrected),
    )


def _remark(view: View, comparison: Comparison, judgement: Judgement, corrected: bool) -> None:
    table, rate = judgement.table, float(comparison.y.mean())
    auc, mean = table["roc_auc"], table["mean_predicted"]
    view.facts["rate"] = rate
    for method in comparison.methods:
        view.facts |= {f"auc_{method}": auc[method], f"mean_{method}": mean[method]}
    view.facts["auc_spread"] = auc.max() - auc.min()
    for method, reason in comparison.skipped.items():
        view.prose(f"{METHODS[method].label} could not run. {reason}", region="controls")
    view.notice(
        f"AUC runs from {number(auc.min())} to {number(auc.max())}. The true rate is "
        f"{number(rate)}, and mean predictions run from {number(mean.min())} to "
        f"{number(mean.max())}",
        " once corrected." if corrected else ". Switch on prior correction to bring them back.",
    )
