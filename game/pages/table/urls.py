from django.urls import path

from game.pages.table.views import moves, table

# Under a match's address.
match_patterns = [
    path("", table.match, name="match"),
    path("poll/", table.poll, name="poll"),
    path("move/", moves.move, name="move"),
    path("hint/", moves.hint, name="hint"),
    path("undo/", moves.undo, name="undo"),
    path("continue/", moves.computer, name="computer"),
    path("next-round/", moves.next_round, name="next-round"),
]

urlpatterns = [
    path("preview/<slug:token>/", table.preview_by_address, name="preview"),
    path("preview/", table.preview, name="preview"),
]
