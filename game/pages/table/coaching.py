"""Which ideas a player is still to be told at the table."""

from game.lessons.ideas import NOTES_SKIPPED, NOTES_WANTED, TRADITION_SLUGS, Idea, untaught
from game.models import Seat, Status
from game.signals import showing_notes
from game.web.lesson_progress import DONE, keep_in_browser, mark_done, progress_at_table
from game.web.visitors import Request

# Someone who has finished this many matches without being told the goal has no need of notes.
EXPERIENCED = 3


def ideas_to_explain(request: Request, tradition: str) -> list[Idea] | None:
    """None if the notes are off."""
    progress = progress_at_table(request)
    if not all(is_on for _, is_on in showing_notes.send(None, request=request)):
        return None
    ideas = _common_ideas(request, progress)
    return [Idea.DIFFERENCES, *ideas] if _is_new(tradition, progress) else ideas


def _is_new(tradition: str, progress: set[str]) -> bool:
    return tradition in TRADITION_SLUGS and TRADITION_SLUGS[tradition] not in progress


def _common_ideas(request: Request, progress: set[str]) -> list[Idea]:
    ideas = untaught(progress)
    if NOTES_WANTED in progress:
        return ideas
    if NOTES_SKIPPED in progress:
        return []
    if Idea.GOAL in ideas and not request.htmx and _is_experienced(request):
        keep_in_browser(request, {NOTES_SKIPPED: DONE})
        return []
    return ideas


def ask_for_notes(request: Request) -> None:
    """Whoever turns them on gets them, however many matches they have played."""
    mark_done(request, NOTES_WANTED)


def mark_note_read(request: Request, tradition: str) -> None:
    """A move names the note that stood beside it. Until then, the note comes back."""
    if not (name := request.POST.get("note")):
        return
    progress = progress_at_table(request)
    if name in untaught(progress):
        mark_done(request, Idea(name).slug)
    # Whoever learns the game in a tradition has no Classic to compare it with.
    if name in (Idea.GOAL, Idea.DIFFERENCES) and _is_new(tradition, progress):
        mark_done(request, TRADITION_SLUGS[tradition])


def _is_experienced(request: Request) -> bool:
    finished = Seat.objects.of(request.visitor.player).filter(match__status=Status.COMPLETED)
    return finished.order_by()[:EXPERIENCED].count() == EXPERIENCED
