"""Every weight of a real table as λ changes, and the λ that cross-validation would choose."""

from functools import partial

import numpy as np

from core.datasets.samples import SAMPLES
from core.logistic.penalty import strength_to_c
from core.model_selection.validated_path import FOLDS, TablePath, table_path
from core.utils.arrays import Ints
from core.utils.messages import counted
from ui.controls.markup import strong, swatch, tag
from ui.controls.typeset import latex, with_math
from ui.data.sources import Source, choose_data
from ui.framework.jobs import report_progress
from ui.framework.view import View
from ui.plotting.formats import number, significant
from ui.plotting.palette import MUTED, SERIES_COLORS

from . import penalty_figures
from .penalty_figures import KINDS
from .settings import STRENGTH, keep_own_settings

# Ten to a decade and two digits each, as the slider's stops are.
STRENGTHS = np.array([float(f"{each:.2g}") for each in np.geomspace(1, 1e-4, 41)])
TABLES = [name for name, entry in SAMPLES.items() if len(entry.columns) > 1]
NAMED = 6


def draw(view: View) -> None:
    keep_own_settings(view, "paths")
    source = choose_data(view, "breast_cancer", samples=TABLES)
    assert isinstance(source, Source)
    kind = view.choice("penalty", "Penalty", penalty_figures.NAMES, "l1")
    work = partial(table_path, source.dataset, STRENGTHS, KINDS[kind].l1_ratio, report_progress)
    result = view.cached("paths", (source, kind), work, shared=not source.private, background=True)
    step = _step(view, result)
    validate = view.switch("validate", "Cross-validate", True)
    if result is None:
        return
    leaders = result.leaders(NAMED)
    figures = penalty_figures.paths(result, leaders, step, validate)
    view.show(*figures, grid="a a / b c" if validate else "a / b", rows="3fr 2fr")
    n, kept, terms = len(source.dataset.y), int(result.path.nonzeros[step]), len(result.terms)
    view.formula(
        latex(r"C = 1/(\lambda n) = #c", c=significant(strength_to_c(STRENGTHS[step], n))),
        f"Non-zero weights: {kept} of {terms}",
    )
    view.facts |= {"kept": kept, "terms": terms}
    view.notice(strong(_sparsity(kind, terms - kept, terms)))
    if validate:
        view.button("best", "Go to the best λ", main=True)
        _losses(view, result, step)
    _weights(view, result, leaders, step)
    view.prose(
        f"The weights predict {source.dataset.target} = {source.dataset.class_names[1]} from ",
        with_math("$n = #n$ samples, and $C$ is scikit-learn's parameter.", n=f"{n:,}"),
        f" The band is one standard error over {FOLDS} folds." * validate,
    )


def _weights(view: View, result: TablePath, leaders: Ints, step: int) -> None:
    w = result.path.models[step].coef
    named = [
        (
            tag("span", swatch(color, result.terms[j]), class_="clipped"),
            penalty_figures.weight(w[j]),
        )
        for j, color in zip(leaders, SERIES_COLORS, strict=False)
    ]
    if len(others := np.delete(w, leaders)):
        name = swatch(MUTED, counted(len(others), "other"))
        named.append((name, f"{np.count_nonzero(others == 0)} at 0"))
    view.table(("Standardised feature", "Weight"), named)


def _losses(view: View, result: TablePath, step: int) -> None:
    loss, best = result.loss.mean, result.loss.best
    rows = [
        (with_math(r"At this $\lambda$"), number(loss[step])),
        (with_math(r"At $\lambda = #least$", least=significant(STRENGTHS[-1])), number(loss[-1])),
    ]
    view.table(("Cross-validated", "Log loss"), rows, marked=0)
    view.facts |= {"loss": loss[step], "weakest_loss": loss[-1]}
    text = r"The cross-validated log loss is lowest at $\lambda = #best$"
    ending = ", the weakest that was tried." if best == STRENGTHS[-1] else "."
    view.notice(with_math(text, best=significant(best)), ending)


def _step(view: View, result: TablePath | None) -> int:
    """Draw the slider, which rests on a step of the path, and return that step."""
    if pointer := view.dragged("along"):
        view.query.set("along", pointer.x)
    if result and view.pressed("best"):
        view.query.set("along", result.loss.best)
    low, high, default = STRENGTHS[-1], STRENGTHS[0], 0.02
    asked = view.query.number("along", low, high, default, integer=False)
    step = int(np.abs(np.log(STRENGTHS / asked)).argmin())
    view.query.set("along", STRENGTHS[step])
    view.log_slider("along", STRENGTH, low, high, default)
    return step


def _sparsity(kind: str, zeros: int, terms: int) -> str:
    if kind == "l2":
        return f"L2 shrinks the weights, and leaves {zeros or 'none'} at exactly 0."
    return f"{KINDS[kind].name} has set {zeros} of {counted(terms, 'weight')} to exactly 0."
