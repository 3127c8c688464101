import pytest
from django.test import Client

from game.web import addresses

pytestmark = pytest.mark.django_db

TOKEN = "a" * 32


def post(token=TOKEN, **headers):
    client = Client(enforce_csrf_checks=True, REMOTE_ADDR="172.17.0.1")
    client.cookies["csrftoken"] = TOKEN
    headers["Host"] = "testserver"
    return client.post("/accounts/logout/", {"csrfmiddlewaretoken": token}, headers=headers)


@pytest.mark.parametrize("htmx", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize("origin", ["https://testserver", "http://testserver:8443", "null"])
def test_a_refused_form_names_its_cause(origin, htmx):
    response = post(Origin=origin, **htmx)
    assert response.status_code == 403
    assert "came from http://testserver, which" in response.text
    assert "set CASSINO_PROXIES" in response.text
    assert "That form has expired" not in response.text
    assert ("HX-Retarget" in response) == bool(htmx)


def test_an_old_token_has_expired():
    assert "That form has expired" in post("b" * 32, Origin="http://testserver").text


def test_a_counted_proxy_may_end_tls_from_anywhere(configure):
    configure(CASSINO_PROXIES="1")
    https = {"X-Forwarded-Proto": "https"}
    assert post(Origin="https://testserver", **https).status_code == 302
    for source in ({"Origin": "http://testserver"}, {"Referer": "http://testserver/"}, {}):
        assert "came from https://testserver, which" in post(**source, **https).text


def test_too_many_proxies_are_harmless_and_logged_once(configure, caplog):
    configure(CASSINO_PROXIES="3")
    addresses._warn_once.cache_clear()
    addresses.client_address("127.0.0.1", "")  # As the server does for a health check.
    assert caplog.text == ""
    for name in ("Ada", "Bob"):
        form = {"username": name, "password1": "correct horse battery"}
        response = Client().post("/accounts/signup/", form, headers={"X-Forwarded-For": "10.0.0.7"})
        assert response.status_code == 302
    assert caplog.text.count("CASSINO_PROXIES") == 1
