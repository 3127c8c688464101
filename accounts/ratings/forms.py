from django import forms


class ListingForm(forms.Form):
    """It names the state that is wanted, so sending it twice does no more than sending it once."""

    is_listed = forms.TypedChoiceField(
        choices=[("yes", "yes"), ("no", "no")], coerce=lambda choice: choice == "yes"
    )
