"""The pages before the login, as a browser opens them and sends their forms."""

import json
import re
from typing import NamedTuple

from tests.server.test_admin import admin
from tests.web.clients import parse, text_of


class Answer(NamedTuple):
    status: int
    path: str  # after any redirect
    html: str

    @property
    def text(self):
        return text_of(parse(self.html.partition("</head>")[2].removesuffix("</html>")))

    @property
    def is_club(self):
        return self.status == 200 and 'id="view"' in self.html

    @property
    def nonce(self):
        return re.search(r'name="nonce" value="(\w+)"', self.html)[1]


async def fetch(http, path="/", method="GET", **options):
    async with http.request(method, path, **options) as reply:
        return Answer(reply.status, reply.url.path, await reply.text())


async def submit(http, path="/", **fields):
    page = await fetch(http, path)
    return await fetch(http, path, "POST", data={"nonce": page.nonce, **fields})


def invite(site, *arguments):
    """What `jambo admin invite --json` prints, with the `path` of its link."""
    printed = admin(site.host.data, "invite", "--json", *arguments)
    invitation = json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0]
    return invitation | {"path": re.sub(r"^\w+://[^/]+", "", invitation["url"])}


async def start_with(site, config, **limits):
    (site.host.data / "club.toml").write_text(config)
    await site.start(**limits)
    await site.lobby.store.database.drain()
    return site
