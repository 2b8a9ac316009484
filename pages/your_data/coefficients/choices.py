"""What the user has chosen for the table of coefficients, and the controls that choose it."""

from dataclasses import dataclass, replace

from core.datasets.terms import Terms
from core.datasets.variables import Labels, Numbers, Variable
from core.logistic.penalty import strength_to_c
from core.preprocessing.encoders import OneHotEncoder
from core.tables.frames.prepare import TableDataset, with_named_terms
from core.tables.frames.regression import Regression
from ui.framework.jobs import report_progress
from ui.plotting.formats import significant

from ..study import COEFFICIENTS, Study, term_settings

PENALTIES = {f"{l2:g}": l2 for l2 in (0, 0.0001, 0.001, 0.01, 0.1, 1, 10)}
UNIT_RANGE = (1e-9, 1e12)


@dataclass(frozen=True)
class Choices:
    """Plain values, which do not refer to the view. Pairs start with a feature's name."""

    terms: Terms
    l2: float = 0.0
    firth: bool = False
    reference: tuple[tuple[str, str], ...] = ()
    units: tuple[tuple[str, float], ...] = ()

    def fit(self, dataset: TableDataset) -> Regression:
        dataset = with_named_terms(dataset, self.terms.splines, (), self.terms.interactions)
        return Regression(dataset, self.l2, self.firth, dict(self.reference), report_progress)


def key(study: Study, name: str = "") -> str:
    return study.key(COEFFICIENTS + name)


def read_choices(study: Study, dataset: TableDataset) -> Choices:
    """On any tab. The curves and interactions start as those of the model that scores."""
    query, reference, units = study.view.query, [], []
    for variable in dataset.variables:
        name = variable.name
        level, unit = key(study, f"reference:{name}"), key(study, f"unit:{name}")
        if isinstance(variable, Numbers) and unit in query.values:
            units.append((name, query.number(unit, *UNIT_RANGE, 1, integer=False)))
        elif level in query.values and query.values[level] in _levels(variable):
            reference.append((name, query.values[level]))
    values = dict.fromkeys(_inherited(study), "1") | query.values
    terms = term_settings.read(values, key(study), dataset.variables)
    firth = query.flag(key(study, "firth"))
    l2 = 0 if firth else PENALTIES[query.option("l2", PENALTIES, "0")]
    return Choices(replace(terms, logs=()), l2, firth, tuple(reference), tuple(units))


def choose_fit(study: Study, dataset: TableDataset) -> None:
    """The penalty is a list and not a slider, as each value is a fit to every row."""
    options = {
        text: f"{text} (C = {significant(strength_to_c(l2, len(dataset.y)), 2)})" if l2 else "None"
        for text, l2 in PENALTIES.items()
    }
    with study.view.inside("more"):
        if not study.view.switch(key(study, "firth"), "Firth's fit"):
            study.view.select("l2", "L2 penalty λ", options, "0")


def choose_variable(study: Study, dataset: TableDataset) -> str:
    """Draw the list of variables and the controls of the chosen one. Gives its name, if any."""
    view, variables = study.view, {variable.name: variable for variable in dataset.variables}
    options = {"": "All, side by side"} | {name: name for name in variables}
    if not (name := view.select(key(study, "variable"), "Plot and adjust", options, "")):
        return ""
    if isinstance(variable := variables[name], Labels):
        levels = {"": "Work it out"} | {level: level for level in _levels(variable)}
        view.select(key(study, f"reference:{name}"), "Reference level", levels, "")
    elif not _term_switch(study, Terms(splines=(name,)), "Let it curve (a spline)"):
        label = "Odds ratio per" + " so many days" * variable.is_date
        study.field(key(study, f"unit:{name}"), label, *UNIT_RANGE, 1)
    _choose_interactions(study, dataset, name)
    return name


def _choose_interactions(study: Study, dataset: TableDataset, name: str) -> None:
    """A switch for each that the variable has, and a list that adds one and then resets."""
    view, adding = study.view, key(study, "add")
    if (added := view.query.values.pop(adding, "")) in dataset.features:
        view.query.set(_term_key(study, Terms(interactions=((name, added),))), True)
    others = {feature: feature for feature in dataset.features if feature != name}
    for pair in read_choices(study, dataset).terms.interactions:
        if name in pair:
            other = others.pop(pair[pair[0] == name])
            _term_switch(study, Terms(interactions=(pair,)), f"Interacts with {other}")
    if others:
        view.select(adding, "Add an interaction with", {"": "Choose…"} | others, "")


def _term_switch(study: Study, term: Terms, label: str) -> bool:
    name = _term_key(study, term)
    return study.view.switch(name, label, default=name in _inherited(study))


def _term_key(study: Study, term: Terms) -> str:
    return term_settings.keys(term, key(study))[0]


def _inherited(study: Study) -> list[str]:
    return term_settings.keys(Terms(study.terms.curved, (), study.terms.interactions), key(study))


def _levels(variable: Variable) -> tuple[str, ...]:
    return OneHotEncoder.fit(variable).levels if isinstance(variable, Labels) else ()
