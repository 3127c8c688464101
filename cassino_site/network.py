"""What others on the network call this computer. Finding out sends nothing."""

import re
import socket
from ipaddress import ip_address
from pathlib import Path

import psutil


def own_addresses() -> dict[str, str]:
    """Each IPv4 address that is in use, with the name of its interface."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return {
        each.address: interface
        for interface, addresses in psutil.net_if_addrs().items()
        if interface in running
        for each in addresses
        if each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    }


def own_names() -> list[str]:
    """With the endings that home networks add. Nobody can register a name under those."""
    name = socket.gethostname().lower().rstrip(".")
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name):
        return []
    short = name.partition(".")[0]
    return [name, short, *(f"{short}.{end}" for end in ("local", "lan", "home", "home.arpa"))]


def is_container() -> bool:
    return Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()
