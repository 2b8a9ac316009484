"""The threshold, in real Chromium."""


def test_the_matrix_follows_a_drag_and_a_rate_lights_its_cells(lab):
    before = lab.open("/evaluation").text(".confusion")
    lab.drag((0, 0), (-3, 0), release=False)
    assert lab.text(".confusion") != before
    lab.page.mouse.up()
    lab.settle().set("rate", "precision")
    assert lab.text(".confusion .top").startswith("TP")
    assert lab.text(".confusion .bottom").startswith("FP")
    assert lab.overflowing() == []
