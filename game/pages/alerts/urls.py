from django.urls import path

from game.pages.alerts import views

# Under a match's address.
match_patterns = [
    path("seen/", views.seen, name="seen"),
]

urlpatterns = [
    path("alerts/", views.alerts, name="alerts"),
    path("alerts/stop/<str:token>/", views.stop_mail, name="stop-mail"),
]
