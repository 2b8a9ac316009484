"""Ways to train on imbalanced classes, behind one call: `train`."""

from .ensemble import Ensemble
from .registry import BASELINES, METHODS, Method, default_methods, train
from .synthetic import Synthetic
from .task import Settings, Task
from .trained import Cleaning, Trained

__all__ = [
    "BASELINES",
    "METHODS",
    "Cleaning",
    "Ensemble",
    "Method",
    "Settings",
    "Synthetic",
    "Task",
    "Trained",
    "default_methods",
    "train",
]
