"""One variable's effect, as a curve with a band or as a point and an interval for each level."""

import numpy as np

from core.datasets.variables import Labels, Numbers, Variable
from core.inference.effects import Effect
from core.tables.frames.variables import date_text
from ui.plotting.figure import Axis, Figure, gapped
from ui.plotting.formats import significant
from ui.plotting.palette import BROWN, CLASS_SYMBOLS, GREEN, PINK, SKY

from ..figures import MAX_TERMS, shortened

COLORS = (GREEN, PINK, SKY, BROWN)
DASHES = ("solid", "dash", "dot", "dashdot")
DATE_TICKS = 3


def effect_plot(effect: Effect, positive: str) -> Figure | None:
    """None if no part of the effect has an estimate."""
    if np.isnan(effect.probability).all():
        return None
    top = min(1.05 * float(np.nanmax(np.r_[effect.probability, effect.high])), 1.0)
    probability = Axis(f"probability of {shortened(positive)}", 0, top)
    alt = f"The fitted probability as {effect.along.name} varies, with its 95% interval."
    by = effect.by
    names = [shortened(f"{by.name} = {value}") for value in _written(by)] if by else [""]
    if isinstance(effect.along, Labels):
        return _by_level(effect, probability, names, alt)
    figure, x = Figure(_axis(effect.along), probability, alt=alt), effect.along.values
    for k, name in enumerate(names):
        band = np.r_[effect.low[k], effect.high[k, ::-1]]
        known = np.isfinite(band)
        figure.area(np.r_[x, x[::-1]][known], band[known], COLORS[k], opacity=0.18)
        figure.line(x, effect.probability[k], COLORS[k], dash=DASHES[k], name=name)
    return figure


def _by_level(effect: Effect, probability: Axis, names: list[str], alt: str) -> Figure:
    levels = _written(effect.along)
    shown = min(len(levels), MAX_TERMS)
    rows = Axis("", shown - 0.4, -0.6, ticks=list(enumerate(map(shortened, levels[:shown]))))
    part = f": the first {shown} of {len(levels)} levels" * (len(levels) > shown)
    figure = Figure(probability, rows, alt=alt, title=shortened(effect.along.name) + part)
    for k, name in enumerate(names):
        y = np.arange(shown) + 0.16 * (k - (len(names) - 1) / 2)
        ends = np.c_[effect.low[k], effect.high[k]][:shown]
        figure.line(gapped(ends), gapped(np.c_[y, y]), COLORS[k], width=3)
        p = effect.probability[k, :shown]
        figure.points(p, y, COLORS[k], symbol=CLASS_SYMBOLS[k + 2], size=10, name=name)
    return figure


def _axis(numbers: Numbers) -> Axis:
    x, ticks = numbers.values, None
    if numbers.is_date:
        places = numbers.take(len(x) * np.arange(1, 2 * DATE_TICKS, 2) // (2 * DATE_TICKS))
        ticks = list(zip(places.values, _written(places), strict=True))
    return Axis(shortened(numbers.name), x[0], x[-1], ticks=ticks)


def _written(variable: Variable) -> list[str]:
    if isinstance(variable, Labels):
        return [variable.levels[code] for code in variable.values]
    if variable.is_date:
        return [date_text(days) for days in variable.values]
    return [significant(value, 4) for value in variable.values]
