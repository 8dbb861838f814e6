"""Who a request comes from, whether it may be answered, and the headers of every answer."""

import ipaddress
import re
from typing import NamedTuple

from aiohttp import web

from jambo_tui.server import networks
from jambo_tui.server.config import CONFIG_FILE, ClubConfig
from jambo_tui.server.web.errors import ErrorPage

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]{1,253}))(?::[0-9]{1,5})?", re.ASCII)
_PROXY_HEADERS = (
    *("Forwarded", "Via", "X-Real-IP"),
    *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"),
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "frame-src 'none'; object-src 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, a form's Origin would be null
    "Server": "Jambo",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}
_HTTPS_ONLY = "Cross-Origin-Opener-Policy"  # over plain HTTP, a browser complains of it
_NOT_SET_UP = "This club is not set up for this address"
_IN_CONFIG = f"under [web] in {CONFIG_FILE}"


class Peer(NamedTuple):
    address: str  # the visitor's own, also behind a proxy
    is_https: bool

    @property
    def network(self) -> str:
        return networks.network_of(self.address)


class Security:
    def __init__(self, config: ClubConfig) -> None:
        self._proxies = config.web.proxies
        self._url = config.web.url or ""
        self._name = _name_in(self._url.partition("://")[2])

    def is_proxy(self, address: str) -> bool:
        return any(ipaddress.ip_address(address) in network for network in self._proxies)

    def peer_of(self, request: web.BaseRequest) -> Peer:
        """It raises `ErrorPage` if a proxy's word cannot be taken."""
        address = networks.unmapped(request.remote or "0.0.0.0")
        if not any(header in request.headers for header in _PROXY_HEADERS):
            return Peer(address, is_https=False)
        if not self.is_proxy(address):
            advice = f'The host can name it {_IN_CONFIG}: proxies = ["{address}"]'
            if not networks.is_private(address):
                advice = f"The host can add it to proxies, {_IN_CONFIG}."
            raise ErrorPage(403, _NOT_SET_UP, "You came through an unknown proxy.", advice)
        try:
            # Each proxy appends whom it heard from. What comes before that is the visitor's claim.
            for hop in reversed(_values(request, "X-Forwarded-For")):
                if not self.is_proxy(address := networks.unmapped(hop)):
                    break
        except ValueError:
            advice = "The host's proxy must send the visitor's IP address in X-Forwarded-For."
            raise ErrorPage(400, _NOT_SET_UP, advice) from None
        return Peer(address, _values(request, "X-Forwarded-Proto")[-1].lower() == "https")

    def check(self, request: web.BaseRequest, peer: Peer) -> None:
        """It raises `ErrorPage`."""
        host = request.headers.get("Host", "").lower()
        name = _name_in(host)
        # Any other name could be another site's, which its owner has pointed at this computer.
        if not name or not (
            name == self._name or networks.is_ip_address(name) or networks.is_private(name)
        ):
            advice = f"If the address is right, the host can set it as url, {_IN_CONFIG}."
            raise ErrorPage(421, _NOT_SET_UP, advice)
        if not peer.is_https:
            self._check_plain_http(peer, name)
        if request.method not in ("GET", "HEAD") or "Upgrade" in request.headers:
            origin = f"{'https' if peer.is_https else 'http'}://{host}"
            if request.headers.get("Origin", "").lower() != origin:
                raise ErrorPage(
                    403,
                    "That did not come from this club's page",
                    "Nothing was changed. Open the club, and try again there.",
                    f"If it happens again, the host should check url and proxies, {_IN_CONFIG}.",
                )

    def _check_plain_http(self, peer: Peer, name: str) -> None:
        has_https = self._url.startswith("https:")
        if networks.is_private(peer.address) and not (has_https and name == self._name):
            return
        raise ErrorPage(
            403,
            "This club needs a secure connection",
            f"Open {self._url}" if has_https else "Plain HTTP works only on the host's network.",
            f"The host's HTTPS proxy must be named in proxies, {_IN_CONFIG}, and must send "
            "X-Forwarded-For and X-Forwarded-Proto.",
        )


def add_headers(response: web.StreamResponse, is_https: bool) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if is_https:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    else:
        del response.headers[_HTTPS_ONLY]


def _name_in(host: str) -> str:
    """Without the port. It is empty if `host` is malformed."""
    return (found[1] or found[2]) if (found := _HOST.fullmatch(host)) else ""


def _values(request: web.BaseRequest, header: str) -> list[str]:
    return [each.strip() for each in ",".join(request.headers.getall(header, [])).split(",")]
