"""What an update changes in the window, and what it leaves alone."""

import random

import pytest
from markupsafe import Markup

from ui.controls.markup import table, tag
from ui.controls.typeset import latex
from ui.server.assets import ADDRESS

MORPH = """async ([script, pages]) => {
    const { patchPage } = await import(script);
    const [root, plain] = [document.createElement("div"), document.createElement("div")];
    return pages.filter((html) => {
        patchPage(root, html);
        plain.innerHTML = html;
        return !root.isEqualNode(plain);
    });
}"""
# Drags λ through a zoom and a change of data, which must each be the end of the old pictures.
SKETCHES = """async (script) => {
    const { Plot } = await import(script);
    const { sketch } = await import(script.replace("plot.js", "sketch.js"));
    const pixels = (c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data;
    const onWhite = (data, i) => 255 + ((data[i] - 255) * data[i | 3]) / 255;
    const steps = [], original = Plot.prototype.sketch;
    Plot.prototype.sketch = function (axes) {
        original.call(this, axes);
        const afresh = document.createElement("canvas");
        const [width, height] = this.size.split(" ").map(Number);
        sketch(afresh, width, height, axes, this.traces, this.figure.layout.font.family);
        const [a, b] = [this.canvas, afresh].map(pixels);
        const gap = (i) => Math.abs(onWhite(a, i) - onWhite(b, i));
        const difference = a.reduce((most, _, i) => Math.max(most, gap(i)), 0);
        steps.push({ difference, pictures: this.layers.kept.length });
    };
    for (let i = 0; i < 12; i++) {
        if (i === 4) document.querySelector("[data-title='Zoom in']").click();
        const slider = document.querySelector(`[type=range][name=${i === 8 ? "noise" : "lambda"}]`);
        slider.stepUp(2);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((drawn) => slider.closest(".app").addEventListener("drawn", drawn));
    }
    return steps;
}"""
BUNCHES = """async (script) => {
    const { Frames } = await import(script), frame = () => new Promise(requestAnimationFrame);
    let latest = 0, drawn = [];
    const frames = new Frames(() => drawn.push(latest)), seen = [];
    for (const answers of [1, 2, 3]) {
        for (let i = 0; i < answers; i++) latest++, frames.drawInTurn();
        seen.push(await frame().then(() => [...drawn]));
        for (let i = 0; i < 10; i++) await frame();
    }
    return [...seen, drawn];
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


def markup_of_one_shape(rng):
    """As in a drag: a few values change, and now and then they bring or lose an element."""

    def either(usual, *others):
        return rng.choice(others) if rng.random() < 0.2 else usual

    word = [either("a", "b", "", "<b>", "&amp;", "1\r\n2", 'x="y"') for _ in range(4)]
    formula = latex(r"p = \frac{1}{#p}", p=either("1", "2", "3e−5", "+ 4", "none"))
    box = tag("input", value=word[0], disabled=either(False, True), data_unit=either("%", None))
    box = box.replace(Markup("<input"), Markup(either("<input", "<input hidden")))
    rows = [[word[1], formula], *either([], [["more", word[2]]])]
    return tag("label", box, word[3]) + table(["", "x"], rows, marked=either(None, 0, 1))


@pytest.mark.parametrize(
    "markup", [lambda rng: random_markup(rng, rng.sample("abcd", 4)), markup_of_one_shape]
)
def test_a_page_of_which_only_the_changes_are_parsed_is_the_whole_page(lab, markup):
    rng = random.Random(0)
    pages = [markup(rng) for _ in range(2000)]
    lab.page.goto(f"{lab.url}/_stcore/health")
    assert lab.page.evaluate(MORPH, [f"/{ADDRESS}/patch.js", pages]) == []


def test_a_sketch_from_kept_layers_is_the_sketch_painted_afresh(lab):
    page = lab.open("/boundary").page
    steps = page.evaluate(SKETCHES, f"/{ADDRESS}/plot.js")
    assert len(steps) == 12 and sum(step["pictures"] for step in steps) >= 6
    assert max(step["difference"] for step in steps) <= 8  # Of 255, for 8-bit blending.


def test_of_a_bunch_of_answers_one_frame_shows_the_first_and_the_next_the_last(lab):
    lab.page.goto(f"{lab.url}/_stcore/health")
    seen = lab.page.evaluate(BUNCHES, f"/{ADDRESS}/frames.js")
    assert seen == [[1], [1, 2], [1, 2, 3, 4], [1, 2, 3, 4, 6]]


def test_the_address_waits_until_a_slow_drag_has_rested(lab):
    assert lab.open("/sigmoid").page.evaluate(SLOW_DRAG) == ""
    assert lab.settle().address.endswith("?w=3")
