"""Playing a move, and all that follows before the next one."""

from game.engine.dealing import deal
from game.engine.legality import check
from game.engine.moves import BUILD, CAPTURE, Move
from game.engine.state import Build, State, is_sweep, owner_after


def play(state: State, move: Move) -> State:
    """The state after a move, or `IllegalMove`."""
    check(state, move)
    return advance(state, move)


def advance(state: State, move: Move) -> State:
    """The state after a move known to be legal, with any draw, new deal or final clean-up."""
    rules, hands, loose, builds, stock, piles, sweeps, last_capturer, seat, *unchanged = state
    kind, card, taken, value = move

    loose &= ~taken
    if builds and taken:
        builds = tuple([build for build in builds if not build.cards & taken])
    if kind is CAPTURE:
        piles = _added(piles, seat, card | taken)
        last_capturer = seat
        if not loose and not builds and is_sweep(state, move):
            sweeps = _added(sweeps, seat, 1)
    elif kind is BUILD:
        builds = (*builds, Build(value, card | taken, owner_after(state, move)))
    else:
        loose |= card

    drawn = 0
    if rules.draw and stock:
        drawn, stock = stock[0], stock[1:]
    hands = _added(hands, seat, drawn - card)

    turn = rules.left_of(seat)
    # Hands run out together in a real round, but need not in a composed position.
    while not hands[turn] and any(hands):
        turn = rules.left_of(turn)

    state = State._make(
        (rules, hands, loose, builds, stock, piles, sweeps, last_capturer, turn, *unchanged)
    )
    if hands[turn]:
        return state
    return deal(state) if stock else award_leftovers(state)


def award_leftovers(state: State) -> State:
    """After the last card the table goes to the last capturer, if there was one. It is no sweep."""
    if state.last_capturer is None:
        return state
    return state._replace(loose=0, piles=_added(state.piles, state.last_capturer, state.loose))


def _added(by_seat: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    changed = list(by_seat)
    changed[seat] += amount
    return tuple(changed)
