from django.urls import path

from game.pages.table.views import calls, moves, phrases, table, watching

# Under a match's address.
match_patterns = [
    path("", table.match, name="match"),
    path("poll/", table.poll, name="poll"),
    path("move/", moves.move, name="move"),
    path("show/", moves.show, name="show"),
    path("hint/", moves.hint, name="hint"),
    path("undo/", moves.undo, name="undo"),
    path("continue/", moves.computer, name="computer"),
    path("next-round/", moves.next_round, name="next-round"),
    path("say/", phrases.say, name="say"),
    path("call/poll/", calls.poll, name="call-poll"),
    path("onlookers/", watching.onlookers, name="onlookers"),
    path("watch/", watching.watch, name="watch"),
    path("watch/poll/", watching.poll, name="watch-poll"),
]

urlpatterns = [
    path("preview/", table.preview, name="preview"),
]
