"""The Data tab: how the file was read, its first rows, and each column's tick and kind."""

from collections.abc import Sequence

import pandas as pd

from core.datasets.variables import Labels
from core.tables.frames.prepare import TableDataset
from core.tables.io.reading import KINDS
from core.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from core.utils.messages import counted
from ui.controls.markup import join, scroller, table, tag
from ui.framework.view import View
from ui.plotting.formats import significant

from .findings import bullets
from .study import Study

PREVIEW_ROWS = 5
PAGE_LENGTH = 50
MAX_NOTES = 40
MAX_CELL = 40
LIMITS = (
    f"A file may have {MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. "
    "It stays in this server's memory, for you alone, and is never written to disk."
)


def tick_all(study: Study) -> None:
    """Act on the buttons that change every tick. It must come before the problem is set up."""
    view = study.view
    if view.pressed("suggested") or view.pressed("untick"):
        view.query.clear(*study.keys("use:"))
    if view.pressed("untick"):
        view.query.set(study.key("use:"), "0")


def draw(study: Study, dataset: TableDataset | None) -> None:
    view = study.view
    if not study.file.sample:
        with view.inside("main"):
            study.file.draw_controls(view, study.prefix, study.table)
    if study.table is None:
        _kinds_to_undo(study)
        return
    frame = study.table.frame
    view.heading(f"{counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}")
    show_notes(view, [*study.table.notes, *(dataset.notes if dataset else ())])
    if study.is_asking:
        view.notice("Choose the target and its positive class, here or on the Verdict tab.")
    with view.row():
        view.button("suggested", "Reset ticks")
        view.button("untick", "Untick all")
    names = list(frame.columns[one_page(view, study.key("columns"), "Columns", frame.shape[1])])
    view.add(preview(frame[names], "The first rows"), "main")
    view.prose(LIMITS, region="controls")
    inputs = (study.table, tuple(names))
    contents = study.cached("contents", inputs, lambda: [_contents(frame[name]) for name in names])
    variables = dataset.variables if dataset else ()
    coded = [v.name for v in variables if isinstance(v, Labels) and len(v.levels) > 2]
    kinds = {**study.table.kinds, **dict.fromkeys(coded, "category")}
    codes = study.missing_codes(variables)
    rows = [
        [
            _tick(study, name),
            _kind_list(study, name, kinds[name]),
            holds,
            join(_remark(study, name), _keep_tick(study, name, codes.get(name, ""))),
        ]
        for name, holds in zip(names, contents, strict=True)
    ]
    listing = scroller(table(("Use", "Kind", "Holds", "Remark"), rows), "The columns")
    view.add(tag("div", listing, class_="columns"), "main")


def one_page(view: View, key: str, label: str, length: int) -> slice:
    """Draw a list of pages, if there is more than one, and give the open one's positions."""
    pages = {
        str(start): f"{start + 1:,} to {min(start + PAGE_LENGTH, length):,} of {length:,}"
        for start in range(0, length, PAGE_LENGTH)
    }
    start = int(view.select(key, label, pages, "0")) if len(pages) > 1 else 0
    return slice(start, start + PAGE_LENGTH)


def preview(frame: pd.DataFrame, label: str) -> str:
    frame = frame.iloc[:PREVIEW_ROWS, :PAGE_LENGTH]
    rows = frame.itertuples(index=False, name=None)
    cells = [[str(number), *map(_cell, row)] for number, row in enumerate(rows, start=1)]
    listing = scroller(table(["Row", *map(_cell, frame.columns)], cells), label)
    return tag("div", listing, class_="preview")


def show_notes(view: View, notes: Sequence[str]) -> None:
    if notes:
        view.add(notes_list(notes), "readout")


def notes_list(notes: Sequence[str]) -> str:
    rest = [f"The report lists {len(notes) - MAX_NOTES:,} more."] * (len(notes) > MAX_NOTES)
    return scroller(bullets([*notes[:MAX_NOTES], *rest]), "Notes") if notes else ""


def _cell(value: object) -> str:
    if value is pd.NaT or value != value:
        return tag("span", "missing", class_="faint")
    text = f"{value:.7g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return text if len(text) <= MAX_CELL else text[:MAX_CELL] + "…"


def _tick(study: Study, name: str) -> str:
    state = {"checked": study.is_ticked(name), "disabled": name == study.target}
    box = tag("input", type="checkbox", name=study.key(f"use:{name}"), **state)
    return tag("label", box, _cell(name))


def _keep_tick(study: Study, name: str, codes: str) -> str:
    """A tick that takes back a column's codes and slips, or sets them aside again."""
    key = study.key(f"keep:{name}")
    is_kept = study.view.query.values.get(key) == "1"
    if not (codes or is_kept):
        return ""
    text = "Keep every value as typed" if is_kept else f"Keep {codes}, now read as missing"
    box = tag("input", type="checkbox", name=key, checked=is_kept)
    return tag("label", box, text, class_="kept-values")


def _contents(column: pd.Series) -> str:
    missing = int(column.isna().sum())
    if pd.api.types.is_numeric_dtype(column) and missing < len(column):
        text = f"{significant(column.min())} to {significant(column.max())}"
    else:
        text = counted(column.nunique(), "value")
    return tag("span", text, f", {missing:,} missing" if missing else "", class_="contents")


def _remark(study: Study, name: str) -> str:
    if name == study.target:
        return tag("b", "The target")
    if (objection := study.objections.get(name)) is None:
        return ""
    reason = objection.reason[0].upper() + objection.reason[1:]
    return tag("span", reason, class_=objection.is_leak and "leak")


def _kind_list(study: Study, name: str, found: str = "") -> str:
    key = study.key(f"kind:{name}")
    chosen = study.view.query.values.get(key)
    options = {"": "work it out" if chosen in KINDS else f"{found} (found)"}
    options |= {kind: kind for kind in KINDS}
    on = chosen if chosen in KINDS else ""
    items = (tag("option", text, value=v, selected=v == on) for v, text in options.items())
    return tag("select", *items, name=key, aria_label=f"Kind of {name}")


def _kinds_to_undo(study: Study) -> None:
    """With no table to list, a kind that may be the cause must still be within reach."""
    if rows := [(name, _kind_list(study, name)) for name in study.kinds()]:
        study.view.add(scroller(table(("Column", "Kind"), rows), "The kinds you set"), "main")
