"""Results that owe nothing to an upload, worked out once for all users."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, TypeVar

from .view import View

T = TypeVar("T")

MOST_OF_A_KIND = 24


@cache
def shelf(name: str) -> Callable[[Hashable], list[Any]]:
    """Gives the place for the result of some inputs: a list that is empty, or starts with it."""
    return lru_cache(maxsize=MOST_OF_A_KIND)(lambda inputs: [])


def keep(view: View, name: str, inputs: Hashable, compute: Callable[[], T], public: bool) -> T:
    """`view.keep`. A `public` result is also shared with every user who has equal inputs."""

    def once() -> T:
        place = shelf(name)(inputs) if public else []
        if not place:
            place.append(compute())
        result: T = place[0]
        return result

    return view.keep(name, inputs, once)
