"""Sentences that say what preparing a table did to it, and what to beware of."""

from collections.abc import Iterator, Sequence

import pandas as pd

from .phrases import counted, listed, quoted
from .transforms import POOLED, Indicators
from .variables import Variable


def remark_notes(variables: Sequence[Variable]) -> Iterator[str]:
    """What was decided while columns of text were read."""
    for variable in variables:
        yield from (f"In {quoted(variable.name)}, {remark}." for remark in variable.remarks)


def filling_notes(variables: Sequence[Variable]) -> Iterator[str]:
    gaps = {v.name: count for v in variables if (count := int(v.missing.sum()))}
    if gaps:
        yield (
            f"Filled {counted(sum(gaps.values()), 'missing cell')} in {listed(gaps)} with the "
            "training rows' median or commonest level."
        )


def pooling_notes(indicators: dict[str, Indicators]) -> Iterator[str]:
    for name, transform in indicators.items():
        if transform.pooled:
            yield f"In {quoted(name)}, {listed(transform.pooled)} are pooled as {quoted(POOLED)}."


def duplicate_notes(frame: pd.DataFrame) -> Iterator[str]:
    # A row with a value all its own repeats no other, so two columns can rule out most rows.
    suspects = frame
    for name in frame.select_dtypes("float").columns[:2]:
        suspects = suspects[suspects[name].duplicated(keep=False).to_numpy()]
    hashable = {name: "str" for name in frame.columns if frame[name].dtype == object}
    if repeats := int(suspects.astype(hashable).duplicated().sum()):
        yield (
            f"Kept {counted(repeats, 'duplicate row')}. If these are accidental copies, remove "
            "them: a copy that is held out while its twin is trained on flatters the scores."
        )
