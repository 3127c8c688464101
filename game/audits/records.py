"""Checking a record's seal, cut, decks, moves, points and winner, in that order."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from game import engine
from game.audits.reading import Record, RecordedRound
from game.engine import CassinoError, Replay, RoundScore, State
from game.engine.errors import quoted
from game.engine.forfeits import counts_as_forfeit, forfeit_winner
from game.engine.shuffle import CUT_SEPARATOR, MAX_CUT_LENGTH, join_cuts, seal_of, shuffled_deck


class Fault(NamedTuple):
    summary: str
    evidence: str = ""
    """Kept apart because it may name a hidden card."""

    def told(self, *, with_evidence: bool) -> str:
        return f"{self.summary} {self.evidence}".strip() if with_evidence else self.summary


class PlayedRound(NamedTuple):
    """A round as far as its moves are legal."""

    number: int
    opening: State
    replay: Replay
    score: RoundScore | None

    def after(self, moves: int) -> Replay:
        replay = Replay(self.opening)
        for turn in self.replay.turns[:moves]:
            replay = replay.advance(turn.move)
        return replay


@dataclass
class Audit:
    """The replay goes on past a fault for as long as it can, so that staff can look at it."""

    rounds: list[PlayedRound] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    forfeited_by: int | None = None
    """The seat that gave up, if it did so late enough to count."""

    @property
    def score(self) -> RoundScore | None:
        """After the last round that was played out."""
        return next((played.score for played in reversed(self.rounds) if played.score), None)

    @property
    def winner(self) -> int | None:
        if self.forfeited_by is None:
            return self.score.winner if self.score else None
        rules = self.rounds[0].opening.rules
        totals = self.score.totals if self.score else [0] * rules.sides
        return forfeit_winner(rules, totals, self.forfeited_by)

    def flag(self, summary: str, evidence: str = "") -> None:
        self.faults.append(Fault(summary, evidence))


def audit_record(record: Record) -> Audit:
    audit = Audit()
    _check_seal_and_cut(audit, record)
    for number, round_ in enumerate(record.rounds, 1):
        if not _play_round(audit, record, number, round_):
            return audit
    _check_forfeit(audit, record)
    if record.winner != audit.winner:
        claimed, found = _side(record.winner), _side(audit.winner)
        audit.flag(f"The winner is given as {claimed}, but by the moves it is {found}.")
    return audit


def _check_forfeit(audit: Audit, record: Record) -> None:
    if record.forfeited_by is None:
        return
    moves = sum(len(played.replay.turns) for played in audit.rounds)
    if record.forfeited_by not in range(record.rules.players):
        audit.flag(f"There is no seat {quoted(record.forfeited_by)} to have given up.")
    elif audit.winner is not None:
        audit.flag("The match is given as forfeited, but it was played out.")
    elif audit.rounds and counts_as_forfeit(record.rules, moves, rated=record.is_rated):
        audit.forfeited_by = record.forfeited_by


def _check_seal_and_cut(audit: Audit, record: Record) -> None:
    if not re.fullmatch("[0-9a-fA-F]{64}", record.secret):
        audit.flag("The secret is not 64 hex digits.")
    if seal_of(record.secret) != record.seal:
        audit.flag("The seal is not the SHA-256 digest of the secret.")
    if len(record.cuts) != record.rules.players:
        audit.flag(f"The rules call for {record.rules.players} seats, not {len(record.cuts)}.")
    if any(len(cut) > MAX_CUT_LENGTH or CUT_SEPARATOR in cut for cut in record.cuts):
        audit.flag(f"A seat's cut is over {MAX_CUT_LENGTH} characters or holds {CUT_SEPARATOR}.")
    if join_cuts(record.cuts) != record.cut:
        audit.flag("The cut is not the seats' cuts, joined in seat order.")


def _play_round(audit: Audit, record: Record, number: int, round_: RecordedRound) -> bool:
    """Returns whether every move could be played."""
    opening = _open_round(audit, record, number, round_)
    if opening is None:
        return False
    replay = _play_moves(audit, number, opening, round_.moves)
    score = engine.score_round(replay.state) if replay.state.is_over else None
    audit.rounds.append(PlayedRound(number, opening, replay, score))
    if len(replay.turns) < len(round_.moves):
        return False

    if score is None and round_.points is not None:
        audit.flag(f"Round {number} has points, but stops after {len(replay.turns)} moves.")
    elif score and round_.points != list(score.points):
        audit.flag(f"Round {number}'s points are wrong: its moves score {list(score.points)}.")
    return True


def _open_round(audit: Audit, record: Record, number: int, round_: RecordedRound) -> State | None:
    if audit.rounds and audit.rounds[-1].score is None:
        audit.flag(f"Round {number} was dealt before round {number - 1} was played out.")
        return None
    if audit.winner is not None:
        audit.flag(f"Round {number} was dealt after the match was won.")
        return None
    dealer = engine.dealer_of_round(record.rules, number)
    if round_.dealer != dealer:
        audit.flag(f"Round {number}'s dealer should be seat {dealer}, not {quoted(round_.dealer)}.")

    before = (audit.score.totals, audit.score.carried) if audit.score else ()
    try:
        deck = [engine.parse_card(text) for text in round_.deck]
        opening = engine.open_round(record.rules, deck, dealer, *before)
    except CassinoError as error:
        audit.flag(f"Round {number}'s deck can't be dealt.", error.message)
        return None
    shuffled = shuffled_deck(record.secret, record.cut, number)
    if deck != shuffled:
        place = next(place for place, card in enumerate(deck) if card != shuffled[place])
        found, due = engine.write_card(deck[place]), engine.write_card(shuffled[place])
        audit.flag(
            f"Round {number}'s deck is not the one that the secret and the cut give.",
            f"Card {place + 1} should be {due}, not {found}.",
        )
    return opening


def _play_moves(audit: Audit, number: int, opening: State, moves: list[str]) -> Replay:
    replay = Replay(opening)
    for count, text in enumerate(moves, 1):
        try:
            replay = replay.play_all([text])
        except CassinoError as error:
            audit.flag(f"Round {number}, move {count} is not legal.", f"{quoted(text)}: {error}")
            break
    return replay


def _side(side: int | None) -> str:
    return "nobody" if side is None else f"side {quoted(side)}"
