"""The default solver: Newton's method, with a short cut to suit the shape of the data."""

from collections.abc import Iterator

from ..point import Point
from .conjugate import beats_a_hessian, truncated_newton
from .settings import Settings
from .tall import thrifty_newton
from .wide import in_row_space, on_working_set

WIDE = 100


def auto(point: Point, settings: Settings) -> Iterator[Point]:
    """Many columns are first cut down to the few that matter; many rows are sampled."""
    J = point.objective
    if beats_a_hessian(J):  # this may give up, and leave the rest to a Hessian
        point = yield from truncated_newton(point, settings.tolerance)
    if J.columns > WIDE and J.penalty.l1:
        yield from on_working_set(point, settings.tolerance)
    elif J.columns > max(WIDE, len(J.X)):
        yield from in_row_space(point, settings.tolerance)
    else:
        yield from thrifty_newton(point, settings.tolerance)
