"""A client of the web club that needs no browser: it speaks what `static/main.js` speaks."""

import asyncio
import json
import secrets
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from aiohttp import WSMsgType

from tests.server.clients import until

VOID = {"br", "hr", "img", "input", "link", "meta", "wbr"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()
        self.handle_data = self.tree.data

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.tree.end(tag)


def parse(html):
    """As an `ElementTree` element."""
    parser = _Parser()
    parser.feed(f"<main>{html}</main>".replace("<wbr>", ""))  # it parts no words
    return parser.tree.close()


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def label_of(element):
    """What a person reads or hears of a control, without its key."""
    keys = {each.text for each in element.iter("kbd")}
    words = " ".join(" ".join(part for part in element.itertext() if part not in keys).split())
    others = [each.get(name) for each in element.iter() for name in ("aria-label", "placeholder")]
    return " ".join(filter(None, [words, *others]))


class SocketClient:
    def __init__(self, http, socket, tab):
        self.http = http
        self.socket = socket
        self.tab = tab
        self.is_frozen = False  # like the page on a locked phone, it answers no ping
        self._number = 0
        self.received = []  # every message, as it came
        self.state = {}  # the latest of each field of the updates
        self.regions = {}
        self.notices = []
        self.ended = None
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, http, address="", tab=None):
        """With the `tab` of an earlier client, it is that page connecting again by itself."""
        query = {"address": address, "tab": tab or secrets.token_hex(4)}
        query |= {"resume": 1} if tab else {}
        return cls(http, await http.ws_connect("/socket", params=query), query["tab"])

    @property
    def html(self):
        return "".join(self.regions.values())

    @property
    def text(self):
        return text_of(parse(self.html))

    @property
    def controls(self):
        """Those that can be used: a dialog covers the page beneath."""
        root = parse(self.regions.get("dialog") or self.html)
        return [
            each for each in root.iterfind(".//*[@data-control]") if "disabled" not in each.attrib
        ]

    def find(self, words):
        """The control with this name or label, or else the first whose label has these words."""
        controls = self.controls
        exact = [each for each in controls if words in (each.get("data-control"), label_of(each))]
        return next(iter(exact or [each for each in controls if words in label_of(each)]), None)

    async def until(self, condition, what="a change"):
        return await until(condition, lambda: f"{what} on\n{self.text}\nafter {self.notices}")

    async def see(self, words):
        await self.until(lambda: words in self.text, repr(words))

    async def see_no(self, words):
        await self.until(lambda: words not in self.text, f"{words!r} to leave")

    async def hear(self, words):
        """In a notice, or in the last words of the visit."""
        await self.until(
            lambda: any(words in each for each in (*self.notices, self.ended or "")), repr(words)
        )

    async def use(self, words, value=None):
        """Tap a control once it is there, or give a field or a form this value."""
        await self.until(lambda: self.find(words) is not None, f"the control {words!r}")
        control = self.find(words)
        value = control.get("value", "") if value is None else value
        await self.ask(control=control.get("data-control"), value=value)

    async def do(self, *steps):
        """Tap a control and wait for some words, and so on in turn."""
        for control, words in zip(steps[::2], steps[1::2], strict=True):
            await self.use(control)
            await self.see(words)

    async def press(self, *keys):
        for key in keys:
            await self.ask(key=key)

    async def send(self, **fields):
        """An input to the question that is shown, unless the fields name another."""
        shown = {name: self.state[name] for name in ("view", "question")}
        self._number = max(self._number, self.state["answered"]) + 1
        await self.socket.send_json(shown | {"number": self._number} | fields)

    async def ask(self, **fields):
        """Send an input, and wait for its answer."""
        await self.send(**fields)
        await self.until(
            lambda: self.state["answered"] == self._number or self.socket.closed, "an answer"
        )

    async def close(self):
        await self.socket.close()
        await self._reading

    async def _read(self):
        async for message in self.socket:
            if message.type is WSMsgType.TEXT:
                if "ping" not in (update := json.loads(message.data)):
                    self.received.append(message.data)
                    self._apply(update)
                elif not self.is_frozen:
                    await self.socket.send_json({})

    def _apply(self, update):
        self.state |= update
        self.ended = update.get("ended", self.ended)
        self.notices += [each["notice"] for each in update.get("effects", ()) if "notice" in each]
        known = self.regions | update.get("regions", {})
        self.regions = {name: known[name] for name in update.get("order", known)}
