"""Fit rigid pieces to seen corners, with one size, one rim and one plane for them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from referee.arrays import Array, Points, as_complex, as_points
from referee.geometry.pieces import Kind, Pose, shape_of
from referee.geometry.plane import centring, correction, project

_CORNER_NOISE = 0.025
# How far size, shear (two), lean (two) and rim are expected to lie from where the fit starts.
_UNKNOWN_SPREAD = np.array([0.5, 0.1, 0.1, 0.025, 0.025, 0.02])
_KNOWN_SPREAD = np.array([0.05, 0.04, 0.04, 0.015, 0.015, 0.01])
_NUDGES = np.vstack([np.zeros(6), 1e-5 * np.eye(6)])


class PieceCorners(NamedTuple):
    """A piece's corners in complex pixels, in the order of its shape's."""

    kind: Kind
    flipped: bool
    corners: Array


@dataclass(frozen=True, eq=False)
class SetFit:
    """`errors` holds each piece's worst corner error, in units."""

    to_image: Array
    rim: float
    poses: tuple[Pose, ...]
    errors: Array


def _with_inward_mitres(kind: Kind, flipped: bool) -> Array:
    """The shape, and how far each corner moves when every side moves in by one unit."""
    shape = as_complex(shape_of(kind, flipped))
    out = np.roll(shape, -1) - shape
    out /= np.abs(out)
    into = np.roll(out, 1)
    return np.stack([shape, (out - into) / (into.conj() * out).imag])


_MODELS = {(kind, flipped): _with_inward_mitres(kind, flipped) for kind in Kind for flipped in (False, True)}


def inset(pose: Pose, rim: float) -> Points:
    """The corners of a piece's face, within a rim of that width."""
    shape, mitres = _MODELS[pose.kind, pose.flipped]
    return as_points((shape + rim * mitres) * np.exp(1j * np.radians(pose.angle))) + np.array(
        [pose.x, pose.y]
    )


def fit_set(
    pieces: Sequence[PieceCorners], to_image: Array, rim: float = 0.0, is_known: bool = False
) -> SetFit:
    """Refine a first guess at the plane and the rim. A plane that `is_known` is allowed to move less."""
    to_table = np.linalg.inv(to_image)
    seen = as_complex(project(to_table, as_points(np.concatenate([each.corners for each in pieces]))))
    middle = complex(seen.mean())
    seen -= middle
    shapes, mitres = np.concatenate([_MODELS[each.kind, each.flipped] for each in pieces], axis=1)
    counts = np.array([len(each.corners) for each in pieces])
    firsts, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)

    def place(trials: Array) -> tuple[Array, Array, Array]:
        size, shear_x, shear_y, lean_x, lean_y, more_rim = trials.T[..., None]
        flat = (1 + size) * seen + (shear_x + 1j * shear_y) * seen.conj()
        flat /= 1 + lean_x * seen.real + lean_y * seen.imag
        model = shapes + (rim + more_rim) * mitres
        model_centres = np.add.reduceat(model, firsts, axis=1) / counts
        centres = np.add.reduceat(flat, firsts, axis=1) / counts
        model, flat = model - model_centres[:, owner], flat - centres[:, owner]
        spins = np.exp(1j * np.angle(np.add.reduceat(flat * model.conj(), firsts, axis=1)))
        return (flat - model * spins[:, owner]) / (1 + size), centres - model_centres * spins, spins

    prior_precision = (_CORNER_NOISE / (_KNOWN_SPREAD if is_known else _UNKNOWN_SPREAD)) ** 2
    state = np.zeros(6)
    for outlier_scale in (1.0, 0.12, 0.07, 0.07):
        residuals = place(state + _NUDGES)[0]
        jacobian = (residuals[1:] - residuals[0]) / 1e-5
        weighted = jacobian.conj() / (1 + (np.abs(residuals[0]) / outlier_scale) ** 2)
        normal = (weighted @ jacobian.T).real + np.diag(prior_precision)
        state -= np.linalg.solve(normal, (weighted @ residuals[0]).real + prior_precision * state)
        state[5] = np.clip(state[5], -0.015 - rim, 0.1 - rim)

    residuals, centres, spins = (rows[0] for rows in place(state[None]))
    to_table = (
        correction(1 + state[0], complex(*state[1:3]), complex(*state[3:5])) @ centring(middle) @ to_table
    )
    poses = tuple(
        Pose(each.kind, float(centre.real), float(centre.imag), float(angle % 360), each.flipped)
        for each, centre, angle in zip(pieces, centres, np.angle(spins, deg=True), strict=True)
    )
    return SetFit(
        np.linalg.inv(to_table), rim + float(state[5]), poses, np.maximum.reduceat(np.abs(residuals), firsts)
    )
