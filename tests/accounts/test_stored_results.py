"""Awards and rating changes that were made under earlier rules stand."""

from django.core.management import call_command
from django.db.models import QuerySet

from accounts.models import LedgerLine
from accounts.ratings.scale import NEWCOMER, rating_after
from tests.accounts.ratings import leave, rated
from tests.admin.test_verify_site import verify
from tests.matches import play_to, start, won_by
from tests.releases.sites import restored
from tests.users import make_user, player_of


def test_a_gain_from_an_early_resignation_and_an_award_of_nothing_stand(site_in, tmp_path):
    with site_in(restored("tables-0.1.sql", tmp_path / "old")):
        call_command("migrate", verbosity=0)
        cal, di = make_user("cal"), make_user("di")
        leave(rated(cal, di))
        play_to(start(player_of(di), target=1), choose=won_by(0))
        for user in (cal, di):
            after = rating_after(NEWCOMER, NEWCOMER, is_win=user == di)
            user.rating_changes.update(**after._asdict())
        QuerySet(LedgerLine).filter(user=di).update(amount=0)

        call_command("migrate", "accounts", "0007", verbosity=0)
        call_command("migrate", verbosity=0)
        leave(rated(cal, di))
        assert (di.rating.points, di.balance) == (1298, 0)
        assert "sound" in verify()
