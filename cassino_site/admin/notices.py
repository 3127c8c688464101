"""What may need a superuser's attention. The front page's template has the words."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from cassino_site.backups import last_backup
from game.models.heartbeats import CLOCK_SKEW
from game.web.addresses import proxies_passed

BACKUP_LASTS = timedelta(weeks=1)
_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-Proto", "X-Forwarded-Host", "X-Real-IP")


class Notices(NamedTuple):
    is_sqlite: bool
    backed_up_at: datetime | None
    mail_is_printed: bool
    sends_mail: bool
    proxies_set: int
    proxies_passed: int
    """By this very request, which is the only evidence to hand."""
    has_proxy_header: bool

    @property
    def needs_backup(self) -> bool:
        """PostgreSQL is backed up by its own tools, which tell the site nothing."""
        now, last = timezone.now(), self.backed_up_at
        return self.is_sqlite and not (last and now - BACKUP_LASTS < last < now + CLOCK_SKEW)


def notices_for(request: HttpRequest) -> Notices:
    return Notices(
        is_sqlite=connection.vendor == "sqlite",
        backed_up_at=last_backup(settings.DATA_DIR),
        mail_is_printed=settings.EMAIL_BACKEND.endswith(".console.EmailBackend"),
        sends_mail=settings.SENDS_MAIL,
        proxies_set=settings.ALLAUTH_TRUSTED_PROXY_COUNT,
        proxies_passed=proxies_passed(request),
        has_proxy_header=any(name in request.headers for name in _SET_BY_PROXIES),
    )
