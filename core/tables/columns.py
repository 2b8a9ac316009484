"""Decide what kind of thing a column holds, and convert its cells."""

import unicodedata
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from . import dates, numbers
from .cells import flags, matches, name_rows, trim
from .missing import AMONG_LABELS, missing_labels, missing_values
from .phrases import listed, quoted

Kind = Literal["number", "category", "date", "text"]
Values = np.ndarray | pd.api.extensions.ExtensionArray
STRAY_SHARE = 0.1
FEW_NUMBERS = 10
FEW_LABELS = 20
TRIAL_TEXTS = 200
MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class Column:
    """A converted column. Each remark completes the sentence "In this column, ..."."""

    kind: Kind
    values: Values
    remarks: list[str] = field(default_factory=list)


def read_column(
    name: str, cells: pa.ChunkedArray, rows: Ints, convention: numbers.Convention, kind: Kind | None
) -> Column:
    """Convert the cells, which come from the file's `rows`, to `kind` or the kind that fits."""
    if kind in (None, "number") and not cells.null_count:
        values = numbers.plain_numbers(cells, convention.decimal)
        usable = values is not None and convention.certain and np.isfinite(values).all()
        if values is not None and usable and numbers.first_code(cells, values) is None:
            return Column("number", _narrow(values))
    column = _Texts(name, cells, rows, convention, kind)
    return column.as_numbers() or column.as_dates() or column.as_labels()


def _narrow(values: Floats) -> Values:
    whole = numbers.all_whole(values) and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values


class _Texts:
    """A column as its distinct texts, so that each is judged once. `codes` maps rows to texts."""

    def __init__(
        self,
        name: str,
        cells: pa.ChunkedArray,
        rows: Ints,
        convention: numbers.Convention,
        kind: Kind | None,
    ) -> None:
        self.name, self.rows, self.convention, self.kind = name, rows, convention, kind
        encoded = trim(cells).combine_chunks().dictionary_encode()
        self.texts, self.codes = encoded.dictionary, encoded.indices.to_numpy()
        self.counts = np.bincount(self.codes)
        self.filled = ~missing_values(self.texts)
        self.remarks: list[str] = []

    def as_numbers(self) -> Column | None:
        if self.kind not in (None, "number") or not self._may_be_numbers():
            return None
        values, remarks = self._plain_numbers(), list[str]()
        written = None
        if values is None:
            written = numbers.written_numbers(self.texts, self.convention.decimal)
            values = written.values
        strays = self.filled & np.isnan(values)
        if not self.kind and not self._are_quantities(values, strays):
            return None
        if written and not self._check_writing(written, remarks):
            return None
        self._remark_missing(~self.filled, remarks)
        for lost, why in ((strays, "not a number"), (np.isinf(values), "infinite")):
            if lost.any():
                remarks.append(f"{self._cite(lost)} is {why}, and was read as missing")
        values = np.where(np.isfinite(values), values, np.nan)
        return Column("number", _narrow(values[self.codes]), remarks)

    def as_dates(self) -> Column | None:
        if self.kind not in (None, "date"):
            return None
        if not self.kind and not self._mostly(dates.look_like_dates(self.texts)):
            return None
        readings = dates.read_dates(self.texts)
        failures = [self.filled & np.isnat(reading) for reading in readings]
        best = int(failures[1].sum() < failures[0].sum())
        strays, remarks = failures[best], list[str]()
        differing = ~strays & self.filled & (readings[0] != readings[1])
        if differing.any() and failures[0].sum() == failures[1].sum():
            problem = f"{self._cite(differing)} may put the day or the month first"
            return self._give_up(problem, "Write dates as 2024-01-31", "text")
        if strays.any():
            if not self.kind:
                return self._give_up(f"{self._cite(strays)} is not a date", "Correct it", "text")
            remarks.append(f"{self._cite(strays)} is not a date, and was read as missing")
        if differing.any():
            remarks.append(f"dates were read with the {('day', 'month')[best]} first")
        if dates.has_time_zone(self.texts):
            remarks.append("times were converted to UTC")
        self._remark_missing(~self.filled, remarks)
        return Column("date", readings[best][self.codes], remarks)

    def as_labels(self) -> Column:
        texts = self.texts.to_pylist()
        missing = flags(pc.is_in(self.texts, pa.array(missing_labels(texts), pa.string())))
        self._remark_missing(missing, self.remarks)
        if (kept := ~missing & flags(pc.is_in(self.texts, pa.array(AMONG_LABELS)))).any():
            self.remarks.append(f"{self._quote(kept)} was kept as a label, like those around it")
        if self.kind == "text" or (not self.kind and self._is_free_text(~missing)):
            cells = self.texts.take(pa.array(self.codes, mask=missing[self.codes]))
            return Column("text", pd.array(cells, dtype="str"), self.remarks)
        return Column("category", self._categories(texts, missing), self.remarks)

    def _categories(self, texts: list[str], missing: Bools) -> pd.Categorical:
        """Labels that differ only in letter case or spacing take their commonest spelling."""
        spellings: dict[str, str] = {}
        labels: list[str | None] = [None] * len(texts)
        for i in np.argsort(-self.counts, kind="stable").tolist():
            if not missing[i]:
                label = unicodedata.normalize("NFC", texts[i])
                labels[i] = spellings.setdefault(" ".join(label.casefold().split()), label)
        if len(spellings) < (~missing).sum():
            changed = ~missing & (np.array(labels, object) != np.array(texts, object))
            self.remarks.append(
                f"{self._quote(changed)} took the commonest spelling of the same label"
            )
        levels = pd.Index(sorted(spellings.values()), dtype="str")
        places = {level: i for i, level in enumerate(levels.tolist())}
        codes = np.array([places.get(label, -1) for label in labels])
        return pd.Categorical.from_codes(codes[self.codes], levels, validate=False)

    def _is_free_text(self, present: Bools) -> bool:
        """Many labels that seldom recur, or a few sentences that seldom do."""
        counts = self.counts[present]
        if len(counts) > FEW_LABELS and 2 * len(counts) > counts.sum():
            return True
        if len(counts) < 4 or np.median(counts) > 2:
            return False
        return bool(np.median(pc.count_substring(self.texts, " ").to_numpy()[present]) >= 3)

    def _may_be_numbers(self) -> bool:
        """A cheap first look, which spares columns of words the full grammar."""
        if self.kind or not self.filled.any():
            return True
        return self._mostly(matches(self.texts, r"\PL*(\pL{1,3}\PL+)?\pN.*|(?i:.?inf.*)"))

    def _plain_numbers(self) -> Floats | None:
        if not self.convention.certain:
            return None
        texts = pc.if_else(self.filled, self.texts, "nan")
        return numbers.plain_numbers(texts, self.convention.decimal)

    def _are_quantities(self, values: Floats, strays: Bools) -> bool:
        """Not codes, and not a short scale like 0, 1, 2, 3+, whose odd level is no slip."""
        read = ~np.isnan(values)
        if (code := numbers.first_code(self.texts, values)) is not None and self._mostly(read):
            self.remarks.append(
                f"codes like {quoted(self.texts[code].as_py())} were kept as written, "
                "since a number would lose digits"
            )
            return False
        good, bad = self.counts[read].sum(), self.counts[strays].sum()
        varied = read.sum() > min(FEW_NUMBERS, good / 2)
        if not bad or (varied and good > 2 * bad and bad <= max(1, STRAY_SHARE * (good + bad))):
            return True
        if good >= bad:
            self.remarks.append(
                f"{self._cite(strays)} is not a number, so all values were kept as written. "
                "Set the column's kind to number to read such cells as missing"
            )
        return False

    def _check_writing(self, written: numbers.Numbers, remarks: list[str]) -> bool:
        """Whether the numbers are in one unit. Any that read two ways must have been settled."""
        read = np.isfinite(written.values)
        units = set(written.units.filter(read).unique().to_pylist())
        # A bare number among prices is a price, but 5 among percentages may be 5% or 500%.
        if len(units) > 1 and matches(pa.array(units - {""}), numbers.CURRENCY).all():
            units.discard("")
        if len(units) > 1:
            one, other = (read & flags(pc.equal(written.units, unit)) for unit in sorted(units)[:2])
            problem = f"{self._cite(one, 1)} and {self._cite(other, 1)} differ in unit"
            self._give_up(problem, "Write every value in one unit", None)
            return False
        for mark, name in MARK_NAMES.items():
            if (guessed := written.guessed & flags(pc.match_substring(self.texts, mark))).any():
                if mark not in self.convention.certain:
                    raise InputError(
                        f"In {quoted(self.name)}, the {name} in {self._cite(guessed, 1)} may mark "
                        "decimals or thousands. Choose the decimal mark."
                    )
                role = "decimals" if mark == written.decimal else "thousands"
                remarks.append(f"the {name} in {self._cite(guessed, 1)} was taken to mark {role}")
        if written.decimal != self.convention.decimal:
            remarks.append(f"the decimal mark is a {MARK_NAMES[written.decimal]}")
        if units == {"%"}:
            remarks.append("percentages became fractions, so 50% is 0.5")
        elif any(units):
            remarks.append(f"the unit {listed(units)} was taken off the numbers")
        if (read & flags(pc.match_substring(self.texts, "("))).any():
            remarks.append("numbers in brackets were read as negative")
        return True

    def _give_up(self, problem: str, fix: str, instead: Kind | None) -> None:
        """Refuse if the kind was asked for; otherwise keep the cells as written, and say why."""
        if self.kind:
            raise InputError(
                f"In {quoted(self.name)}, {problem}. {fix}, or set the column's kind to text."
            )
        self.remarks.append(f"{problem}, so all values were kept as written. {fix} to change that")
        self.kind = instead

    def _remark_missing(self, missing: Bools, remarks: list[str]) -> None:
        if missing.all():
            remarks.append("there are no values")
        if missing.any() and (markers := missing & flags(pc.not_equal(self.texts, ""))).any():
            remarks.append(f"{self._quote(markers)} was read as missing")

    def _mostly(self, chosen: Bools) -> bool:
        return bool(0 < self.counts[self.filled].sum() <= 2 * self.counts[chosen].sum())

    def _quote(self, chosen: Bools) -> str:
        texts = self.texts.filter(chosen).to_pylist()
        return listed(texts) if len(texts) == 1 else f"each of {listed(texts)}"

    def _cite(self, chosen: Bools, most: int | None = None) -> str:
        """The chosen texts and where they stand in the file, or only the first `most` cells."""
        places = np.flatnonzero(chosen[self.codes])[:most]
        shown = np.bincount(self.codes[places], minlength=len(chosen)) > 0
        return f"{self._quote(shown)} ({name_rows(self.rows[places])})"
