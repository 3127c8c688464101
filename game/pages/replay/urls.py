from django.urls import path

from game.pages.replay import views

# Under a match's address.
match_patterns = [
    path("replay/", views.replay, name="replay"),
    path("replay/<int:ply>/", views.replay, name="replay"),
    path("replay/<int:ply>/deal/", views.replay, {"is_deal": True}, name="replay-deal"),
    path("scores/", views.scores, name="scores"),
    path("share/", views.share, name="share"),
    path("fair-deal/", views.fair_deal, name="fair-deal"),
    path("record.json", views.record, name="record"),
]
