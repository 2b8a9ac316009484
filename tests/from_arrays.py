"""The comparison for made-up numbers, which the tests and benchmarks share."""

import pandas as pd

from core.cross_validation import compare_problem
from core.tables.problem import prepare


def compare_arrays(X, y, methods=None, **options):
    frame = pd.DataFrame(X, copy=False).assign(label=y)
    problem = prepare(frame, "label", positive=1, features=range(frame.shape[1] - 1))
    return compare_problem(problem, methods, **options)
