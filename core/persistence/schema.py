"""The model file, field by field. It is a stored format: a change needs a new version."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from ..limits import MAX_DESIGN_COLUMNS, MAX_MEMBERS

FORMAT, VERSION = "logit-lab model", 1

Positive = Annotated[float, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Position = Annotated[int, Meta(ge=0, le=MAX_DESIGN_COLUMNS)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Summary(Struct, frozen=True, forbid_unknown_fields=True):
    """What a number looked like in training. The quantiles are rounded, so as to be no one's."""

    rows: Annotated[int, Meta(gt=0)]
    missing_share: Share
    quantiles: Annotated[tuple[float, ...], Meta(min_length=21, max_length=21)]
    fences: tuple[float | None, float | None]


class Number(Part, tag="number", frozen=True):
    """Its column is u = (x − mean) / spread, or 0 with no spread. A missing x is the median."""

    name: str
    is_date: bool
    missing_codes: tuple[float, ...]
    median: float
    mean: float
    spread: Positive | None
    indicates_missing: bool
    summary: Summary | None

    @property
    def width(self) -> int:
        return 1 + self.indicates_missing


class Category(Part, tag="category", frozen=True):
    """Label i has level i, and levels 1 to `width` have 0/1 columns. Rare labels are left out."""

    name: str
    labels: tuple[str, ...]
    missing_codes: tuple[float, ...]
    width: Annotated[int, Meta(ge=1, le=MAX_DESIGN_COLUMNS)]
    level_of_unseen: Position
    level_of_missing: Position
    shares: tuple[Share, ...]  # of the training rows: missing, then with each label

    def __post_init__(self) -> None:
        if max(len(self.labels) - 1, self.level_of_unseen, self.level_of_missing) > self.width:
            raise ValueError("A level has no column")
        if len(self.shares) not in (0, len(self.labels) + 1):
            raise ValueError("Each label needs a share")


class Spline(Part, tag="spline", frozen=True):
    feature: Position
    knots: tuple[float, ...]
    means: tuple[float, ...]
    spreads: tuple[Positive, ...]

    def __post_init__(self) -> None:
        is_rising = list(self.knots) == sorted(set(self.knots))
        is_whole = len(self.knots) == (self.width and self.width + 2)
        if not (is_rising and is_whole and len(self.spreads) == self.width):
            raise ValueError("A spline needs rising knots, and two fewer means and spreads")

    @property
    def width(self) -> int:
        return len(self.means)


class Logarithm(Part, tag="logarithm", frozen=True):
    feature: Position
    zero: float
    unit: Positive
    mean: float
    spread: Positive
    width: ClassVar[int] = 1


class Interaction(Part, tag="interaction", frozen=True):
    first: Position
    second: Position
    width: Position


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """One logistic regression, with a weight for each design column."""

    intercept: float
    weights: tuple[float, ...]


class Target(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    negative: str
    positive: str
    cut: float | None
    counts: str | None  # the column that said how many cases each row stood for

    def __post_init__(self) -> None:
        if self.negative == self.positive:
            raise ValueError("The two classes need different names")


class SavedModel(Struct, frozen=True, forbid_unknown_fields=True):
    """p = σ(slope·z + intercept), where z is the log-odds of the members' mean probability.

    The design columns are the features', in order, and then the terms'.
    """

    format: Literal["logit-lab model"]
    version: Literal[1]
    target: Target
    method: str
    threshold: Share
    features: Annotated[tuple[Number | Category, ...], Meta(min_length=1)]
    terms: tuple[Spline | Logarithm | Interaction, ...]
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MAX_MEMBERS)]
    calibration_slope: Positive
    calibration_intercept: float
    expected: dict[str, tuple[float, float, float]]  # on new rows, each with its 95% interval
    reading: dict[str, Any] | None = None  # how the training file was read
    choices: dict[str, str] = {}  # the settings of the Your data page
    table_digest: str = ""  # SHA-256 of the training file, by which the page knows it again

    def __post_init__(self) -> None:
        if len({feature.name for feature in self.features}) < len(self.features):
            raise ValueError("Two features have one name")
        if not all(map(self._fits, self.terms)):
            raise ValueError("A term does not fit its features")
        if {len(member.weights) for member in self.members} != {self.width}:
            raise ValueError(f"Each member needs {self.width} weights, one for each column")

    @property
    def width(self) -> int:
        return sum(f.width for f in self.features) + sum(term.width for term in self.terms)

    def _fits(self, term: Spline | Logarithm | Interaction) -> bool:
        features = dict(enumerate(self.features))
        if not isinstance(term, Interaction):
            return isinstance(features.get(term.feature), Number)
        first, second = features.get(term.first), features.get(term.second)
        return bool(first and second and term.width == first.width * second.width)
