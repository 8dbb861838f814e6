"""IP addresses and host names: which count as one visitor, and which stay within a home."""

import ipaddress
import socket
from contextlib import suppress

EVERYWHERE = ("", "0.0.0.0", "::")

# The likeliest to be a home's come first. 100.64.0.0/10 is what VPNs such as Tailscale use.
_PRIVATE = [
    ipaddress.ip_network(each)
    for each in (
        *("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "169.254.0.0/16"),
        *("127.0.0.0/8", "fc00::/7", "fe80::/10", "::1/128"),
    )
]
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home.arpa", ".internal")


def unmapped(address: str) -> str:
    """A socket for both families gives an IPv4 client's address as `::ffff:192.0.2.1`."""
    parsed = ipaddress.ip_address(address)
    return str(getattr(parsed, "ipv4_mapped", None) or address)


def network_of(address: str) -> str:
    """One subscriber has a whole /64 of IPv6."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address) and parsed.ipv4_mapped is None:
        return str(ipaddress.ip_network((int(parsed), 64), strict=False))
    return address


def is_ip_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return False


def is_private(host: str) -> bool:
    """Whether an address or a name means something only on this computer, or its own network."""
    if is_ip_address(host):
        return any(ipaddress.ip_address(host) in network for network in _PRIVATE)
    return "." not in host or host.lower().endswith(_LOCAL_DOMAINS)


def home_address() -> str:
    """This computer, as a phone on the same network finds it. Few phones could look up its name."""
    import psutil  # only a web club needs it

    running = [name for name, state in psutil.net_if_stats().items() if state.isup]
    addresses = [each for name in running for each in psutil.net_if_addrs().get(name, [])]
    found: list[str] = [each.address for each in addresses if each.family == socket.AF_INET]
    private = (ip for network in _PRIVATE for ip in found if ipaddress.ip_address(ip) in network)
    return next(private, None) or socket.gethostname()
