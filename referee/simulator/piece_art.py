"""Pieces with thickness, bevels, rims, grain, pegs and a shadow."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Colour, Points
from referee.geometry.pieces import Pose, rotation
from referee.geometry.plane import project
from referee.geometry.set_fit import inset
from referee.simulator.looks import SetLook
from referee.simulator.sprites import Sprite, blurred, fill
from referee.simulator.surfaces import TEXELS_PER_UNIT, Lamp, texture
from referee.simulator.viewpoint import Viewpoint

_FINE = 2  # Drawn this many times too large, then shrunk, for smooth edges.
_CIRCLE = np.array([rotation(degrees)[:, 0] for degrees in range(0, 360, 20)])
_PEG_RADIUS, _PEG_HEIGHT = 0.11, 0.25


@dataclass(frozen=True)
class Piece:
    """`slot` tells a set's pieces apart, and so their grain."""

    pose: Pose
    colour: Colour
    slot: int


def _paint(colour: Colour, gain: float = 1.0, lift: float = 0.0) -> tuple[float, ...]:
    return (*(level * gain + lift for level in colour), 255)


def _hull(*outlines: Points) -> Points:
    return cv2.convexHull(np.concatenate(outlines).astype(np.float32)).reshape(-1, 2)


def _add_grain(canvas: Array, piece: Piece, face: Points, to_canvas: Array) -> None:
    left, top, width, height = cv2.boundingRect(face.astype(np.float32))
    area = canvas[top : top + height, left : left + width]
    turn = rotation(piece.pose.angle)
    from_tile = np.eye(3)
    from_tile[:2, :2] = turn / (1.6 * TEXELS_PER_UNIT)
    from_tile[:2, 2] = (piece.pose.x, piece.pose.y) - turn @ (3.0, 2.0 + 0.6 * piece.slot)
    to_area = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ to_canvas @ from_tile
    grain = cv2.warpPerspective(texture("wood"), to_area, area.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    mask = np.zeros(area.shape[:2], np.uint8)
    fill(mask, face - (left, top), (255,))
    wood = [cv2.addWeighted(grain, level / 256, grain, 0, level / 2) for level in piece.colour]
    cv2.copyTo(cv2.merge([*wood, mask]), mask, area)


def _draw_top(canvas: Array, piece: Piece, look: SetLook, to_canvas: Array) -> None:
    if look.edge:
        border = _paint(look.rim) if look.rim else _paint(piece.colour, 0.62)
        fill(canvas, project(to_canvas, piece.pose.corners), border)
    pose = piece.pose
    face = project(to_canvas, inset(pose, look.edge))
    fill(canvas, face, _paint(piece.colour))
    if look.grain:
        _add_grain(canvas, piece, face, to_canvas)
    if look.is_printed:
        spots = np.mgrid[-1.5:1.5:0.24, -1.5:1.5:0.24].reshape(2, -1).T @ rotation(pose.angle + 20).T + (
            pose.x,
            pose.y,
        )
        for spot in spots[shapely.contains_xy(pose.polygon.buffer(-0.07), spots)]:
            fill(canvas, project(to_canvas, spot + 0.055 * _CIRCLE[::2]), _paint(piece.colour, 0.35, 150))


def _draw_peg(canvas: Array, piece: Piece, lamp: Lamp, foot: Array, head: Array) -> None:
    centre = np.array([piece.pose.x, piece.pose.y])
    ring = centre + _PEG_RADIUS * _CIRCLE
    cast = ring + 0.6 * _PEG_HEIGHT * np.array(lamp.slant)
    fill(canvas, _hull(project(foot, ring), project(foot, cast)), _paint(piece.colour, 1 - 0.6 * lamp.depth))
    fill(canvas, _hull(project(foot, ring), project(head, ring)), _paint(piece.colour, 0.6, 40))
    fill(canvas, project(head, ring), _paint(piece.colour, 0.6, 85))
    fill(canvas, project(head, centre + 0.035 * (_CIRCLE - lamp.slant)), _paint((245, 245, 245)))


def _shadow(outlines: Sequence[Points], size: Array, lamp: Lamp, unit: float) -> Array:
    shadow = np.zeros(size[::-1], np.uint8)
    for outline in outlines:
        fill(shadow, outline, (255 * lamp.depth,))
    return blurred(shadow, lamp.soft * unit)


def draw_pieces(pieces: Sequence[Piece], look: SetLook, view: Viewpoint, lamp: Lamp, lift: float) -> Sprite:
    """Pieces of one set that lie `lift` units above the table."""
    top = lift + look.thickness
    flat = [piece.pose.corners for piece in pieces]
    cast = [
        _hull(view.to_image(each, lift), view.to_image(each + top * np.array(lamp.slant))) for each in flat
    ]
    reach = np.concatenate([*cast, view.to_image(np.concatenate(flat), top + _PEG_HEIGHT)])
    margin = 3 * lamp.soft * view.unit + 4
    origin = np.floor(reach.min(axis=0) - margin).astype(int)
    size = np.ceil(reach.max(axis=0) + margin).astype(int) - origin
    to_fine = np.diag([_FINE, _FINE, 1.0])
    to_fine[:2, 2] = (_FINE - 1) / 2 - _FINE * origin
    floor, face, peg = (to_fine @ view.plane(height) for height in (lift, top, top + _PEG_HEIGHT))

    canvas = np.zeros((*(size[::-1] * _FINE), 4), np.uint8)
    for piece, corners in zip(pieces, flat, strict=True):
        side = _paint(look.rim or piece.colour, 0.6)
        fill(canvas, _hull(project(floor, corners), project(face, corners)), side)
    for piece in pieces:
        _draw_top(canvas, piece, look, face)
    for piece in pieces if look.pegs else ():
        _draw_peg(canvas, piece, lamp, face, peg)
    small = cv2.GaussianBlur(cv2.resize(canvas, tuple(size), interpolation=cv2.INTER_AREA), (3, 3), 0.55)
    shadow = _shadow([outline - origin for outline in cast], size, lamp, view.unit)
    return Sprite.of(cv2.cvtColor(small, cv2.COLOR_BGRA2BGR), small[..., 3], shadow, *origin)
