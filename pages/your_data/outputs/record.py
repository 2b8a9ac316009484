"""A finished study, from which each file is made."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from core.datasets.terms import Terms
from core.model_selection.expectations import expected_on_new_rows
from core.model_selection.term_search import Suggestion, search_terms
from core.tables.export.results import out_of_fold_answers
from core.tables.frames.classifier import Classifier
from core.tables.frames.prepare import TableDataset
from core.tables.frames.scoring import FinalModel, train_final, with_rule
from core.tables.io.reading import Table
from core.tables.io.typed import typed_cells
from core.utils.caching import cached

from ..coefficients import Choices
from ..file import File
from ..findings import Findings


@dataclass(frozen=True)
class Record:
    """All that the downloads are made from. Unlike a study, it does not refer to the view."""

    file: File
    table: Table
    dataset: TableDataset
    findings: Findings
    method: str
    own_threshold: float | None = None
    of_coefficients: Choices = field(default_factory=lambda: Choices(Terms()))
    choices: Mapping[str, str] = field(default_factory=dict)  # the page's, to resume with

    @cached
    def threshold(self) -> float:
        if self.own_threshold is not None:
            return self.own_threshold
        return self.findings.comparison.threshold(self.method, self.findings.goal)

    def train(self) -> FinalModel:
        return train_final(self.dataset, self.method, self.findings.comparison)

    def finish(self, classifier: Classifier) -> Classifier:
        """The trained classifier with this threshold, its promises, and how to read and resume."""
        found, dataset = self.findings, self.dataset
        expected = expected_on_new_rows(
            found.comparison, found.metric_table, found.goal, self.method, self.own_threshold
        )
        return with_rule(classifier, self.threshold, expected).replace(
            reading=self.table.decisions.for_model(dataset.features, dataset.target).to_dict(),
            choices=dict(self.choices),
        )

    @cached
    def classifier(self) -> Classifier:
        """What model.json holds."""
        return self.finish(self.train().classifier()).replace(table_digest=digest(self.file.data))

    @cached
    def suggestion(self) -> Suggestion | None:
        return search_terms(self.dataset, self.findings.comparison)

    def predictions(self, for_workbook: bool = False) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The user's cells, and what the held-out models made of each row."""
        dataset, comparison = self.dataset, self.findings.comparison
        added = out_of_fold_answers(dataset, comparison, self.method, self.threshold)
        if dataset.cases.column:  # A row of counts has a prediction for each of its cases.
            return dataset.frame, added
        return typed_cells(self.file.data, self.table, for_workbook=for_workbook), added


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
