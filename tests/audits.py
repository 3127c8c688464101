"""What `cassino verify` makes of the site."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import QuerySet

from accounts.models import LedgerLine
from game.audits.matches import audit_match, read_steadily


def verify():
    call_command("verify", verbosity=0)


def mismatches():
    output = StringIO()
    with pytest.raises(CommandError, match="Mismatches"):
        call_command("verify", stdout=output)
    return output.getvalue()


def faults_in(match):
    return read_steadily(match.id, audit_match).faults


def ledger():
    """The ledger without its guards, as someone with a database shell has it."""
    return QuerySet(LedgerLine)
