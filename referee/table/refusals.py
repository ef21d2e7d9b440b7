"""Whether a look proves a seat unfinished. A hand, blur or a pale piece can make it refuse a right figure."""

import numpy as np
import shapely

from referee.arrays import Points, as_points
from referee.cards.card import Card
from referee.geometry.overhang import STEP, overhangs
from referee.geometry.pieces import FULL_SET, SET_AREA
from referee.geometry.plane import project, project_shape
from referee.judging.verdict import Fault, Reason, Tolerance, Verdict
from referee.table.seat_model import SeatModel
from referee.table.tracking.steady_frame import LONGEST_REST, SETTLED, SteadyFrame
from referee.vision.limits import limits
from referee.vision.scene import Scene, SetProfile
from referee.vision.segmentation import UNLIKE_TABLE

_GLANCE_ERROR = 0.15  # units by which a glance or a blurred look may misjudge a gap
_NEAR = 0.7  # of the silhouette, covered or hidden: all but one large triangle, and the seams
_ALL_THERE = 0.95  # of the silhouette, which the smallest piece is a sixteenth of
_PIECE_WIDTH = 0.55  # units; the smallest piece has room for a disc of 0.59
_MARGINAL = 0.25  # of a check's limit
_WELL_LAID = 0.75  # of the silhouette covered: with less, the card may be laid on the build wrongly
_LITTLE_HIDDEN = 0.2  # of the silhouette
_DISC = as_points(0.18 * np.append(np.exp(2j * np.pi * np.arange(6) / 6), 0))  # within a small triangle


def _area_in_view(scene: Scene, profile: SetProfile) -> float:
    """Of pieces, in square units."""
    blobs = project_shape(np.linalg.inv(profile.to_image), np.array([each.shape for each in scene.blobs]))
    return float(shapely.area(blobs).sum())


def misfits(scene: Scene, card: Card, tolerance: Tolerance) -> int:
    """How many pieces of the seat's only set must move, however the card is laid: none, one, or two for more.

    One proves nothing, since it may be a stray.
    """
    if not scene.sets or not scene.blobs:
        return 0
    seen = scene.sets[0]
    if len(seen.pieces) < 3 or _area_in_view(scene, seen.profile) > (SET_AREA + limits.most_set_area) / 2:
        return 0
    out = overhangs([piece.pose.corners for piece in seen.pieces], card.silhouette, tolerance.allow_mirror)
    return sum(each > tolerance.gap + _GLANCE_ERROR + STEP for each in out)


def disc_at(pixel: tuple[float, float], verdict: Verdict, frame: SteadyFrame) -> Points:
    """As a row of points on the table."""
    return frame.spots(verdict.plane, project(np.linalg.inv(verdict.plane), np.array(pixel)) + _DISC)


def is_well_laid(verdict: Verdict) -> bool:
    return verdict.closeness > _WELL_LAID


def hole_in(verdict: Verdict, frame: SteadyFrame) -> Points | None:
    """A disc over the gap in a build."""
    if verdict.accepted or not (verdict.hole and is_well_laid(verdict)):
        return None
    return disc_at(verdict.hole, verdict, frame)


def is_far_fetched(verdict: Verdict, scene: Scene) -> bool:
    """With no size to go by, the card can be shrunk and slanted until a single piece covers most of it."""
    return not (scene.known or verdict.pieces) and (verdict.gap or 0) > _PIECE_WIDTH


def is_dwarfed(verdict: Verdict, model: SeatModel, frame: SteadyFrame) -> bool:
    """An outline alone may be a tray's rim, far smaller than the pieces that earlier looks found here."""
    if not (verdict.is_outline_alone and len(model.own_pieces) > len(FULL_SET) / 2):
        return False
    return verdict.silhouette.area < limits.printed_share * sum(
        each.place_in(frame).area for each in model.own_pieces
    )


def is_near(verdict: Verdict | None, trust: float = 1) -> bool:
    """Whether one more move could finish it. `trust` is the share of what is hidden that counts as there."""
    return bool(verdict and verdict.outline and verdict.closeness + trust * verdict.hidden > _NEAR)


def is_half_done(verdict: Verdict | None, scene: Scene) -> bool:
    """Whether hands are on a set that is far from the card, with enough of it fitted to be sure of that."""
    is_well_seen = scene.known and scene.hands and len(scene.pieces) > len(FULL_SET) / 2
    return bool(is_well_seen and not is_near(verdict, trust=1 / 2))


def looks_done(verdict: Verdict | None) -> bool:
    return bool(verdict and (verdict.accepted or verdict.closeness > _ALL_THERE))


def could_be_right(verdict: Verdict | None) -> bool:
    """Whether all that shows of it is in place."""
    return bool(verdict and is_near(verdict) and verdict.faults.isdisjoint({Fault.GAP, Fault.SPILL}))


def is_marginal(verdict: Verdict | None) -> bool:
    """Whether its outline is right, and it fails so narrowly that another frame's noise might pass it."""
    if verdict is None or verdict.reason is Reason.HIDDEN:
        return False
    faults = verdict.faults
    return bool(faults) and faults.isdisjoint({Fault.GAP, Fault.SPILL}) and verdict.margin > -_MARGINAL


def is_plain(
    verdict: Verdict,
    model: SeatModel,
    tolerance: Tolerance,
    frame: SteadyFrame,
    is_close: bool,
) -> bool:
    """Whether it need not settle: its gap is wide, and bare or with the whole set in close view."""
    scene, hole = model.scene, hole_in(verdict, frame)
    if verdict.reason is Reason.MIRRORED and not verdict.hidden:
        return True
    # A stray may have been counted in the place of a piece, hidden or not.
    has_more = scene.hands or len(scene.pieces) > len(FULL_SET)
    may_be_swapped = has_more and (verdict.hidden or not is_well_laid(verdict))
    is_wide = (verdict.gap or 0) > tolerance.gap + _GLANCE_ERROR
    is_bare = hole is not None and model.shows_bare(frame, hole)
    return is_wide and (is_bare or (is_close and model.shows_whole_set and not may_be_swapped))


def _is_notched(verdict: Verdict) -> bool:
    """No missing piece leaves so narrow a gap, and a loose one would stick out, so it may be a finger."""
    return verdict.faults == {Fault.GAP} and (verdict.gap or 0) < _PIECE_WIDTH


def is_settled(verdict: Verdict, model: SeatModel, frame: SteadyFrame, was_near: bool) -> bool:
    """Whether a close look had the best of chances. It can take a resting arm for table, or for a piece."""
    is_spoiled = _is_notched(verdict) or Fault.EDGE_UNSEEN in verdict.faults or not is_near(verdict)
    has_hole, may_be_an_arm = False, was_near and is_spoiled and not model.shows_whole_set
    if verdict.hole and Fault.GAP in verdict.faults:
        disc = disc_at(verdict.hole, verdict, frame)
        pixels = project(frame.to_picture, disc[0])
        has_hole = is_well_laid(verdict) and model.scene.occupancy(pixels).max() < limits.nothing_there
        is_unlike_table = model.scene.evidence(pixels)[:, UNLIKE_TABLE].mean() > limits.sure
        may_be_an_arm |= is_unlike_table or model.may_be_a_hand(frame, disc)
    return (
        frame.time - frame.moved_at(model.seat.region) >= SETTLED + LONGEST_REST * may_be_an_arm
        and (has_hole or not (verdict.hidden or verdict.reason is Reason.HIDDEN))
        and not (model.overlooked or is_marginal(verdict))
    )


def is_covered(verdict: Verdict | None) -> bool:
    """Whether a hand hides so much that the card may be laid on the build wrongly."""
    return bool(verdict and verdict.hidden >= _LITTLE_HIDDEN)


def is_mostly_unseen(scene: Scene) -> bool:
    return bool(scene.known and _area_in_view(scene, scene.known) < SET_AREA / 2)


def has_gap_in_view(verdict: Verdict) -> bool:
    is_doubtful = is_covered(verdict) or _is_notched(verdict) or verdict.margin > -_MARGINAL
    return Fault.GAP in verdict.faults and not is_doubtful


def looks_bare(disc: Points, scene: Scene, frame: SteadyFrame) -> bool:
    """Whether the network finds little of a piece, an edge or a hand there."""
    return bool(scene.occupancy(project(frame.to_picture, disc[0])).mean() < limits.worth_a_look)


def has_stray_in_view(verdict: Verdict) -> bool:
    """Whether a piece shows beyond the figure: one that has left its place, or an eighth."""
    has_left = has_gap_in_view(verdict) and Fault.SPILL in verdict.faults
    is_eighth = Fault.EXTRA in verdict.faults and verdict.reason is Reason.STICKS_OUT
    return is_near(verdict) and (has_left or (is_eighth and not is_marginal(verdict)))
