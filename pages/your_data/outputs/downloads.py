"""The Downloads tab: the report, the model, the tables behind them, and scoring a second file."""

from collections.abc import Callable, Mapping
from functools import partial

from core import InputError
from core.imbalance import METHODS
from core.tables.export.spreadsheet import check_fits_workbook
from core.tables.frames.classifier import Classifier
from core.tables.frames.prepare import TableDataset
from core.utils.messages import quoted
from core.verdict import written_threshold
from ui.controls.markup import tag
from ui.framework.jobs import report_progress
from ui.framework.view import View
from ui.server.downloads import link

from ..coefficients import read_choices
from ..findings import Findings
from ..goal import choices_of, choose_threshold
from ..study import Study
from . import second_file
from .files import study_files
from .record import Record

# Each line's links, by file name, and what they hold.
OFFERS = (
    ({"report.html": "Report"}, "What was chosen and found, in one file that opens offline."),
    (
        {"model.json": "Model", "model.py": "As Python", "model.sql": "As SQL"},
        "The model that scores new rows. Drop model.json here to score files or to resume.",
    ),
    (
        {"predictions.csv": "Predictions", "predictions.xlsx": "As xlsx", "ranked.csv": "Ranked"},
        "Your rows, each with its held-out probability and class.",
    ),
    ({"comparison.csv": "Comparison"}, "Every method's metrics, intervals and threshold."),
    (
        {"coefficients.csv": "Coefficients"},
        "Odds ratios for a paper. They describe the table, and are not the model that scores.",
    ),
    (
        {"training-table.csv": "Training table"},
        "The rows that the method trains on, with their weights or with new rows marked.",
    ),
)


def draw(study: Study, dataset: TableDataset, findings: Findings) -> None:
    view, comparison, advised = study.view, findings.comparison, findings.verdict.method
    assert study.table is not None
    options = {"advised": f"{METHODS[advised].label} (advised)"}
    options |= {name: METHODS[name].label for name in comparison.methods}
    with view.inside("main"), view.row():
        method = view.select("method", "Method to export", options, "advised")
        method = advised if method == "advised" else method
        advice = partial(comparison.threshold, method, findings.goal)
        own = choose_threshold(study, view.cached("method's threshold", (findings, method), advice))
    chosen = read_choices(study, dataset), choices_of(study)
    record = Record(study.file, study.table, dataset, findings, method, own, *chosen)
    files = study_files(record)
    try:
        check_fits_workbook(len(dataset.frame), dataset.frame.shape[1] + 3)
    except InputError:
        del files["predictions.xlsx"]
    offer(view, files)
    view.notice(
        f"The model is {quoted(METHODS[method].label)}, positive from "
        f"p = {written_threshold(record.threshold)}. Every exported probability is calibrated."
    )
    if second_file.ask(view):
        inputs = (dataset, method, comparison)
        if trained := view.cached("final model", inputs, partial(_train, record), background=True):
            second_file.draw(view, trained, record.finish(trained))


def offer(view: View, files: Mapping[str, Callable[[], bytes]]) -> None:
    """Draw a link for each of these files."""
    lines = []
    for labels, about in OFFERS:
        if links := [link(view, n, label, files[n]) for n, label in labels.items() if n in files]:
            lines.append(tag("li", *links, tag("p", about)))
    view.add(tag("ul", *lines, class_="offers"), "main")


def _train(record: Record) -> Classifier:
    report_progress(0.0, "Training on every row")
    return record.train().classifier()
