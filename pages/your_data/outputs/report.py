"""The report: one HTML file that holds its own styles and plotly.js, and may fetch nothing."""

from importlib.metadata import version
from pathlib import Path
from string import Template

from markupsafe import escape

from core.imbalance import METHODS
from core.preprocessing.notes import how_checked
from core.thresholds import GOALS
from core.utils.messages import counted
from core.verdict import written_threshold
from ui.charts.comparison import calibration_overlay, comparison_table
from ui.controls.markup import join, table, tag
from ui.plotting.figure import Figure
from ui.plotting.formats import percent
from ui.plotting.serial import to_json
from ui.server.assets import FILES

from ..coefficients import report_section
from ..decision import CALIBRATION, DecisionCurves, describe_gain
from ..file import LABELS, decisions
from ..findings import bullets, outcome, overlays
from .record import Record

TEMPLATE = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
METHOD = (
    "Every method ran on the same folds. Filling, scaling, encoding and resampling saw training "
    "rows only, and each fold's threshold was tuned on the other folds' scores. Probabilities are "
    "corrected to the true class rate, and calibrated. "
    "The verdict widens the plotted intervals to allow for the number of methods tried."
)


def report(record: Record) -> bytes:
    title, dataset, findings = record.file.name, record.dataset, record.findings
    comparison, advice = findings.comparison, findings.verdict
    coefficients, suggestion = report_section(dataset, record.of_coefficients), record.suggestion
    settings = _settings(record) | coefficients.settings
    uncorrected = calibration_overlay(comparison, comparison.methods)
    curves = DecisionCurves.of(comparison, advice.method)
    body = (
        tag("h1", f"{title}: predicting {dataset.target} = {dataset.positive}"),
        findings.card(suggestion),
        tag("p", suggestion.text) if suggestion and not findings.is_weak else "",
        outcome(advice.counts, dataset.class_names),
        *(() if record.own_threshold is None else _own_rule(record)),
        _section(
            "Decision",
            tag("p", describe_gain(advice.counts, dataset.positive)),
            _figures(*curves.at(advice.threshold, advice.counts)),
            curves.slopes,
            tag("p", CALIBRATION),
        ),
        _section(
            "Comparison",
            tag("p", METHOD),
            _figures(*findings.intervals),
            comparison_table(findings.metric_table, comparison.methods, marked=advice.method),
            _figures(*overlays(comparison, corrected=True), uncorrected),
        ),
        _section("Coefficients", coefficients.html, _figures(*coefficients.figures)),
        _section("Notes", bullets([*record.table.notes, *dataset.notes, *comparison.notes])),
        _section("Settings", table((), list(settings.items()))),
    )
    plotly = FILES["plotly.min.js"].read_text(encoding="utf-8")
    return TEMPLATE.substitute(title=escape(title), body=join(*body), plotly=plotly).encode()


def _own_rule(record: Record) -> list[str]:
    method, threshold = record.method, record.threshold
    counts = record.findings.comparison.confusion(method, threshold)
    text = (
        f"You chose a threshold of {threshold:g}, for “{METHODS[method].label}”. On held-out "
        f"rows it has a recall of {percent(counts.recall)} and a precision of "
        f"{percent(counts.precision)}."
    )
    return [tag("p", text), outcome(counts, record.dataset.class_names)]


def _settings(record: Record) -> dict[str, str]:
    dataset, goal, comparison = record.dataset, record.findings.goal, record.findings.comparison
    detail = {
        "recall": f": {100 * goal.recall:g}%",
        "cost": f": {goal.miss_cost:g} a miss, {goal.false_alarm_cost:g} a false alarm",
        "budget": f": {counted(goal.rows_of(len(dataset.y)), 'row')}",
    }
    chosen = comparison.settings
    return {
        "Data": record.file.name,
        **{LABELS[name]: text for name, text in decisions(record.table).items()},
        "Rows used": f"{len(dataset.y):,} of {len(dataset.frame):,}",
        "Target": dataset.target,
        "Positive class": f"{dataset.positive} ({counted(int(dataset.y.sum()), 'row')})",
        "Features": ", ".join(f"{n} ({record.table.kinds[n]})" for n in dataset.features),
        "Curves and interactions": dataset.terms.in_words if dataset.terms else "none",
        "What matters": GOALS[goal.name] + detail.get(goal.name, ""),
        "Checked with": how_checked(dataset.dependence),
        "Threshold": f"{written_threshold(record.threshold)}, for {METHODS[record.method].label}",
        "Folds": str(comparison.folds),
        "Seed": str(chosen.seed),
        "Neighbours k": str(chosen.k),
        "Ratio after resampling": f"{chosen.ratio:g}",
        "Ensemble members": str(chosen.members),
        "Penalty in the comparison": "L2 with C = 1, on standardised columns",
        "Libraries": ", ".join(f"{name} {version(name)}" for name in ("numpy", "pandas")),
    }


def _section(heading: str, *content: str) -> str:
    return tag("section", tag("h2", heading), *content, id=heading.lower())


def _figures(*figures: Figure) -> str:
    cells = (
        tag("div", data_figure=to_json(figure.spec()), role="figure", aria_label=figure.alt)
        for figure in figures
    )
    return tag("div", *cells, class_="figures")
