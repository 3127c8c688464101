from collections.abc import Collection
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.credit.awards import Unlock
from accounts.preferences.choices import PREFERENCES


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES)


class PreferencesForm(forms.Form):
    """It carries the values that it was drawn with, so that only what was changed is saved."""

    def __init__(self, *args: Any, locked: Collection[Unlock], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.withheld = {(unlock.preference, unlock.value): unlock for unlock in locked}
        # A form that comes back may have been drawn for someone with more credit.
        hidden = () if self.is_bound else self.withheld
        for name, (label, choices, _default) in PREFERENCES.items():
            # A correction can lock the look that is in use, which must still come off.
            offered = [
                (value, text)
                for value, text in choices.items()
                if (name, value) not in hidden or value == self.initial.get(name)
            ]
            if len(offered) > 1:
                self.fields[name] = forms.ChoiceField(
                    label=label,
                    choices=offered,
                    widget=forms.RadioSelect,
                    required=False,
                    show_hidden_initial=True,
                )

    def clean(self) -> None:
        for name, value in self.changes.items():
            if unlock := self.withheld.get((name, value)):
                message = _("That choice was not saved: it takes %(credit)d credit.")
                self.add_error(name, message % {"credit": unlock.credit})

    @property
    def changes(self) -> dict[str, str]:
        """The valid ones."""
        return {name: value for name in self.changed_data if (value := self.cleaned_data.get(name))}
