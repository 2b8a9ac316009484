"""A Chromium window that nothing listens in on, driven over the DevTools protocol.

Playwright copies every WebSocket message out of the pages that it drives. During a drag that
takes processor time from the app, as no user's browser does.
"""

import itertools
import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driver import chromium, free_port

SIZE = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
KEY_CODES = {"ArrowLeft": 37, "ArrowRight": 39}


@contextmanager
def windows():
    """Yields a function that opens a window with an empty cache, as a context manager."""
    port = free_port()
    with chromium(f"--remote-debugging-port={port}") as browser:
        send = browser.new_browser_cdp_session().send

        @contextmanager
        def open_window():
            profile = send("Target.createBrowserContext")  # Playwright leaves this one alone.
            target = send("Target.createTarget", profile | {"url": "about:blank"})["targetId"]
            with connect(
                f"ws://127.0.0.1:{port}/devtools/page/{target}", proxy=None, max_size=None
            ) as line:
                yield Window(line)
            send("Target.disposeBrowserContext", profile)

        yield open_window


class Window:
    def __init__(self, line):
        self.line, self.numbers = line, itertools.count()
        self.call("Emulation.setDeviceMetricsOverride", **SIZE)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Page.enable")

    def post(self, method, **params):
        """Send a command without waiting for it to be carried out."""
        number = next(self.numbers)
        self.line.send(json.dumps({"id": number, "method": method, "params": params}))
        return number

    def call(self, method, **params):
        number = self.post(method, **params)
        reply = next(r for r in map(json.loads, self.line) if r.get("id") == number)
        assert "error" not in reply and "exceptionDetails" not in reply["result"], reply
        return reply["result"]

    def evaluate(self, code):
        reply = self.call(
            "Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True
        )
        return reply["result"].get("value")

    def on(self, selector, function):
        """Call a JavaScript function on the list of the elements that match."""
        return self.evaluate(
            f"({function})([...document.querySelectorAll({json.dumps(selector)})])"
        )

    def box(self, selector, position=0):
        """Scrolls to an element. Gives its left edge, its width and the height of its middle."""
        element = f"all[{position}]"
        self.on(selector, f"all => {element}.scrollIntoView({{ block: 'nearest' }})")
        box = self.on(selector, f"all => {element}.getBoundingClientRect().toJSON()")
        return box["x"], box["width"], box["y"] + box["height"] / 2

    def click(self, selector, position=0, shift=0):
        left, width, y = self.box(selector, position)
        for action in ("Pressed", "Released"):
            self.mouse(action, left + width / 2 + shift, y)

    def fill(self, selector, value):
        """Give a slider or a list this value, as if the user had."""
        event = "new Event('input', { bubbles: true })"
        self.on(selector, f"([e]) => {{ e.value = {json.dumps(value)}; e.dispatchEvent({event}) }}")

    def mouse(self, action, x, y):
        """`action` is Pressed, Moved or Released."""
        held = {"button": "left", "buttons": int(action != "Released"), "clickCount": 1}
        self.post("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **held)

    def key(self, name):
        for action in ("rawKeyDown", "keyUp"):
            key = {"key": name, "code": name, "windowsVirtualKeyCode": KEY_CODES[name]}
            self.call("Input.dispatchKeyEvent", type=action, **key)
