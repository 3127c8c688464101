import re
from unittest.mock import Mock

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.matches import guest_with, over_days, play_to, share
from tests.pages import visit
from tests.users import make_user, player_of, signed_in

BOB = guest_with("b")._replace(name="Bob & Co")


@pytest.fixture
def ada(push):
    user = make_user(email="ada@example.org")
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    client = signed_in(user)
    page = visit(client, "/alerts/").press(client, "Tell me when it’s my turn")
    assert "On, to ada@example.org" in page.text
    return user


@pytest.fixture
def mail_for_a_turn(ada, push, mailoutbox):
    def play(pace=over_days):
        mailoutbox.clear()
        play_to(pace(share(BOB, player_of(ada))), 1)
        push.deliver()
        return list(mailoutbox)

    return play


def test_a_turn_over_days_is_mailed_with_its_link(ada, mail_for_a_turn):
    (mail,) = mail_for_a_turn()
    link = f"http://testserver{ada.seats.get().match.get_absolute_url()}"
    assert (mail.to, mail.subject) == (["ada@example.org"], "Cassino: Your turn")
    assert mail.body.startswith(f"It is your turn in your match with Bob & Co.\n\n{link}\n")


def test_a_match_at_one_sitting_mails_its_join_but_no_turn(ada, push, mailoutbox, mail_for_a_turn):
    share(player_of(ada), BOB)
    push.deliver()
    assert len(mailoutbox) == 1
    assert mail_for_a_turn(pace=lambda match: match) == []


def test_only_a_confirmed_address_is_mailed(ada, mail_for_a_turn):
    EmailAddress.objects.update(verified=False)
    assert mail_for_a_turn() == []
    assert "Email needs a confirmed address" in visit(signed_in(ada), "/alerts/").text


def test_a_suspended_account_is_not_mailed(ada, mail_for_a_turn):
    ada.is_active = False
    ada.save()
    assert mail_for_a_turn() == []


def test_a_site_with_no_mail_server_says_so(ada, settings, mail_for_a_turn):
    settings.SENDS_MAIL = False
    assert mail_for_a_turn() == []
    assert "This site sends no email" in visit(signed_in(ada), "/alerts/").text


def test_one_click_stops_mail_and_fetching_the_link_does_not(mail_for_a_turn):
    (mail,) = mail_for_a_turn()
    link, mail_program = re.findall(r"http\S+", mail.body)[-1], Client(enforce_csrf_checks=True)
    assert mail.extra_headers["List-Unsubscribe"] == f"<{link}>"
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert mail_program.get(link).status_code == 200
    assert mail_program.post(link.replace("/stop/", "/stop/1")).status_code == 404
    assert mail_for_a_turn()
    for _ in range(2):
        assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert mail_for_a_turn() == []


def test_links_keep_the_sites_sub_path(settings, mail_for_a_turn):
    settings.FORCE_SCRIPT_NAME = "/cards"
    (mail,) = mail_for_a_turn()
    assert "http://testserver/cards/alerts/stop/" in mail.body


def test_a_mail_server_that_fails_is_only_logged(settings, monkeypatch, caplog, mail_for_a_turn):
    settings.EMAIL_BACKEND = "cassino_site.mail.EmailBackend"
    monkeypatch.setattr("smtplib.SMTP", Mock(side_effect=ConnectionRefusedError))
    assert mail_for_a_turn() == []
    assert caplog.messages == ["The mail server in EMAIL_URL did not take a message"]
