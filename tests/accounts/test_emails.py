"""An address works once it is confirmed, and a site with no mail server asks for none."""

from unittest import mock

import pytest
from django.test import Client

from accounts.models import User
from cassino_site.mail import MailNotSent
from tests.pages import Page, visit
from tests.users import PASSWORD, confirm, link_in, make_user, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db

ADDRESS = "ada@example.org"
RESET = "/accounts/password/reset/"


def ask_for_a_reset(address=ADDRESS):
    return Client().post(RESET, {"email": address})


def signs_in(login, password=PASSWORD):
    return sign_in(Client(), login, password).status_code == 302


def save_address(client, address, password=PASSWORD):
    return visit(client, "/accounts/email/").press(client, "Save", email=address, password=password)


def test_an_address_does_nothing_until_it_is_confirmed(client, mailoutbox):
    assert "open the link" in visit(client, sign_up(client, email="ADA@example.org").url).text
    assert f"{ADDRESS} is not confirmed yet" in visit(client, "/accounts/manage/").text
    ask_for_a_reset()
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == ([ADDRESS], "Cassino: Confirm your email address")
    assert "once it is confirmed" in Page(sign_in(Client(), ADDRESS)).text

    assert "address is confirmed" in confirm(mail).text
    assert f"Your address is {ADDRESS}." in visit(client, "/accounts/manage/").text
    assert "expired or been used" in visit(client, link_in(mail)).text
    assert signs_in(ADDRESS)
    ask_for_a_reset()
    assert mailoutbox[1].subject == "Cassino: Reset your password"


def test_signing_up_tells_nobody_who_has_an_account(mailoutbox):
    sign_up(Client(), email=ADDRESS)
    confirm(mailoutbox[0])
    pages = []
    for name, address in [("bea", ADDRESS), ("cyd", "new@example.org")]:
        client = Client()
        page = visit(client, sign_up(client, name, email=address).url)
        pages.append(page.text.replace(name, "").replace(address, ""))
    assert pages[0] == pages[1]


def test_of_two_accounts_that_ask_for_an_address_one_gets_it(mailoutbox):
    for name in ("squatter", "ada"):
        sign_up(Client(), name, email=ADDRESS)
    squatters, adas = mailoutbox
    stale = visit(browser := Client(), link_in(squatters))
    confirm(adas)
    assert "Another account has" in stale.press(browser, "Confirm").text
    assert "for another account" in visit(browser, link_in(squatters)).text
    assert User.objects.get(email=ADDRESS).username == "ada"


def test_one_mailbox_gets_three_links_of_a_kind_an_hour(user, mailoutbox):
    client = signed_in(user)
    pages = [save_address(client, "bea@example.org") for _ in range(4)]
    assert ["Too many links" in page.text for page in pages] == [False, False, False, True]
    make_user("cyd", email="cyd@example.org")
    answers = [ask_for_a_reset("cyd@example.org").status_code for _ in range(4)]
    assert (answers, len(mailoutbox)) == ([302, 302, 302, 429], 6)


def test_the_old_address_works_until_the_new_one_is_confirmed(mailoutbox):
    client = signed_in(make_user(email="old@example.org"))
    assert "not your password" in save_address(client, ADDRESS, "wrong").text
    save_address(client, "mistyped@example.org")
    save_address(client, ADDRESS)
    mistyped, right = mailoutbox
    assert "expired" in visit(Client(), link_in(mistyped)).text
    assert signs_in("old@example.org")
    confirm(right)
    assert (signs_in("old@example.org"), signs_in(ADDRESS)) == (False, True)
    assert "is removed" in save_address(client, "").text
    assert not signs_in(ADDRESS)


def test_an_address_that_older_accounts_share_works_for_both(mailoutbox):
    ada, bea = make_user(email=ADDRESS), make_user("bea", email=ADDRESS)
    bea.set_password("the second phrase")
    bea.save()
    save_address(signed_in(ada), ADDRESS)
    confirm(mailoutbox.pop())
    assert signs_in(ADDRESS)
    assert signs_in(ADDRESS, "the second phrase")
    ask_for_a_reset()
    assert sorted(mail.body.split(",")[0] for mail in mailoutbox) == ["Hello ada", "Hello bea"]


def test_a_failing_mail_server_loses_neither_the_account_nor_its_address(client):
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=MailNotSent("Not sent.")):
        page = visit(client, sign_up(client, email=ADDRESS).url)
    assert page.values("data-balance") == ["0"]
    assert ("Not sent." in page.text, "open the link" in page.text) == (True, False)
    assert ADDRESS in visit(client, "/accounts/email/").values("value")


def test_a_new_password_lifts_the_lock_that_guesses_made(mailoutbox):
    make_user(email=ADDRESS)
    for _ in range(5):
        sign_in(Client(), password="wrong")
    ask_for_a_reset()
    page = visit(browser := Client(), link_in(mailoutbox[0]))
    page.press(browser, "Change password", password1=PASSWORD, password2=PASSWORD)
    assert signs_in("ada")


def test_a_new_password_ends_the_link_to_a_waiting_address(mailoutbox):
    save_address(signed_in(make_user(email=ADDRESS)), "thief@example.org")
    assert "no-store" in Client().get(RESET)["Cache-Control"]
    ask_for_a_reset()
    thiefs, reset = mailoutbox
    page = visit(browser := Client(), link_in(reset))
    page.press(browser, "Change password", password1=PASSWORD, password2=PASSWORD)
    assert "expired" in visit(Client(), link_in(thiefs)).text


def test_a_site_with_no_mail_asks_for_no_address(client, settings, mailoutbox):
    settings.SENDS_MAIL, settings.CONTACT = False, "host@example.org"
    assert "email" not in visit(client, "/accounts/signup/").values("name")
    sign_up(client, email=ADDRESS)
    assert "Email" not in visit(client, "/accounts/manage/").text
    assert visit(client, "/accounts/email/").path == "/accounts/manage/"

    make_user("bea", email="bea@example.org")
    for page in (visit(client, RESET), Page(ask_for_a_reset("bea@example.org"))):
        assert "can set a new password for you. host@example.org" in page.text
        assert "email" not in page.values("name")
    assert "on its way" not in visit(client, f"{RESET}done/").text
    assert not mailoutbox


def test_with_no_mail_a_stored_address_still_signs_in_and_can_be_removed(client, settings):
    settings.SENDS_MAIL = False
    make_user(email=ADDRESS)
    sign_in(client, ADDRESS)
    visit(client, "/accounts/email/").press(client, "Remove", password=PASSWORD)
    assert User.objects.get().email == ""
