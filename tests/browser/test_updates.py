"""What an update changes in the window, and what it leaves alone."""

import random

from ui.controls.markup import tag
from ui.server.assets import ADDRESS

MORPH = """async ([script, pages]) => {
    const { morphChanges } = await import(script);
    const [root, plain] = [document.createElement("div"), document.createElement("div")];
    return pages.filter((html) => {
        morphChanges(root, html);
        plain.innerHTML = html;
        return !root.isEqualNode(plain);
    });
}"""
# Longer than the pause after which the address is written, and with no answer after the first.
SLOW_DRAG = """async () => {
    const slider = document.querySelector("[type=range][name=w]"), app = slider.closest(".app");
    const move = (value) => {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
    await new Promise((drawn) => (app.addEventListener("drawn", drawn), move(2)));
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
    for (let i = 0; i < 20; i++) await new Promise((later) => (move(3), setTimeout(later, 20)));
    WebSocket.prototype.send = send;
    held.forEach((go) => go());
    return location.search;
}"""


def random_markup(rng, ids, depth=0):
    """Few ids and words, so that a part often returns unchanged, or under another parent."""
    name = ids.pop() if ids and rng.random() < 0.7 else None
    children = [random_markup(rng, ids, depth + 1) for _ in range(rng.randrange(3 - depth))]
    leaf = rng.choice(["", 'a > b id="c" <', tag("input", name="x"), tag("br")])
    return tag("div", *children, leaf, title="<>", id=name)


def test_a_page_of_which_only_the_changes_are_parsed_is_the_whole_page(lab):
    rng = random.Random(0)
    pages = [random_markup(rng, rng.sample("abcd", 4)) for _ in range(2000)]
    lab.page.goto(f"{lab.url}/_stcore/health")
    assert lab.page.evaluate(MORPH, [f"/{ADDRESS}/abridge.js", pages]) == []


def test_the_address_waits_until_a_slow_drag_has_rested(lab):
    assert lab.open("/sigmoid").page.evaluate(SLOW_DRAG) == ""
    assert lab.settle().address.endswith("?w=3")
