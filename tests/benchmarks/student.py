"""A simulated user, who speaks to the server as the browser does but draws nothing."""

import json
import re
import time
from html.parser import HTMLParser

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from ui.live.host import FAULT


class Choices(HTMLParser):
    """The values that each control in some HTML can take."""

    def __init__(self, html):
        super().__init__()
        self.values, self.list = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self.list = self.values.setdefault(has["name"], [])
        elif tag == "option":
            self.list.append(has["value"])
        elif tag == "input" and "name" in has:
            self.values.setdefault(has["name"], []).extend(self.values_of(has))

    @staticmethod
    def values_of(has):
        if "data-stops" in has:
            return has["data-stops"].split()
        if has["type"] in ("range", "number"):
            low, high = float(has["min"]), float(has["max"])
            return [str(low + (high - low) * k / 20) for k in range(21)]
        return [has["value"]] if "value" in has else ["0", "1"]


class Student:
    def __init__(self, socket, name):
        self.socket, self.name = socket, name
        self.page_hash, self.faults, self.marked = "", [], set()

    async def open(self, path):
        """Go to a page. The server must remember this user's mark on it, and no other's."""
        message = BackMsg()
        message.rerun_script.page_name = path
        seconds = await self._exchange(message)
        expected = self.name if path in self.marked else None
        if self.scene["settings"].get("mark") != expected:
            self.faults.append(f"{self.name} was shown {self.scene['settings']}")
        return seconds

    async def change_something(self, rng):
        key, values = rng.choice(list(Choices(self.scene["html"]).values.items()))
        changes = {"mark": self.name, key: rng.choice(values)}
        events = [{"kind": "set", "name": k, "value": value} for k, value in changes.items()]
        report = {"id": str(rng.random()), "settings": self.scene["settings"], "events": events}
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_script_hash, rerun.fragment_id = self.page_hash, self.fragment
        rerun.widget_states.widgets.add(id=self.widget, json_value=json.dumps({"input": report}))
        self.marked.add(self.scene["path"])
        seconds = await self._exchange(message)
        if self.scene["answers"] != report["id"]:
            self.faults.append(f"{self.name} got an answer to something else")
        return seconds

    async def _exchange(self, message):
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv())
            element = reply.delta.new_element
            if reply.HasField("navigation"):
                self.page_hash = reply.navigation.page_script_hash
            elif element.HasField("bidi_component"):
                self.widget, self.fragment = element.bidi_component.id, reply.delta.fragment_id
                content = element.bidi_component.bytes
            elif element.HasField("exception"):
                self.faults.append(element.exception.message)
            elif reply.HasField("script_finished"):
                break
        seconds = time.perf_counter() - start
        self.scene = json.loads(content)
        if FAULT in self.scene["html"] or re.search(r"\bnan\b", self.scene["html"]):
            self.faults.append(f"/{self.scene['path']}?{self.scene['address']}")
        return seconds
