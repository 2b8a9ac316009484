"""Excel workbooks: from bytes to the cells of one sheet."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase, digits
from typing import IO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import pyarrow as pa
import python_calamine as calamine

from ..errors import InputError
from .cells import from_rows
from .limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, check_bytes, check_shape
from .numbers import TWO_WAYS
from .phrases import listed, quoted

Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # corners, as (row, column)

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CHUNK_BYTES = 2**20
# The address of a cell with content: one that is only formatted closes its own tag.
FILLED_CELL = re.compile(rb""" r=["']([A-Z]+\d+)["'][^>/]*>""")
READS_TWO_WAYS = re.compile(f"-?{TWO_WAYS}")


def is_workbook(data: bytes) -> bool:
    """Go by the first bytes, as files are often misnamed."""
    return data.startswith((ZIP, XLS))


def read_sheet(
    data: bytes, name: str, wanted: str | None, notes: list[str]
) -> tuple[pa.Table, str, tuple[str, ...]]:
    """One sheet's cells, its name and the names of all sheets.

    Unless one is wanted, it is the first that holds a table, with hidden sheets last.
    """
    with _refusing_damage(name):
        archive = _open_archive(data, name) if data.startswith(ZIP) else None
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in found)
        if not names:
            raise InputError(f"{quoted(name)} has no sheet of cells. Upload a table of data.")
        if wanted is not None and wanted not in names:
            raise InputError(f"There is no sheet {quoted(wanted)}. Choose from {listed(names)}.")
        found.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        sheet, merges = _first_table(book, archive, [wanted] if wanted else [s.name for s in found])
        cells = from_rows(_rows(sheet, merges, notes))
    if len(names) > 1:
        others = listed(other for other in names if other != sheet.name)
        notes.append(f"Read the sheet {quoted(sheet.name)}. The workbook also has {others}.")
    return cells, sheet.name, names


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise InputError(
            f"{quoted(name)} is locked with a password. Save a copy without one, and upload that."
        ) from None
    except (
        calamine.CalamineError,
        BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
    ):
        raise InputError(
            f"{quoted(name)} is damaged, or is not an Excel workbook. "
            "Save the table again as xlsx or CSV, and upload that."
        ) from None


def _open_archive(data: bytes, name: str) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            f"{quoted(name)} is a zip archive or a document other than an xlsx workbook. "
            "Unpack it or save the table as xlsx or CSV, and upload that."
        )
    unpacked = sum(member.file_size for member in archive.infolist())
    check_bytes(unpacked, MAX_UNPACKED_BYTES, "Unpacked, the workbook is")
    return archive


def _first_table(
    book: calamine.CalamineWorkbook, archive: ZipFile | None, names: list[str]
) -> tuple[calamine.CalamineSheet, Merges]:
    """The first sheet with two rows and two columns, or else the longest, and its merged cells."""
    small = []
    for name in names:
        may_merge = True
        if archive:
            with archive.open(_sheet_path(archive, name)) as xml:
                may_merge = _survey(xml)
        # Looking for merged cells takes a second pass over the sheet.
        sheet = book.get_sheet_by_name(name, load_merged_cells=may_merge)
        merges = sheet.merged_cell_ranges if may_merge else []
        if min(sheet.height, sheet.width) > 1:
            return sheet, merges
        small.append((sheet, merges))
    return max(small, key=lambda found: found[0].height)


def _sheet_path(archive: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    attributes = {sheet.get("name"): sheet.attrib for sheet in sheets}[name]
    link_ids = {key.rpartition("}")[2]: value for key, value in attributes.items()}
    target = {link.get("Id"): link.attrib["Target"] for link in links}[link_ids["id"]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _survey(xml: IO[bytes]) -> bool:
    """Whether a sheet may have merged cells. One whose furthest cells break a limit is refused.

    Loading a sheet fills the whole rectangle, so this comes first.
    The size that a sheet declares is no guide: it may be absent, stale or swollen by formatting.
    """
    rows = columns = 0
    text, may_merge = b"", False
    while chunk := xml.read(CHUNK_BYTES):
        text = text[-200:] + chunk
        may_merge |= b"mergeCell" in text
        if addresses := b" ".join(FILLED_CELL.findall(text)):
            letters = set(addresses.translate(None, digits.encode()).split())
            numbers = set(addresses.translate(None, ascii_uppercase.encode()).split())
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
            check_shape(rows, columns, MAX_SHEET_CELLS)
    return may_merge


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _rows(sheet: calamine.CalamineSheet, merges: Merges, notes: list[str]) -> Iterator[list[str]]:
    """Each row as text. A cell merged downwards gives its value to every row that it spans."""
    if sheet.start is None:
        return
    spans = [span for span in merges if span[0][1] == span[1][1]]
    merged: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in spans:
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged.setdefault(row, []).append(column - sheet.start[1])
    if merged:
        notes.append("A cell merged over several rows gave its value to each of them.")
    above: list[str] = []
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, values in enumerate(rows):
        texts = [value if type(value) is str else _as_text(value) for value in values]
        for column in merged.get(index, ()):
            if 0 <= column < len(above):
                texts[column] = above[column]
        yield (above := texts)


def _as_text(value: object) -> str:
    if type(value) is float:
        text = repr(value).removesuffix(".0")
        # A fourth decimal keeps a true number from being taken for thousands.
        return f"{text}0" if text[-4:-3] == "." and READS_TWO_WAYS.fullmatch(text) else text
    if isinstance(value, calamine.CellError):
        return value.value
    return str(value).upper() if isinstance(value, bool) else str(value)
