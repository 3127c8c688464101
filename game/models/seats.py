"""Who plays a match."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q, Subquery
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.shuffle import MAX_CUT_LENGTH
from game.models.daily_tries import DailyTry, DailyTryQuerySet
from game.models.matches import OVER, UNFINISHED, Ending, Match, Status
from game.models.play import MOVES_A_ROUND, Move, Round
from game.models.rooms import LOBBY_ID, Member
from game.names import shown_name
from game.players import UNCLAIMED, Player

# In place of a level, as the opposition that a seat faced.
PEOPLE = "people"


class Result(models.TextChoices):
    WON = "won", pgettext_lazy("a match’s result", "Won")
    LOST = "lost", pgettext_lazy("a match’s result", "Lost")


class Phrase(models.TextChoices):
    HELLO = "hello", _("Hello")
    NICE_SWEEP = "nice_sweep", _("Nice sweep")
    WELL_PLAYED = "well_played", _("Well played")
    YOUR_TURN = "your_turn", _("Your turn")
    ONE_MOMENT = "one_moment", _("One moment")
    THANKS = "thanks", _("Thanks for the game")


class News(models.TextChoices):
    """What an alert is about."""

    JOINED = "joined"
    LEAD = "lead"
    TURN = "turn"
    ROUND_OVER = "round_over"
    MATCH_OVER = "match_over"


class SeatQuerySet(DailyTryQuerySet["Seat"]):
    def load(self, match: Match) -> list["Seat"]:
        sql = "SELECT * FROM game_seat WHERE match_id = %s ORDER BY number"
        seats = list(self.raw(sql, [match.id.hex]))
        for seat in seats:
            seat.match = match
        return seats

    def for_listing(self) -> Self:
        return self.select_related("match").prefetch_related("match__seats", "match__rounds")

    def to_resume(self) -> Self:
        unfinished = self.filter(match__status__in=UNFINISHED)
        moves = Move.objects.filter(match=OuterRef("match")).order_by("-ply")
        with_last = unfinished.annotate(
            last_ply=Subquery(moves.values("ply")[:1]),
            last_mover=Subquery(moves.values("seat")[:1]),
        )
        rounds = Round.objects.filter(match=OuterRef("match"), points__isnull=True)
        first_ply = (Subquery(rounds.values("number")[:1]) - 1) * MOVES_A_ROUND
        in_play = Prefetch("match__moves", Move.objects.filter(ply__gte=first_ply), "moves_in_play")
        return with_last.for_listing().prefetch_related(in_play).order_by("-match__updated_at")

    def offered_a_rematch(self, player: Player) -> Self:
        """Someone else has opened one, not as a challenge, and the player has not yet answered."""
        seated = Seat.objects.of(player).filter(match=OuterRef("match__rematch"))
        offered = self.filter(~Exists(seated), match__rematch__status=Status.WAITING)
        offered = offered.filter(Q(declined=None) | ~Q(declined=F("match__rematch")))
        offered = offered.filter(match__rematch__challenged=None)
        with_rematch = offered.select_related("match__rematch")
        return with_rematch.prefetch_related("match__rematch__seats").order_by("-match__ended_at")

    def friends_of(self, player: Player) -> Self:
        """Other people's seats at the player's dealt tables, outside the lobby."""
        own = Seat.objects.of(player)
        dealt = own.filter(match__is_shared=True).exclude(opposition="")
        others = self.filter(match__in=dealt.exclude(match__room=LOBBY_ID).values("match"))
        people = others.filter(Q(user__is_active=True) | ~Q(guest=""))
        return people.exclude(id__in=own).exclude(guest__startswith=UNCLAIMED)

    def challenging(self, player: Player | None = None) -> Self:
        """The seats of those who sent a challenge, answered or not: to this player, if given."""
        hosts = self.filter(number=F("match__host"))
        if player:
            return hosts.filter(match__challenged__in=Seat.objects.of(player))
        return hosts.filter(match__challenged__isnull=False)

    def waiting(self) -> Self:
        return self.filter(match__status=Status.WAITING)

    def history(self) -> Self:
        """Leaves out a table that was never dealt, and a match dropped before it counted."""
        over = self.filter(match__status__in=OVER).exclude(opposition="")
        # A day's one try is spent even if it is dropped.
        shown = over.exclude(match__ending=Ending.DROPPED, result="", daily_try=None)
        return shown.for_listing().order_by("-match__ended_at")

    def with_people(self) -> Self:
        return self.filter(Q(match__is_shared=True) | Q(match__has_shared_device=True))

    def counted(self) -> Self:
        """The results that are their holders' own. A stand-in's loss is, or none need be taken."""
        return self.exclude(result="").exclude(result=Result.WON, was_mostly_stand_in=True)

    def rated_against_computer(self) -> Self:
        """Unfinished, of which a player has one at most."""
        return self.filter(match__is_rated=True, match__is_shared=False, match__status=Status.LIVE)


class Seat(DailyTry):
    """A place at a match, held by a user, a guest, someone at their device or a computer level."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The digest of a guest's token."
    )
    level = models.CharField(max_length=16, blank=True, help_text="Set for a computer's seat.")
    shares_with = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="For someone here: the seat whose device they play at."
    )
    portrait = models.CharField(max_length=2, blank=True, help_text="A court card, if chosen.")
    rating = models.IntegerField(null=True, blank=True, help_text="When a rated match began.")
    cut = models.CharField(max_length=MAX_CUT_LENGTH, blank=True)
    cut_by_server = models.BooleanField(default=False)
    is_open = models.BooleanField(default=False, help_text="Waiting for a person to join.")
    has_stand_in = models.BooleanField(default=False, help_text="The computer plays it for now.")
    stand_in_moves = models.PositiveIntegerField(default=0)
    hints_used = models.PositiveIntegerField(default=0)
    undos_used = models.PositiveIntegerField(default=0)
    sheets_read = models.PositiveSmallIntegerField(default=0, help_text="Score sheets dismissed.")
    member = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        help_text="For a room's standings.",
    )
    series_wins = models.PositiveIntegerField(
        null=True, blank=True, help_text="In the run of rematches before this match, if it is one."
    )
    phrase = models.CharField(max_length=16, choices=Phrase, blank=True, help_text="The latest.")
    phrase_at = models.DateTimeField(null=True, blank=True)
    declined = models.ForeignKey(
        Match,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="declined_by",
        help_text="The offer to play again that its holder turned down.",
    )
    alert = models.CharField(
        max_length=16, choices=News, blank=True, help_text="Until its holder comes back."
    )
    alerted_at = models.DateTimeField(null=True, blank=True)
    former_holder = models.CharField(max_length=64, blank=True, editable=False)
    reissued_at_ply = models.PositiveIntegerField(null=True, blank=True)
    # These follow from the moves, and are kept so that statistics need no replays.
    opposition = models.CharField(
        max_length=16, blank=True, help_text="The strongest opposing level, or people."
    )
    result = models.CharField(max_length=4, choices=Result, blank=True)
    was_mostly_stand_in = models.BooleanField(
        default=False, help_text="The computer made most of its moves. Set when the match ends."
    )
    sweeps = models.PositiveIntegerField(default=0)
    big_cassinos = models.PositiveIntegerField(default=0)
    little_cassinos = models.PositiveIntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(
                fields=["daily_try", "margin"],
                condition=Q(daily_try__isnull=False),
                name="daily_tries",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["match", "user"], name="user_holds_one_seat"),
            models.UniqueConstraint(
                fields=["match", "guest"], condition=~Q(guest=""), name="guest_holds_one_seat"
            ),
            models.UniqueConstraint(
                fields=["user", "daily_try"],
                condition=Q(daily_try__isnull=False),
                name="user_tries_once",
            ),
            models.UniqueConstraint(
                fields=["guest", "daily_try"],
                condition=Q(daily_try__isnull=False) & ~Q(guest=""),
                name="guest_tries_once",
            ),
            models.CheckConstraint(
                condition=(Q(user=None, guest="") | Q(user=None, level="") | Q(guest="", level="")),
                name="seat_has_one_holder",
            ),
        ]

    def __str__(self) -> str:
        """In the reader's language, so never to be stored or compared. That is for `name`."""
        if self.name:
            return shown_name(self.name)
        return gettext("Open seat") if self.is_open else gettext("Former player")

    @property
    def holder(self) -> Player:
        return Player(self.user_id, self.guest, self.name, self.portrait)

    @holder.setter
    def holder(self, player: Player) -> None:
        self.user_id, self.guest, self.name, self.portrait = player

    @property
    def is_here(self) -> bool:
        """It has only a name. The visitor at another seat holds it."""
        return self.shares_with is not None

    @property
    def device(self) -> int:
        """The seat whose holder's browser plays this one."""
        return self.number if self.shares_with is None else self.shares_with

    @property
    def is_computer_played(self) -> bool:
        return bool(self.level) or self.has_stand_in

    @property
    def is_reserved(self) -> bool:
        """A room's seating has given it to a person, who has yet to sit down and cut."""
        return not (self.cut or self.level or self.is_open)

    @property
    def has_counted_win(self) -> bool:
        return self.result == Result.WON and not self.was_mostly_stand_in

    @property
    def series_wins_after(self) -> int:
        return (self.series_wins or 0) + self.has_counted_win

    @property
    def is_aided(self) -> bool:
        return bool(self.hints_used or self.undos_used)

    def is_held_by(self, player: Player) -> bool:
        return self.user_id == player.user_id if player.user_id else self.guest == player.guest
