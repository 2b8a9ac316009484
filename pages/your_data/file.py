"""A user's file or a sample, and the choices about how it is read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from core import InputError, read_table
from core.datasets.samples import FOLDER, SAMPLES, Sample
from core.tables.io.formats.delimited import SEPARATORS
from core.tables.io.formats.workbooks import is_workbook, sheet_names
from core.tables.io.reading import Decisions, Kind, Table
from ui.framework.view import View

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (1252)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1255": "Hebrew (1255)",
    "cp1256": "Arabic (1256)",
    "cp1257": "Baltic (1257)",
    "cp874": "Thai (874)",
    "cp866": "Cyrillic (DOS 866)",
    "mac-roman": "Mac Roman",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean (949)",
}
READING = {
    "encoding": ENCODINGS,
    "separator": {name: name for name in SEPARATORS.values()},
    "header": {"0": "none", **{str(row): f"row {row}" for row in range(1, 101)}},
    "decimal": {".": "point", ",": "comma"},
}
LABELS = {
    "sheet": "Sheet",
    "encoding": "Encoding",
    "separator": "Separator",
    "header": "Header",
    "decimal": "Decimal mark",
}


@dataclass(eq=False)
class File:
    """`sheets` is kept here so that it can be offered even when the chosen sheet is refused."""

    name: str
    data: bytes = field(repr=False)
    sample: Sample | None = None
    sheets: tuple[str, ...] = ()

    def reading_options(self) -> dict[str, dict[str, str]]:
        """The wording of each value of each choice. A sample needs no choices."""
        if self.sample:
            return {}
        if not is_workbook(self.data):
            return READING
        sheets = {name: name for name in self.sheets}
        return {"sheet": sheets, "header": READING["header"], "decimal": READING["decimal"]}

    def chosen(self, view: View, prefix: str) -> dict[str, str]:
        """What the user has set in the reading controls whose keys start with `prefix`."""
        return {
            name: value
            for name, options in self.reading_options().items()
            if (value := view.query.option(prefix + name, options, ""))
        }

    def draw_controls(self, view: View, prefix: str, table: Table | None) -> None:
        """A row of lists, which say what was found if the file was read as a `table`."""
        decided = decisions(table) if table else {}
        with view.row():
            for name, options in self.reading_options().items():
                is_found = name in decided and prefix + name not in view.query.values
                automatic = f"{decided[name]} (found)" if is_found else "work it out"
                view.select(prefix + name, LABELS[name], {"": automatic, **options}, "")

    def read(
        self, chosen: Mapping[str, str], kinds: Mapping[str, Kind], like: Decisions | None = None
    ) -> Table:
        """`chosen` has values from `reading_options`. The rest follows `like`, or is worked out."""
        marks = {name: mark for mark, name in SEPARATORS.items()}
        try:
            table = read_table(
                self.data,
                self.name,
                sheet=chosen.get("sheet"),
                encoding=chosen.get("encoding"),
                separator=marks.get(chosen.get("separator", "")),
                header_row=int(chosen["header"]) if "header" in chosen else None,
                decimal=chosen.get("decimal"),
                kinds=kinds,
                like=like,
            )
        except InputError:
            if is_workbook(self.data) and not self.sheets:
                with suppress(InputError):
                    self.sheets = sheet_names(self.data, self.name)
            raise
        self.sheets = table.sheets
        return table


@cache
def sample_file(name: str) -> File:
    return File(SAMPLES[name].title, (FOLDER / f"{name}.csv").read_bytes(), SAMPLES[name])


def decisions(read: Table) -> dict[str, str]:
    """How the table was read, in the words of the controls."""
    decided = {
        "sheet": read.sheet,
        "encoding": read.encoding,
        "separator": SEPARATORS.get(read.separator or "", read.separator),
        "header": READING["header"].get(str(read.header_row), f"row {read.header_row}"),
        "decimal": READING["decimal"][read.decimal],
    }
    return {name: text for name, text in decided.items() if text}
