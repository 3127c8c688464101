"""Reading settings from the environment. An empty variable counts as unset.

A complaint names the variable and never quotes it, since it may hold a password.
"""

import os
import re
import secrets
import shlex
import unicodedata
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from environ import Env
from platformdirs import user_data_path

from cassino_site import data_folder
from cassino_site.secret_key import KEY_LENGTH, is_strong, stored_secret_key

LOOPBACK = [".localhost", "127.0.0.1", "[::1]"]
MAX_NAME_LENGTH = 60

_HOST = re.compile(r"\*|\.?[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:.]+\]", re.IGNORECASE)
_ADDRESS = re.compile(r"[^@\s<>,]+@[^@\s<>,]+")
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


class WrongSetting(Exception):
    """Not `ImproperlyConfigured`, which Django's commands swallow only to fail obscurely later."""


def switch(name: str, *, default: bool = False) -> bool:
    value = _read(name).lower()
    if value not in ("", "true", "false", "1", "0", "yes", "no", "on", "off"):
        raise WrongSetting(f"{name} must be true or false.")
    return value in ("true", "1", "yes", "on") if value else default


def proxy_count() -> int:
    value = _read("CASSINO_PROXIES") or "0"
    if not re.fullmatch("[0-9]", value):
        raise WrongSetting("CASSINO_PROXIES must be the number of reverse proxies, from 0 to 9.")
    return int(value)


def data_dir() -> Path:
    """It may be read-only, so that it can still be backed up."""
    folder = Path(_read("CASSINO_DATA_DIR") or user_data_path("cassino")).resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        data_folder.use(folder)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


def check_writable(folder: Path) -> None:
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> WrongSetting:
    return WrongSetting(
        f"CASSINO_DATA_DIR must be a folder that can be written ({folder}: {error.strerror})."
    )


def secret_key(fallback: Path) -> str:
    if not (given := _read("SECRET_KEY")):
        try:
            return _generated_key(fallback)
        except OSError as error:
            raise WrongSetting(
                f"SECRET_KEY is not set, and {fallback} can't stand in for it: {error.strerror}."
            ) from None
    if not is_strong(given):
        raise WrongSetting(
            f"SECRET_KEY must be at least {KEY_LENGTH} random characters, "
            "such as `openssl rand -hex 32` prints."
        )
    return given


def _generated_key(path: Path) -> str:
    if not path.exists():
        has_site = data_folder.has_database(path.parent) or _postgresql_has_site()
        if has_site is None:
            # No site starts without its database, and other commands can do with any key.
            return secrets.token_urlsafe(KEY_LENGTH)
        # A server that started at the same moment has made its key before its database.
        if has_site and not path.exists():
            raise _lost_key(path, "is missing, although the site has a database")
        check_writable(path.parent)
    if not is_strong(key := stored_secret_key(path)):
        raise _lost_key(path, f"is damaged, as it should hold {KEY_LENGTH} random characters")
    return key


def _lost_key(path: Path, fault: str) -> WrongSetting:
    return WrongSetting(
        f"{path} {fault}. Put it back from a backup, or set SECRET_KEY to the site's key. "
        "If the key is lost, make a new one, which signs everyone out: "
        f"openssl rand -hex 32 > {shlex.quote(str(path))}"
    )


def _postgresql_has_site() -> bool | None:
    """None if it doesn't answer. Django can't be asked, as its settings are still loading."""
    if not (database := postgresql()):
        return False
    import psycopg

    address = {name.lower(): database[name] for name in ("USER", "PASSWORD", "HOST", "PORT")}
    given = {"dbname": database["NAME"], "connect_timeout": 5, **address}
    options = {name: value for name, value in given.items() if value} | database.get("OPTIONS", {})
    try:
        with psycopg.connect(**options) as connection:
            rows = "SELECT 1 FROM game_match UNION ALL SELECT 1 FROM accounts_user LIMIT 1"
            return connection.execute(rows).fetchone() is not None
    except psycopg.errors.UndefinedTable:
        return False
    except psycopg.OperationalError:
        return None
    except psycopg.Error as error:
        reason = type(error).__name__
        raise WrongSetting(f"The database at DATABASE_URL can't be used: {reason}.") from None


def allowed_hosts() -> list[str]:
    hosts = [host.strip() for host in _read("ALLOWED_HOSTS").split(",") if host.strip()]
    if not all(_HOST.fullmatch(host) for host in hosts):
        raise WrongSetting(
            "ALLOWED_HOSTS must be host names separated by commas, with no scheme, port or path, "
            "such as cards.example.org,www.example.org."
        )
    # A health check asks for the site by a loopback name.
    return list(dict.fromkeys([*hosts, *LOOPBACK]))


def script_name() -> str:
    """The sub-path that the site is under, such as /cards, or else nothing."""
    value = _read("SCRIPT_NAME").rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", value, re.ASCII):
        raise WrongSetting(
            "SCRIPT_NAME must be a path of letters, digits and hyphens, such as /cards."
        )
    return value


def cookie_prefix() -> str:
    value = _read("CASSINO_COOKIE_PREFIX")
    # Browsers have rules of their own for names that start with two underscores.
    if not re.fullmatch(r"(?!__)[\w.-]*", value, re.ASCII):
        raise WrongSetting(
            "CASSINO_COOKIE_PREFIX must be letters, digits, dots, hyphens and underscores, "
            "such as cassino_, and can't start with two underscores."
        )
    return value


def postgresql() -> dict[str, Any] | None:
    """The database that DATABASE_URL names, if it is set."""
    if not (text := _read("DATABASE_URL")):
        return None
    url = _split(text)
    if url is None or url.scheme not in ("postgres", "postgresql") or not url.path.strip("/"):
        raise WrongSetting(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, with any "
            "punctuation in the password percent-encoded, or be unset for SQLite."
        )
    if find_spec("psycopg") is None:
        raise WrongSetting(
            "DATABASE_URL needs the psycopg package: install Cassino with its `postgres` extra."
        )
    database: dict[str, Any] = Env.db_url_config(text)
    # A socket's folder is written %2Fvar%2Frun%2Fpostgresql.
    return database | {"HOST": unquote(database["HOST"])}


def email(*, debug: bool) -> dict[str, Any]:
    """Django's EMAIL_ settings, or none. A printed reset link opens an account to the log."""
    text = _read("EMAIL_URL") or ("consolemail://" if debug else "")
    if not text:
        return {}
    if text == "consolemail://":
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    url = _split(text)
    if url is None or url.scheme not in _SMTP_PORTS or not url.hostname:
        raise WrongSetting(
            "EMAIL_URL must look like smtp+tls://user:password@host:587 (or smtp+ssl:// or "
            "smtp://), with any punctuation in the password percent-encoded."
        )
    options: dict[str, Any] = Env.email_url_config(text, "cassino_site.mail.EmailBackend")
    if not f"{options['EMAIL_HOST_USER']}{options['EMAIL_HOST_PASSWORD']}".isascii():
        raise WrongSetting(
            "The user name and password in EMAIL_URL must be ASCII, with no accented letters, "
            "since Python signs in to a mail server with nothing else."
        )
    return options | {"EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme]}


def sender() -> str:
    value = _read("DEFAULT_FROM_EMAIL") or "cassino@localhost"
    if not value.isprintable() or not _ADDRESS.fullmatch(parseaddr(value)[1]):
        raise WrongSetting(
            "DEFAULT_FROM_EMAIL must be one address, such as Cassino <cassino@example.org>."
        )
    return value


def site_name() -> str:
    """On one line, as it goes into the subject of a mail."""
    name = " ".join(_read("CASSINO_NAME").split()) or "Cassino"
    # Python reads a byte that is not UTF-8 as a surrogate.
    if len(name) > MAX_NAME_LENGTH or {"Cc", "Cs"} & set(map(unicodedata.category, name)):
        raise WrongSetting(
            f"CASSINO_NAME must be at most {MAX_NAME_LENGTH} characters that print, in UTF-8."
        )
    return name


def contact() -> str:
    value = _read("CASSINO_CONTACT")
    if value and not (_ADDRESS.search(value) or re.search(r"https?://\S", value)):
        raise WrongSetting("CASSINO_CONTACT must give an email address or a web address.")
    return value


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _split(text: str) -> SplitResult | None:
    """None for a broken URL. A bare / ? or # in a password spills the rest of it out of place."""
    try:
        url = urlsplit(text)
        _ = url.port
    except ValueError:
        return None
    return None if "@" in url.path or url.fragment or ("@" in url.query and not url.path) else url
