"""The engine's and Mina's sentences, in the reader's language."""

from django.conf import settings
from django.utils.translation import get_language, gettext, ngettext

from game.engine import CassinoError, refusals
from game.engine.writer import Writer
from game.mina.advice.reasons import Reason
from game.wording.text import either, listed

WRITER = Writer(
    gettext=gettext,
    ngettext=ngettext,
    listed=listed,
    either=either,
    is_english=lambda: get_language() in (None, settings.LANGUAGE_CODE),
)


def refusal_text(error: CassinoError) -> str:
    """Errors that only a program can meet stay in English."""
    return WRITER.write(error.sentence, refusals.WORDINGS) if error.sentence else error.message


def advice_text(reason: Reason) -> str:
    """As much of a hint, or of a review's reason, as fits a phone."""
    return reason.text(WRITER)
