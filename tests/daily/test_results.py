import re
from datetime import timedelta
from statistics import fmean

import pytest
from django.utils import translation

from game import engine, mina
from game.mina import par
from game.mina.advice.review import Grade
from game.models import MOVES_A_ROUND, DailyDeal, Match, Review, Seat
from game.models.daily import PAR_ROUNDS
from game.pages.daily.presenters import DailyResult, Place
from game.services.learning.daily import advance_par
from game.web.numbers import signed
from tests.clock import at
from tests.daily.deals import TODAY, deal_with, play_against_mina, try_deal
from tests.matches import guest_of, guest_with, play_to, start, state_of
from tests.pages import post, visit

pytestmark = pytest.mark.django_db


def finished(player, day=TODAY, margin=0):
    match = try_deal(player, day)
    match.seats.filter(number=0).update(margin=margin)
    Match.objects.filter(id=match.id).update(ended_at=f"{day}T20:00Z")
    return match.seats.get(number=0)


def test_par_is_the_experts_margin_against_the_replies_that_a_player_would_get(monkeypatch):
    choose = mina.choose

    def quickly(view, level, seed):
        return choose(view, "greedy" if level == "expert" else level, seed)

    monkeypatch.setattr(par, "choose", quickly)
    deal_with(7, par_margins=[1] * (PAR_ROUNDS - 1))
    match = play_against_mina(try_deal(guest_with("a")), lambda view: quickly(view, "expert", 11))
    assert DailyDeal.objects.get().par is None
    for _ in range(2):
        advance_par(state=state_of(match))
    own, minas = match.rounds.get().points
    assert match.seats.get(number=0).margin == own - minas
    assert DailyDeal.objects.get().par == fmean([*[1] * (PAR_ROUNDS - 1), own - minas])


def test_the_result_gives_margin_par_and_accuracy_and_a_line_that_spoils_no_card(client):
    deal_with(7, par_margins=[3, 4] * (PAR_ROUNDS // 2))
    match = try_deal(guest_of(client))
    play_to(match)
    page = visit(client, match)
    while "Work out par" in page.text:
        page = page.press(client, "Work out par")
    seat = match.seats.get(number=0)
    accuracy = DailyResult(seat).accuracy
    assert f"Your margin{signed(seat.margin)} Par+3.5 Accuracy{accuracy}%" in page.text
    assert re.search(rf"\b{accuracy}%", visit(client, f"{match.get_absolute_url()}review/").text)
    assert page.values("data-text") == [
        f"Cassino daily deal, 10 Mar 2027: margin {signed(seat.margin)}, par +3.5,"
        f" accuracy {accuracy}%."
    ]


def test_only_a_finished_daily_round_has_a_result_to_work_out(client):
    other = start(guest_of(client), target=1)
    play_to(other)
    for match in (try_deal(guest_of(client)), other):
        assert post(client, match, "daily-work").status_code == 404


def test_a_place_is_given_once_enough_have_played_and_ties_share_it():
    own = finished(guest_with("own"), margin=2)
    for number, margin in enumerate([5, 3, 2, 2, 0, -1, -1, -9]):
        finished(guest_with(str(number)), margin=margin)
    try_deal(guest_with("unfinished"))
    late = finished(guest_with("late"), margin=11)
    Match.objects.filter(id=late.match_id).update(ended_at="2027-03-11T12:00Z")
    assert DailyResult(own).place is None
    finished(guest_with("tenth"), margin=-3)
    assert (DailyResult(own).place, DailyResult(late).place) == (Place(3, 10), None)


def test_a_streak_lasts_through_today_and_ends_with_a_missed_day(client):
    player = guest_of(client)
    for ago in (1, 2, 4):
        finished(player, TODAY - timedelta(days=ago))
    assert "Your streak is 2 days" in visit(client, "/daily/").text
    with at("2027-03-11T00:00"):
        assert "Your streak" not in visit(client, "/daily/").text
    finished(player)
    assert Seat.objects.of(player).daily_streak(TODAY) == 3


def test_the_line_to_share_has_the_streak_of_its_own_day():
    seats = [finished(guest_with("a"), TODAY - timedelta(days=ago)) for ago in (2, 1, 0)]
    lines = [DailyResult(seat).line_to_share for seat in seats]
    assert [re.findall(r"(\d) days in a row", line) for line in lines] == [[], ["2"], ["3"]]


@pytest.mark.parametrize(
    ("points", "decimals", "text"), [(3, 0, "+3"), (-2, 0, "−2"), (0, 0, "0"), (-0.04, 1, "0.0")]
)
def test_margins_are_signed(points, decimals, text):
    assert signed(points, decimals) == text


def test_the_dates_and_the_line_to_share_are_in_spanish(client):
    deal_with(7, par_margins=[3, 4] * (PAR_ROUNDS // 2))
    finished(guest_of(client), TODAY - timedelta(days=1))
    seat = finished(guest_of(client), margin=-3)
    grade = Grade(ply=0, seat=0, best=engine.parse_move("trail 5H"), lead=0, cost=0)
    Review.objects.create(seat=seat, next_ply=MOVES_A_ROUND, entries=[grade.as_dict()])
    with translation.override("es"):
        assert DailyResult(seat).line_to_share == (
            "Reto diario de Cassino, 10 mar 2027: diferencia −3, par +3.5, precisión 100%."
            " 2 días seguidos."
        )
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    page = visit(client, "/daily/")
    assert "Miércoles 10 de marzo" in page.text
    assert "2027-03-09" in page.values("value")


@pytest.mark.parametrize(("margins", "is_told"), [([], False), ([2], True)])
def test_the_result_says_when_an_earlier_mina_had_a_hand_in_par(client, margins, is_told):
    deal_with(7, par_margins=margins)
    match = try_deal(guest_of(client))
    play_to(match)
    advance_par(state=state_of(match))
    assert ("An earlier version of Mina set it" in visit(client, match).text) is is_told
