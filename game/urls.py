from django.urls import include, path

from game.views import company, lessons, moves, pages, replays, starting, table

match_patterns = [
    path("", table.match, name="match"),
    path("poll/", table.poll, name="poll"),
    path("move/", moves.move, name="move"),
    path("hint/", moves.hint, name="hint"),
    path("continue/", moves.computer, name="computer"),
    path("next-round/", moves.next_round, name="next-round"),
    path("restart/", starting.restart, name="restart"),
    path("rematch/", starting.rematch, name="rematch"),
    path("join/", company.join, name="join"),
    path("fill/", company.fill, name="fill"),
    path("leave/", company.leave, name="leave"),
    path("withdraw/", company.withdraw, name="withdraw"),
    path("resign/", company.resign, name="resign"),
    path("stand-in/", company.stand_in, name="stand-in"),
    path("take-back/", company.take_back, name="take-back"),
    path("replay/", replays.replay, name="replay"),
    path("replay/<int:ply>/", replays.replay, name="replay"),
    path("scores/", replays.scores, name="scores"),
    path("share/", replays.share, name="share"),
    path("fair-deal/", replays.fair_deal, name="fair-deal"),
    path("record.json", replays.record, name="record"),
]

urlpatterns = [
    path("matches/<uuid:match_id>/", include(match_patterns)),
    path("matches/<uuid:match_id>/review/", include("game.views.reviews")),
    path("", starting.home, name="home"),
    path("preview/<slug:token>/", table.preview, name="preview"),
    path("new/", starting.new_match, name="new-match"),
    path("how-to-play/", pages.how_to_play, name="how-to-play"),
    path("learn/", lessons.index, name="lessons"),
    path("learn/<slug:slug>/<int:number>/", lessons.step, name="lesson"),
]
