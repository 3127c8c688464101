"""Telling a player, on one turn only, that a house rule would allow the move they tried."""

from django.utils.translation import gettext_lazy as _

from game.engine import Kind
from game.engine.house_rules import house_rule_allowing
from game.engine.selections import Selection
from game.engine.state import HandAndTable, table_of
from game.lessons.ideas import TIP_SLUGS
from game.web.lesson_progress import in_browser, keep_in_browser, mark_done
from game.web.visitors import Request

_TIPS = {
    "courts": _("The house rule “Courts” would allow this."),
    "open_builds": _("The house rule “Open builds” would allow this."),
    "partner_builds": _("The house rule “Partner’s builds” would allow this."),
}
_ANY_COURTS_TIP = _("The house rule “Courts: Any number” would allow this.")


class HouseRuleTip:
    """A preview may repeat it until the turn is over, or until a refused move has shown it."""

    def __init__(
        self,
        request: Request,
        view: HandAndTable,
        selection: Selection,
        action: tuple[Kind | None, int | None] | None = None,
    ) -> None:
        self._request = request
        self._has_courts = view.rules.courts != "one"
        self._turn = f"{view.hand:x}.{table_of(view):x}"
        rule = house_rule_allowing(view, selection, *action or ())
        is_due = rule and in_browser(request).get(TIP_SLUGS[rule], self._turn) == self._turn
        self._rule = rule if is_due else None

    @property
    def text(self) -> str:
        if self._rule == "courts" and self._has_courts:
            return str(_ANY_COURTS_TIP)
        return str(_TIPS[self._rule]) if self._rule else ""

    def remember_for_this_turn(self) -> None:
        """Only in the browser, since a preview makes no query."""
        if self._rule:
            keep_in_browser(self._request, {TIP_SLUGS[self._rule]: self._turn})

    def remember_for_good(self) -> None:
        if self._rule:
            mark_done(self._request, TIP_SLUGS[self._rule])
