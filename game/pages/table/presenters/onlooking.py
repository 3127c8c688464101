"""A match as someone with no seat sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.views import onlooker_view_of
from game.models import Match
from game.pages.table.presenters.board import PublicBoard
from game.pages.table.presenters.chatter import Chatter, chatter_at
from game.pages.table.presenters.results import verdict_of
from game.pages.table.presenters.seats import Plate, names_of, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.pages.table.presenters.table import Phase
from game.pages.table.wording import marked
from game.sittings import Sitting, totals_of


@dataclass(frozen=True)
class WatchedTable:
    ply: int
    round_number: int
    phase: Phase
    caption: str
    board: PublicBoard
    plates: list[Plate]
    sheet: Sheet | None
    chatter: Chatter | None
    rematch: Match | None

    @property
    def is_in_play(self) -> bool:
        return self.phase is Phase.WAITING


def watched_table_of(sitting: Sitting) -> WatchedTable:
    match, round_, replay = sitting.match, sitting.rounds[-1], sitting.replay
    view, names = onlooker_view_of(replay.state, replay.turns), names_of(sitting.seats)
    plates = plates_of(view, sitting.seats, names, totals_of(sitting.rounds, view.rules.sides))
    if match.is_over:
        phase, caption = Phase.MATCH_OVER, verdict_of(sitting)
    elif view.is_over:
        phase, caption = Phase.ROUND_OVER, _("Round %(number)d") % {"number": round_.number}
    else:
        mover = marked(names[view.turn])
        phase, caption = Phase.WAITING, _("%(name)s is to play.") % {"name": mover}
    rematch = match.rematch
    return WatchedTable(
        ply=sitting.ply,
        round_number=round_.number,
        phase=phase,
        caption=caption,
        board=PublicBoard(view, names, stand_in_turns=sitting.stand_in_turns(round_)),
        plates=plates,
        sheet=sheet_of(replay, round_.number, names) if view.is_over else None,
        chatter=chatter_at(sitting, names),
        rematch=rematch if rematch and rematch.can_be_watched and not rematch.is_over else None,
    )
