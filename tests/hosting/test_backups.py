import pytest
from django.core.management import CommandError, call_command

from game.models import Match, Status
from tests.pages import visit
from tests.users import sign_in


def test_a_backup_restores_the_site_and_its_key(old_site, site_in, client, settings, tmp_path):
    backup = tmp_path / "backup"
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        call_command("backup", backup)
        with pytest.raises(CommandError, match="File exists"):
            call_command("backup", backup)
        Match.objects.all().delete()

    assert (backup / "secret-key").read_text() == settings.SECRET_KEY
    with site_in(backup):
        sign_in(client)
        assert visit(client, Match.objects.get(status=Status.LIVE)).phase == "your-turn"
        call_command("verify", verbosity=0)
