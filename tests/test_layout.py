"""Imports run one way, and the reference libraries stay out of the product."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
REFERENCES = {"sklearn", "imblearn", "statsmodels", "glum", "logit_lab", "tests", "app"}
BARRED = {
    "core": REFERENCES | {"core", "ui", "pages", "streamlit", "plotly"},  # Itself, but relatively.
    "ui": REFERENCES | {"pages"},
    "pages": REFERENCES,
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.split(".")[0]


@pytest.mark.parametrize("folder", BARRED)
def test_imports_run_one_way(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [
        (f.name, name) for f in files for name in imported_by(f) if name in BARRED[folder]
    ] == []
