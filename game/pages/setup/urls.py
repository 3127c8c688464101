from django.urls import path

from game.pages.setup.views import (
    friends,
    joining,
    matches,
    resigning,
    rule_sets,
    starting,
    transfers,
)

# Under a match's address.
match_patterns = [
    path("restart/", starting.restart, name="restart"),
    path("rematch/", starting.rematch, name="rematch"),
    path("decline/", starting.decline, name="decline"),
    path("decline-challenge/", friends.decline, name="decline-challenge"),
    path("join/", joining.join, name="join"),
    path("fill/", joining.fill, name="fill"),
    path("leave/", resigning.leave, name="leave"),
    path("end/", resigning.end, name="end"),
    path("drop/", resigning.drop, name="drop"),
    path("withdraw/", resigning.withdraw, name="withdraw"),
    path("resign/", resigning.resign, name="resign"),
    path("stand-in/", resigning.stand_in, name="stand-in"),
    path("take-back/", resigning.take_back, name="take-back"),
    path("other-browser/", transfers.other_browser, name="other-browser"),
]

urlpatterns = [
    path("", starting.home, name="home"),
    path("friends/", friends.friends, name="friends"),
    path("friends/poll/", friends.poll, name="challenge-poll"),
    path("friends/<int:seat_id>/challenge/", friends.challenge, name="challenge"),
    path("friends/<int:seat_id>/block/", friends.block, name="block"),
    path("friends/<int:seat_id>/unblock/", friends.unblock, name="unblock"),
    path("matches/", matches.matches, name="matches"),
    path("you/other-browser/", transfers.own_link, name="own-link"),
    path("you/other-browser/<str:token>/", transfers.move_here, name="move-here"),
    path("new/", starting.new_match, name="new-match"),
    path("new/redraw/", starting.redraw_new_match, name="redraw-new-match"),
    path("rules/<uuid:rule_set_id>/", rule_sets.show, name="rule-set"),
    path("rules/<uuid:rule_set_id>/play/", starting.new_match, name="play-rule-set"),
    path("rules/<uuid:rule_set_id>/copy/", rule_sets.copy, name="copy-rule-set"),
    path("rules/<uuid:rule_set_id>/delete/", rule_sets.delete, name="delete-rule-set"),
    path(
        "rules/<uuid:rule_set_id>/rooms/<uuid:room_id>/",
        rule_sets.make_usual,
        name="usual-rule-set",
    ),
]
