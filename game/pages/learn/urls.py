from django.urls import path

from game.pages.learn import views

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("learn/", views.index, name="lessons"),
    path("learn/<slug:slug>/<int:number>/", views.step, name="lesson"),
]
