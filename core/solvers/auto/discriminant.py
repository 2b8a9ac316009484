"""A head start for Newton's method: Fisher's linear discriminant."""

import math

from ...limits import MAX_HESSIAN_SIZE
from ...logistic.objective import Objective
from ...point import Point
from ..quadratic import solve

MAX_EXPLAINED = 0.5  # as R² nears 1, the discriminant grows far surer than a penalised fit
MAX_SHIFT = 10  # in log-odds; any more leaves rows saturated, with no curvature to steer by


def discriminant(J: Objective) -> Point | None:
    """The fit for two normal classes of one covariance, if it beats the best fit with w = 0.

    With a share π of positives, regress (y − π)/(π(1 − π)) on X. If (u, c) explains R² of it, then
    w = u/(1 − R²) and b = logit π + (c + R²·sinh logit π)/(1 − R²). That costs less than one of
    Newton's steps, and is usually worth two or three.
    """
    # Without a penalty there may be no minimum, and then the route decides where a fit ends.
    if len(J.Y) > 1 or not J.intercept or J.penalty.l1 or not J.penalty.l2:
        return None
    y, total = J.Y[0], float(J.weights.sum())  # a sample's weights need not add up to 1
    rate = float(y.dot(J.weights)) / total
    if not 1e-15 < rate < 1 - 1e-15 or J.size > MAX_HESSIAN_SIZE:
        return None
    J.count_pass()
    log_odds = math.log(rate / (1 - rate))
    covariances = J.design.transposed_dot((y - rate) * J.weights)
    theta = solve(J.with_ridge(J.design.gram(rate * (1 - rate) * J.weights)), covariances)
    explained = min(float(theta.dot(covariances)) / total, MAX_EXPLAINED)
    shift = explained * math.sinh(log_odds)
    if abs(shift) > MAX_SHIFT:
        return None
    theta[-1] += shift + (1 - explained) * log_odds
    guess = J.at(theta / (1 - explained))
    entropy = -rate * log_odds - math.log1p(-rate)
    return guess if guess.value < total * entropy else None
