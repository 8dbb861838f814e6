"""`club.toml`: what a host says about their club. Any mistake in it stops the command."""

import difflib
import ipaddress
import re
import socket
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    PlainValidator,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from jambo_tui.page import Refused
from jambo_tui.server import networks
from jambo_tui.server.delivery import is_apprise_url
from jambo_tui.settings import tidy_text

CONFIG_FILE = "club.toml"
DEFAULT_PORT = 2222

_MAX_BYTES = 64_000
_NAME_LENGTH = 40
_MISNAMED = re.compile(r"\.?club\s*(\(\d+\))?(\.(to?ml|tmol|txt|rtf|ini|conf|cfg|ya?ml)\s*)+", re.I)
_HOST = re.compile(r"\w[\w-]*(\.\w[\w-]*)*\.?")
# Narrower than the standard: Apprise would cut others short, and so write to somebody else.
_EMAIL_ADDRESS = re.compile(
    r"[\w-]+(\.[\w-]+)*(\+[\w-]+(\.[\w-]+)*)?@([a-z0-9]+(-+[a-z0-9]+)*\.)+[a-z]{2,}", re.I | re.A
)
_EMAIL_LENGTH = 100
_NTFY_LENGTH = 56  # with a topic, its QR code then fits a window of 80 by 24
_MOST_URLS = 5
_WEB_PORTS = {"http": 80, "https": 443}
_WANTED = {
    "bool": "true or false",
    "string": 'a text in quotes, like "this"',
    "int": "a whole number",
    "list": 'a list, like ["this", "that"]',
    "tuple": 'a list, like ["this", "that"]',
    "model": "a table, with its name in brackets on a line of its own",
}

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class Address(NamedTuple):
    host: str
    port: int | None = None  # None for the one that the server listens on

    def ssh_command(self, *options: str, user: str = "") -> str:
        port = [] if self.port in (None, 22) else ["-p", str(self.port)]
        return " ".join(["ssh", *options, *port, f"{user}@{self.host}" if user else self.host])

    def url(self, scheme: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port in (None, _WEB_PORTS[scheme]) else f":{self.port}"
        return f"{scheme}://{host}{port}"


def _address(value: object) -> Address:
    wanted = 'should be like "jambo.example.org" or "jambo.example.org:2222"'
    if not isinstance(value, str):
        raise ValueError(wanted)
    text = value.strip().removeprefix("ssh://").removesuffix("/")
    parts = re.fullmatch(r"(?:\[(.+)\]|([^:]+))(?::([0-9]{1,5}))?", text)
    host, port = (parts[1] or parts[2], parts[3]) if parts else (text, None)
    try:
        is_reachable = not ipaddress.ip_address(host).is_unspecified
    except ValueError:
        if not _HOST.fullmatch(host) or re.fullmatch(r"[\d.]+", host):
            raise ValueError(wanted) from None
    else:
        if not is_reachable:
            raise ValueError(f"is where friends reach the club; {host} belongs after --host")
    if port is not None and not 0 < int(port) < 65536:
        raise ValueError("should have a port from 1 to 65535")
    return Address(host, int(port) if port else None)


def _club_name(value: str) -> str:
    if "\n" in value.strip() or not 0 < len(name := tidy_text(value)) <= _NAME_LENGTH:
        raise ValueError(f"should be one line of 1 to {_NAME_LENGTH} characters")
    return name


def is_email_address(text: str) -> bool:
    """One bare address, which cannot be read as a list, a name or a further header."""
    return len(text) <= _EMAIL_LENGTH and _EMAIL_ADDRESS.fullmatch(text) is not None


def _sender(value: str) -> str:
    if not is_email_address(value.strip()):
        raise ValueError('should be only an address, like "jambo@example.org"')
    return value.strip()


def _mail_server(value: object) -> Address:
    with suppress(ValueError):
        if (address := _address(value)).port is not None:
            return address
    raise ValueError('should be a name and a port, like "smtp.example.org:587"')


def _ntfy_server(value: str) -> str:
    scheme, _, rest = value.strip().removesuffix("/").partition("://")
    if len(server := f"{scheme.lower()}://{rest}") > _NTFY_LENGTH:
        raise ValueError(f"should have at most {_NTFY_LENGTH} characters, to fit in a QR code")
    with suppress(ValueError):
        if re.fullmatch(r"https?://[\w.:\[\]-]+", server, re.A) and _address(rest):
            return server
    raise ValueError('should be like "https://ntfy.example.org", with no topic and no password')


def _web_url(value: str) -> str:
    """As a browser would name it in `Origin`."""
    scheme, _, rest = value.strip().lower().removesuffix("/").partition("://")
    wanted = 'should be like "https://jambo.example.org", with nothing after the name'
    if scheme not in _WEB_PORTS or "/" in rest:
        raise ValueError(wanted)
    try:
        host, port = _address(rest)
        host = host.encode("idna").decode().removesuffix(".")
    except ValueError:
        raise ValueError(wanted) from None
    if scheme == "http" and not networks.is_private(host):
        raise ValueError("should begin with https://, since http:// is only for a home network")
    return Address(host, port).url(scheme)


def _proxy(value: object) -> Network:
    with suppress(ValueError):
        network = ipaddress.ip_network(value.strip() if isinstance(value, str) else "")
        if network.prefixlen:  # or anyone could claim any address
            return network
    raise ValueError('should hold only IP addresses or networks, like ["127.0.0.1", "10.0.0.0/24"]')


def _apprise_urls(urls: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
    if len(urls) > _MOST_URLS:
        raise ValueError(f"should have at most {_MOST_URLS} URLs")
    for number, url in enumerate(urls, 1):
        if not is_apprise_url(url.get_secret_value()):
            raise ValueError(f"has a URL that Apprise does not accept: number {number} in the list")
    return urls


class ConfigTable(BaseModel):
    """Every table refuses unknown keys, or `members_only` could get lost under its heading."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class NtfyConfig(ConfigTable):
    server: Annotated[str, AfterValidator(_ntfy_server)]
    token: SecretStr = SecretStr("")


class EmailConfig(ConfigTable):
    server: Annotated[Address, PlainValidator(_mail_server)]
    sender: Annotated[str, AfterValidator(_sender)]
    user: str = ""
    password: SecretStr = SecretStr("")
    security: Literal["starttls", "ssl", "none"] | None = None

    @property
    def encryption(self) -> str:
        return self.security or ("ssl" if self.server.port == 465 else "starttls")

    @model_validator(mode="after")
    def _check_login(self) -> Self:
        if bool(self.user) != bool(self.password):
            raise ValueError("should have both a user and a password, or neither")
        return self


class AnnouncementsConfig(ConfigTable):
    urls: Annotated[tuple[SecretStr, ...], AfterValidator(_apprise_urls)] = ()


class WebConfig(ConfigTable):
    url: Annotated[str, AfterValidator(_web_url)] | None = None
    proxies: tuple[Annotated[Network, PlainValidator(_proxy)], ...] = ()


class ClubConfig(ConfigTable):
    name: Annotated[str, AfterValidator(_club_name)] = "Jambo club"
    address: Annotated[Address | None, PlainValidator(_address)] = None
    members_only: bool = False
    web: WebConfig = WebConfig()
    ntfy: NtfyConfig | None = None
    email: EmailConfig | None = None
    announcements: AnnouncementsConfig = AnnouncementsConfig()

    def public_address(self, listening: Address) -> Address:
        """Where players reach the club. What the file leaves out follows from where it listens."""
        if self.address is not None:
            return Address(self.address.host, self.address.port or listening.port)
        is_everywhere = listening.host in networks.EVERYWHERE
        return Address(socket.gethostname() if is_everywhere else listening.host, listening.port)

    def web_url(self, listening: Address) -> str:
        """Where browsers reach the club. Unless the file says, that is on its own network."""
        if self.web.url is not None:
            return self.web.url
        if listening.host not in networks.EVERYWHERE:
            return listening.url("http")
        named = self.address.host if self.address else None
        host = named if named and networks.is_private(named) else networks.home_address()
        return Address(host, listening.port).url("http")


_TABLES = ClubConfig, WebConfig, NtfyConfig, EmailConfig, AnnouncementsConfig
_KEYS = [key for table in _TABLES for key in table.model_fields]


def read_config(folder: Path) -> ClubConfig:
    """The defaults if there is no file. It raises `Refused`, which never quotes a value: that
    could be a password."""
    path = folder / CONFIG_FILE
    text = _text_of(path)
    try:
        return ClubConfig.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"{path}, {_syntax_problem(text, str(error))}") from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and its spelling is the cause.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise Refused(f"{path}, {_value_problem(text, first)}") from None
    except (RecursionError, ValueError):
        raise Refused(f"{path} has a value that is too long, or nested too deeply") from None


def _text_of(path: Path) -> str:
    try:
        names = [each.name for each in path.parent.iterdir()] if path.parent.is_dir() else []
        for name in names:
            if name != path.name and _MISNAMED.fullmatch(name):
                advice = f"rename it to {path.name}, or move it away"
                raise Refused(f"{path.with_name(name)} would not be read; {advice}")
        if path.name not in names:
            return ""
        if path.stat().st_size > _MAX_BYTES or not path.is_file():
            raise Refused(f"{path} should be a text file of at most {_MAX_BYTES // 1000} kB")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text; save it again, as UTF-8") from None
    except OSError as error:
        raise Refused(f"{error.filename or path}: {error.strerror}") from None


def _syntax_problem(text: str, message: str) -> str:
    cause, _, place = message.partition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[0]), len(lines)) if (found := re.search(r"\d+", place)) else len(lines)
    if not found:  # an open quote is noticed only at the end of the file
        unclosed = (at for at, line in enumerate(lines, 1) if _has_open_quote(line))
        number = next(unclosed, number)
    line = lines[number - 1]
    # Any other first word could be a password that has slipped onto a line of its own.
    key = re.match(rf"\W*([\w.-]{{1,40}}(?=\s+=)|(?:{'|'.join(_KEYS)})\b)", line, re.I)
    return f"line {number}{f' ({key[1]})' if key else ''}: {_advice(line, cause)}"


def _has_open_quote(line: str) -> bool:
    rest = re.sub(r"""#.*|"(\\.|[^"\\])*"|'[^']*'""", "", line)
    return "'" in rest or '"' in rest


def _advice(line: str, cause: str) -> str:
    """What is wrong, in clearer words than tomllib's own for the most common mistakes."""
    key, equals, value = (part.strip() for part in line.partition("="))
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "it is given twice"
    if line.startswith("{\\rtf") or "\0" in line:
        return "save the file as plain text, in UTF-8"
    if key.startswith("```"):
        return "remove the lines with ```"
    if key.startswith(("//", ";")):
        return "a comment starts with #"
    if re.search("[‘’“”„«»]", re.sub('"[^"]*"', "", line)):
        return 'use straight double quotes, like this: "'
    if not re.sub(r'"[^"]*"|\t', "", line).isprintable():
        return "it has an invisible character, or a special space; type the line again"
    if _has_open_quote(line):
        return "a quote is missing"
    if not equals and not key.startswith("["):
        return 'write each setting like this: name = "My club"'
    if re.match(r"(yes|no|on|off|true|false)\s*(#|$)", value, re.I) and "value" in cause:
        return "write true or false, in small letters"
    if re.match(r"[^\"'\[{#]", value) and not value.startswith(("true", "false")):
        return 'put a text in quotes, like "this"; a switch is true or false'
    return cause[:1].lower() + cause[1:]


def _value_problem(text: str, error: ErrorDetails) -> str:
    keys = [part for part in error["loc"] if isinstance(part, str)]
    place = 0
    for key in keys:
        assignment = re.compile(rf"""^[^#\n]*?(?<![\w-]){re.escape(key)}["']?\s*[=.\]]""", re.M)
        if found := assignment.search(text, place):
            place = found.start()
    kind = error["type"]
    if kind == "extra_forbidden":
        cause = _why_unknown(keys)
    elif kind == "missing":
        cause = "is missing"
    elif kind == "value_error":
        cause = str(error["ctx"]["error"])
    elif wanted := _WANTED.get(kind.partition("_")[0]) if kind.endswith(("type", "ing")) else None:
        cause = f"should be {wanted}"
    else:
        cause = f"is wrong: {error['msg']}"
    return f"line {text.count(chr(10), 0, place) + 1}: {'.'.join(keys)[:60]} {cause}"


def _why_unknown(keys: list[str]) -> str:
    *tables, key = keys
    if tables and key in ClubConfig.model_fields:
        return "belongs at the top of the file, above every [heading]"
    model: Any = ClubConfig
    for table in tables:
        kind = model.model_fields[table].annotation
        model = next(each for each in (kind, *get_args(kind)) if hasattr(each, "model_fields"))
    known = list(model.model_fields)
    if close := difflib.get_close_matches(key.lower(), known, n=1):
        return f"is not a setting; did you mean {close[0]}?"
    return f"is not a setting; there are {', '.join(known)}"
