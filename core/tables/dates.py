"""Dates in the usual spellings, with or without a time of day."""

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..arrays import Bools
from .cells import matches
from .distinct import Column, Distinct

Dates = NDArray[np.datetime64]

MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
DOTTED = r"\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d"
SLASHED = r"\d\d?[-/]\d\d?[-/](\d\d){1,2}"
NAMED = rf"\d\d?[- ]{MONTH}[- ](\d\d){{1,2}}|{MONTH} \d\d?,? \d{{4}}"
TIME = r"(,?[ T]\d\d?:\d\d.{0,20})?"
ZONED = r".*:\d\d(\.\d+)? ?[-+]\d\d(:?\d\d)?"
TIME_FORMATS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S %f", " %I:%M %p", " %I:%M:%S %p")
DAY_FIRST = ("%d %m %Y", "%d %m %y")
MONTH_FIRST = ("%m %d %Y", "%m %d %y")
MONTH_NAMED = ("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")


def look_like_dates(column: Distinct) -> bool:
    return column.mostly(matches(column.texts, f"({YEAR_FIRST}|{DOTTED}|{SLASHED}|{NAMED}){TIME}"))


def as_dates(column: Distinct) -> Column | None:
    """The column as dates, or None if that would take a guess or lose a value."""
    readings = _read_both_ways(column.texts)
    failures = [int((column.filled & np.isnat(reading)).sum()) for reading in readings]
    best = int(failures[1] < failures[0])
    strays = column.filled & np.isnat(readings[best])
    differing = column.filled & ~strays & (readings[0] != readings[1])
    if differing.any() and failures[0] == failures[1]:
        problem = f"{column.cite_first(differing)} may put the day or the month first"
        column.give_up(problem, "Write dates as 2024-01-31")
        return None
    remarks = column.missing_remarks(~column.filled)
    if strays.any():
        problem = f"{column.cite(strays)} is not a date"
        if not column.wanted:
            column.give_up(problem, "Set the column's kind to date")
            return None
        remarks.append(f"{problem}, and was read as missing")
    if differing.any():
        remarks.append(f"dates were read with the {('day', 'month')[best]} first")
    if matches(column.texts, ZONED).any():
        remarks.append("times were converted to UTC")
    return Column("date", readings[best][column.codes], remarks)


def _read_both_ways(texts: pa.Array) -> tuple[Dates, Dates]:
    """The dates if 01/02/2024 puts the day first, and if it puts the month first; NaT for none."""
    dates: Dates = np.full(len(texts), np.datetime64("NaT", "us"))
    written = pd.Series(texts, dtype="str")
    iso = matches(texts, YEAR_FIRST + TIME)
    dates[iso] = _parse(written[iso], "ISO8601")
    for shape, formats in ((YEAR_FIRST, ("%Y %m %d",)), (DOTTED, DAY_FIRST), (NAMED, MONTH_NAMED)):
        dates = _fill(dates, written, matches(texts, f"({shape}){TIME}"), formats)
    slashed = matches(texts, SLASHED + TIME)
    return _fill(dates, written, slashed, DAY_FIRST), _fill(dates, written, slashed, MONTH_FIRST)


def _fill(dates: Dates, written: "pd.Series[str]", among: Bools, formats: tuple[str, ...]) -> Dates:
    """`dates`, with its gaps among the given texts filled by the first format that fits."""
    dates, gaps = dates.copy(), np.flatnonzero(among & np.isnat(dates))
    if not len(gaps):
        return dates
    texts = written.iloc[gaps].str.replace(r"[-/., ]+", " ", regex=True)
    timed = texts.str.contains(":").any()
    for pattern in (day + time for day in formats for time in TIME_FORMATS if timed or not time):
        if len(gaps):
            dates[gaps] = _parse(texts, pattern)
            left = np.isnat(dates[gaps])
            gaps, texts = gaps[left], texts[left]
    return dates


def _parse(texts: "pd.Series[str]", pattern: str) -> Dates:
    parsed = pd.to_datetime(texts, format=pattern, errors="coerce", utc=True, cache=False)
    return parsed.dt.tz_localize(None).to_numpy("datetime64[us]")
