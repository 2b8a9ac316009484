"""Side by side: every method on the same five folds of a whole table."""

from functools import lru_cache, partial

from core.comparison import Comparison
from core.cross_validation import Progress, compare_problem
from core.imbalance import METHODS, Settings
from core.judgement import METRICS, Judgement
from core.tables.phrases import counted
from ui.figures import comparison as figures
from ui.jobs import in_background
from ui.markup import number, scroller
from ui.methods import choose_settings, chosen_seed
from ui.sources import Source
from ui.view import View
from ui.whole_table import choose_table

from .imbalance_shared import GENERATOR

SHOWN = {"calibration": "Calibration", "table": "Table"}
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
    if shown == "table":
        _scores(view, comparison, judgement, corrected)
    else:
        view.show(
            figures.interval_plot(judgement, metric, comparison.methods, "95% intervals"),
            figures.calibration_overlay(comparison, comparison.methods, corrected),
        )
    _remark(view, comparison, judgement, corrected)
    _describe(view, source, comparison)


def _describe(view: View, source: Source, comparison: Comparison) -> None:
    features = counted(len(source.problem.variables), "feature")
    about = f"{len(comparison.y):,} rows and {features}, held out in {comparison.folds} folds."
    with view.inside("controls"):
        view.prose(about)
        if skipped := [METHODS[method].label for method in comparison.skipped]:
            view.prose(f"{', '.join(skipped)} could not run: More says why.")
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


def _scores(view: View, comparison: Comparison, judgement: Judgement, corrected: bool) -> None:
    """The table and, where there is room, the curves to which it is the key."""
    methods = comparison.methods
    table = figures.comparison_table(judgement, methods, BRIEF_METRICS if view.presenting else None)
    view.add(scroller(table, "Every method's held-out scores"), "main")
    if not view.presenting:
        overlays = (figures.roc_overlay, figures.pr_overlay)
        view.show(*(overlay(comparison, methods, corrected) for overlay in overlays))


def _remark(view: View, comparison: Comparison, judgement: Judgement, corrected: bool) -> None:
    table, rate = judgement.table, float(comparison.y.mean())
    auc, mean = table["roc_auc"], table["mean_predicted"]
    view.facts["rate"] = rate
    for method in comparison.methods:
        view.facts |= {f"auc_{method}": auc[method], f"mean_{method}": mean[method]}
    view.facts["auc_spread"] = auc.max() - auc.min()
    view.notice(
        f"Held-out AUC runs from {number(auc.min())} to {number(auc.max())}. The true rate is "
        f"{number(rate)}, and mean predictions run from {number(mean.min())} to "
        f"{number(mean.max())}",
        " once corrected." if corrected else ". Switch on prior correction to bring them back.",
    )
