from datetime import UTC, datetime

import pytest

from accounts.credit.services import correct_balance
from accounts.profile.services import clear_name
from game.models import Match, Seat
from tests.admin.staff import url
from tests.matches import guest_with, start
from tests.users import make_user, player_of


def found(client, **query):
    return set(client.get(url("game_match_changelist"), query).context["cl"].result_list)


def test_a_match_is_found_by_its_id_or_any_part_of_it(root, live, user):
    start(player_of(user))
    whole = str(live.id)
    address = f"https://example.org{live.get_absolute_url()}"
    for term in (
        whole,
        live.id.hex,
        whole[:5],
        f" {whole[:13].upper()} ",
        whole[-12:],
        address,
        str(live),
    ):
        assert found(root, q=term) == {live}, term


def test_a_match_is_found_by_its_player(root, live):
    user = make_user("Émile Zola")
    match = start(player_of(user))
    assert found(root, q="guest") == {live}
    assert found(root, q="mina") == {live, match}
    assert found(root, seats__user=user.pk) == {match}
    clear_name(user=user)
    assert found(root, q="ÉMILE  zola") == {match}
    for term in ("%", "2026-13-45", "'\"<b>", "-"):
        assert found(root, q=term) == set()


@pytest.mark.parametrize(
    ("name", "term"),
    [("Émile", "émile"), ("Дарья Ж.", "ДАРЬЯ ж."), ("Νίκος", "ΝΊΚΟΣ"), ("O’Brien", "o'b")],
)
def test_a_name_is_found_in_any_case(root, live, name, term):
    user = make_user(name)
    matches = {start(guest_with("a")._replace(name=name)), start(player_of(user))}
    line = correct_balance(user=user, amount=1, reason="A gift", author=user)
    assert found(root, q=term) == matches
    assert found(root, q=f"{term}|.*") == set()
    for model, row in [("accounts_user", user), ("accounts_ledgerline", line)]:
        response = root.get(url(f"{model}_changelist"), {"q": term})
        assert list(response.context["cl"].result_list) == [row]


def test_matches_are_filtered_by_status_game_level_and_date(root, completed):
    royal = start(guest_with("token"), royal=True, levels=("expert",))
    Match.objects.filter(id=royal.id).update(created_at=datetime(2020, 2, 29, 23, 59, tzinfo=UTC))
    assert found(root, status__exact="completed") == {completed}
    assert found(root, game__exact="royal") == {royal}
    assert found(root, level="expert") == {royal}
    assert found(root, q="2020-02-29") == {royal}
    assert found(root, created_at__gte="2020-03-01 00:00+00:00") == {completed}
    Seat.objects.filter(match=royal).update(level="")
    assert found(root, level="people") == {royal}


@pytest.mark.parametrize(
    ("model", "queries"), [("game_match", 5), ("accounts_user", 4), ("accounts_ledgerline", 4)]
)
def test_a_list_makes_few_queries_however_long(root, django_assert_num_queries, model, queries):
    for number in range(8):
        user = make_user(f"player {number}")
        start(player_of(user))
        correct_balance(user=user, amount=1, reason="A gift", author=user)
    with django_assert_num_queries(queries):
        response = root.get(url(f"{model}_changelist"), {"q": "player"})
    assert response.context["cl"].result_count == 8
