"""A superuser's copy of the SQLite database. Like all of the admin, it counts as slow work."""

import logging
import sqlite3
from pathlib import Path

from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from accounts.models import User
from accounts.requests import UserRequest
from accounts.signin.forms import ConfirmedForm
from cassino_site.backups import note_backup, open_copy
from game.web.forms import page_with_a_form, posted

logger = logging.getLogger(__name__)

# The server keeps in memory whatever a slow reader has yet to take, and a proxy waits only so long.
MOST_BYTES = 500_000_000


@page_with_a_form
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def backup(request: UserRequest) -> HttpResponseBase:
    if not request.user.is_superuser:
        raise PermissionDenied
    if connection.vendor != "sqlite":
        raise Http404
    database = Path(connection.settings_dict["NAME"])
    is_too_large = database.stat().st_size > MOST_BYTES
    form = ConfirmedForm(posted(request), user=request.user)
    if not is_too_large and form.is_valid():
        try:
            return _copy_for(request.user, database)
        except (sqlite3.Error, OSError) as error:
            logger.exception("A backup could not be made")
            form.add_error(None, f"The backup could not be made: {error}.")
    context = {"title": "Download a backup", "form": form, "is_too_large": is_too_large}
    return render(request, "admin/backup.html", admin.site.each_context(request) | context)


def _copy_for(user: User, database: Path) -> FileResponse:
    copy = open_copy(database)
    LogEntry.objects.create(
        user=user,
        content_type=ContentType.objects.get_for_model(user),
        object_id=str(user.pk),
        object_repr="Downloaded a backup",
        action_flag=CHANGE,
        change_message="Downloaded a backup of the database.",
    )
    logger.warning("User %s downloaded a backup of the database", user.pk)
    note_backup(settings.DATA_DIR)
    name = f"cassino-{timezone.now():%Y-%m-%d-%H%M}.sqlite3"
    response = FileResponse(
        copy, as_attachment=True, filename=name, content_type="application/vnd.sqlite3"
    )
    # Each block crosses between threads.
    response.block_size = 256 * 1024
    return response
