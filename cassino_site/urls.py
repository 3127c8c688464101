from django.urls import include, path

from cassino_site import views

urlpatterns = [
    path("", include("game.urls")),
    path("", include("accounts.urls")),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon),
]
