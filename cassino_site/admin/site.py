from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from accounts.models import LedgerLine, User
from cassino_site.admin import download, figures, notices
from game.models import Match


class StaffSite(admin.AdminSite):
    site_header = site_title = f"{settings.SITE_NAME} staff"
    index_title = "At a glance"
    index_template = "admin/front_page/front_page.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("backup/", self.admin_view(download.backup), name="backup"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        """Each part is for those who may open the list that it sums up."""
        context: dict[str, Any] = {"totals": []}
        if (matches := self.get_model_admin(Match)).has_view_permission(request):
            chart = figures.matches_by_day()
            context |= {
                "search_help": matches.search_help_text,
                **figures.tables(),
                "chart": chart,
                "totals": [figures.matches(chart), figures.players()],
            }
        for model, total in ((User, figures.sign_ups), (LedgerLine, figures.credit_paid)):
            if self.get_model_admin(model).has_view_permission(request):
                context["totals"].append(total())
        if request.user.is_superuser:
            context["notices"] = notices.notices_for(request)
        return super().index(request, context | (extra_context or {}))
