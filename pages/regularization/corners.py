"""Two weights: each penalty's contour against the loss's, and its slope on the way to zero."""

import numpy as np

from core.demos.shrinkage import negative_loss_slope, penalty_slope, two_weights
from core.estimators.fitting import fit_objective
from core.logistic.penalty import Penalty
from core.utils.arrays import Floats
from ui.controls.markup import swatch
from ui.controls.typeset import latex, with_math
from ui.framework.view import View
from ui.plotting.formats import number, significant

from . import penalty_figures
from .penalty_figures import KINDS, weight
from .settings import STRENGTH, keep_own_settings

MAX_WEIGHT = 2.5
SMALL_WEIGHTS = np.array([1, 0.1, 0.01])
L1, L2 = r"#l1 \|\mathbf{w}\|_1", r"\frac{#l2}{2} \|\mathbf{w}\|_2^2"
FORMULAS = {"l1": L1, "elastic": f"{L1} + {L2}", "l2": L2}


def draw(view: View) -> None:
    keep_own_settings(view, "corners")
    kind, penalties = _choose_penalties(view)
    best = _unpenalised(view)
    with view.inside("more"):
        correlation = view.slider("correlation", "Correlation of the features", -0.9, 0.9, -0.4)
    loss = two_weights(best, correlation)
    # Digits past the solver's tolerance are noise, which would hide an exact zero.
    fits = {
        key: fit_objective(loss.with_penalty(each)).coef.round(6) for key, each in penalties.items()
    }
    w, penalty = fits[kind], penalties[kind]
    slope = abs(float(negative_loss_slope(loss, w[0], w[1:])[0]))
    view.show(
        penalty_figures.contours(loss, best, kind, penalty, w),
        penalty_figures.slopes(loss, kind, penalties, w),
        columns="3fr 2fr",
    )
    strengths = {"l1": significant(penalty.l1), "l2": significant(penalty.l2)}
    view.formula(
        latex(rf"J = \text{{log loss}} + {FORMULAS[kind]}", **strengths),
        latex(r"|\partial \text{ log loss} / \partial w_2| = #slope", slope=number(slope)),
    )
    _tables(view, kind, penalties, fits)
    view.prose(
        with_math(
            r"The solution minimises the objective $J$, where $\|\mathbf{w}\|_1 = |w_1| + |w_2|$ "
            r"and $\|\mathbf{w}\|_2^2 = w_1^2 + w_2^2$. There the two contours touch, and the "
            "slopes of the loss and the penalty cancel."
        )
    )
    view.notice(_remark(penalty, w, slope))
    view.facts |= {"w2": w[1], "loss_slope": slope, "l1_slope": penalty.l1}
    view.facts |= {f"{key}_w2": each[1] for key, each in fits.items()}


def _choose_penalties(view: View) -> tuple[str, dict[str, Penalty]]:
    """The chosen kind, and the penalties to show, by kind."""
    kind = view.choice("penalty", "Penalty", penalty_figures.NAMES, "l1")
    strength = view.log_slider("lambda", STRENGTH, 1e-4, 1, 0.1, zero=True)
    ratios = {key: each.l1_ratio for key, each in KINDS.items()}
    with view.inside("controls" if kind == "elastic" else "more"):
        ratios["elastic"] = view.slider("mix", "Elastic net's L1 ratio", 0, 1, 0.5)
    with view.inside("more"):
        shown = KINDS if view.switch("compare", "Compare the three penalties", True) else [kind]
    return kind, {key: Penalty.mixed(strength, ratios[key]) for key in shown}


def _unpenalised(view: View) -> Floats:
    view.follow("best", "w1", "w2")
    # A presenter's experiment has placed the handle, and needs the room.
    with view.inside("more" if view.presenting and "lesson" in view.query.values else "controls"):
        w1 = view.slider("w1", "Unpenalised w₁", -MAX_WEIGHT, MAX_WEIGHT, 2.2)
        return np.array([w1, view.slider("w2", "Unpenalised w₂", -MAX_WEIGHT, MAX_WEIGHT, 0.7)])


def _tables(view: View, kind: str, penalties: dict[str, Penalty], fits: dict[str, Floats]) -> None:
    names = {key: swatch(KINDS[key].color, KINDS[key].name) for key in penalties}
    marked = list(penalties).index(kind)
    solutions = [(names[key], *map(weight, w)) for key, w in fits.items()]
    view.table(("Solution", latex("w_1"), latex("w_2")), solutions, marked=marked)
    slopes = [
        (names[key], *(significant(slope) for slope in penalty_slope(each, SMALL_WEIGHTS)))
        for key, each in penalties.items()
    ]
    head = (with_math("Slope at $w =$"), *map(significant, SMALL_WEIGHTS))
    view.table(head, slopes, marked=marked)


def _remark(penalty: Penalty, w: Floats, slope: float) -> str:
    if not penalty.strength:
        text = r"With $\lambda = 0$ there is no penalty, and the solution is the loss's minimum."
    elif not penalty.l1:
        text = (
            r"A circle has no corners. L2's slope, $\lambda w$, fades as a weight shrinks, so it "
            "leaves a weight at 0 only if the loss's own slope is 0 there."
        )
    elif not w.any():
        text = "On both weights L1's slope is steeper than the loss's, so both are exactly 0."
    elif w[1] == 0:
        text = (
            "The solution is on a corner, a non-differentiable point: $w_2$ is exactly 0. L1's "
            r"subgradient there spans $\pm #l1$, which covers the loss's slope of $#slope$."
        )
    elif w[0] == 0:
        text = "The solution is on a corner, a non-differentiable point: $w_1$ is exactly 0."
    else:
        text = (
            r"The solution is on an edge, so neither weight is 0. Raise $\lambda$, or drag the "
            "handle towards an axis, to reach a corner."
        )
    return with_math(text, l1=significant(penalty.l1), slope=number(slope))
