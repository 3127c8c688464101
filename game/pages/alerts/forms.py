from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _

from game.models.subscriptions import MAX_ENDPOINT_LENGTH
from game.services.alerts.push import is_push_service
from game.services.alerts.subscriptions import PushAddress

_AUTH_BYTES = 16


class PushForm(forms.Form):
    """What the browser's push service gave it. Empty from a browser that has none."""

    endpoint = forms.CharField(required=False, max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.CharField(required=False, max_length=88)
    auth = forms.CharField(required=False, max_length=24)

    def clean(self) -> dict[str, Any]:
        if not self.errors and (push := self.push):
            if not is_push_service(push.endpoint):
                raise forms.ValidationError(_("This browser’s push service is unknown here."))
            if not _has_sound_keys(push):
                raise forms.ValidationError(_("This browser’s push keys couldn’t be read."))
        return self.cleaned_data

    @property
    def push(self) -> PushAddress | None:
        return PushAddress(**self.cleaned_data) if self.cleaned_data["endpoint"] else None


def _has_sound_keys(push: PushAddress) -> bool:
    try:
        point = urlsafe_base64_decode(push.p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(urlsafe_base64_decode(push.auth)) == _AUTH_BYTES
    except ValueError:
        return False
