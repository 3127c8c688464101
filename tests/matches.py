"""Setting matches up for tests, through the same services that the site uses."""

from datetime import timedelta
from hashlib import sha256
from secrets import token_hex

from django.utils import timezone

from game import engine, mina
from game.engine import DECK, Kind, Move, Rules
from game.engine.cards import each
from game.match_state import MatchState
from game.models import Match, Round
from game.players import Player
from game.services.matches.joining import join_match
from game.services.matches.playing import play_computer, play_move, start_next_round
from game.services.matches.starting import Entry, Setup, start_match
from game.web.visitors import GUEST_COOKIE


def guest_with(token):
    return Player(guest=sha256(token.encode()).hexdigest())


def guest_of(client, name="Guest"):
    """The player that a test client is, as a guest."""
    if GUEST_COOKIE not in client.cookies:
        client.cookies[GUEST_COOKIE] = token_hex(32)
    return guest_with(client.cookies[GUEST_COOKIE].value)._replace(name=name)


def start(player, *, levels=None, deal=None, **settings):
    """`deal` fixes the first cards of a two-player match: "my hand / her hand / the table"."""
    rules = Rules(**settings)
    setup = Setup(rules, levels or ("casual",) * (rules.players - 1))
    match = start_match(entry=Entry(player), setup=setup)
    if deal:
        stack_deck(match, deal)
    return match


def share(host, *others, levels=None, hints=False, **settings):
    """A table with its open seats taken by these players, in order."""
    rules = Rules(**settings)
    setup = Setup(rules, levels or ("open",) * (rules.players - 1), hints_allowed=hints)
    match = start_match(entry=Entry(host), setup=setup)
    for player in others:
        join_match(state=state_of(match), entry=Entry(player))
    match.refresh_from_db()
    return match


def over_days(match):
    Match.objects.filter(id=match.id).update(idle_limit=timedelta(weeks=1))
    match.refresh_from_db()
    return match


def let_pass(match, **time):
    then = timezone.now() - timedelta(**time)
    Match.objects.filter(id=match.id).update(updated_at=then, waiting_since=then)


def stack_deck(match, deal):
    places = [place.split() for place in deal.split("/")]
    top = [card for half in (0, 2) for place in places for card in place[half : half + 2]]
    rest = [card for card in map(engine.write_card, DECK) if card not in top]
    Round.objects.filter(match=match).update(deck=" ".join(top + rest[::2] + rest[1::2]))


def state_of(match):
    return MatchState.load(match.id)


def play(match, *moves):
    for text in moves:
        _play(state_of(match), engine.parse_move(text))


def greedy(view):
    return mina.choose(view, "greedy")


def trailing(view):
    return Move(Kind.TRAIL, next(each(view.hand)))


def play_to(match, ply=None, *, choose=greedy):
    """Play every seat, through round ends, up to a ply or else to the end of the match."""
    state = state_of(match)
    while state.ply != ply and not state.match.is_over:
        if state.mover:
            state = _play(state, choose(state.replay.view()))
        else:
            for seat in state.seats:
                if seat.user_id or seat.guest:
                    state = start_next_round(state=state, seat=seat, ply=state.ply)
    match.refresh_from_db()
    return state


def second_round_on(match, scores, carried=None):
    """Round 2, about to be played, as if the first had ended with these scores."""
    play_to(match, 48)
    Round.objects.filter(match=match).update(points=scores, carried=carried)
    for seat in state_of(match).seats:
        if seat.user_id or seat.guest:
            start_next_round(state=state_of(match), seat=seat, ply=48)
    return match


def stand_in_to_the_end(match, *, choose=greedy):
    """The computer plays its seats and any that were handed to it, and `choose` the rest."""
    state = state_of(match)
    while state.mover:
        if state.mover.is_computer_played:
            state = play_computer(state=state, ply=state.ply)
        else:
            state = _play(state, choose(state.replay.view()))
    match.refresh_from_db()


def won_by(seat):
    """A way of choosing under which one seat captures and the others only trail."""
    return lambda view: greedy(view) if view.seat == seat else trailing(view)


def _play(state, move):
    return play_move(state=state, seat=state.mover, move=move, ply=state.ply)
