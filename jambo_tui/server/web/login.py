"""The ways in: a newcomer's name, a player's code, and a link. Only a posted form changes
anything, since crawlers and chat programs fetch every link."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple

from aiohttp import web

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.admission import WRONG_CODE, Admission, ClientInfo
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.pages.invitations import preview_at, sit_down_at
from jambo_tui.server.store import browser_rows, server_row
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.browsers import LINK_ENDED
from jambo_tui.server.store.names import TAKEN
from jambo_tui.server.web.cookies import LoginCookie, browser_label
from jambo_tui.server.web.errors import ErrorPage
from jambo_tui.server.web.security import Peer
from jambo_tui.settings import NAME_LENGTH, tidy_text

log = logging.getLogger(__name__)

_REPEAT_SECONDS = 30.0
_NONCE_LENGTH = 32
_AFTER_LINK = "Log in with your code, or ask for a new link."


class Caller(NamedTuple):
    """A request that has passed the checks, and who its cookie stands for."""

    request: web.Request
    client: ClientInfo
    cookie: LoginCookie
    account: Account | None


class Login:
    def __init__(
        self, lobby: Lobby, admission: Admission, respond: Callable[..., web.Response]
    ) -> None:
        self._lobby = lobby
        self._admission = admission
        self._respond = respond
        self._browsers = lobby.store.browsers
        self._club_id = server_row.club_id(lobby.store.database.reader)
        self._recent: dict[tuple[str, ...], asyncio.Future[str]] = {}

    def identify(self, request: web.Request, peer: Peer) -> Caller:
        cookie = LoginCookie(self._club_id, peer.is_https)
        browser = browser_rows.id_of(cookie.read(request))
        account = self._browsers.account_of(browser)
        client = ClientInfo(None, "", peer.address, peer.network)
        if account is not None:
            client = client._replace(browser=browser)
        return Caller(request, client, cookie, account)

    def landing_page(
        self, caller: Caller, status: int = 200, problem: str = "", name: str = "", code: str = ""
    ) -> web.Response:
        is_open, network = not self._admission.is_members_only, caller.client.network
        return self._form(
            "landing.html",
            status,
            is_open=is_open,
            invitation=preview_at(self._lobby, caller.request.path[1:], network)
            if is_open
            else None,
            problem=problem,
            name=name,
            name_length=NAME_LENGTH,
            code=code,
        )

    async def submit(self, caller: Caller) -> web.Response:
        """The form is posted to the address that was opened, and leads back to it."""
        form = await _fields(caller.request)
        name, code = form.get("name", ""), form.get("code")
        if code is None and codes.may_be_mistyped_code(name):  # it must not become a name
            name, code = "", name
        if code is not None and codes.is_like_table_code(table := codes.normalized(code)):
            if not self._admission.is_members_only:
                return _redirect(f"join/{table}")
            problem = "That is a game's code. Log in with your own first."
            return self.landing_page(caller, 422, problem, code=code)
        address = caller.request.rel_url.raw_path
        if caller.account is not None and code is None:  # it has logged in, in another tab
            return _redirect(address)
        enter = (
            partial(self._join, name, "sit" in form)
            if code is None
            else partial(self._use_code, code)
        )
        try:
            return _logged_in(caller, await self._once(caller, form, enter), address)
        except Refused as refusal:
            problem = str(refusal)
            if problem == TAKEN:
                problem += " Choose another. If it is yours, use your code."
            elif problem == WRONG_CODE and "code" not in form:
                problem += " If you meant it as a name, choose one that looks less like a code."
            return self.landing_page(caller, 422, problem, name, code or "")

    async def link_page(self, caller: Caller) -> web.Response:
        """It uses the link up only when its button is pressed."""
        secret, is_posted = caller.request.match_info["secret"], caller.request.method == "POST"
        link = self._browsers.find_link(secret)
        owner = self._lobby.accounts.find(link.account) if link else None
        if caller.account is not None and owner in (None, caller.account):
            return _redirect("")
        try:
            if link is None or owner is None or not (link.is_open or is_posted):
                raise Refused(LINK_ENDED)
            self._admission.check_browser(caller.client, owner)
            if not is_posted:
                return self._form("welcome.html", 200, owner=owner, current=caller.account)
            form = await _fields(caller.request)
            return _logged_in(caller, await self._once(caller, form, self._use_link), "")
        except Refused as refusal:
            advice = [_AFTER_LINK] if str(refusal) == LINK_ENDED else []
            raise ErrorPage(410, "This link does not work", str(refusal), *advice) from None

    def _form(self, template: str, status: int, **values: object) -> web.Response:
        nonce = secrets.token_hex(_NONCE_LENGTH // 2)
        return self._respond(template, status, nonce=nonce, **values)

    async def _once(
        self,
        caller: Caller,
        form: dict[str, str],
        enter: Callable[[Caller], Coroutine[Any, Any, str]],
    ) -> str:
        """After a double tap, a browser reads only the second answer. So that gets the cookie of
        the first, by the random number which only this copy of the page has."""
        key = (caller.request.path, *form.values())
        if (entering := self._recent.get(key)) is None:
            entering = self._lobby.store.database.spawn(enter(caller))
            if len(form.get("nonce", "")) == _NONCE_LENGTH:
                self._recent[key] = entering
                entering.add_done_callback(partial(self._forget, key))
        return await asyncio.shield(entering)

    def _forget(self, key: tuple[str, ...], entering: asyncio.Future[str]) -> None:
        """A refusal is not kept: its cause may pass, and a stranger can send any number."""
        if entering.cancelled() or entering.exception():
            del self._recent[key]
        else:
            asyncio.get_running_loop().call_later(_REPEAT_SECONDS, self._recent.pop, key)

    async def _join(self, name: str, sits_down: bool, caller: Caller) -> str:
        account = await self._admission.create_browser_guest(caller.client, tidy_text(name))
        if sits_down:
            await sit_down_at(self._lobby, caller.request.path[1:], caller.client.network, account)
        return await self._browsers.log_in(account, browser_label(caller.request))

    async def _use_code(self, code: str, caller: Caller) -> str:
        client = self._admission.try_code(caller.client, code)
        if (account := self._lobby.accounts.with_code_hash(client.code_hash)) is None:
            log.warning("refused %s: wrong code", client.address)
            raise Refused(WRONG_CODE)
        self._admission.check_browser(client, account)
        return await self._browsers.log_in(account, browser_label(caller.request), client.browser)

    async def _use_link(self, caller: Caller) -> str:
        secret, label = caller.request.match_info["secret"], browser_label(caller.request)
        return await self._browsers.use_link(secret, label, caller.client.browser)


async def _fields(request: web.Request) -> dict[str, str]:
    is_utf8 = (request.charset or "utf-8").lower() == "utf-8"
    if request.content_type != "application/x-www-form-urlencoded" or not is_utf8:
        raise web.HTTPUnsupportedMediaType
    try:
        form = await request.post()
    except ValueError:
        raise web.HTTPBadRequest from None
    return {
        name: str(form[name]).strip() for name in ("nonce", "name", "code", "sit") if name in form
    }


def _redirect(address: str) -> web.Response:
    """With two slashes in front, it would be another site's address."""
    return web.Response(status=303, headers={"Location": "/" + address.lstrip("/\\")})


def _logged_in(caller: Caller, cookie: str, address: str) -> web.Response:
    caller.cookie.write(response := _redirect(address), cookie)
    return response
