from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.preferences.choices import preferences_of
from game.signals import showing_notes


@receiver(showing_notes)
def follow_the_setting(request: HttpRequest, **kwargs: Any) -> bool:
    return preferences_of(request)["explain"] == "on"
