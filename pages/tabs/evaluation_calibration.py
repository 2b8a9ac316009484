"""Calibration: whether the probabilities can be believed."""

import numpy as np

from core.calibration import calibration
from core.holdout import Holdout
from core.links import logit, sigmoid
from core.metrics import brier_score, log_loss
from ui.contenders import Contest
from ui.figures.curves import calibration_figure, draw_calibration
from ui.markup import fraction, join, number, percent, strong
from ui.view import View

OFF_BY = 0.25  # A mean prediction this far from the true rate, as a share of it, is remarked on.


def draw(view: View, contest: Contest) -> None:
    bins = view.whole("bins", "Bins", 3, 20, 8)
    equal = view.switch("equal", "Equal rows in each bin")
    holdouts, y = [model.holdout for model in contest.models], contest.current.y
    figure = calibration_figure("Held-out rows in bins, with 95% intervals")
    for model in reversed(contest.models):
        binned = calibration(y, model.holdout.log_odds, bins, equal)
        draw_calibration(figure, binned, model.color, dash=model.dash, whiskers=True)
    view.show(figure)
    brier, mean, rate = brier_score(y, holdouts[0].log_odds), _mean(holdouts[0]), float(y.mean())
    total = fraction(number(brier * len(y), 1), f"{len(y):,}")
    view.formula("Brier score = mean (p − y)²", join("= ", total, " = ", strong(number(brier))))
    rows = [
        ("Brier score", *(number(brier_score(y, h.log_odds)) for h in holdouts)),
        ("Log loss", *(number(log_loss(y, h.log_odds)) for h in holdouts)),
        ("Mean p", *(number(_mean(h)) for h in holdouts)),
        ("True rate", *[number(rate)] * len(holdouts)),
    ]
    view.table(contest.headings, rows)
    constant = brier_score(y, np.full(len(y), logit(holdouts[0].training_rate)))
    view.prose(f"Giving every row the training rate has a Brier score of {number(constant)}.")
    view.facts |= {"brier": brier, "mean_predicted": mean, "rate": rate}
    view.notice(_remark(mean, rate))


def _mean(holdout: Holdout) -> float:
    return float(sigmoid(holdout.log_odds).mean())


def _remark(mean: float, rate: float) -> str:
    if abs(mean - rate) <= OFF_BY * min(rate, 1 - rate):
        return (
            "On the diagonal, rows given probability p turn out positive a share p of the time. "
            "Choose a rebalancing method, and watch the curve leave it."
        )
    return (
        f"The model predicts {percent(mean)} positives on average, but {percent(rate)} are: its "
        f"probabilities run too {'high' if mean > rate else 'low'}. Rebalancing does that, and "
        "prior correction undoes it."
    )
