"""What makes each file that can be downloaded, by its name."""

from collections.abc import Callable

from core.tables.export.resampled import resampled_table
from core.tables.export.results import comparison_csv, ranked
from core.tables.export.spreadsheet import beside, to_csv, to_xlsx
from core.tables.frames.classifier import Classifier

from ..coefficients import chosen_table
from .record import Record
from .report import report


def study_files(record: Record) -> dict[str, Callable[[], bytes]]:
    comparison, goal = record.findings.comparison, record.findings.goal
    return {
        "report.html": lambda: report(record),
        **model_files(lambda: record.classifier),
        "predictions.csv": lambda: to_csv(beside(*record.predictions())),
        "predictions.xlsx": lambda: to_xlsx(beside(*record.predictions(for_workbook=True))),
        "ranked.csv": lambda: to_csv(ranked(*record.predictions())),
        "comparison.csv": lambda: comparison_csv(comparison, goal, corrected=True),
        "coefficients.csv": lambda: to_csv(chosen_table(record.dataset, record.of_coefficients)),
        "training-table.csv": lambda: to_csv(resampled_table(record.train())),
    }


def model_files(classifier: Callable[[], Classifier]) -> dict[str, Callable[[], bytes]]:
    """The model in its three forms."""
    return {
        "model.json": lambda: classifier().to_json(),
        "model.py": lambda: classifier().to_python().encode(),
        "model.sql": lambda: classifier().to_sql().encode(),
    }
