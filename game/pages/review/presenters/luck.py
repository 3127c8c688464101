"""Luck against play, as a sentence and as bars."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Rules
from game.mina.advice.review import Split
from game.pages.review.presenters.choices import points
from game.web.numbers import signed


class PointsBar(NamedTuple):
    """It starts from the middle. Its place and width are percentages."""

    label: str
    amount: str
    is_gain: bool
    x: float
    width: float


class LuckAndPlay(NamedTuple):
    summary: str
    parts: list[PointsBar]
    total: PointsBar


def luck_and_play_of(rules: Rules, split: Split) -> LuckAndPlay:
    reach = max(*map(abs, split), abs(split.margin), 1)

    def bar(label: str, amount: float) -> PointsBar:
        width = round(50 * abs(amount) / reach, 1)
        x = 50 if amount > 0 else 50 - width
        return PointsBar(label, signed(amount, 1), amount > 0, x, width)

    opponents = _("Opponent’s play") if rules.players == 2 else _("Opponents’ play")
    parts = [
        bar(_("Your play"), split.own),
        *([bar(_("Partner’s play"), split.partner)] if rules.partners else []),
        bar(opponents, split.opponents),
        bar(_("Luck of the cards"), split.luck),
    ]
    of_play = _of_partners_play if rules.partners else _of_play
    summary = f"{of_play(split.play)} {_of_luck(split.luck)}"
    return LuckAndPlay(summary, parts, bar(_("Final margin"), split.margin))


def _of_play(amount: float) -> str:
    facts = {"points": points(amount)}
    if amount > 0:
        return _("Luck aside, you played better than the opposition, by about %(points)s.") % facts
    if amount < 0:
        return _("Luck aside, the opposition played better than you, by about %(points)s.") % facts
    return _("Luck aside, you played as well as the opposition.")


def _of_partners_play(amount: float) -> str:
    facts = {"points": points(amount)}
    if amount > 0:
        return _("Luck aside, your side played better, by about %(points)s.") % facts
    if amount < 0:
        return _("Luck aside, the other side played better, by about %(points)s.") % facts
    return _("Luck aside, the two sides played equally well.")


def _of_luck(amount: float) -> str:
    facts = {"points": points(amount)}
    if amount > 0:
        return _("Good luck with the cards gave you about %(points)s.") % facts
    if amount < 0:
        return _("Bad luck with the cards cost you about %(points)s.") % facts
    return _("The luck of the cards was even.")
