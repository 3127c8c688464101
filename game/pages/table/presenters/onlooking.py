"""A match as someone with no seat sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.views import onlooker_view_of
from game.match_state import MatchState, totals_of
from game.models import Match
from game.pages.table.presenters.board import PublicBoard
from game.pages.table.presenters.results import verdict_of
from game.pages.table.presenters.seats import Plate, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.pages.table.presenters.table import Phase
from game.pages.table.presenters.talk import Talk, talk_at
from game.wording.text import marked, names_of


@dataclass(frozen=True)
class WatchedTable:
    ply: int
    round_number: int
    phase: Phase
    caption: str
    board: PublicBoard
    plates: list[Plate]
    sheet: Sheet | None
    talk: Talk | None
    rematch: Match | None

    @property
    def is_in_play(self) -> bool:
        return self.phase is Phase.WAITING


def watched_table_of(state: MatchState) -> WatchedTable:
    match, round_, replay = state.match, state.rounds[-1], state.replay
    view, names = onlooker_view_of(replay.state, replay.turns), names_of(state.seats)
    plates = plates_of(view, state.seats, names, totals_of(state.rounds, view.rules.sides))
    if match.is_over:
        phase, caption = Phase.MATCH_OVER, verdict_of(state)
    elif view.is_over:
        phase, caption = Phase.ROUND_OVER, _("Round %(number)d") % {"number": round_.number}
    else:
        mover = marked(names[view.turn])
        phase, caption = Phase.WAITING, _("%(name)s is to play.") % {"name": mover}
    rematch = match.rematch
    return WatchedTable(
        ply=state.ply,
        round_number=round_.number,
        phase=phase,
        caption=caption,
        board=PublicBoard(view, names, stand_in_turns=state.stand_in_turns(round_)),
        plates=plates,
        sheet=sheet_of(replay, round_.number, names) if view.is_over else None,
        talk=talk_at(state, names),
        rematch=rematch if rematch and rematch.can_be_watched and not rematch.is_over else None,
    )
