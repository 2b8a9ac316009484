"""What people and programs write in place of a value."""

import re
from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools
from .cells import flags

SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
DASHES = {"-", "--", "---", "–", "—"}
# Among labels the spelling must be exact: Na is sodium, and Nan and Null are names.
AMONG_LABELS = {
    *("", "?", ".", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "<NA>"),
    *("NaN", "nan", "NaT", "NULL", "null", "(null)", "\\N"),
    *DASHES,
    *SPREADSHEET_ERRORS,
}
# Among numbers or dates any letter case will do, and so will words that could be labels.
AMONG_VALUES = {marker.lower() for marker in AMONG_LABELS} | {
    *("none", "nil", "missing", "unknown", "not available", "n.d.", "-nan", "..", "...", "*"),
}


def missing_values(texts: pa.Array) -> Bools:
    """Which texts stand for a missing number or date."""
    return flags(pc.is_in(pc.ascii_lower(texts), pa.array(AMONG_VALUES)))


def missing_labels(labels: Collection[str]) -> set[str]:
    """The markers among a column's distinct labels, but for those that belong with the rest."""
    markers = AMONG_LABELS.intersection(labels)
    if "+" in labels:
        markers -= DASHES
    if markers & {"NA", "na"} and _are_place_codes(set(labels) - markers):
        markers -= {"NA", "na"}
    return markers


def _are_place_codes(labels: set[str]) -> bool:
    """Beside DE and ZA, NA is Namibia; beside EU or EMEA it is North America."""
    codes = {label.upper() for label in labels} - {"NO", "OK"}
    return 2 * sum(bool(re.fullmatch("[A-Z]{2}|EMEA|APAC|LATAM", code)) for code in codes) > len(
        codes
    )
