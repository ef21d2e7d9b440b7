"""Score a proposal that has only an outline to fix its size and plane."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import shapely

from referee.arrays import as_complex, as_points, following
from referee.geometry.camera import is_upright
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import centring, pixels_a_unit, project, unit_at
from referee.judging import wording
from referee.judging.hypotheses import FREE
from referee.judging.outline_checks import Difference
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Fault, Reason
from referee.vision.colours import hues_of
from referee.vision.limits import limits

_BESIDE = 0.1  # of the side of a square with the figure's area


def _slant(proposal: Proposal) -> float:
    """The tilt that the proposal needs, as a share of what its perspective makes believable."""
    plane = proposal.to_picture @ centring(-complex(*proposal.card.outline.centre))
    most = limits.max_tilt if is_upright(plane, proposal.scene.focal_length) else limits.flat_tilt
    return proposal.tilt / most


def _angle_error(proposal: Proposal) -> tuple[float, float]:
    """With its limit. Whatever pieces a face is made of, its corners are multiples of 45 degrees.

    Three faces fit any plane, and four may be cut from a print.
    """
    scene, errors = proposal.scene, []
    for piece in max(
        (scene.pieces_on(proposal.hypothesis.blobs, seen) for seen in scene.sets), key=len, default=()
    ):
        corners = as_complex(project(proposal.to_card, piece.corners))
        runs = following(corners) - corners
        errors.append(np.abs(np.angle((following(runs) / runs) ** 8, deg=True)).max() / 8)
    limit = limits.max_angle_error / (2 if len(errors) > 4 else 1)
    return float(np.median(errors)) if len(errors) > 3 else 0.0, limit


def _is_in_the_clear(proposal: Proposal) -> bool:
    """Whether no side has a neighbour with a hue of its own. A piece that is half out of view has no blob."""
    outline = proposal.card.outline
    rim, tangents = outline.samples(0.2)
    pixels = project(
        proposal.to_picture, as_points(np.append(rim - 0.3j * tangents, complex(*outline.centre)))
    )
    view = proposal.scene.view_of(pixels)
    if not view.region.holds(pixels):  # The picture's edge cuts a triangle from any corner.
        return False
    hues = hues_of(view.image[view.index_of(pixels)])
    is_alike = np.linalg.norm(hues[:-1, None] - hues, axis=2) < limits.same_hue
    is_elsewhere = np.abs(tangents[:, None] - np.append(tangents, 0)) > 0.1
    return bool((is_alike & is_elsewhere).any(axis=1).mean() > limits.clear_share)


def _is_part_of_a_set(proposal: Proposal) -> bool:
    """One, two or five pieces also make a square or a triangle, and a printed card makes any figure."""
    hypothesis, scene = proposal.hypothesis, proposal.scene
    figure = shapely.union_all(hypothesis.shapes)
    size, centre = math.sqrt(figure.area), shapely.get_coordinates(figure.centroid)[0]
    if size < limits.smallest_figure:
        return True
    for seen in filter(scene.fixes_size, scene.sets):
        share = figure.area / (SET_AREA * unit_at(seen.profile.to_image, centre) ** 2)
        is_made_of_it = scene.pieces_on(hypothesis.blobs, seen)
        if share < (limits.largest_likeness if is_made_of_it else limits.printed_share):
            return True
    if not proposal.could_be_anything:
        return False
    if shapely.dwithin(scene.hands, figure, reach := _BESIDE * size).any():
        return True
    # A tray's rim is a slanted square too, but most of a set dwarfs it.
    areas = (sum(piece.shape.area for piece in seen.pieces) for seen in scene.sets if len(seen.pieces) > 4)
    if figure.area < limits.printed_share * max(areas, default=0):
        return True
    for other in (blob.shape for blob in scene.blobs if blob not in hypothesis.blobs):
        # A lone piece of the figure's own shape may be another player's figure.
        lone = [piece for piece in scene.pieces if piece.shape.intersection(other).area > 0.85 * other.area]
        is_unlike = any(len(piece.corners) != proposal.card_corners for piece in lone)
        if other.area > figure.area / 10 and (is_unlike or other.dwithin(figure, reach)):
            return True
    return not _is_in_the_clear(proposal)


def _flatness(proposal: Proposal) -> float:
    across, down = pixels_a_unit(proposal.to_picture, proposal.centre)
    return float(across / down)


def stands_up(proposal: Proposal, figures: Sequence[Proposal]) -> bool:
    """Whether a plain shape is far less foreshortened than a figure on the same table, as a mug is."""
    return proposal.could_be_anything and any(
        _flatness(figure) > limits.max_flatness_ratio * _flatness(proposal) for figure in figures
    )


def free_plane_checks(proposal: Proposal, found: Difference) -> Iterator[Check]:
    """With no pieces to fix the plane, a slanted view could pass one figure off as another."""
    if proposal.hypothesis.prior is not FREE:
        return
    check = partial(Check, reason=Reason.DIFFERENT, words=wording.OTHER_FIGURE)
    yield check(fault=Fault.FREE_GAP, value=found.gap, limit=limits.free_gap)
    yield check(fault=Fault.SLANT, value=_slant(proposal), limit=1)
    error, limit = _angle_error(proposal)
    yield check(fault=Fault.ANGLE, value=error, limit=limit)
    yield Check(
        fault=Fault.FEWER_PIECES,
        value=2 if _is_part_of_a_set(proposal) else found.hidden_share / limits.more_than_a_set,
        limit=1,
        reason=Reason.MISSING,
        words=wording.MAYBE_FEWER,
    )
