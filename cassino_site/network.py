"""What others on the network call this computer. Finding out sends nothing."""

import fcntl
import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

# The request for an interface's IPv4 address, which comes back in bytes 20 to 23.
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
# These lead only to this computer's own containers and virtual machines.
_BRIDGES = ("docker", "br-", "virbr", "podman", "lxcbr", "lxdbr")


def own_addresses() -> list[str]:
    addresses = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unconnected:
        for _, interface in socket.if_nameindex():
            with suppress(OSError):  # It has no address.
                reply = fcntl.ioctl(unconnected, _SIOCGIFADDR, interface.encode().ljust(256, b"\0"))
                address = IPv4Address(reply[20:24])
                if not (address.is_loopback or interface.startswith(_BRIDGES)):
                    addresses.append(str(address))
    return addresses


def own_names() -> list[str]:
    """With the endings that home networks add. Nobody can register a name under those."""
    name = socket.gethostname().lower().rstrip(".")
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name):
        return []
    short = name.partition(".")[0]
    return [name, short, *(f"{short}.{end}" for end in ("local", "lan", "home", "home.arpa"))]


def is_container() -> bool:
    return Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()
