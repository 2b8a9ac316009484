"""Sentences that say what preparing a table did to it, and what to beware of."""

from collections.abc import Iterator, Sequence

from .copies import Copies
from .phrases import counted, listed, quoted
from .transforms import POOLED, Indicators
from .variables import Variable


def remark_notes(variables: Sequence[Variable]) -> Iterator[str]:
    """What was decided while columns were read."""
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


def copy_notes(copies: Copies) -> Iterator[str]:
    if copies.count:
        yield (
            f"Found {counted(copies.count, 'duplicate row')}, too alike to be chance. Each is "
            "kept, and is held out together with its original, so that no model is scored on a "
            "row that it was trained on. Remove accidental copies, which count twice in a fit."
        )
