import runpy
import socket
import sys
from fnmatch import fnmatch

import pytest
from django.core.management import CommandError, call_command

from cassino_site.environment import WrongSetting
from cassino_site.management.commands import serve
from tests.hosting.servers import CASSINO, CHECKOUT, environment, run

HTTPS = {"CASSINO_HTTPS": "true", "CASSINO_PROXIES": "1", "ALLOWED_HOSTS": "cards.example.org"}


def settings_with(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(CHECKOUT / "cassino_site/settings.py")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEBUG", "maybe"),
        ("SECRET_KEY", "hunter2"),
        ("ALLOWED_HOSTS", "https://cards.example.org"),
        ("CASSINO_DATA_DIR", f"{__file__}/data"),
        ("DATABASE_URL", "mysql://ada:hunter2@localhost/cassino"),
        ("DATABASE_URL", "postgres://ada:hunter2/x@localhost/cassino"),
        ("DATABASE_URL", "postgres://ada:hunter2@localhost"),
        ("EMAIL_URL", "smtp://ada:hunter2@localhost:port"),
        ("DEFAULT_FROM_EMAIL", "Cassino"),
        ("EMAIL_URL", "smtp+tls://ada:hunter2ñ@localhost"),
        ("EMAIL_URL", "smtp+tls://in%C3%A9s:hunter2@localhost"),
        ("CASSINO_CONTACT", "Ada"),
        ("CASSINO_NAME", "hunter2" * 9),
        ("CASSINO_NAME", "hunter2\x1b"),
        ("CASSINO_NAME", "hunter2\udce9"),
        ("CASSINO_SIGNUP", "closed"),
        ("CASSINO_HTTPS", "true"),
        ("CASSINO_PROXIES", "-1"),
        ("SCRIPT_NAME", "cards"),
        ("SCRIPT_NAME", "//example.org"),
        ("CASSINO_COOKIE_PREFIX", "a;b"),
        ("CASSINO_COOKIE_PREFIX", "__Host-"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(monkeypatch, name, value):
    with pytest.raises(WrongSetting, match=name) as refusal:
        settings_with(monkeypatch, **{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_socket_folder_is_decoded(monkeypatch):
    found = settings_with(monkeypatch, DATABASE_URL="postgres://ada@%2Frun%2FPostgres/cassino")
    assert found["DATABASES"]["default"]["HOST"] == "/run/Postgres"


def test_postgresql_needs_its_driver(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(WrongSetting, match="`postgres` extra"):
        settings_with(monkeypatch, DATABASE_URL="postgresql://localhost/cassino")


@pytest.mark.parametrize(
    "command",
    [[CASSINO], [sys.executable, "manage.py", "check"], [sys.executable, "-mcassino_site.wsgi"]],
)
def test_every_way_in_stops_with_one_sentence(command, tmp_path):
    outcome = run(*command, env=environment(tmp_path, DEBUG="maybe"), cwd=CHECKOUT)
    assert outcome == (1, "Cassino can't start. DEBUG must be true or false.\n")


def test_the_https_settings_pass_the_deployment_checks(tmp_path):
    outcome = run(CASSINO, "check", "--deploy", env=environment(tmp_path, **HTTPS))
    assert outcome == (0, "System check identified no issues (2 silenced).\n")


@pytest.mark.parametrize("sub_path", ["", "/cards"])
def test_only_the_health_check_answers_plain_http(db, client, settings, monkeypatch, sub_path):
    for name, value in settings_with(monkeypatch, **HTTPS, SCRIPT_NAME=sub_path).items():
        if name.startswith("SECURE_"):
            setattr(settings, name, value)
    assert client.get("/healthz", SCRIPT_NAME=sub_path).status_code == 200
    assert client.get("/").status_code == 301
    assert client.get("/", headers={"X-Forwarded-Proto": "https"}).status_code == 200


def test_hsts_is_for_this_host_only(db, client, configure):
    configure(**HTTPS)
    response = client.get("/", headers={"X-Forwarded-Proto": "https", "Host": "cards.example.org"})
    assert response["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.parametrize(
    ("url", "debug", "backend"),
    [
        ("", "false", "dummy"),
        ("", "true", "console"),
        ("consolemail://", "false", "console"),
        ("smtp://localhost", "true", "mail"),
    ],
)
def test_mail_is_printed_only_when_asked_for(monkeypatch, url, debug, backend):
    found = settings_with(monkeypatch, EMAIL_URL=url, DEBUG=debug)
    assert found["EMAIL_BACKEND"].endswith(f".{backend}.EmailBackend")
    assert found["SENDS_MAIL"] == (backend != "dummy")


def test_sqlite_commits_past_the_disks_cache(tmp_path):
    script = (
        "from django.db import connection as c\n"
        "for name in ('synchronous', 'fullfsync'): print(*c.cursor().execute(f'PRAGMA {name}'))"
    )
    outcome = run(CASSINO, "shell", "--no-imports", "-c", script, env=environment(tmp_path))
    assert outcome == (0, "(2,)\n(1,)\n")


@pytest.mark.parametrize("name", [".env", "secret-key", "cassino.dump", "cassino.sql"])
def test_a_hosts_files_stay_out_of_git_and_docker(name):
    assert any(fnmatch(name, line) for line in (CHECKOUT / ".gitignore").read_text().split("\n"))
    lines = (CHECKOUT / ".dockerignore").read_text().splitlines()
    assert "*" in lines
    assert not any(fnmatch(f"!{name}", line) for line in lines if line.startswith("!"))


def test_the_server_explains_a_taken_port_and_silly_workers(monkeypatch):
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match="already in use"):
            call_command("serve", port=port)
        with pytest.raises(CommandError, match="--workers must be"):
            call_command("serve", port=port, workers=0)
