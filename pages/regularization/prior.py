"""A penalty as a prior belief about one weight: MAP against maximum likelihood."""

import numpy as np

from core.demos.posterior import Posterior
from core.demos.shrinkage import TRUE_WEIGHT, one_feature
from core.logistic.penalty import Penalty, strength_to_c
from core.utils.arrays import Floats, Ints
from ui.charts.limits import doubled_to_fit
from ui.controls.markup import strong
from ui.controls.typeset import latex, with_math
from ui.framework.view import View
from ui.plotting.formats import significant

from . import figures
from .penalty_figures import weight
from .settings import keep_own_settings

PRIORS = {"gaussian": "Gaussian (L2)", "laplace": "Laplace (L1)"}
L2 = r"\frac{\lambda}{2} w^2"
LOW, HIGH, GRID_POINTS = -3.0, 6.0, 361  # Of the weight's axis, at its narrowest.


def draw(view: View) -> None:
    keep_own_settings(view, "prior")
    is_laplace = view.choice("prior", "Prior", PRIORS, "gaussian") == "laplace"
    c = view.log_slider("c", "Prior scale C" if is_laplace else "Prior variance C", 0.01, 10, 0.4)
    n = view.int_slider("rows", "Samples n", 6, 300, 12)
    separable = view.switch("separable", "Linearly separable")
    with view.inside("more"):
        seed = view.int_slider("seed", "Random seed", 0, 99, 1)
    x, y = one_feature(n, separable, seed)
    strength = strength_to_c(c, n)  # C = 1/(λ·n) is its own inverse.
    belief = _around_the_peaks(x, y, Penalty.mixed(strength, is_laplace))
    view.show(
        figures.beliefs(belief), figures.estimates(x, y, belief), grid="a / b", rows="3fr 2fr"
    )
    exponent, penalty = ("-|w|/C", r"\lambda |w|") if is_laplace else ("-w^2/(2C)", L2)
    view.formula(
        latex(rf"\text{{prior}} \propto e^{{{exponent}}}"),
        latex(r"\text{posterior} \propto e^{-nJ(w)}"),
        latex(rf"J(w) = \text{{log loss}} + {penalty}"),
        latex(r"\lambda = 1/(Cn) = #strength", strength=significant(strength)),
    )
    _table(view, belief)
    view.prose(
        with_math(
            r"The model is $p = \sigma(wx)$. The posterior is proportional to the prior times the "
            "likelihood. Its peak, the maximum a posteriori (MAP) estimate, is therefore the "
            "minimum of the objective $J$."
            + ("" if separable else " The labels were drawn with $w = #w$."),
            w=significant(TRUE_WEIGHT),
        )
    )
    view.notice(*_remark(belief))


def _around_the_peaks(x: Floats, y: Ints, penalty: Penalty) -> Posterior:
    """The posterior, on a grid that holds both estimates with room for their labels."""
    belief = Posterior(x, y, np.linspace(LOW, HIGH, GRID_POINTS), penalty.l1, penalty.l2)
    peaks = 1.3 * np.array([belief.most_likely or 0, belief.most_probable or 0])
    stretch = max(doubled_to_fit(end, peaks) / end for end in (LOW, HIGH))
    return belief if stretch == 1 else Posterior(x, y, stretch * belief.w, penalty.l1, penalty.l2)


def _table(view: View, belief: Posterior) -> None:
    peaks = {"Maximum likelihood": belief.most_likely, "MAP": belief.most_probable}
    if belief.most_likely is not None and belief.most_probable is not None:
        peaks["Difference"] = gap = abs(belief.most_likely - belief.most_probable)
        view.facts |= {"most_likely": belief.most_likely, "map": belief.most_probable, "gap": gap}
    rows = [(name, "none" if w is None else weight(w)) for name, w in peaks.items()]
    view.table(("Estimate", with_math("Weight $w$")), rows)


def _remark(belief: Posterior) -> tuple[str, ...]:
    if belief.most_probable == 0:
        return ("The prior's peak at 0 outweighs the data, so MAP is ", strong("exactly 0"), ".")
    if belief.most_likely is None or belief.most_probable is None:
        return (
            "These samples are linearly separable, so the likelihood has no peak and there is no "
            "maximum-likelihood estimate. The prior gives the posterior a peak.",
        )
    return (
        f"The prior shrinks the estimate from {weight(belief.most_likely)} to ",
        strong(weight(belief.most_probable)),
        ". A narrower prior shrinks it further, and more samples weaken the prior's effect.",
    )
