from django.urls import include, path

from game.views import moves, pages, starting, table

match_patterns = [
    path("", table.match, name="match"),
    path("poll/", table.poll, name="poll"),
    path("preview/", table.preview, name="preview"),
    path("move/", moves.move, name="move"),
    path("hint/", moves.hint, name="hint"),
    path("continue/", moves.computer, name="computer"),
    path("next-round/", moves.next_round, name="next-round"),
    path("restart/", starting.restart, name="restart"),
]

urlpatterns = [
    path("matches/<uuid:match_id>/", include(match_patterns)),
    path("", starting.home, name="home"),
    path("how-to-play/", pages.how_to_play, name="how-to-play"),
]
