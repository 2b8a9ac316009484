"""Figures and a table that set imbalance methods side by side, on out-of-fold rows.

So many names would crowd a legend, so the table and the interval plot are the key to the colours.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup

from core.imbalance import METHODS
from core.metrics.calibration import calibration
from core.model_selection.comparison import Comparison
from core.model_selection.metric_table import METRICS, MetricTable
from ui.controls.markup import swatch, table, tag
from ui.plotting.figure import Axis, Figure
from ui.plotting.formats import number
from ui.plotting.palette import INK, MUTED, SERIES_COLORS

from .curves import calibration_figure, draw_calibration, pr_figure, pr_steps, roc_figure, roc_line

# The registry starts with the two baselines, which are drawn without a hue.
_MORE_HUES = ("#6f63d9", "#1aa6a6", "#c2366b", "#6aa329")
_COLORS = (INK, MUTED, *(hue for hue in SERIES_COLORS if hue not in (INK, MUTED)), *_MORE_HUES)
METHOD_COLORS = {name: _COLORS[place % len(_COLORS)] for place, name in enumerate(METHODS)}
SHORT_LABELS = {
    "roc_auc": "AUC",
    "average_precision": "AP",
    "balanced_accuracy": "Bal. acc.",
    "cost": "Cost",
    "brier": "Brier",
    "mean_predicted": "Mean p",
}


def interval_plot(
    metric_table: MetricTable,
    metric: str,
    title: str = "",
    missed: Mapping[str, str] | None = None,
    *,
    named: bool = True,
) -> Figure:
    """Each method's value with its 95% interval. Give `metric_table.versus(...)` for differences.

    A method that `missed` the goal's requirement is no rival: it gets its reason, and no mark.
    """
    methods, missed = list(metric_table.estimates), missed or {}
    value, low, high = np.transpose(
        [(np.nan,) * 3 if m in missed else metric_table.with_interval(m, metric) for m in methods]
    )
    reference = value[int(methods[0] in missed)] if metric_table.bounded else 0.0
    known = np.r_[low, high, value, reference]
    known = known[np.isfinite(known)] if np.isfinite(known).any() else np.array([0.0, 1.0])
    margin = max(0.06 * np.ptp(known), 1e-3)
    label = METRICS[metric].label + ("" if metric_table.bounded else ", difference")
    ticks = [(row, METHODS[method].label if named else "") for row, method in enumerate(methods)]
    figure = Figure(
        Axis(label, known.min() - margin, known.max() + margin),
        Axis("", len(methods) - 0.5, -0.5, ticks=ticks),
        alt=f"Cross-validated {label} of each method, with its 95% interval.",
        title=title,
    )
    figure.vline(reference)
    for row, method in enumerate(methods):
        if method in missed:
            figure.text(known.min(), row, missed[method] * named, MUTED, position="middle right")
            continue
        figure.line([low[row], high[row]], [row, row], METHOD_COLORS[method], width=3, opacity=0.6)
        figure.points(value[row], row, METHOD_COLORS[method], size=10)
    return figure


def roc_overlay(comparison: Comparison, methods: Sequence[str], corrected: bool = False) -> Figure:
    figure = roc_figure()
    for method in reversed(methods):  # so that the baseline is on top
        line = roc_line(comparison.curve(method, corrected))
        figure.line(*line, METHOD_COLORS[method], width=1.8)
    return figure


def pr_overlay(comparison: Comparison, methods: Sequence[str], corrected: bool = False) -> Figure:
    figure = pr_figure(float(comparison.y[comparison.judged].mean()))
    for method in reversed(methods):
        steps = pr_steps(comparison.curve(method, corrected))
        figure.line(*steps, METHOD_COLORS[method], width=1.8)
    return figure


def calibration_overlay(
    comparison: Comparison, methods: Sequence[str], corrected: bool = False, *, highlight: str = ""
) -> Figure:
    """With `highlight`, that method and doing nothing are named, and the others fade."""
    figure = calibration_figure("Calibration, corrected" if corrected else "Calibration")
    judged, named = comparison.judged, ("none", highlight) if highlight else ()
    for method in sorted(methods, key=lambda method: (method in named, method == "none")):
        bins = calibration(comparison.y[judged], comparison.log_odds(method, corrected)[judged], 5)
        name = METHODS[method].label if method in named else ""
        opacity = 0.3 if named and not name else 1
        draw_calibration(figure, bins, METHOD_COLORS[method], name=name, opacity=opacity)
    return figure


def comparison_table(
    metric_table: MetricTable,
    methods: Sequence[str],
    metrics: Sequence[str] | None = None,
    *,
    marked: str | None = None,
) -> Markup:
    """A row a method, with `marked` standing out. A cell's tooltip gives its 95% interval."""
    metrics = metrics or metric_table.metrics
    head = [
        tag("abbr", SHORT_LABELS.get(name, METRICS[name].label), title=METRICS[name].label)
        for name in metrics
    ]
    rows = [
        [
            swatch(METHOD_COLORS[method], METHODS[method].label, "●"),
            *(_cell(*metric_table.with_interval(method, name)) for name in metrics),
        ]
        for method in methods
    ]
    place = methods.index(marked) if marked in methods else None
    return table(["Cross-validated", *head], rows, marked=place)


def _cell(value: float, low: float, high: float) -> Markup:
    return tag("span", number(value), title=f"95% interval: {number(low)} to {number(high)}")
