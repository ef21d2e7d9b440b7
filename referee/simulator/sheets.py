"""Paper on the table: a printed card, or the marker mat."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Image, Points
from referee.cards.card import Card
from referee.geometry.figure import rings
from referee.geometry.pieces import rotation
from referee.simulator.sprites import SUBPIXEL_BITS, Sprite, blurred
from referee.simulator.viewpoint import Viewpoint

_FACE_WIDTH, _FACE_HEIGHT = 420, 588
_PAPER, _INK = (244, 247, 248), (38, 34, 32)


def card_face(card: Card, fan: bool = False) -> Image:
    """A plain playing card: a silhouette, with its cuts on the Fan side, in a frame of the deck's colour."""
    face = np.full((_FACE_HEIGHT, _FACE_WIDTH, 3), _PAPER, np.uint8)
    frame = card.deck.rgb[::-1] if card.deck else (150, 150, 150)
    cv2.rectangle(face, (20, 20), (_FACE_WIDTH - 21, _FACE_HEIGHT - 21), frame, 8)
    cv2.putText(
        face, card.name[:20], (44, _FACE_HEIGHT - 46), cv2.FONT_HERSHEY_SIMPLEX, 0.8, frame, 2, cv2.LINE_AA
    )
    low, high = np.reshape(card.silhouette.bounds, (2, 2))
    scale = min((_FACE_WIDTH - 100, _FACE_HEIGHT - 170) / (high - low))

    def fixed(points: Points) -> Points:
        pixels = (points - (low + high) / 2) * scale + (_FACE_WIDTH / 2, _FACE_HEIGHT / 2 - 20)
        return np.rint(pixels * (1 << SUBPIXEL_BITS)).astype(np.int32)

    cv2.fillPoly(face, [fixed(ring) for ring in rings(card.silhouette)], _INK, cv2.LINE_AA, SUBPIXEL_BITS)
    if fan:
        cuts = [fixed(pose.corners) for pose in card.pieces]
        cv2.polylines(face, cuts, True, _PAPER, 2, cv2.LINE_AA, SUBPIXEL_BITS)
    return face


@dataclass(frozen=True, eq=False)
class Sheet:
    """`centre` and `width` are on the table, in units."""

    face: Image
    centre: Points
    width: float
    angle: float

    @property
    def corners(self) -> Points:
        """Clockwise from the face's top left."""
        half = np.array([1, self.face.shape[0] / self.face.shape[1]]) * self.width / 2
        return (half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ rotation(self.angle).T + self.centre


def draw_sheet(sheet: Sheet, view: Viewpoint) -> Sprite:
    corners = view.to_image(sheet.corners)
    left, top, width, height = cv2.boundingRect(corners.astype(np.float32)) + np.array([-8, -8, 16, 16])
    scale = min(1.0, 1.3 * sheet.width * view.unit / sheet.face.shape[1])
    face = cv2.resize(sheet.face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    own = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * face.shape[1::-1] - 0.5
    to_patch = cv2.getPerspectiveTransform(own.astype(np.float32), (corners - (left, top)).astype(np.float32))
    patch = cv2.warpPerspective(cv2.cvtColor(face, cv2.COLOR_BGR2BGRA), to_patch, (width, height))
    shadow = blurred(cv2.convertScaleAbs(patch[..., 3], alpha=0.35), 2)
    return Sprite.of(cv2.cvtColor(patch, cv2.COLOR_BGRA2BGR), patch[..., 3], shadow, left, top)
