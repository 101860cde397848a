"""The addresses by which friends join: each ends in one seat's secret."""

import secrets
import socket
from dataclasses import dataclass, field
from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
import segno

from printkit.core.findings import unusable

# Networks that virtual machines and containers make, which no phone is on.
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vmnet", "vbox", "virtual", "vmware", "hyper-v", "utun", "tun")


def unguessable_seed() -> int:
    """A small seed could be found from one's own hand."""
    return secrets.randbits(128)


@dataclass
class Links:
    """The host's secret comes first. `base` is known once the server listens."""

    secrets: list[str] = field(default_factory=list)
    base: str = ""

    def seat_for(self, people: int) -> None:
        """Keep the secrets that there are, for just so many people."""
        self.secrets = [*self.secrets, *(secrets.token_hex(16) for _ in range(people + 1))][: people + 1]

    def of(self, visitor: int) -> str:
        return f"{self.base.rstrip('/')}/{self.secrets[visitor]}"

    def picture(self, visitor: int) -> str:
        return _code(self.of(visitor))

    def visitor(self, secret: str) -> int | None:
        given = secret.encode(errors="replace")
        return next(
            (at for at, each in enumerate(self.secrets) if compare_digest(given, each.encode())), None
        )


@lru_cache(64)
def _code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))


def network_address() -> str:
    """Return this computer's address on its home network. Raises InputError."""
    found = [
        (
            any(word in name.casefold() for word in _VIRTUAL),
            not each.address.startswith("192.168."),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and (address := ip_address(each.address)).is_private
        if not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        message = "This computer seems to be on no home network. Join one, or give its address with --host."
        raise unusable("no-network", message, "--share")
    return str(min(found)[2])


def checked_url(url: str) -> str:
    """Raises InputError."""
    try:
        parts = urlsplit(url)
        is_plain = (
            parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment)
        )
    except ValueError:
        is_plain = False
    if not is_plain:
        raise unusable(
            "bad-option", f"'{url}' is no web address. Write it like https://cards.example.org.", "--url"
        )
    return url
