"""Slide pieces, without turning them, so that they do not overlap or so that near contacts become exact.

The unknowns are the pieces' shifts, x and y of each in turn. A contact is then one linear equation.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from referee.arrays import Array, Points
from referee.geometry.figure import Figure
from referee.geometry.pieces import Pose

_SWEEPS = 400
_SETTLED = 1e-9


class _Gap(NamedTuple):
    """After the shifts, the gap is `width + row @ shifts` wide. An overlap is a negative width."""

    row: Array
    width: float


def shifted(poses: Sequence[Pose], shifts: Array) -> Figure:
    return tuple(pose.moved(*shift) for pose, shift in zip(poses, shifts.reshape(-1, 2), strict=True))


def _row(count: int, first: int, second: int, direction: Points) -> Array:
    row = np.zeros((count, 2))
    row[first], row[second] = -direction, direction
    return row.ravel()


def _outward(pose: Pose) -> Points:
    runs = np.roll(pose.corners, -1, axis=0) - pose.corners
    return runs[:, ::-1] * (1, -1) / np.linalg.norm(runs, axis=1, keepdims=True)


def _gaps(poses: Sequence[Pose]) -> dict[tuple[int, int], _Gap]:
    """Between each two pieces, across the edge that best keeps them apart."""
    normals = [_outward(pose) for pose in poses]
    gaps = {}
    for first, second in combinations(range(len(poses)), 2):
        axes = np.concatenate([normals[first], -normals[second]])
        widths = (poses[second].corners @ axes.T).min(axis=0) - (poses[first].corners @ axes.T).max(axis=0)
        gaps[first, second] = _Gap(_row(len(poses), first, second, axes[widths.argmax()]), widths.max())
    return gaps


def kept_apart(poses: Sequence[Pose], wanted: Array, give: Array) -> Figure:
    """Shifted as nearly as `wanted` as is possible with no overlap. `give` is the inverse stiffness.

    This is Hildreth's method: push each overlapping pair apart in turn, and take back pushes not needed.
    """
    gaps = [gap for gap in _gaps(poses).values() if gap.width < 0.5]
    if not gaps:
        return shifted(poses, wanted)
    rows = np.array([gap.row for gap in gaps])
    widths = np.array([gap.width for gap in gaps]) + rows @ wanted
    coupling, pushes = rows @ give @ rows.T, np.zeros(len(gaps))
    for _ in range(_SWEEPS):
        if widths.min() > -_SETTLED and np.abs(pushes * widths).max() < _SETTLED:
            break
        for index in np.flatnonzero((widths < 0) | (pushes > 0)):
            change = max(-pushes[index], -widths[index] / coupling[index, index])
            pushes[index] += change
            widths += change * coupling[index]
    return shifted(poses, wanted + give @ rows.T @ pushes)


def _near_contacts(poses: Sequence[Pose], reach: float) -> Iterator[tuple[float, list[_Gap]]]:
    """Each contact that was probably meant, with how doubtful it is."""
    for (first, second), gap in _gaps(poses).items():
        distance = poses[first].polygon.distance(poses[second].polygon)
        if distance > reach:
            continue
        direction = gap.row.reshape(-1, 2)[second]
        is_flush = (
            min((_outward(poses[first]) @ direction).max(), -(_outward(poses[second]) @ direction).min())
            > 0.9999
        )
        yield distance + (0 if is_flush else reach / 2), [gap]
        for offset in (poses[second].corners - poses[first].corners[:, None]).reshape(-1, 2):
            # Corners 0.086 apart are common in true figures: a length of 1.5 beside one of 1.414.
            along = abs(offset[0] * direction[1] - offset[1] * direction[0])
            if along < min(reach, 0.06) and abs(offset @ direction) <= reach:
                rows = (_row(len(poses), first, second, axis) for axis in np.eye(2))
                yield reach + float(np.hypot(*offset)), list(map(_Gap, rows, offset))


def made_flush(poses: Sequence[Pose], reach: float) -> Figure:
    """With gaps up to `reach` closed and near corners brought together, the surest first."""
    unknowns = 2 * len(poses)
    everywhere = list(_gaps(poses).values())
    rows, widths = np.array([gap.row for gap in everywhere]), np.array([gap.width for gap in everywhere])
    closed: list[_Gap] = []
    shifts = np.zeros(unknowns)
    for _, contact in sorted(_near_contacts(poses, reach), key=lambda found: found[0]):
        matrix, wanted = (np.array(column) for column in zip(*closed, *contact, strict=True))
        trial = np.linalg.lstsq(matrix, -wanted, rcond=1e-6)[0]
        is_consistent = np.abs(matrix @ trial + wanted).max() < 1e-6
        if is_consistent and np.abs(trial).max() < 2 * reach and (widths + rows @ trial).min() > -reach:
            closed, shifts = closed + contact, trial
    return kept_apart(shifted(poses, shifts), np.zeros(unknowns), np.eye(unknowns))
