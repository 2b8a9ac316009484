"""A saved model as arithmetic that any language can hold.

Feature j arrives cleaned as xj: a number that may be missing, or the level of a category. Three
stages of named formulas then lead to the log-odds.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

from .schema import Category, Interaction, Logarithm, Member, Number, SavedModel, Spline

MAX_EXPONENT = 700.0  # e to any more would overflow
# What stands for a missing value in a cell of text, in lower case.
MISSING_TEXTS = ("", "?", ".", "-", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n")
SAME_AS = ({"1", "1.0", "true", "yes"}, {"0", "0.0", "false", "no"})

Stage = dict[str, str]


class Language(Protocol):
    """The few things that Python and SQL write differently."""

    exp: str
    log: str
    equals: str
    is_missing: str

    def choose(self, condition: str, then: str, otherwise: str) -> str: ...
    def look_up(self, level: str, values: Sequence[float]) -> str: ...
    def total(self, parts: Sequence[str]) -> str: ...


def stages(model: SavedModel, language: Language) -> list[Stage]:
    """The standardised numbers, each member's log-odds, and the calibrated log-odds `z`."""
    scaled = {
        f"u{j}": _standardised(f"x{j}", feature, language)
        for j, feature in enumerate(model.features)
        if isinstance(feature, Number)
    }
    members = {
        f"z{t}": language.total([*_products(model, member, language)])
        for t, member in enumerate(model.members)
    }
    pooled = "z0"
    if len(members) > 1:
        for_, against = (
            language.total([sigmoid(f"{sign}{z}", language) for z in members]) for sign in ("", "-")
        )
        pooled = f"({language.log}({for_}) - {language.log}({against}))"
    slope, intercept = map(literal, (model.calibration_slope, model.calibration_intercept))
    return [
        stage for stage in (scaled, members, {"z": f"{slope} * {pooled} + {intercept}"}) if stage
    ]


def sigmoid(z: str, language: Language) -> str:
    floor = literal(-MAX_EXPONENT)
    bounded = language.choose(
        f"{z} < {floor}", floor, language.choose(f"{z} > -{floor}", f"-{floor}", z)
    )
    return f"1.0 / (1.0 + {language.exp}(-{bounded}))"


def literal(value: float) -> str:
    """Every digit, and in brackets if negative, since two minus signs start a comment in SQL."""
    text = repr(float(value))
    return f"({text})" if text.startswith("-") else text


def spellings(feature: Category) -> tuple[dict[str, int], bool]:
    """The level of each way to write a label, and whether letter case is to be ignored."""
    ignores_case = len({label.lower() for label in feature.labels}) == len(feature.labels)
    levels = {label: level for level, label in enumerate(feature.labels)}
    others: dict[str, int] = {}
    codes = {f"{code:.15g}": feature.level_of_missing for code in feature.missing_codes}
    for label, level in (codes | levels).items():
        alike = next((same for same in SAME_AS if label.lower() in same), set())
        if label.removeprefix("-").isdecimal():
            alike = alike | {f"{label}.0", label.lstrip("0") or "0"}
        others |= dict.fromkeys(sorted(alike), level)
    taken = {label.lower() if ignores_case else label for label in levels}
    return levels | {k: v for k, v in (codes | others).items() if k not in taken}, ignores_case


def _standardised(x: str, feature: Number, language: Language) -> str:
    if feature.spread is None:
        return "0.0"
    filled = language.choose(f"{x} {language.is_missing}", literal(feature.median), x)
    return _scaled(filled, feature.mean, feature.spread)


def _products(model: SavedModel, member: Member, language: Language) -> Iterator[str]:
    """The intercept, and each design column times its weight. A category is one look-up."""
    yield literal(member.intercept)
    weights = iter(member.weights)
    for j, feature in enumerate(model.features):
        if isinstance(feature, Category):
            yield language.look_up(f"x{j}", [0.0, *(next(weights) for _ in range(feature.width))])
        else:
            yield from (f"{literal(next(weights))} * {c}" for c in _columns(model, j, language))
    for term in model.terms:
        yield from (f"{literal(next(weights))} * {c}" for c in _of_term(model, term, language))


def _columns(model: SavedModel, j: int, language: Language) -> list[str]:
    feature = model.features[j]
    if isinstance(feature, Number):
        gap = language.choose(f"x{j} {language.is_missing}", "1.0", "0.0")
        return [f"u{j}", gap][: feature.width]
    levels = range(1, feature.width + 1)
    return [language.choose(f"x{j} {language.equals} {level}", "1.0", "0.0") for level in levels]


def _of_term(
    model: SavedModel, term: Spline | Logarithm | Interaction, language: Language
) -> list[str]:
    if isinstance(term, Interaction):
        first, second = (_columns(model, j, language) for j in (term.first, term.second))
        return [f"{a} * {b}" for a in first for b in second]
    u = f"u{term.feature}"
    if isinstance(term, Spline):
        parts = zip(term.knots, term.means, term.spreads, strict=False)
        return [_scaled(_spline(u, knot, term.knots, language), *rest) for knot, *rest in parts]
    z = _scaled(u, term.zero, term.unit)
    logs = f"{language.log}(1.0 + {z})", f"-{language.log}(1.0 - {z})"
    return [_scaled(language.choose(f"{u} > {literal(term.zero)}", *logs), term.mean, term.spread)]


def _spline(u: str, knot: float, knots: Sequence[float], language: Language) -> str:
    """The truncated power basis, as `preprocessing.terms.Spline` states it."""
    *_, before_last, last = knots
    is_past = f"{u} > {literal(last)}"

    def cube(start: float) -> str:
        gap = f"({language.choose(is_past, literal(last), u)} - {literal(start)})"
        return language.choose(f"{u} > {literal(start)}", f"{gap} * {gap} * {gap}", "0.0")

    ratio, slope = (last - knot) / (last - before_last), 3 * (last - knot) * (before_last - knot)
    line = language.choose(is_past, f"{literal(slope)} * ({u} - {literal(last)})", "0.0")
    return f"{cube(knot)} - {cube(before_last)} * {literal(ratio)} + {line}"


def _scaled(column: str, mean: float, spread: float) -> str:
    return f"({column} - {literal(mean)}) / {literal(spread)}"
