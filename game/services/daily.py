"""The daily deal: one round with the same cards, and the same replies, for everybody."""

from datetime import date
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from game.engine import Rules
from game.games import ONE_ROUND
from game.mina.par import expert_margin
from game.models import UNFINISHED, DailyDeal, Match, Seat
from game.models.daily import PAR_ROUNDS, has_ended
from game.players import Player
from game.services.errors import Refused
from game.services.rounds import begin_play
from game.services.starting import Entry, create_table, seat_computer, seat_person
from game.sittings import Sitting

RULES = Rules(target=ONE_ROUND)
LEVEL = "strong"


@transaction.atomic
def try_daily_deal(*, player: Player, day: date) -> Match:
    """The one try. A player who has met these cards, even in practice, gets that match."""
    deal = _locked_deal(day)
    earlier = Seat.objects.held_by(player).at_deal_of(day).first()
    return earlier.match if earlier else _deal(deal, player, is_counted=True)


@transaction.atomic
def practise_daily_deal(*, player: Player, day: date) -> Match:
    """A round that counts for nothing, unless one with these cards is still to be finished."""
    deal = _locked_deal(day)
    begun = Seat.objects.held_by(player).at_deal_of(day).filter(match__status__in=UNFINISHED)
    if seat := begun.first():
        return seat.match
    if not has_ended(day):
        raise Refused(_("A day’s deal can be practised once that date has ended everywhere."))
    return _deal(deal, player, is_counted=False)


def yield_to_earlier_try(seat: Seat, player: Player) -> None:
    """A guest's try becomes practice in an account that has its own. The caller saves the seat."""
    if seat.daily_try:
        _locked_deal(seat.daily_try)
        if Seat.objects.held_by(player).filter(daily_try=seat.daily_try).exists():
            seat.daily_try = None


def advance_par(*, sitting: Sitting) -> None:
    """Have the expert play one more round with a daily match's cards, if par still needs one."""
    match = sitting.match
    deal = DailyDeal.objects.get(matches=match)
    played = len(deal.par_margins)
    if played >= PAR_ROUNDS:
        return
    margin = expert_margin(sitting.opening_of(sitting.rounds[0]), LEVEL, match.seed_at, played)
    with transaction.atomic():
        deal = _locked_deal(deal.date)
        # Another player's request may have played the same round meanwhile.
        if len(deal.par_margins) == played:
            deal.par_margins.append(margin)
            deal.save(update_fields=["par_margins"])


def _locked_deal(day: date) -> DailyDeal:
    DailyDeal.objects.get_or_create(date=day)
    return DailyDeal.objects.select_for_update(no_key=True).get(date=day)


def _deal(deal: DailyDeal, player: Player, *, is_counted: bool) -> Match:
    match, seats = create_table(RULES, id=uuid4(), secret=deal.secret, daily=deal)
    own, minas = seats
    # Everybody's cut must be the same, or their cards would differ.
    seat_person(own, Entry(player, cut=deal.date.isoformat()))
    own.cut_by_server, own.daily_try = True, deal.date if is_counted else None
    seat_computer(minas, LEVEL, seats)
    Seat.objects.bulk_create(seats)
    begin_play(Sitting(match, seats))
    return match
