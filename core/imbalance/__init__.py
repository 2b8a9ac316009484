"""Ten ways to train on imbalanced classes, behind one call: `train`."""

from .ensemble import Ensemble, Member
from .registry import BASELINES, METHODS, Method, train
from .synthetic import Synthetic
from .task import Settings, Task
from .trained import Trained

__all__ = [
    "BASELINES",
    "METHODS",
    "Ensemble",
    "Member",
    "Method",
    "Settings",
    "Synthetic",
    "Task",
    "Trained",
    "train",
]
