"""The cookie that keeps a browser logged in, and what the account page calls that browser."""

from aiohttp import web

from jambo_tui.server.store.browser_rows import BROWSER_SECONDS

# Each names the later ones too, so the order matters.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


class LoginCookie:
    def __init__(self, club_id: str, is_https: bool) -> None:
        # Cookies ignore ports, so each club has its own. The prefix keeps other subdomains off it.
        self._name = f"{'__Host-' * is_https}jambo-{club_id}"
        self._is_https = is_https

    def read(self, request: web.BaseRequest) -> str:
        return request.cookies.get(self._name, "")

    def write(self, response: web.StreamResponse, value: str) -> None:
        response.set_cookie(
            self._name,
            value,
            max_age=BROWSER_SECONDS,
            httponly=True,
            secure=self._is_https,
            samesite="Lax",  # with Strict, a link in a chat would arrive logged out
        )


def browser_label(request: web.BaseRequest) -> str:
    """Such as `Safari on iPhone`. None of the visitor's own text gets into it."""
    agent = request.headers.get("User-Agent", "")
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A browser")
    system = next((name for sign, name in _SYSTEMS.items() if sign in agent), None)
    return f"{browser} on {system}" if system else browser
