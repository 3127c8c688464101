from django.urls import path

from game.pages.learn import views
from game.pages.learn.puzzles import views as puzzles

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("how-to-play/<slug:game>/", views.guide, name="guide"),
    path("learn/", views.index, {"template": "learn/learn.html"}, name="learn"),
    path("learn/lessons/", views.index, {"template": "learn/lessons.html"}, name="lessons"),
    path("learn/<slug:slug>/<int:number>/", views.step, name="lesson"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/reply/", puzzles.reply, name="puzzle-reply"),
    path("puzzles/<slug:puzzle_id>/restart/", puzzles.restart, name="puzzle-restart"),
    path("puzzles/<slug:puzzle_id>/show/", puzzles.show, name="puzzle-show"),
]
