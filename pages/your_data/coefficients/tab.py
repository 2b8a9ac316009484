"""The Coefficients tab."""

from dataclasses import replace
from functools import partial

import pandas as pd

from core.tables.frames.prepare import TableDataset
from core.tables.frames.regression import Regression
from core.utils.messages import counted, listed, quoted
from ui.controls.markup import scroller, strong, tag
from ui.plotting.figure import Figure
from ui.plotting.formats import number

from ..data_tab import notes_list, one_page
from ..figures import baselines, coefficient_rows, forest_plot
from ..questions import reply, strip
from ..study import Study
from .choices import choose_fit, choose_variable, key, read_choices
from .effect_plot import effect_plot
from .words import NOT_THE_MODEL, about_effect, joint_tests


def draw(study: Study, dataset: TableDataset) -> None:
    view, variable = study.view, choose_variable(study, dataset)
    choose_fit(study, dataset)
    choices = read_choices(study, dataset)
    inputs = (dataset, replace(choices, units=()))  # A unit changes only how a fit is shown.
    if (fit := study.cached_job("coefficients", inputs, partial(choices.fit, dataset))) is None:
        return
    terms = study.cached("terms", (fit, choices.units), partial(fit.table, dict(choices.units)))
    notes = [*terms.attrs["notes"], *(study.table.notes if study.table else ())]
    if fit.remarks.reason_for_firth or choices.firth:
        label = "Back to maximum likelihood" if choices.firth else "Use Firth's fit"
        switch = {key(study, "firth"): str(int(not choices.firth))}
        strip(view, notes.pop(0), reply(view, label, switch, main=not choices.firth))
    figure, explanation = _plot(fit, terms, variable, len(dataset.y))
    if not (view.presenting and figure):
        shown = terms.iloc[one_page(view, study.key("terms"), "Terms", len(terms))]
        rows = scroller(coefficient_rows(shown, joint_tests(fit)), "Coefficients")
        remarks = "" if view.presenting else notes_list(notes)
        view.add(tag("div", rows, remarks, class_="terms"), "main")
    if figure:
        view.show(figure)
    deviances = (number(terms.attrs[name], 1) for name in ("deviance", "null_deviance"))
    view.prose("Deviance {}, against {} with no features.".format(*deviances), region="controls")
    if not variable and (levels := baselines(terms)):
        view.prose(f"Levels are set against {listed(levels)}.", region="controls")
    view.notice(explanation, "" if view.presenting else strong(f" {NOT_THE_MODEL}"))


def _plot(
    fit: Regression, terms: pd.DataFrame, variable: str, all_rows: int
) -> tuple[Figure | None, str]:
    """The chosen variable's effect, or else every odds ratio, and a sentence on how to read it."""
    positive, rows = fit.dataset.positive, terms.attrs["rows"]
    if variable in fit.features and (figure := effect_plot(fit.effect(variable), positive)):
        return figure, about_effect(fit, variable)
    if variable:
        return None, f"{quoted(variable)} has no estimate in this fit, so it has no plot."
    used = f"the {counted(rows, 'complete row')}" if rows < all_rows else "every row"
    return forest_plot(terms) if terms["per_sd"].notna().any() else None, (
        f"The plain model on {used}. One more unit of a column multiplies the odds of "
        f"{quoted(positive)} by its odds ratio, with the other columns held still."
    )
