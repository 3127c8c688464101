"""The decks and the moves. They are the truth, and a table is their replay."""

from django.db import connection, models
from django.utils import timezone

from game.engine import Card, parse_card
from game.models.matches import Match

MOVES_A_ROUND = 48


class RoundManager(models.Manager["Round"]):
    def load(self, match: Match) -> list["Round"]:
        sql = "SELECT * FROM game_round WHERE match_id = %s ORDER BY number"
        return list(self.raw(sql, [match.id.hex]))


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=52 * 3, editable=False, help_text="Top first.")
    points = models.JSONField(null=True, blank=True, help_text="By side, once the round is over.")
    carried = models.JSONField(
        null=True, blank=True, help_text="The points that its ties leave for the next round."
    )

    objects = RoundManager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="round_number_once"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def cards(self) -> list[Card]:
        return [parse_card(text) for text in self.deck.split()]

    @property
    def plies(self) -> range:
        return range((self.number - 1) * MOVES_A_ROUND, self.number * MOVES_A_ROUND)


class MoveManager(models.Manager["Move"]):
    def load(self, match: Match, plies: range) -> list[tuple[int, str, bool]]:
        """Each move's ply and notation, and whether a stand-in made it."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT ply, notation, by_stand_in FROM game_move"
                " WHERE match_id = %s AND ply >= %s AND ply < %s ORDER BY ply",
                [match.id.hex, plies.start, plies.stop],
            )
            return list(cursor.fetchall())


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField(help_text="How many moves of the match came before.")
    seat = models.PositiveSmallIntegerField()
    notation = models.CharField(max_length=170)
    by_stand_in = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now)

    objects = MoveManager()

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="ply_played_once")]

    def __str__(self) -> str:
        return self.notation
