"""The files that are the same for everyone. Their folder is named after their content, so a
browser keeps them for good, and an upgrade brings new ones."""

import gzip
import hashlib
import json
from pathlib import Path

from aiohttp import web

from jambo_tui.art.palette import DAYLIGHT, MARKET
from jambo_tui.paths import STYLES
from jambo_tui.server.web import art

_SCRIPTS = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript", ".json": "application/manifest+json"}


class Assets:
    dark, light = MARKET["background"], DAYLIGHT["background"]

    def __init__(self, club: str) -> None:
        sheets = [path.read_text("utf-8") for path in sorted((STYLES / "web").glob("*.css"))]
        files = {path.name: path.read_bytes() for path in sorted(_SCRIPTS.glob("*.js"))}
        self.scripts = list(files)
        files["style.css"] = "\n".join([art.PALETTE_CSS, *sheets]).encode()
        files["manifest.json"] = json.dumps(self._manifest(club)).encode()
        self.folder = f"/static/{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"
        self._files = {name: (body, gzip.compress(body)) for name, body in files.items()}

    async def serve(self, request: web.Request) -> web.Response:
        folder, _, name = request.path.rpartition("/")
        if folder != self.folder or name not in self._files:
            raise web.HTTPNotFound
        body, compressed = self._files[name]
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = compressed, "gzip"
        kind = _TYPES[Path(name).suffix]
        return web.Response(body=body, headers=headers, content_type=kind, charset="utf-8")

    def _manifest(self, club: str) -> dict[str, object]:
        icons = [
            {"src": f"/art/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size in (192, 512)
        ]
        return {
            "name": club,
            "short_name": "Jambo",
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "background_color": self.dark,
            "theme_color": self.dark,
            "icons": icons,
        }
