"""A course and its steps, as docs/courses.md describes them."""

import hashlib
from dataclasses import dataclass, field

from core.utils.caching import cached

from . import text
from .conditions import Values, is_met

LETTERS = "ABCDEF"  # Of the choices.


@dataclass(frozen=True)
class Lesson:
    """One step: a question about a view or, if it has a goal, a task."""

    id: str
    page: str
    title: str = ""
    question: str = ""
    choices: list[str] = field(default_factory=list)
    correct: str = ""  # The letter of the right choice.
    hint: str = ""
    answer: str = ""  # Quotes the view's numbers in braces.
    misconception: str = ""  # A common wrong claim that this step puts right.
    scene: dict[str, str] = field(default_factory=dict)  # The settings of the question.
    reveal: dict[str, str] = field(default_factory=dict)  # Those that change with the answer.
    controls: list[str] | None = None  # The only controls to offer. None offers all.
    claims: list[str] = field(default_factory=list)  # Conditions that the answer asserts.
    goal: list[str] = field(default_factory=list)  # Conditions that solve the task.

    @property
    def has_reveal(self) -> bool:
        """Whether Page Down has an answer to show. A task's is its solution, if it has one."""
        return bool(self.reveal or (not self.goal and (self.answer or self.choices)))

    @cached
    def fingerprint(self) -> str:
        """Progress is kept under this: it follows a step that moves, but not a changed one."""
        asked = self.page, self.question, self.choices, self.goal, sorted(self.scene.items())
        return hashlib.sha256(ascii(asked).encode()).hexdigest()[:16]

    def holds(self, values: Values) -> bool:
        """Whether the answer is true of the view as it now stands."""
        return all(name in values for name in text.quoted(self.answer)) and all(
            is_met(claim, values) for claim in self.claims
        )

    def answer_from(self, values: Values) -> str:
        return text.fill(self.answer, values)


@dataclass(frozen=True)
class Course:
    title: str = ""
    language: str = ""  # A tag such as "zh", for fonts and screen readers.
    steps: dict[str, Lesson] = field(default_factory=dict)  # By id, in teaching order.
