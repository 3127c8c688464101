from datetime import date

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

PAST_DAYS = 364


class PracticeForm(forms.Form):
    day = forms.DateField(input_formats=["%Y-%m-%d"])

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not 1 <= (timezone.localdate() - day).days <= PAST_DAYS:
            raise forms.ValidationError(_("Only the past year’s deals can be played for practice."))
        return day
