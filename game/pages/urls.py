from django.urls import include, path

from game.pages.alerts import urls as alerts
from game.pages.daily import urls as daily
from game.pages.learn import urls as learn
from game.pages.replay import urls as replay
from game.pages.review import urls as review
from game.pages.rooms import urls as rooms
from game.pages.setup import urls as setup
from game.pages.table import urls as table

match_patterns = [
    *table.match_patterns,
    *setup.match_patterns,
    *replay.match_patterns,
    *review.match_patterns,
    *daily.match_patterns,
    *alerts.match_patterns,
]

urlpatterns = [
    path("matches/<uuid:match_id>/", include(match_patterns)),
    *table.urlpatterns,
    *setup.urlpatterns,
    *learn.urlpatterns,
    *review.urlpatterns,
    *daily.urlpatterns,
    *rooms.urlpatterns,
    *alerts.urlpatterns,
]
