"""Nothing gives a day's cards away while others can still play them."""

import re

import pytest

from game import engine
from game.engine.cards import each, union
from game.mina.advice.review.ranking import ranking_of
from game.models import Move, Review
from game.services.matches.resigning import drop_match
from tests.admin.staff import match_url, move_url
from tests.audits import mismatches
from tests.clock import at
from tests.daily.deals import try_deal
from tests.matches import guest_with, play_to, state_of, trailing
from tests.pages import Page, visit
from tests.review.reviews import reviewed
from tests.table.test_privacy import FRESH, swap_cards
from tests.users import download, player_of, signed_in

pytestmark = pytest.mark.django_db

ENDED = "2027-03-11T12:00"


def dropped(player, ply):
    match = try_deal(player)
    state = play_to(match, ply, choose=trailing)
    drop_match(state=state, seat=state.seats[0])
    return match


def test_a_dropped_trys_pages_and_download_are_the_same_whatever_mina_still_held(user):
    match, client = dropped(player_of(user), 4), signed_in(user)

    def everything():
        Review.objects.all().delete()
        reviewed(match)
        ranking_of.cache_clear()
        pages = ["", "review/", "scores/", "share/", "fair-deal/"]
        pages += [f"replay/{ply}/?hands=open" for ply in range(5)]
        pages += [f"analysis/{ply}/?hands=open" for ply in (0, 2, 4)]
        urls = [match.get_absolute_url() + page for page in pages]
        urls += ["/daily/", "/matches/", "/accounts/profile/"]
        data = download(client)
        return [re.sub(FRESH, "", visit(client, url).markup) for url in urls], data

    before, state = everything(), state_of(match).replay.state
    hers, others = list(each(state.hands[1])), list(state.stock[:2])
    swap_cards(match, dict(zip(hers + others, others + hers, strict=True)))
    assert everything() == before
    assert [entry["ply"] for entry in before[1]["matches"][0]["review"]] == [0, 2]
    with at(ENDED):
        assert [entry["ply"] for entry in download(client)["matches"][0]["review"]] == [0, 1, 2, 3]


def test_a_dropped_trys_moves_are_priced_but_not_played_on(user):
    match, client = dropped(player_of(user), 7), signed_in(user)
    last_card, minas = (f"{match.get_absolute_url()}analysis/{ply}/" for ply in (6, 7))
    page = visit(client, last_card)
    priced = page.press(client, next(button for button in page.buttons if "data-offer" in button))
    assert "Expected lead: " in priced.text
    assert priced.values("data-card") == page.values("data-card")
    forged = client.get(last_card, {"line": page.offers[0]})
    assert (forged.status_code, Page(forged).values("data-ply")) == (422, ["6"])
    assert client.get(minas).status_code == 409
    with at(ENDED):
        assert client.get(minas).status_code == 200


def names_a_card(page):
    return bool(page.values("data-card")) or "trailed" in page.text


@pytest.mark.parametrize("own_try", ["none", "begun", "dropped"])
def test_staff_see_no_card_of_a_day_before_they_have_finished_their_try(
    admin_client, admin_user, own_try
):
    match = try_deal(guest_with("a"))
    play_to(match, choose=trailing)
    if own_try == "begun":
        try_deal(player_of(admin_user))
    elif own_try == "dropped":
        dropped(player_of(admin_user), 2)

    refused = admin_client.post(move_url(match, 1, 0))
    assert refused.status_code == 403
    addresses = (match_url(match), move_url(match, 1, 40))
    for page in (Page(refused), *(visit(admin_client, url) for url in addresses)):
        assert "until you have finished your own try" in page.text
        assert not names_a_card(page)
    with at(ENDED):
        shown = visit(admin_client, match_url(match)).values("data-card")
        assert union(map(engine.parse_card, shown)) == engine.cards.ALL_CARDS


def test_verify_names_no_card_of_a_day_that_has_not_ended():
    match = dropped(guest_with("a"), 2)
    hidden = engine.write_card(state_of(match).replay.state.stock[0])
    Move.objects.filter(ply=1).update(notation=f"trail {hidden}")
    assert mismatches().endswith("move 2 is not legal.\n")
    with at(ENDED):
        assert hidden in mismatches()
