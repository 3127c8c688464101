"""The daily deal: one round with the same cards, and the same replies, for everybody."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from game.engine import Rules
from game.games import ONE_ROUND
from game.match_state import MatchState
from game.mina.par import GENERATION, expert_margin
from game.models import UNFINISHED, DailyDeal, Match, Seat
from game.models.daily import PAR_ROUNDS, has_ended
from game.models.daily_tries import local_start_of
from game.players import Player
from game.services.errors import Refused
from game.services.matches.open_seats import seat_computer
from game.services.matches.rounds import begin_play
from game.services.matches.starting import Entry, create_table, seat_person
from game.services.matches.transactions import lock_matches

RULES = Rules(target=ONE_ROUND)
LEVEL = "strong"


@transaction.atomic
def try_daily_deal(*, player: Player, day: date) -> Match:
    """The one try. A player who has met these cards, even in practice, gets that match."""
    deal = _locked_deal(day)
    earlier = Seat.objects.of(player).at_deal_of(day).first()
    return earlier.match if earlier else _deal(deal, player, is_counted=True)


@transaction.atomic
def practise_daily_deal(*, player: Player, day: date) -> Match:
    """A round that counts for nothing, unless one with these cards is still to be finished."""
    deal = _locked_deal(day)
    begun = Seat.objects.of(player).at_deal_of(day).filter(match__status__in=UNFINISHED)
    if seat := begun.first():
        return seat.match
    if not has_ended(day):
        raise Refused(_("A deal opens for practice once its day is over in every time zone."))
    return _deal(deal, player, is_counted=False)


def yield_to_earlier_tries(*, guest: str, player: Player, match_ids: Sequence[UUID]) -> None:
    """A guest's try becomes practice for a player who has their own. Call it in a transaction."""
    tries = Seat.objects.filter(guest=guest, match__in=match_ids, daily_try__isnull=False)
    if days := list(tries.values_list("daily_try", flat=True)):
        lock_matches(Match.objects.filter(id__in=match_ids))
        list(
            DailyDeal.objects.filter(date__in=days).order_by("date").select_for_update(no_key=True)
        )
        own = Seat.objects.of(player).filter(daily_try__in=days)
        tries.filter(daily_try__in=own.values("daily_try")).update(daily_try=None)


def advance_par(*, state: MatchState) -> None:
    """Have the expert play one more round with a daily match's cards, if par still needs one."""
    match = state.match
    deal = DailyDeal.objects.get(matches=match)
    played = len(deal.par_margins)
    if played >= PAR_ROUNDS:
        return
    margin = expert_margin(state.opening_of(state.rounds[0]), LEVEL, match.seed_at, played)
    with transaction.atomic():
        deal = _locked_deal(deal.date)
        # Another player's request may have played the same round meanwhile.
        if len(deal.par_margins) == played:
            deal.par_margins.append(margin)
            deal.par_generation = deal.par_generation if played else GENERATION
            deal.save(update_fields=["par_margins", "par_generation"])


def _locked_deal(day: date) -> DailyDeal:
    DailyDeal.objects.get_or_create(date=day)
    return DailyDeal.objects.select_for_update(no_key=True).get(date=day)


def _deal(deal: DailyDeal, player: Player, *, is_counted: bool) -> Match:
    match, seats = create_table(
        RULES, id=uuid4(), secret=deal.secret, daily=deal, hints_allowed=not is_counted
    )
    own, minas = seats
    # Everybody's cut must be the same, or their cards would differ.
    seat_person(own, Entry(player, cut=deal.date.isoformat()))
    own.cut_by_server = True
    if is_counted:
        own.daily_try, own.day_began_at = deal.date, local_start_of(deal.date)
    seat_computer(minas, LEVEL, seats)
    Seat.objects.bulk_create(seats)
    begin_play(MatchState(match, seats))
    return match
