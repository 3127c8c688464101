"""What the table says only once. Progress holds these slugs beside the lessons'."""

from collections.abc import Collection
from enum import StrEnum

from game.engine.traditions import AMERICAN, TRADITIONS


class Idea(StrEnum):
    """What a note explains. Of two that come up together, the earlier here goes first."""

    GOAL = "goal"
    DIFFERENCES = "differences"
    SWEEP = "sweep"
    BUILD = "build"
    DUTY = "duty"
    MULTIPLE = "multiple"
    RAISE = "raise"
    LAST_CAPTURE = "last-capture"
    SUM = "sum"
    TRAIL = "trail"
    DEAL = "deal"
    MATCH = "match"
    FACES = "faces"
    PRIZE = "prize"

    @property
    def slug(self) -> str:
        return f"note-{self}"


# The house rules that a tip can name.
TIP_SLUGS = {rule: f"tip-{rule}" for rule in ("courts", "open_builds", "partner_builds")}
# The notes were passed over for an experienced player, or were turned on in Settings.
NOTES_SKIPPED, NOTES_WANTED = "notes-skipped", "notes-wanted"
# Each tradition's differences from Classic are told apart from the others'.
TRADITION_SLUGS = {name: f"tradition-{name}" for name in TRADITIONS if name != AMERICAN}
_COMMON = [idea for idea in Idea if idea is not Idea.DIFFERENCES]
TABLE_SLUGS = {
    *(idea.slug for idea in _COMMON),
    *TRADITION_SLUGS.values(),
    *TIP_SLUGS.values(),
    NOTES_SKIPPED,
    NOTES_WANTED,
}

_LESSON_ON = {
    Idea.GOAL: "last",
    Idea.LAST_CAPTURE: "last",
    Idea.BUILD: "build",
    Idea.DUTY: "duties",
    Idea.SWEEP: "sweeps",
    Idea.MULTIPLE: "multiple",
    Idea.RAISE: "steal",
    Idea.TRAIL: "trail",
    Idea.MATCH: "match",
    Idea.SUM: "sums",
    Idea.FACES: "faces",
    Idea.PRIZE: "trail",
}


def untaught(progress: Collection[str]) -> list[Idea]:
    """Those that neither a note nor a finished lesson has explained."""
    return [
        idea
        for idea in _COMMON
        if idea.slug not in progress and _LESSON_ON.get(idea) not in progress
    ]
