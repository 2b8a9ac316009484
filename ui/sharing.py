"""Results that owe nothing to an upload, worked out once for all users."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools.func import lru_cache

from .view import View

T = TypeVar("T")

MOST_OF_A_KIND = 24


class Slot:
    """The place for one result. Whoever comes while it is being filled waits for it."""

    def __init__(self) -> None:
        self.is_full = False
        self._result: Any = None
        self._filling = threading.Lock()

    def fill(self, compute: Callable[[], T]) -> T:
        with self._filling:
            if not self.is_full:
                self._result = compute()
                self.is_full = True
        result: T = self._result
        return result


def slot(name: str, inputs: Hashable, public: bool) -> Slot:
    """The same slot for every user with equal inputs if `public`, and otherwise a new one."""
    return _shelf(name)(inputs) if public else Slot()


def keep(view: View, name: str, inputs: Hashable, compute: Callable[[], T], public: bool) -> T:
    """`view.keep`. A `public` result is also shared with every user who has equal inputs."""
    return view.keep(name, inputs, lambda: slot(name, inputs, public).fill(compute))


@lru_cache(maxsize=None)  # The names are fixed by the code.
def _shelf(name: str) -> Callable[[Hashable], Slot]:
    return lru_cache(maxsize=MOST_OF_A_KIND)(lambda inputs: Slot())
