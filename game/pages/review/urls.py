from django.urls import path

from game.pages.review import views

urlpatterns = [
    path("puzzles/mistakes/<int:mistake_id>/", views.mistake, name="puzzle-mistake"),
]

# Under a match's address.
match_patterns = [
    path("review/", views.review, name="review"),
    path("review/work/", views.work, name="review-work"),
    path("review/work/<int:step>/", views.work, name="review-work"),
    path("analysis/<int:ply>/", views.analysis, name="analysis"),
]
