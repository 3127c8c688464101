from django.urls import path

from game.pages.daily import views

# Under a match's address.
match_patterns = [
    path("daily/work/", views.work, name="daily-work"),
    path("daily/work/<int:step>/", views.work, name="daily-work"),
]

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/practice/", views.practise, name="daily-practice"),
]
