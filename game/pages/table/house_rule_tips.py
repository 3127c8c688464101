"""Telling a player, on one turn only, that a house rule would allow the move they tried."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from game.engine import Kind
from game.engine.house_rules import house_rule_allowing
from game.engine.selections import Selection
from game.engine.state import HandAndTable, table_of
from game.web.cookies import read_cookie, write_cookie

COOKIE = "house_rules"
_TOLD = "told"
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
        request: HttpRequest,
        view: HandAndTable,
        selection: Selection,
        action: tuple[Kind | None, int | None] | None = None,
    ) -> None:
        self._shown = {
            rule: turn for rule, turn in read_cookie(request, COOKIE).items() if rule in _TIPS
        }
        self._has_courts = view.rules.courts != "one"
        self._turn = f"{view.hand:x}.{table_of(view):x}"
        rule = house_rule_allowing(view, selection, *action or ())
        self._rule = rule if rule and self._shown.get(rule, self._turn) == self._turn else None

    @property
    def text(self) -> str:
        if self._rule == "courts" and self._has_courts:
            return str(_ANY_COURTS_TIP)
        return str(_TIPS[self._rule]) if self._rule else ""

    def remember(self, response: HttpResponse, *, for_good: bool = False) -> HttpResponse:
        if self._rule:
            write_cookie(
                response, COOKIE, self._shown | {self._rule: _TOLD if for_good else self._turn}
            )
        return response
