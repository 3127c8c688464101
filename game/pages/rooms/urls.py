from django.urls import include, path

from game.pages.rooms.views import entering, hosting, lobby, room

room_patterns = [
    path("", room.by_id, name="room-by-id"),
    path("poll/", room.poll, name="room-poll"),
    path("call/poll/", room.call_poll, name="room-call-poll"),
    path("presence/", room.presence, name="room-presence"),
    path("seat/", hosting.seat_everyone, name="room-seat"),
    path("swap/", hosting.swap_seats, name="room-swap"),
    path("manage/", hosting.manage, name="room-manage"),
    path("remove/", hosting.remove_member, name="room-remove"),
    path("hand-on/", hosting.hand_on, name="room-hand-on"),
    path("take-over/", hosting.take_over, name="room-take-over"),
    path("rename/", hosting.rename, name="room-rename"),
    path("reissue/", hosting.reissue, name="room-reissue"),
    path("code/", hosting.change_code, name="room-code"),
    path("leave/", hosting.leave, name="room-leave"),
]

urlpatterns = [
    path("lobby/", lobby.lobby, name="lobby"),
    path("rooms/", entering.rooms, name="rooms"),
    path("rooms/<uuid:room_id>/", include(room_patterns)),
    path("r/<str:code>/", entering.room, name="room"),
]
