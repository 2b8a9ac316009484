"""A cached property is computed once for each object, and waits for no other object's."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from core.utils.caching import cached


def test_two_objects_compute_their_values_at_the_same_time_and_only_once():
    both_inside = Barrier(2, timeout=20)

    class Meeting:
        @cached
        def place(self):
            return both_inside.wait()

    meetings = [Meeting(), Meeting()]
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda meeting: meeting.place, meetings))
    assert sorted(places) == [0, 1] and [meeting.place for meeting in meetings] == places
