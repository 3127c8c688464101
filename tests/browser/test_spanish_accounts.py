"""Choosing a language, and the accounts' and error pages on a phone in Spanish."""

import pytest
from django.core import mail
from playwright.sync_api import expect

from accounts.models import User
from tests.accounts.ratings import give_rating, leave, rated
from tests.accounts.test_progress import TRAIL, graded
from tests.browser.journeys import assert_fits, visit
from tests.browser.tables import PHONE
from tests.daily.deals import try_deal
from tests.matches import play_to, start, won_by
from tests.users import PASSWORD, link_in, make_user, player_of, signed_in


def send(tab, **typed):
    for name, text in typed.items():
        tab.page.locator(f'main [name="{name}"]').fill(text)
    with tab.page.expect_navigation():
        tab.page.locator("main form button").last.click()


def as_a_guest(tab):
    yield from visit(tab, "preferences", "credit", "leaderboard", "privacy")
    tab.page.goto("/nowhere/")
    yield "not found"
    yield from visit(tab, "account_login")
    tab.context.clear_cookies()
    send(tab, login="ada", password="?")
    yield "an expired form"


def signing_up_and_in(tab):
    yield from visit(tab, "account_signup")
    send(tab, username="Mina", password1="password")
    yield "signing up, refused"
    send(tab, username="María del Carmen", password1=PASSWORD, email="maria@example.org")
    yield "a new profile"
    tab.page.goto(link_in(mail.outbox[-1]))
    yield "confirming an address"
    send(tab)
    yield "the address is confirmed"
    yield from visit(tab, "account_logout")
    send(tab)
    yield from visit(tab, "account_login")
    send(tab, login="maria@example.org", password="?")
    yield "signing in, refused"
    yield from visit(tab, "account_reset_password")
    send(tab, email="maria@example.org")
    yield "mail is sent"
    link = link_in(mail.outbox[-1])
    tab.page.goto(link)
    yield "a new password"
    send(tab, password1=f"{PASSWORD}!", password2=f"{PASSWORD}!")
    yield "the password is reset"
    tab.page.goto(link)
    yield "a used link"


def with_a_history(tab):
    user = give_rating(make_user("María del Carmen", is_on_leaderboard=True), 1400)
    leave(rated(user))
    graded(user, (TRAIL, 1))
    play_to(start(player_of(user), levels=("beginner",), target=3), choose=won_by(0))
    play_to(try_deal(player_of(user)))
    tab.set_cookie("sessionid", signed_in(user).cookies["sessionid"].value)
    yield from visit(tab, "profile", "ledger", "leaderboard", "manage-account", "delete-account")
    yield from visit(tab, "account_email", "account_change_password")
    User.objects.update(is_active=False)
    yield from visit(tab, "account_inactive")


@pytest.mark.parametrize("journey", [as_a_guest, signing_up_and_in, with_a_history])
def test_nothing_is_cut_off(new_tab, journey):
    assert_fits(new_tab(PHONE, locale="es-DO", timezone_id="UTC"), journey)


def test_a_language_is_chosen_without_javascript(new_tab):
    tab = new_tab(PHONE, locale="en-US", java_script_enabled=False)
    tab.page.goto("/privacy/")
    tab.button("Español").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Privacidad")


def test_a_language_is_chosen_in_the_middle_of_a_match(new_tab):
    tab = new_tab(PHONE, locale="en-US")
    match = tab.sit()
    tab.page.get_by_role("link", name="Settings").click()
    expect(tab.button("English")).to_have_attribute("aria-pressed", "true")
    assert tab.violations() == []
    tab.button("Español").click()
    expect(tab.page.locator("html")).to_have_attribute("lang", "es")
    assert tab.page.url.endswith(match.get_absolute_url())
    tab.expect_phase("your-turn")
