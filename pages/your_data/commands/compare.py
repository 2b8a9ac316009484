"""`logit-lab compare`: from a file to a folder with the report, the tables and the model."""

import sys
from argparse import Namespace

from core import InputError
from core.model_selection.compare_methods import compare_methods
from core.tables.frames.prepare import TableDataset, prepare
from core.thresholds import Goal
from pages.your_data.findings import Findings
from pages.your_data.outputs.files import study_files
from pages.your_data.outputs.record import Record
from ui.controls.query_state import PRIVATE, as_text

from ..study import term_settings
from .terminal import progress_bar, read_file, reading_choices

QUESTION = (
    *("target", "positive", "features", "cut", "groups", "time", "weights"),
    *("splines", "logs", "interactions"),
)
GOAL_OF = {"recall": "recall", "miss_cost": "cost", "false_alarm_cost": "cost", "share": "budget"}
WRITTEN = (
    *("report.html", "model.json", "model.py", "model.sql"),
    *("predictions.csv", "ranked.csv", "comparison.csv", "coefficients.csv"),
)


def run(options: Namespace) -> None:
    """Write the report, the tables and the model to a folder, and print the verdict."""
    with progress_bar() as progress:
        progress(0.0, "Reading the file")
        file = read_file(options.file)
        table = file.read(reading_choices(options), {})
        dataset = prepare(table.frame, **{name: getattr(options, name) for name in QUESTION})
        goal = _goal(options, len(dataset.y))
        comparison = compare_methods(dataset, None, options.folds, options.seed, progress=progress)
        findings = Findings.of(comparison, goal)
        choices = _choices(options, dataset, goal)
        record = Record(file, table, dataset, findings, findings.verdict.method, choices=choices)
        files = study_files(record)
        progress(1.0, "Writing the files")
        contents = {name: files[name]() for name in WRITTEN}
    options.out.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (options.out / name).write_bytes(content)
    print(*dataset.notes, *comparison.notes, sep="\n", file=sys.stderr)
    print(findings.text(record.suggestion))


def _goal(options: Namespace, rows: int) -> Goal:
    """An option that belongs to one goal is enough to choose that goal."""
    values = {name: getattr(options, name) for name in ("recall", "miss_cost", "false_alarm_cost")}
    values["share"] = None if options.budget is None else options.budget / rows
    given = {name: value for name, value in values.items() if value is not None}
    names = {GOAL_OF[name] for name in given} | {options.goal} - {None}
    if len(names) > 1:
        raise InputError(f"These options ask for different goals: {', '.join(sorted(names))}.")
    return Goal(names.pop() if names else "f1", **given)


def _choices(options: Namespace, dataset: TableDataset, goal: Goal) -> dict[str, str]:
    """The page's settings that resume this study."""
    is_cut = dataset.cut is not None
    private = reading_choices(options) | {
        "target": dataset.target,
        "positive": "cut" if is_cut else f"={dataset.positive}",
        "cut": as_text(dataset.cut or 0),
        "budget": str(goal.rows_of(len(dataset.y))),
    }
    if options.features:
        private |= {"use:": "0"} | {f"use:{name}": "1" for name in dataset.features}
    if options.weights is not None:
        private["counts"] = f"count:{dataset.cases.column}" if options.weights else "one"
    if options.groups is not None or options.time is not None:
        unit, time = dataset.dependence.unit, dataset.dependence.time
        private["held_out"] = f"time:{time}" if time else f"unit:{unit}" if unit else "random"
    numbers = {"recall": goal.recall, "miss": goal.miss_cost, "alarm": goal.false_alarm_cost}
    numbers |= {"folds": options.folds, "seed": options.seed}
    shared = {"goal": goal.name} | {key: as_text(value) for key, value in numbers.items()}
    private |= dict.fromkeys(term_settings.keys(dataset.terms, ""), "1")
    return {PRIVATE + key: text for key, text in private.items()} | shared
