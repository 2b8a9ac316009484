"""Giving the Your data page a file without a browser, as its uploader would."""

import time

from tests.pages.visit import Visit
from ui.files import File


def finished(visit):
    """The visit once no progress bar shows."""
    while visit.view.refresh_after:
        time.sleep(0.02)
        visit.press("refresh")
    return visit


def upload(data, name="table.csv", visit=None):
    visit = visit or Visit("your-data", tab="data")
    visit.memory.inbox["table"] = File(name, data)
    return finished(visit.send())
