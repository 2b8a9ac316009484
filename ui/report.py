"""The report: one HTML file that holds its own styles and plotly.js, and may fetch nothing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

import pandas as pd
from markupsafe import escape

from core.tables.problem import Problem

from .figures.comparison import calibration_overlay, comparison_table
from .figures.figure import Figure
from .figures.forest import coefficient_rows, forest_plot
from .figures.serial import to_json
from .findings import Findings, bullets, outcome, overlays
from .live.assets import FILES
from .markup import join, table, tag

TEMPLATE = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
METHOD = (
    "Every method ran on the same stratified folds. Filling, scaling, encoding, resampling and "
    "thresholds saw training rows only. Probabilities are corrected to the true class rate. "
    "The verdict widens the plotted intervals to allow for the number of methods tried."
)


def report(
    title: str,
    problem: Problem,
    findings: Findings,
    coefficients: pd.DataFrame,
    notes: Sequence[str],
    settings: Mapping[str, str],
) -> bytes:
    comparison, chosen = findings.comparison, findings.verdict.method
    uncorrected = calibration_overlay(comparison, comparison.methods)
    body = (
        tag("h1", f"{title}: predicting {problem.target} = {problem.positive}"),
        findings.card(),
        outcome(findings.advised, problem.class_names),
        _section(
            "Comparison",
            tag("p", METHOD),
            _figures(*findings.intervals),
            comparison_table(findings.judgement, comparison.methods, marked=chosen),
            _figures(*overlays(comparison, corrected=True), uncorrected),
        ),
        _section(
            "Coefficients",
            tag("p", "The plain model, fitted to every row, in the columns' own units."),
            bullets(coefficients.attrs["notes"]),
            _figures(forest_plot(coefficients)),
            coefficient_rows(coefficients),
        ),
        _section("Notes", bullets(notes)),
        _section("Settings", table((), list(settings.items()))),
    )
    plotly = FILES["plotly.min.js"].read_text(encoding="utf-8")
    return TEMPLATE.substitute(title=escape(title), body=join(*body), plotly=plotly).encode()


def _section(heading: str, *content: str) -> str:
    return tag("section", tag("h2", heading), *content, id=heading.lower())


def _figures(*figures: Figure) -> str:
    cells = (
        tag("div", data_figure=to_json(figure.spec()), role="figure", aria_label=figure.alt)
        for figure in figures
    )
    return tag("div", *cells, class_="figures")
