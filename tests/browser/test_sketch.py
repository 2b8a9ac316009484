"""A figure in motion is drawn by our canvas, and at rest by Plotly. The change must not show."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter

from app import TOPICS

FOLDED_SURFACE = "boundary?tab=surface&data=moons&degree=4"
NEVER_SETTLE = """() => {
    const later = setTimeout;
    window.setTimeout = (action, ms, ...rest) => (ms === 300 ? 0 : later(action, ms, ...rest));
}"""
SHOW_AGAIN = """() => document.querySelector("[name=present]")
    .dispatchEvent(new Event("input", { bubbles: true }))"""


def picture(lab):
    """Blurred a little, since the two smooth their edges differently."""
    image = Image.open(io.BytesIO(lab.page.locator(".figures").screenshot())).convert("RGB")
    return np.asarray(image.filter(ImageFilter.GaussianBlur(1.5)), float)


@pytest.mark.parametrize("address", [*(page.path for page in TOPICS[:-1]), FOLDED_SURFACE])
def test_the_sketch_looks_like_plotlys_drawing(lab, address):
    lab.open(f"/{address}").page.wait_for_function("!document.querySelector('.moving')")
    at_rest = picture(lab)
    lab.page.evaluate(NEVER_SETTLE)
    lab.page.evaluate(SHOW_AGAIN)
    lab.page.wait_for_selector(".plot > .moving")
    changed = np.abs(picture(lab.settle()) - at_rest).max(axis=2) > 40
    assert changed.mean() < 0.001
