"""CSV and its relatives: from bytes to cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from ..errors import InputError
from .cells import Row, from_rows, name_rows, stack
from .limits import MAX_COLUMNS, MAX_LINE_LENGTH, SPARE_ROWS, check_shape
from .phrases import quoted

# On a tie the earlier wins: commas and spaces are the likeliest to be part of a value.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SAMPLE_BYTES = 2**18
SAMPLE_LINES = 100
END_BYTES = 2**11
MARKUP = re.compile(rb'\s*(\{\s*["\\]|\[\s*[\[{]|<(\?xml|!doctype|html|table))', re.IGNORECASE)
SAVE_AS = "Save the table as CSV or as an Excel workbook, and upload that."

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))


def read_text(
    data: bytes, name: str, encoding: str | None, separator: str | None, notes: list[str]
) -> tuple[pa.Table, str, str]:
    """The file's cells, with the encoding and the separator that gave them."""
    text, encoding = _to_utf8(data, name, encoding)
    separator = separator or _find_separator(text)
    broken: list[int] = []
    cells = _split_cells(text, separator, broken)
    between = SEPARATORS.get(separator, quoted(separator))
    notes.append(f"Read as {encoding} text, with {between} between the cells.")
    if not encoding.lower().startswith(("utf", "ascii")):
        notes.append("If accents or other letters look wrong, choose another encoding.")
    if broken:
        notes.append(f"A quoted value runs over several lines in {name_rows(np.array(broken))}.")
    if cells.num_columns == 1:
        notes.append("Only one column was found. If there are more, choose another separator.")
    return cells, encoding, separator


def _to_utf8(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it was in."""
    encoding = encoding or chardet.detect(data, max_bytes=len(data), compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(
            f"{quoted(name)} is not text: it may be a picture, a PDF or an archive. {SAVE_AS}"
        )
    try:
        if encoding != "ascii" or not data.isascii():
            data = data.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError):
        raise InputError(
            f"{quoted(name)} cannot be read as {quoted(encoding)}. Choose another encoding."
        ) from None
    if MARKUP.match(data):
        raise InputError(f"{quoted(name)} holds JSON, HTML or other markup. {SAVE_AS}")
    return data, encoding


def _find_separator(text: bytes) -> str:
    """The separator that the file declares, or that cuts the most lines into equally many cells."""
    if declared := re.match(rb'"?sep=([\t -~])', text, re.IGNORECASE):
        return declared[1].decode()
    sample = text[:SAMPLE_BYTES].splitlines()
    lines = [
        line.decode(errors="ignore") for line in islice(filter(bytes.strip, sample), SAMPLE_LINES)
    ]
    agreeing = {separator: _agreeing_lines(lines, separator) for separator in SEPARATORS}
    spaced = agreeing.pop(" ")
    best = max(agreeing, key=agreeing.__getitem__)
    lone_column = all(re.fullmatch(r"-?[\d.]+(,\d+)?", line) for line in lines[1:])
    if 4 * agreeing[best] > len(lines) and not (lone_column and best not in lines[0]):
        return best
    if spaced > max(1, 0.9 * (len(lines) - 1)) and " " in lines[0].strip():
        return " "
    return ";" if agreeing[","] else ","


def _agreeing_lines(lines: list[str], separator: str) -> int:
    """How many lines share the commonest number of cells, among those that the separator cuts."""
    unquoted = (re.sub(r'"[^"]*"', "_", line) for line in lines)
    cuts = (
        len(line.split()) - 1 if separator == " " else line.count(separator) for line in unquoted
    )
    return max(Counter(filter(None, cuts)).values(), default=0)


def _split_cells(text: bytes, separator: str, broken: list[int]) -> pa.Table:
    """The cells of UTF-8 text. Rows that take several lines are added to `broken`.

    The csv module takes any row, and Arrow takes regular rows ten times as fast. So Arrow is
    offered the middle of the file, clear of titles and footers.
    """
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(f"{quoted(separator)} cannot be a separator. Choose one such as , or ;")
    start = text.find(b"\n", END_BYTES) + 1
    stop = text.rfind(b"\n", 0, -END_BYTES) + 1
    if 0 < start < stop and separator != " ":
        with suppress(_IrregularError):
            return _split_in_three(text, separator, start, stop)
    return from_rows(_records(text, separator, broken))


class _IrregularError(Exception):
    """The middle of a file is not one row a line, all of one length."""


def _split_in_three(text: bytes, separator: str, start: int, stop: int) -> pa.Table:
    lines, quoted = text.count(b"\n", start, stop), b'"' in text
    if quoted and f'{separator} "'.encode() in text:
        raise _IrregularError
    if not quoted:
        check_shape(lines - SPARE_ROWS, 1)
    # The last line of the middle is read twice, to be sure that the tail starts outside quotes.
    last = text.rfind(b"\n", 0, stop - 1) + 1
    broken: list[int] = []
    try:
        head, tail = (list(_records(end, separator, broken)) for end in (text[:start], text[last:]))
        width = max(1, len(head[-1]), len(tail[0]))
        check_shape(lines - SPARE_ROWS, width)
        middle = _regular_rows(memoryview(text)[start:stop], separator, width)
    except (pa.ArrowInvalid, InputError):
        raise _IrregularError from None
    if broken or len(middle) != lines:
        raise _IrregularError
    return stack([from_rows(head), middle, from_rows(tail[1:])])


def _regular_rows(text: memoryview, separator: str, width: int) -> pa.Table:
    names = [str(j) for j in range(width)]
    return pyarrow.csv.read_csv(
        pa.py_buffer(text),
        pyarrow.csv.ReadOptions(column_names=names, block_size=MAX_LINE_LENGTH),
        pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
    )


def _records(text: bytes, separator: str, broken: list[int]) -> Iterator[Row]:
    """Each row's cells. A quotation mark that would swallow the rows after it is refused."""
    taken: list[str] = []
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = split(_lines(text, separator, taken), strict=True)
    for row in count():
        line = reader.line_num + 1
        try:
            record = next(reader)
        except StopIteration:
            return
        except csv.Error:
            # Text after a closing mark is harmless while the row keeps to its line.
            record = next(split(taken[:1]))
            if len(taken) > 1:
                raise InputError(
                    f"Line {line} opens a quotation mark before {quoted(record[-1].strip())} "
                    "and does not close it. Close or delete the mark, and upload the file again."
                ) from None
        if len(taken) > 1:
            broken.append(row)
        taken.clear()
        yield record


def _lines(text: bytes, separator: str, taken: list[str]) -> Iterator[str]:
    """Each line, which is also added to `taken`, as is an empty one at the end of the file."""
    stream = io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")
    while line := stream.readline(MAX_LINE_LENGTH):
        if len(line) > MAX_COLUMNS:
            _check_line(line, separator)
        taken.append(line.strip(" \r\n") + "\n" if separator == " " else line)
        yield taken[-1]
    taken.append("")


def _check_line(line: str, separator: str) -> None:
    if '"' not in line and separator != " ":
        check_shape(1, line.count(separator) + 1)
    if len(line) == MAX_LINE_LENGTH:
        raise InputError(
            f"The line that starts {quoted(line)} is over the limit of {MAX_LINE_LENGTH:,} "
            f"characters. {SAVE_AS}"
        )
