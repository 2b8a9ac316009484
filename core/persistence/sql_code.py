"""A saved model as one SQL query."""

import re
from collections.abc import Iterable, Sequence
from string import Template

from ..datasets.summaries import COMMON_CODES
from ..utils.messages import unused_names
from .formulas import MISSING_TEXTS, literal, sigmoid, spellings, stages
from .schema import Category, Number, SavedModel

# The user's text enters only in quotation marks, and never a comment.
QUERY = Template("""\
-- A logistic regression model, exported from Logit Lab. It scores the table or view new_rows.
-- Give a number as Logit Lab read it (12% as 0.12, with no unit or thousands mark), a date as
-- 2024-01-31, and a missing value as NULL. In SQLite it needs the functions EXP and LN.
WITH
missing_texts (value) AS (VALUES $missing),
common_codes (value) AS (VALUES $codes),
scored AS (
SELECT new_rows.*, (
$formula
) AS $probability
FROM new_rows
)
SELECT *, CASE WHEN $probability >= $threshold THEN $positive ELSE $negative END AS $predicted
FROM scored;
""")
PARTS_IN_A_SUM = 100  # SQLite refuses an expression that nests a thousand deep.
JULIAN_DAY_OF_1970 = 2440587.5


class _Sql:
    exp, log = "EXP", "LN"
    equals, is_missing = "=", "IS NULL"

    def choose(self, condition: str, then: str, otherwise: str) -> str:
        return f"(CASE WHEN {condition} THEN {then} ELSE {otherwise} END)"

    def look_up(self, level: str, values: Sequence[float]) -> str:
        cases = " ".join(f"WHEN {k} THEN {literal(value)}" for k, value in enumerate(values))
        return f"CASE {level} {cases} END"

    def total(self, parts: Sequence[str]) -> str:
        runs = (parts[k : k + PARTS_IN_A_SUM] for k in range(0, len(parts), PARTS_IN_A_SUM))
        return " + ".join("(" + "\n    + ".join(run) + ")" for run in runs)


def to_sql(model: SavedModel) -> str:
    """Every row of a table called new_rows, with its probability and its predicted class."""
    inputs = {f"x{j}": _cleaned(feature) for j, feature in enumerate(model.features)}
    formula = f"SELECT\n{_named(inputs)}"
    layers = stages(model, _Sql())
    if len(layers) == 3:  # Levels and gaps pass on, beside the scaled numbers.
        read = set(re.findall(r"x\d+", " ".join(layers[1].values())))
        layers[0] |= {name: name for name in inputs if name in read}
    for depth, stage in enumerate(layers):
        formula = f"SELECT\n{_named(stage)}\nFROM (\n{formula}\n) AS stage{depth}"
    taken = [model.target.name.lower(), *(feature.name.lower() for feature in model.features)]
    probability, predicted = map(_name, unused_names(["probability", "predicted"], taken))
    return QUERY.substitute(
        missing=", ".join(f"({_text(text)})" for text in MISSING_TEXTS),
        codes=", ".join(f"({literal(code)})" for code in COMMON_CODES),
        formula=f"SELECT {sigmoid('z', _Sql())}\nFROM (\n{formula}\n) AS calibrated",
        probability=probability,
        predicted=predicted,
        threshold=literal(model.threshold),
        positive=_text(model.target.positive),
        negative=_text(model.target.negative),
    )


def _cleaned(feature: Number | Category) -> str:
    cell = f"new_rows.{_name(feature.name)}"
    text = f"TRIM(CAST({cell} AS TEXT))"
    is_missing = f"{cell} IS NULL OR LOWER({text}) IN (SELECT value FROM missing_texts)"
    if isinstance(feature, Category):
        levels, ignores_case = spellings(feature)
        # Databases lower different alphabets, so the labels are lowered by the same function.
        folded = "LOWER({})" if ignores_case else "{}"
        cases = " ".join(f"WHEN {folded.format(_text(t))} THEN {k}" for t, k in levels.items())
        others = _Sql().choose(
            is_missing, str(feature.level_of_missing), str(feature.level_of_unseen)
        )
        return f"CASE {folded.format(text)} {cases} ELSE {others} END" if levels else others
    if feature.is_date:
        return f"JULIANDAY({cell}) - {JULIAN_DAY_OF_1970}"
    x = f"CAST({cell} AS DOUBLE PRECISION)"
    return _Sql().choose(" OR ".join([is_missing, *_is_code(x, feature)]), "NULL", x)


def _is_code(x: str, feature: Number) -> Iterable[str]:
    if feature.missing_codes:
        yield f"{x} IN ({', '.join(map(literal, feature.missing_codes))})"
    fences = zip(("<=", ">="), feature.summary.fences if feature.summary else (), strict=False)
    if far := [f"{x} {side} {literal(fence)}" for side, fence in fences if fence is not None]:
        yield f"(({' OR '.join(far)}) AND ABS({x}) IN (SELECT value FROM common_codes))"


def _named(formulas: dict[str, str]) -> str:
    return ",\n".join(f"  {formula} AS {name}" for name, formula in formulas.items())


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
