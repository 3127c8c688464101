from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` look like the rest of the site, allauth's forms included."""

    form_template_name = "site/_form.html"
    field_template_name = "site/_field.html"
