"""The referee's answer, and how forgiving it is."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cached_property

import numpy as np
import shapely

from referee.arrays import Array, Points, Region
from referee.geometry.pieces import Pose
from referee.geometry.plane import unit_at
from referee.language import Text
from referee.vision.scene import SeenPiece, SetProfile


class Reason(StrEnum):
    CORRECT = "correct"
    NO_PIECES = "no-pieces"
    MISSING = "missing"
    HIDDEN = "hidden"
    STACKED = "stacked"
    MIRRORED = "mirrored"
    UNCOVERED = "uncovered"
    STICKS_OUT = "sticks-out"
    DIFFERENT = "different"


class Fault(Enum):
    """What a check looks for. The values are only for `--explain`."""

    SPILL = "widest spill"
    GAP = "widest gap"
    LOOSENESS = "share out of place"
    ASKEW = "edge that runs askew"
    OVERLAP = "widest overlap"
    LAST_FACES = "faces in the last place"
    NO_ROOM = "lack of room for a piece"
    WALL = "wall inside the figure"
    SEAMS = "small triangles needed"
    EXTRA = "an eighth piece"
    PIECE_HIDDEN = "share of a piece hidden"
    FIGURE_HIDDEN = "share of the figure hidden"
    EDGE_UNSEEN = "edge unseen"
    DOUBT = "doubt of a piece"
    FREE_GAP = "gap in a free plane"
    SLANT = "slant needed"
    ANGLE = "angle off true"
    FEWER_PIECES = "could be fewer pieces"


@dataclass(frozen=True)
class Tolerance:
    """`gap` is the widest disc, in units, and `area` the share, that may be uncovered or stick out."""

    gap: float = 0.3
    area: float = 0.14
    allow_mirror: bool = False


DEFAULT = Tolerance()
STRICT = Tolerance(gap=0.2, area=0.07)


@dataclass(frozen=True, kw_only=True)
class Check:
    """One fault that a build might have, and how near the picture comes to it. `where` is on the card."""

    fault: Fault
    value: float
    limit: float
    reason: Reason
    words: Text
    where: tuple[float, float] | None = None

    @property
    def name(self) -> str:
        return self.fault.value

    @property
    def margin(self) -> float:
        """1 at best, and below 0 if the build has the fault."""
        return 1 - self.value / max(self.limit, 1e-9)


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether a build fills a card's silhouette and, if not, why and where.

    `where`, `outline` (the card's rings laid on the build) and the `pieces`' corners are picture pixels.
    `on_card` holds the same pieces in the card's own frame; the build lies `turn` degrees clockwise of it.
    `closeness` is the share of the silhouette that is covered, and `gap` the worst fault's width in units.
    `source` says what proposed it, `checks` how it scored, and `alternatives` what else was proposed.
    """

    reason: Reason
    words: Text
    where: tuple[float, float] | None = None
    gap: float | None = None
    closeness: float = 0.0
    pieces: tuple[SeenPiece, ...] = ()
    outline: tuple[Points, ...] = ()
    on_card: tuple[Pose, ...] = ()
    turn: float = 0.0
    profile: SetProfile | None = None
    source: str = ""
    checks: tuple[Check, ...] = ()
    alternatives: tuple["Verdict", ...] = ()
    hidden: float = 0.0
    """The share of the silhouette that only a hand covers."""
    hole: tuple[float, float] | None = None
    """The middle of the widest uncovered part that is in view."""
    foreign: tuple[float, float] | None = None
    """Something of a strange colour against a right figure. Only the past can tell a piece from a print."""
    is_outline_alone: bool = False
    """Whether neither pieces nor a known set gave its size and plane."""
    could_be_anything: bool = False
    """Whether that outline is also so plain that other things have it."""

    @property
    def message(self) -> str:
        """The `words`, in the user's language."""
        return str(self.words)

    @property
    def margin(self) -> float:
        return min((check.margin for check in self.checks), default=-1.0)

    @cached_property
    def faults(self) -> set[Fault]:
        return {check.fault for check in self.checks if check.margin < 0}

    @cached_property
    def bounds(self) -> Region:
        return Region.around(np.concatenate(self.outline))

    @property
    def plane(self) -> Array:
        """From the table to the picture. Every verdict with an `outline` has one."""
        assert self.profile
        return self.profile.to_image

    @cached_property
    def unit(self) -> float:
        """The pixels to a unit, at the build."""
        return unit_at(self.plane, self.outline[0][0])

    @cached_property
    def silhouette(self) -> shapely.Geometry:
        """The `outline`, as a shape."""
        return shapely.build_area(shapely.MultiLineString([[*ring, ring[0]] for ring in self.outline]))

    @property
    def accepted(self) -> bool:
        return self.reason is Reason.CORRECT

    def failing(self, check: Check) -> "Verdict":
        """Refused after all, by a check whose `where` is a pixel."""
        checks = (*self.checks, check)
        return replace(self, reason=check.reason, words=check.words, where=check.where, checks=checks)
