import pytest
from django.test import Client

from game.models import Match
from tests.matches import guest_of, play_to, share, state_of, won_by
from tests.pages import HTMX, Page, post, visit

pytestmark = pytest.mark.django_db


def rematch(match, first, *others, **data):
    post(first, match, "rematch", **data)
    for other in others:
        post(other, match, "rematch")
    return Match.objects.get(id=match.id).rematch


def test_rematches_keep_a_running_score(client, friend):
    match = share(guest_of(client, "Ada"), guest_of(friend, "Bea"), target=1)
    play_to(match, choose=won_by(1))
    assert "Series" not in visit(client, match).text
    for winner, series in [(1, "Bea 2 You 0"), (0, "Bea 2 You 1")]:
        match = rematch(match, friend, client)
        play_to(match, choose=won_by(winner))
        assert f"Series {series}" in visit(client, match).text


def test_changing_partners_gives_everyone_each_partner_and_keeps_their_wins():
    people = [Client() for _ in range(3)]
    players = [guest_of(one, name) for one, name in zip(people, ["Ada", "Bea", "Cy"], strict=True)]
    levels = ("open", "open", "strong")
    match = share(*players, levels=levels, players=4, partners=True, target=1)
    partners = []
    for offerer in (1, 2, 0):
        play_to(match, choose=won_by(0))
        seats = state_of(match).seats
        partners.append(seats[2].name)
        last, match = match, rematch(match, people[offerer], *people[::-1], rotate="on")
    assert sorted(partners) == ["Bea", "Cy", "Mina"]
    wins = {seat.name: seat.series_wins_after for seat in state_of(last).seats}
    assert wins == {"Ada": 3, "Bea": 1, "Cy": 1, "Mina": 1}


def test_an_offer_reaches_the_review_and_home_and_says_who_was_asked(client, friend):
    match = share(guest_of(client, "Ada"), guest_of(friend, "Bea"), target=1)
    play_to(match)
    pages = [visit(friend, address) for address in ("/", f"{match.get_absolute_url()}review/")]
    assert "Asked to this rematch: Bea." in visit(client, match).press(client, "Rematch").text
    for page in pages:
        poll = f"{page.values('data-live')[0]}?version={page.values('data-version')[0]}"
        assert Page(friend.get(poll, headers=HTMX)).text == "Ada offers a rematch"
    assert visit(friend, "/").text.count("offers a rematch") == 1


def test_a_declined_rematch_closes_and_says_who_declined(client, friend):
    match = share(guest_of(client, "Ada"), guest_of(friend, "Bea"), target=1)
    play_to(match)
    offer = rematch(match, client)
    question = visit(friend, match)
    page = friend.post(question.button("Decline")["formaction"], {"offer": offer.id}, follow=True)
    assert "You have declined" in Page(page).text
    assert visit(client, offer).phase == "match-over"
    for table in (offer, match):
        assert "Bea has declined a rematch." in visit(client, table).text
    assert "offers a rematch" not in visit(friend, "/").text

    again = rematch(match, client)
    post(friend, match, "decline", offer=offer.id)
    assert "Ada offers a rematch" in visit(friend, "/").text
    assert rematch(match, friend) == again


def test_one_of_three_declines_and_the_others_can_play_on():
    ada, bea, cy = (Client() for _ in range(3))
    match = share(guest_of(ada), guest_of(bea, "Bea"), guest_of(cy, "Cy"), players=3, target=1)
    play_to(match)
    offer = rematch(match, ada)
    post(bea, match, "decline", offer=offer.id)
    assert "Bea has declined a rematch. Asked to this rematch: Cy." in visit(ada, offer).text
    assert "offers a rematch" not in visit(bea, "/").text
    rematch(match, cy)
    post(ada, offer, "fill")
    assert state_of(offer).mover
