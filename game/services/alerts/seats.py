"""A seat gets one alert, and no other until its holder has come back."""

from django.utils import timezone

from game.models import News, Seat, Subscription
from game.services.alerts.sending import send_alert
from game.wording.alerts import message_for


def alert_seat(*, seat: Seat, news: News, seats: list[Seat]) -> None:
    """`seats` are all those at its table. The caller holds the match's lock."""
    if not (seat.user_id or seat.guest) or not Subscription.objects.load_exists(seat.holder):
        return
    subscriptions = Subscription.objects.of(seat.holder)
    # Mail is too slow for a match that is played at one sitting, but not for its invitation.
    is_invitation = news in (News.JOINED, News.LEAD) and not seat.match.is_timed
    if not (seat.match.is_slow or is_invitation):
        subscriptions = subscriptions.exclude(browser="")
    if not subscriptions:
        return

    # A join asks nothing of the host, and so must not keep them from hearing of their turn.
    may_follow = [""] if news == News.JOINED else ["", News.JOINED]
    now, row = timezone.now(), Seat.objects.filter(id=seat.id)
    if row.filter(alert__in=may_follow).update(alert=news, alerted_at=now):
        seat.alert, seat.alerted_at = news, now
        others = [other for other in seats if other != seat and not other.is_open]
        send_alert(
            subscriptions=subscriptions,
            message=message_for(news, seat, others),
            is_needed=row.filter(alert=news, alerted_at=now).exists,
        )


def mark_seen(*, seat: Seat) -> None:
    """Its holder is at the table. An alert that has not yet gone is dropped."""
    if seat.alert:
        Seat.objects.filter(id=seat.id, alerted_at=seat.alerted_at).update(
            alert="", alerted_at=None
        )
        seat.alert, seat.alerted_at = "", None
