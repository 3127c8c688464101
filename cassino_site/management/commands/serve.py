import os
import resource
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.http.request import validate_host

from cassino_site import network
from cassino_site.startup import prepare

MAX_WORKERS = 64
OPEN_FILES = 10_240


class Command(BaseCommand):
    help = "Migrate the database and serve the site. `cassino help` lists the other commands."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="default: %(default)s; 0.0.0.0 lets your network in"
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="default: %(default)s; 0 takes any free port"
        )
        parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}. One a core is plenty.")
        # A container's first process would otherwise ignore SIGTERM until gunicorn has started.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())

        with _listen(host, port) as listener:
            prepare()
            bound, port = listener.getsockname()[:2]
            if ip_address(bound).is_unspecified:
                self._open_to_the_network(port)
            else:
                host = f"[{host}]" if ":" in host else host
                _allow_by_default([host])
                self._announce(host, port)
            self.stdout.flush()
            _become_gunicorn(listener, workers)

    def _announce(self, host: str, port: int) -> None:
        self.stdout.write(f"Cassino is at {_url(host, port)} (data in {settings.DATA_DIR})")

    def _open_to_the_network(self, port: int) -> None:
        self._announce("127.0.0.1", port)
        interfaces = network.own_addresses()
        addresses = list(interfaces)
        if not _allow_by_default([*addresses, *network.own_names()]):
            self.stdout.write("Others can use only the names and addresses in ALLOWED_HOSTS.")
            addresses = [each for each in addresses if validate_host(each, settings.ALLOWED_HOSTS)]
        elif not os.environ.get("CASSINO_ANY_IP"):
            os.environ["CASSINO_ANY_IP"] = "true"
        for address in addresses:
            url = _url(address, port)
            self.stdout.write(f"Share {url} with others on your network ({interfaces[address]}).")
        if network.is_container():
            self.stdout.write(
                "This is a container, so others may need the IP address of the computer that "
                "runs it, and the port that it publishes."
            )


def _url(host: str, port: int) -> str:
    return f"http://{host}:{port}{settings.SUB_PATH}/"


def _allow_by_default(hosts: list[str]) -> bool:
    """Returns false if the operator has set ALLOWED_HOSTS, which then decides."""
    if os.environ.get("ALLOWED_HOSTS", "").strip():
        return False
    os.environ["ALLOWED_HOSTS"] = ",".join(hosts)
    return True


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=takes_both
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Can't listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error


def _become_gunicorn(listener: socket.socket, workers: int) -> None:
    """Gunicorn takes this process over, so that signals reach it directly."""
    listener.set_inheritable(True)
    # Each held poll is an open file, and the usual limit is 1,024 or less.
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else most
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
    # It imports from where this process does, and -P keeps the current folder out of that.
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    master = ["-P", "-m", "cassino_site.server.master", str(listener.fileno()), str(workers)]
    os.execv(sys.executable, [sys.executable, *master])
