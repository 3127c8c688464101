from django.urls import path

from game.pages.review import views

# Under a match's address.
match_patterns = [
    path("review/", views.review, name="review"),
    path("review/work/", views.work, name="review-work"),
    path("review/work/<int:step>/", views.work, name="review-work"),
    path("review/<int:ply>/", views.retry, name="review-retry"),
    path("review/<int:ply>/better/", views.better, name="review-better"),
]
