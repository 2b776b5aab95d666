"""Where a room is found, and which names it answers to."""

from __future__ import annotations

import ipaddress
import socket
from contextlib import suppress
from functools import lru_cache
from urllib.parse import SplitResult, quote, urlsplit

from ...core.errors import BeanError, show
from ...core.text.words import tr
from ..storage.settings import Settings
from ..views import Invitation

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
#: Networks with these in their names lead to virtual machines or a VPN, and not to the class.
_UNLIKELY = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "vmware",
    "tun",
    "tap",
    "tailscale",
    "wg",
    "bridge",
    "vpn",
)

_PRIVATE = tr(
    "Only this computer can reach the room. Once it is shared, any device on this network "
    "can, and can join with the code."
)
_SHARED = tr(
    "Shared: any device on this network can reach the room, and join if it has the code. "
    "Names and answers cross the network unencrypted. Nobody can run code or open files "
    "through it."
)
_NO_NETWORK = tr("This computer is not on a network, so no other device can reach the room.")
_PROXIED = tr("Whoever can reach this address, and has the code, can join.")


def read_address(address: object) -> str:
    """The address that a proxy gives the room, ending in a slash. Empty for none."""
    if address == "":
        return ""
    parts = _split(address.strip()) if isinstance(address, str) and len(address) < 200 else None
    if not parts or parts.scheme not in ("http", "https") or parts.query or parts.fragment:
        raise BeanError(
            f'An address is written like "https://school.example/rooms/7b/", not {show(address)}.'
        )
    return f"{parts.scheme}://{parts.netloc.lower()}{quote(parts.path, '/%~@').rstrip('/')}/"


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        plain = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return None
    return parts if plain and all(c.isalnum() or c in ".-_:[]" for c in parts.netloc) else None


def _origin(parts: SplitResult) -> tuple[str, str | None, int]:
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def is_our_host(host: str, address: str) -> bool:
    """Any other name may be a stranger's, pointed at this computer to get round the browser."""
    parts = _split(f"//{host}")
    if parts is None or parts.hostname is None or parts.netloc != host:
        return False
    own = socket.gethostname().lower()
    names = {"localhost", own, f"{own.split('.')[0]}.local", urlsplit(address).hostname}
    try:
        return parts.hostname in names or bool(ipaddress.ip_address(parts.hostname))
    except ValueError:
        return False


def is_our_origin(origin: str, host: str, address: str) -> bool:
    """Whether the page that opened a connection is one that this room served."""
    parts = _split(origin)
    if parts is None or parts.scheme not in ("http", "https"):
        return False
    ours = (_split(f"{parts.scheme}://{host}"), _split(address))
    return any(our is not None and _origin(our) == _origin(parts) for our in ours)


def on_the_network() -> list[str]:
    """This computer's addresses, the likeliest first. Nothing is sent to find them."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found, usual = [], _default_route()
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                ip = ipaddress.ip_address(entry.address)
                if not ip.is_loopback:
                    unlikely = any(word in name.lower() for word in _UNLIKELY)
                    doubts = ip.is_link_local, unlikely, entry.address != usual, not ip.is_private
                    found.append((doubts, entry.address))
    return [address for _, address in sorted(found)]


def _default_route() -> str:
    """The address that this computer would send from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("198.51.100.1", 9))  # It is set aside for examples, and leads nowhere.
        return str(probe.getsockname()[0])
    return ""


def _at(host: str, settings: Settings) -> str:
    return f"http://{host}:{settings.port}/{quote(settings.path)}"


def for_the_teacher(settings: Settings) -> str:
    """On this computer where it can be, so that the secret crosses no network."""
    return settings.address + quote(settings.path) if settings.address else _at(LOOPBACK, settings)


def page_link(settings: Settings, page: str) -> str:
    """A browser never sends what follows the #, so no server or proxy can log it."""
    return f"{page}#{settings.secret if page == 'teacher' else settings.key(page)}"


def between(here: Settings, there: Settings) -> str:
    """What leads from one class's page to another's, by whatever name the server was reached."""
    return f"{'../' if here.path else './'}{quote(there.path)}"


def invitation(
    settings: Settings, network: list[str] | None, *, by_card: bool = False
) -> Invitation:
    """`network` is None for a room that is not shared."""
    chosen_first = sorted(network or [], key=lambda ip: ip != settings.network)
    reachable = [] if settings.address else [_at(ip, settings) for ip in chosen_first]
    address, *others = reachable or [for_the_teacher(settings)]
    exposure = _PRIVATE if network is None else _SHARED if network else _NO_NETWORK
    if settings.address and network is None:
        exposure = _PROXIED
    if settings.token is None:
        url = f"{address}?code={settings.link_code}"
    else:
        url = f"{address}?token={quote(settings.token, '')}" if settings.token else address
    return Invitation(
        url=url,
        address=_as_typed(address),
        others=list(map(_as_typed, others)),
        code=settings.code,
        by_card=by_card,
        qr=_qr_rows(url),
        shared=network is not None or bool(settings.address),
        exposure=exposure,
    )


def _as_typed(address: str) -> str:
    return address.removeprefix("http://").removesuffix("/")


@lru_cache(4)
def _qr_rows(url: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
