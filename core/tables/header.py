"""Tell a table's names and data from the titles, units and footers around them."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high

from .cells import Row
from .missing import AMONG_VALUES

# Loosely, a number or a date: a digit, and no letter but those of 1e5 and 2024-01-31T09:00Z.
VALUE = re.compile(r"[\W_]*\d(?:[\W\d]|(?<=\d)[eETZ](?![^\W\d]))*")
TOTAL = re.compile(
    r"((grand|sub|overall) ?)?(totals?|totale|totaal|sum|summe|gesamt|average|mean)\W*"
    r"|(grand )?totals?\b.*[:)]",
    re.IGNORECASE,
)
YEAR = re.compile(r"(19|20)\d\d")
LATEST_HEADER = 50


class Sample:
    """A run of rows, and what its columns mostly hold. Any one row is judged against that."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.usual_fill = median_high([fill for row in rows if (fill := _fill(row))] or [0])
        full = [row for row in rows if not self.is_sparse(row)]
        self.counts = [Counter(column) for column in zip(*full, strict=True)]
        self.value_columns = [j for j, counts in enumerate(self.counts) if _mostly_values(counts)]

    def is_sparse(self, row: Row) -> bool:
        return 2 * _fill(row) <= self.usual_fill

    def is_data(self, row: Row) -> bool:
        """Values where the other rows have values or, with none to go by, the same labels."""
        if any(_is_word(row[j]) for j in self.value_columns):
            return False
        has_values = any(VALUE.fullmatch(row[j]) for j in self.value_columns)
        return has_values or 2 * self._familiar_cells(row) >= max(1, _fill(row))

    def is_names(self, row: Row) -> bool:
        """Words where the other rows have values, and no value anywhere."""
        has_words = any(_is_word(row[j]) for j in self.value_columns)
        return has_words and not any(map(VALUE.fullmatch, row))

    def is_units(self, row: Row) -> bool:
        """A second row of names, such as "kg, cm", that shares no label with the data."""
        return self.is_names(row) and not self._familiar_cells(row, self.value_columns)

    def is_footer(self, row: Row) -> bool:
        """A remark, or a row of totals. Beside a label of the data, Total is a brand."""
        if any(map(TOTAL.fullmatch, row)) and not self._familiar_cells(row, self.value_columns):
            return True
        return self.is_sparse(row) and not self.is_data(row)

    def find_start(self) -> tuple[int, bool]:
        """The table's first row, and whether it holds the names."""
        rows = self.rows[:LATEST_HEADER]
        if self.value_columns and (names := self._fullest_names(rows)) is not None:
            return names, True
        for start, row in enumerate(self.rows):
            if self.is_data(row) or not self.is_sparse(row):
                return start, not self.is_data(row) or self._is_numbering(row)
        return 0, True

    def _fullest_names(self, rows: list[Row]) -> int | None:
        """The last row of names that is fuller than all above it, or as full after a first gap."""
        found, fullest = None, 0
        after_gap = next((i + 1 for i in range(1, len(rows)) if not any(rows[i])), None)
        for i, row in enumerate(rows):
            distinct = len(set(row) - {""})
            fresh = i == after_gap and distinct == fullest and not self._familiar_cells(row)
            if (distinct > fullest or fresh) and not self.is_sparse(row):
                if self.is_names(row):
                    found = i
                elif found is not None and distinct > 1.5 * fullest:
                    found = None
            fullest = max(fullest, distinct)
        return found

    def _is_numbering(self, row: Row) -> bool:
        """Names such as 0, 1, 2 or 2019, 2020, 2021, above rows that do not count up."""
        return self._counts_up(row) and sum(map(self._counts_up, self.rows)) == 1

    def _counts_up(self, row: Row) -> bool:
        cells = [row[j] for j in self.value_columns if row[j]]
        fewest = 2 if all(map(YEAR.fullmatch, cells)) else 3
        if len(cells) < fewest or not all(cell.isdecimal() and len(cell) < 6 for cell in cells):
            return False
        steps = {int(b) - int(a) for a, b in pairwise(cells)}
        return len(steps) == 1 and min(steps) > 0

    def _familiar_cells(self, row: Row, skipped: list[int] | None = None) -> int:
        """How many of the row's cells also stand in their column in a row that differs."""
        copies = 0 if self.is_sparse(row) else self.rows.count(row)
        columns = set(range(len(row))).difference(skipped or ())
        return sum(self.counts[j][row[j]] > copies for j in columns if row[j])


def _fill(row: Row) -> int:
    return len(row) - row.count("")


def _is_word(cell: str) -> bool:
    return cell.lower() not in AMONG_VALUES and not VALUE.fullmatch(cell)


def _mostly_values(counts: Counter[str]) -> bool:
    values = sum(map(counts.__getitem__, filter(VALUE.fullmatch, counts)))
    markers = sum(count for cell, count in counts.items() if cell.lower() in AMONG_VALUES)
    return values > 0 and 2 * values >= counts.total() - markers
