"""The default solver: Newton's method, with a short cut to suit the shape of the data.

Short cuts change the route, and not the minimum.
"""

from collections.abc import Iterator

from ...logistic.blocks import WIDE, written_out
from ...point import Point
from ...utils.sparse import is_sparse
from ..settings import Settings
from .conjugate import suits_conjugate_gradients, truncated_newton
from .tall import subsampled_newton
from .wide import in_row_space, on_working_set


def auto(point: Point, settings: Settings) -> Iterator[Point]:
    """Many columns are first cut down to the few that matter; many rows are sampled."""
    J = point.objective
    if suits_conjugate_gradients(J):  # this may give up, and leave the rest to a Hessian
        point = yield from truncated_newton(point, settings.tolerance)
    if is_sparse(J.X):
        J = J.on_columns(written_out(J.X))
        point = J.at(point.theta)
    if J.columns > WIDE and J.penalty.l1:
        yield from on_working_set(point, settings.tolerance)
    elif J.columns > max(WIDE, len(J.X)):
        yield from in_row_space(point, settings.tolerance)
    else:
        yield from subsampled_newton(point, settings.tolerance)
