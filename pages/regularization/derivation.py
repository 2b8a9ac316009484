"""The Derivation tab: five samples, one weight, and a prior on it."""

import numpy as np

from core.demos.worked.likelihood import Likelihood
from core.demos.worked.prior import RATE, Prior
from core.logistic.penalty import strength_to_c
from ui.derivations import board, samples
from ui.derivations.lighting import TermFigure
from ui.derivations.numbers import Values
from ui.framework.view import View
from ui.plotting.palette import PINK

from .derivation_figures import PICTURES, REACH
from .derivation_lines import DERIVATION

X, Y = (-2.5, -1.2, 0.1, 1.0, 2.8), np.array([0, 1, 0, 1, 1])


def draw(view: View) -> None:
    family, picture = DERIVATION.open(view).picture.split()
    x, i = samples.on_a_line(view, X, first=4)
    view.follow("w", x="w")
    w = view.slider("w", "Weight w", -REACH, REACH, 1.2)
    # From 0.1 up, no samples can take the estimate off the axis.
    strength = view.slider("lambda", "Regularization strength λ", 0.1, 1.5, 0.25)
    prior, model = Prior(x, Y, strength, laplace=family == "laplace"), Likelihood(x, Y, w)
    figures = _samples(model, prior, i), PICTURES[picture](prior, w)
    board.show(view, DERIVATION, figures, _values(model, prior), {"i": i}, rows="2fr 3fr")
    view.facts |= {"estimate": prior.estimate}


def _values(model: Likelihood, prior: Prior) -> Values:
    w, n, strength = model.w, prior.n, prior.strength
    a = prior.gradient_step(w)
    probabilities = {
        **{"likelihood": prior.likelihood(w), "prior": prior.density(w)},
        **{"evidence": prior.evidence, "posterior": prior.posterior(w)},
    }
    others = {
        **{"w": w, "n": n, "strength": strength, "spread": prior.spread, "J": model.loss},
        **{"loss": model.losses, "c": prior.constant, "cost": prior.objective(w) + prior.constant},
        **{"estimate": prior.estimate, "g": -prior.slope(0), "zero": prior.slope(0)},
        **{"rate": RATE, "a": a, "size": abs(a), "sign": int(np.sign(a)), "slope": prior.slope(w)},
        **{"threshold": RATE * strength, "next": prior.proximal_step(a), "half": strength / 2},
        **{"summed": n * strength, "alpha": n * strength / 2, "C": strength_to_c(strength, n)},
    }
    return Values(probabilities | others, positive=probabilities)


def _samples(model: Likelihood, prior: Prior, i: int) -> TermFigure:
    figure = samples.curve(model, "The samples, with the model at w and at the MAP estimate.")
    figure.parts["probe"] = figure.parts["curve"]
    with figure.term("estimate"):
        fitted = Likelihood(model.x, model.y, prior.estimate).probability(samples.ACROSS)
        figure.line(samples.ACROSS, fitted, PINK, width=2, dash="dash")
        figure.text([-3.9], [fitted[0] + 0.03], "fit at ŵ", position="top right")
    samples.draw_factors(figure, model, "factor")
    samples.draw_samples(figure, model.x, model.y, model.y, i)
    return figure
