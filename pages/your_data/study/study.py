"""Reading the file, and setting up the problem that the user's choices describe."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import pandas as pd

from core.datasets.outcome import Outcome
from core.datasets.terms import Terms
from core.datasets.variables import Variable
from core.tables.frames.choices import with_choices
from core.tables.frames.columns.extremes import name_values
from core.tables.frames.columns.features import review_columns
from core.tables.frames.columns.objections import Objection
from core.tables.frames.prepare import TableDataset, prepare_cases, with_named_terms
from core.tables.frames.rows.counts import Cases, write_out
from core.tables.frames.rows.units import find_unit, unit_objections
from core.tables.frames.target import read_outcome
from core.tables.io.reading import KINDS, Kind, Table
from core.utils.messages import listed, quoted
from ui.framework.view import View

from ..file import File
from . import term_settings
from .rows import Role, RowOptions
from .target import TargetControls

FOLDS, SEED = 5, 0
COEFFICIENTS = "coef:"  # starts the keys of the choices on the Coefficients tab
JOBS = ("doubts", "comparison", "dominant", "search", "coefficients", "terms", "curves", "decision")


class Study(TargetControls):
    """One drawing's work on a file. After a refusal, it still has whatever came before."""

    def __init__(self, view: View, file: File) -> None:
        super().__init__(view, file)
        self.table: Table | None = None
        self.is_asking = self.is_searching = False
        self.terms = Terms()
        self.objections: dict[str, Objection] = {}

    def settle(self) -> TableDataset | None:
        """Read the file, draw the target's controls, and set up the problem.

        It is None until the user has said what to predict, if the table does not make that plain.
        """
        self.table = table = self._read()
        kept = frozenset(name for name, tick in self._by_column("keep:").items() if tick == "1")
        readings = {name: kind for name, kind in self.kinds().items() if kind == "number"}
        read = (table, kept)  # Setting a kind reads the table again, so `table` covers that.
        frame = self.cached("frame", read, partial(with_choices, table.frame, kept, readings))
        self.target = self._choose_target(table)
        dataset = self._settle_question(frame, read) if self.target else None
        if dataset is None:
            self.is_asking = True
            self._stop_work()
            self.view.session_state.cache.pop(self.key("problem at work"), None)
        else:
            self.view.cached(self.key("problem at work"), dataset, self._stop_work)
        return dataset

    def _settle_question(self, frame: pd.DataFrame, read: Hashable) -> TableDataset | None:
        view, target, key = self.view, self.target, self.key("held_out")
        options = self.cached("row options", (read, target), partial(RowOptions.of, frame, target))
        cases = self._write_out(frame, read, options)
        options = options.without(cases.column)
        if (chosen := self._choose_positive(cases)) is None:
            return None
        outcome = self.cached(
            "outcome", (cases, target, chosen), partial(read_outcome, cases.frame, target, *chosen)
        )
        unit, time = options.chosen_unit_and_time(view, key)
        dataset = None
        try:
            unit = self._review_columns(cases, outcome, unit)
            features = tuple(filter(self.is_ticked, cases.frame.columns))
            inputs = (cases, outcome, features, unit, time)
            dataset = self.cached("problem", inputs, partial(self._prepare, *inputs))
        finally:  # These controls may be the cure for an error.
            options.draw_held_out(view, key, dataset.dependence if dataset else None)
        return self._with_terms(dataset)

    def _with_terms(self, dataset: TableDataset) -> TableDataset:
        """Terms were chosen for one target, and go when it does."""
        query = self.view.query
        if self.view.changed(self.key("target")):
            query.clear(*self.keys(*term_settings.STARTS))
        self.terms = terms = term_settings.read(query.values, self.prefix, dataset.variables)
        add = partial(with_named_terms, dataset, terms.splines, terms.logs, terms.interactions)
        return self.cached("problem with terms", (dataset, terms), add)

    def _write_out(self, frame: pd.DataFrame, read: Hashable, options: RowOptions) -> Cases:
        """A column that the user has ticked is a feature, and so no count."""
        view, key, use = self.view, self.key("counts"), self.key("use:")
        if self.file.sample:  # None has counts, and a link must not ask for millions of cases.
            return self.cached("cases", read, partial(Cases, frame))
        column = options.chosen_counts(view, key)
        ticked = tuple(n for n in frame.columns if view.query.values.get(use + n) == "1")
        inputs, cases = (self.target, column, () if column else ticked), None
        try:
            cases = self.cached("cases", (read, inputs), partial(write_out, frame, *inputs))
        finally:
            options.draw_counts(view, key, cases.column if cases else None)
        return cases

    def _review_columns(self, cases: Cases, outcome: Outcome, chosen: Role) -> str | Literal[False]:
        """Note the objections to each column, and give the one that names the units."""
        frame, unit = cases.frame, chosen
        if unit is None:
            unit = self.cached("unit", outcome, partial(find_unit, frame, outcome)) or False
        found = self.cached("objections", outcome, partial(review_columns, frame, outcome))
        if unit:
            inputs = (unit, bool(chosen))
            found = found | self.cached(
                "unit objections", (outcome, inputs), partial(unit_objections, frame, *inputs)
            )
        counts = {cases.column: Objection("it counts the cases")} if cases.column else {}
        self.objections = found | counts
        return unit

    def choices(self) -> list[str]:
        """The keys that hold a choice about the target, a column or a term."""
        names = ("target", "positive", "cut", "counts", "held_out", "use:", "kind:", "keep:")
        return self.keys(*names, *term_settings.STARTS, COEFFICIENTS)

    def is_ticked(self, name: str) -> bool:
        """The column's own tick, or else the one for all columns, or else the suggestion."""
        values, every = self.view.query.values, self.key("use:")
        choice = values.get(every + name, values.get(every))
        is_wanted = choice == "1" if choice in ("0", "1") else name not in self.objections
        return is_wanted and name != self.target

    def kinds(self) -> dict[str, Kind]:
        """The columns whose kind the user has set."""
        return {name: kind for name, kind in self._by_column("kind:").items() if kind in KINDS}

    def missing_codes(self, variables: Sequence[Variable]) -> dict[str, str]:
        """The codes and slips that were read as missing, in words, for each column with any."""
        codes = {self.target: self.offer.codes} if self.offer.codes else {}
        return codes | {v.name: name_values(v.missing_codes) for v in variables if v.missing_codes}

    def _by_column(self, start: str) -> dict[str, str]:
        values = self.view.query.values
        return {key.removeprefix(self.key(start)): values[key] for key in self.keys(start)}

    def _stop_work(self) -> None:
        """Whatever was under way for the problem before, on any tab, is no longer wanted."""
        for name in JOBS:
            self.view.session_state.cache.pop(self.key(name), None)

    def _read(self) -> Table:
        chosen, kinds = self.file.chosen(self.view, self.prefix), self.kinds()
        inputs = (self.file, tuple(chosen.items()), frozenset(kinds.items()))
        return self.cached("table", inputs, partial(self.file.read, chosen, kinds))

    def _prepare(
        self, cases: Cases, outcome: Outcome, features: tuple[str, ...], unit: Role, time: Role
    ) -> TableDataset:
        dataset = prepare_cases(cases, outcome, list(features), unit, time)
        omitted = dataset.frame.columns.drop([dataset.target, *dataset.features])
        notes = [
            f"Left out {quoted(name)}, as {self.objections[name].reason}."
            for name in omitted
            if name in self.objections
        ]
        if by_choice := [name for name in omitted if name not in self.objections]:
            notes.append(f"Left out by choice: {listed(by_choice)}.")
        return replace(dataset, notes=(*notes, *dataset.notes))
