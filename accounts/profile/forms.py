from django import forms
from django.utils.translation import gettext as _

from accounts.signin.forms import ConfirmedForm


class DeleteAccountForm(ConfirmedForm):
    def clean(self) -> None:
        # What staff have done is logged under their account, and would go with it.
        if self.user.is_staff or self.user.is_superuser:
            raise forms.ValidationError(_("A staff account can be deleted once it is not staff."))
