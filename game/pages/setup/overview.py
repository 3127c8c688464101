"""What the home page tells a returning player."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.lessons import BASICS, finished_in, lessons
from game.models import Mistake, PuzzleAttempt, Result, Seat
from game.models.seats import SeatQuerySet
from game.pages.setup.friends import challenges_to
from game.pages.setup.presenters import Summary, summary_of
from game.pages.table.presenters.calls import Call, call_after
from game.players import Player
from game.wording.levels import level_above, level_name

OFFERS_SHOWN = 3
MOST_TABLES_READ = 30


class Suggestion(NamedTuple):
    text: str
    url: str


@dataclass
class Overview:
    player: Player
    progress: set[str]
    """In the lessons."""

    @property
    def seats(self) -> SeatQuerySet:
        return Seat.objects.of(self.player)

    @cached_property
    def has_matches(self) -> bool:
        return self.seats.exists()

    @property
    def has_friends(self) -> bool:
        return self.has_matches and Seat.objects.friends_of(self.player).exists()

    @property
    def is_returning(self) -> bool:
        solved = PuzzleAttempt.objects.of(self.player).solved()
        return self.has_matches or len(finished_in(self.progress)) >= BASICS or solved.exists()

    @cached_property
    def today(self) -> date:
        return timezone.localdate()

    @cached_property
    def lead(self) -> Literal["people", "table", "daily", "play"]:
        """What they most likely came for: whoever is waiting, or else where they left off."""
        if not self.has_matches:
            return "play"
        if self.awaited or self.offers or self.challenges:
            return "people"
        if self.is_mid_daily:
            return "daily"
        if self.table and not self._has_finished_one_since(self.table):
            return "table"
        return "daily" if self.streak and not self.daily_seat else "play"

    def _has_finished_one_since(self, table: Summary) -> bool:
        ended = self.last.match.ended_at if self.last else None
        return ended is not None and ended > table.match.updated_at

    @cached_property
    def _unfinished(self) -> list[Summary]:
        unfinished = self.seats.to_resume().exclude(match__daily=self.today)
        return [summary_of(seat) for seat in unfinished[:MOST_TABLES_READ]]

    @cached_property
    def awaited(self) -> list[Summary]:
        return [summary for summary in self._unfinished if summary.is_awaited]

    @cached_property
    def table(self) -> Summary | None:
        """The latest at which nobody is waiting for the player."""
        return next((summary for summary in self._unfinished if not summary.is_awaited), None)

    @cached_property
    def offers(self) -> list[tuple[Seat, Seat]]:
        """The player's seats at finished matches whose rematch waits for them, and who asks."""
        offered = self.seats.offered_a_rematch(self.player)
        if self.call:
            offered = offered.exclude(match=self.call.match)
        return [
            (seat, rematch.seats.all()[rematch.host])
            for seat in offered[:OFFERS_SHOWN]
            if (rematch := seat.match.rematch) and not rematch.has_lapsed
        ]

    @cached_property
    def challenges(self) -> list[Seat]:
        return list(challenges_to(self.player)[:OFFERS_SHOWN])

    @cached_property
    def call(self) -> Call | None:
        call = call_after(self.last.match, self.player) if self.last else None
        return None if call and call.rematch_offered_by in self.challenges else call

    @cached_property
    def daily_seat(self) -> Seat | None:
        return self.seats.at_deal_of(self.today).first()

    @property
    def is_mid_daily(self) -> bool:
        return self.daily_seat is not None and not self.daily_seat.match.is_over

    @cached_property
    def streak(self) -> int:
        return self.seats.daily_streak(self.today)

    @cached_property
    def last(self) -> Summary | None:
        """Today's deal has a line of its own."""
        seat = self.seats.history().exclude(match__daily=self.today).first()
        return summary_of(seat) if seat else None

    @cached_property
    def suggestion(self) -> Suggestion:
        if due := Mistake.objects.of(self.player).due(self.today).count():
            text = ngettext("Try your mistake again", "Try %(count)d of your mistakes again", due)
            return Suggestion(text % {"count": due}, reverse("puzzles"))
        last = self.last.seat if self.last else None
        if last and last.result == Result.WON:
            return self._step_up(last) or self._lesson(is_strategy=True) or self._puzzle()
        has_won = self.seats.filter(result=Result.WON).exists()
        return self._lesson(is_strategy=has_won) or self._lesson(is_strategy=True) or self._puzzle()

    def _step_up(self, won: Seat) -> Suggestion | None:
        above = level_above(won.opposition)
        if above and not won.match.daily_id and not self.seats.filter(opposition=above).exists():
            text = _("Take on Mina at her %(level)s level") % {"level": level_name(above)}
            return Suggestion(text, f"{reverse('new-match')}?level={above}")
        if self.player.user_id and not self.seats.filter(match__is_rated=True).exists():
            return Suggestion(_("Play a rated match"), f"{reverse('new-match')}?rated=on")
        return None

    def _lesson(self, *, is_strategy: bool) -> Suggestion | None:
        for lesson in lessons().values():
            if lesson.is_strategy == is_strategy and lesson.unsolved(self.progress):
                text = _("Take the lesson “%(title)s”") % {"title": _(lesson.title)}
                step = lesson.step_to_take(self.progress)
                return Suggestion(text, reverse("lesson", args=[lesson.slug, step]))
        return None

    def _puzzle(self) -> Suggestion:
        return Suggestion(_("Solve a puzzle"), reverse("puzzles"))
