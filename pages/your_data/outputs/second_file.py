"""Scoring a second file with a model, and testing the model on it if it holds outcomes."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import partial

from core import InputError
from core.model_selection.metric_table import METRICS
from core.tables.export.spreadsheet import beside, check_fits_workbook
from core.tables.frames.classifier import Classifier
from core.tables.frames.outcomes import Outcomes, check_outcomes
from core.tables.io.reading import Table
from core.utils.messages import counted, quoted
from pages.your_data.data_tab import preview, show_notes
from pages.your_data.file import File
from pages.your_data.uploads import SECOND, SecondFile, show_banner, take_second, uploads_of
from ui.controls.markup import tag
from ui.framework.view import View
from ui.plotting.formats import number
from ui.server.downloads import link

from .scored import Scored, describe_test, score_file

LINKS = {"scored.csv": "Scored rows", "scored.xlsx": "As xlsx", "scored-ranked.csv": "Ranked"}
PROMISED = ("roc_auc", "recall", "precision", "f1", "brier")


def ask(view: View) -> bool:
    """Draw the uploader, and say whether there is a file to score."""
    view.uploader("second", "Score a second file that has the same columns", "main")
    uploads = uploads_of(view)
    if view.pressed("undo-second"):
        uploads.scored = uploads.scored_before
    if view.pressed("undo-second") or view.pressed("dismiss-second"):
        take_second(view, uploads.scored)
    if view.pressed("undo-second") or view.pressed("keep-second"):
        uploads.scored_before = None
    if uploads.to_score is None:
        view.session_state.cache.pop("scores", None)
    return uploads.to_score is not None


def draw(view: View, model: Hashable, classifier: Classifier) -> None:
    """`model` stands for the classifier's weights, so that a new threshold scores nothing again."""
    file = uploads_of(view).to_score
    assert file is not None
    latest = SecondFile(file, tuple(file.chosen(view, SECOND).items()))
    if scored := _score_or_keep_last(view, latest, model, classifier):
        _show(view, scored, classifier)


def _score_or_keep_last(
    view: View, latest: SecondFile, model: Hashable, classifier: Classifier
) -> Scored | None:
    """A refusal leaves the last good result, beside the controls that may cure it."""

    def score(job: str, second: SecondFile) -> Scored | None:
        work = partial(score_file, second.file, dict(second.chosen), classifier)
        return view.cached(job, (second, model), work, background=True)

    uploads = uploads_of(view)
    try:
        scored = score("scores", latest)
    except InputError as error:
        text = f"{quoted(latest.file.name)} was not scored. {error}"
        show_banner(view, text, {}, "dismiss-second")
        _reading_controls(view, latest.file, None)
        if uploads.scored in (None, latest):
            return None
        assert uploads.scored is not None
        with suppress(InputError):  # The model may have changed since.
            return score("earlier scores", uploads.scored)
        return None
    if scored:
        view.session_state.cache.pop("earlier scores", None)
        if uploads.scored and uploads.scored.file is not latest.file:
            uploads.scored_before = uploads.scored
        uploads.scored = latest
        if before := uploads.scored_before:
            text = f"{quoted(latest.file.name)} took the place of {quoted(before.file.name)}."
            show_banner(view, text, {"undo-second": "Undo"}, "keep-second")
    return scored


def _reading_controls(view: View, file: File, table: Table | None) -> None:
    view.heading(f"How {quoted(file.name)} is read")
    with view.inside("readout"):
        file.draw_controls(view, SECOND, table)


def _show(view: View, scored: Scored, classifier: Classifier) -> None:
    frame, positive = scored.scores.frame, classifier.class_names[1]
    answers, files = scored.answers(classifier), scored.files(classifier)
    positives = int((answers["predicted"] == positive).sum())
    summary = (
        f"{quoted(scored.file.name)}: {positives:,} of {counted(len(frame), 'row')} "
        f"predicted {quoted(positive)}."
    )
    try:
        check_fits_workbook(len(frame), frame.shape[1] + answers.shape[1])
    except InputError as error:
        summary += f" {error}"
        del files["scored.xlsx"]
    links = (link(view, name, LINKS[name], make) for name, make in files.items())
    view.add(tag("ul", tag("li", *links, tag("p", summary)), class_="offers"), "main")
    view.add(preview(beside(answers.head(), frame.head()), "The first scored rows"), "main")
    check = partial(check_outcomes, classifier, scored.scores)
    outcomes = view.cached("outcomes", (scored, classifier.threshold), check)
    if outcomes:
        _show_test(view, outcomes, classifier)
    _reading_controls(view, scored.file, scored.table)
    show_notes(view, (*scored.table.notes, *scored.scores.notes))
    view.facts |= {"scored": len(frame), "called": positives}


def _show_test(view: View, outcomes: Outcomes, classifier: Classifier) -> None:
    view.heading(f"Tested on {counted(round(outcomes.counts.total), 'row')} with an outcome")
    show_promises(view, classifier, outcomes.metrics)
    view.prose(describe_test(outcomes, classifier))
    view.facts |= {f"test_{name}": value for name, value in outcomes.metrics.items()}


def show_promises(view: View, classifier: Classifier, measured: Mapping[str, float]) -> None:
    """What the model's cross-validation promised, beside what was `measured` since, if anything."""
    expected = classifier.saved.expected
    rows = [
        (
            METRICS[name].label,
            "{} to {}".format(*(number(end) for end in expected[name][1:])),
            *([number(measured[name])] if measured else []),
        )
        for name in PROMISED
        if name in expected
    ]
    view.table(("", "Promised", *["This file"] * bool(measured)), rows)
