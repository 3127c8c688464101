"""The days' deals. A secret is never shown here, since it gives away the cards."""

from django.contrib import admin
from django.db.models import Avg, Count
from django.urls import reverse
from django.utils.html import format_html

from game.admin.readonly import ReadOnlyAdmin
from game.engine.shuffle import seal_of
from game.models import DailyDeal, Seat


@admin.register(DailyDeal)
class DailyDealAdmin(ReadOnlyAdmin):
    list_display = ["date", "tries", "par", "its_matches"]
    fields = ["date", "seal", "tries", "par", "par_margins", "par_generation", "its_matches"]
    ordering = ["-date"]
    sortable_by = ["date"]

    @admin.display(description="Finished tries")
    def tries(self, deal: DailyDeal) -> str:
        tries = Seat.objects.finished_tries().filter(daily_try=deal.date)
        count, mean = tries.aggregate(Count("id"), Avg("margin")).values()
        return f"{count}, with a mean margin of {mean:+.1f}" if count else "0"

    @admin.display
    def par(self, deal: DailyDeal) -> str:
        return "Not yet worked out" if deal.par is None else f"{deal.par:+.1f}"

    @admin.display
    def seal(self, deal: DailyDeal) -> str:
        return seal_of(deal.secret)

    @admin.display(description="Matches")
    def its_matches(self, deal: DailyDeal) -> str:
        matches = reverse("admin:game_match_changelist")
        return format_html('<a href="{}?daily={}">Tries and practice</a>', matches, deal)
