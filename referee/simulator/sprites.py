"""A thing and its shadow, drawn once and pasted on many frames."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Array, Image, Points

SUBPIXEL_BITS = 4


@dataclass(frozen=True, eq=False)
class Sprite:
    """Pasting keeps `keep` / 255 of what lies beneath, then adds `colour`."""

    colour: Image
    keep: Image
    left: int
    top: int

    @classmethod
    def of(cls, colour: Image, cover: Array, shadow: Array, left: int, top: int) -> Sprite:
        """`colour` is black where `cover` is 0; `shadow` is the light lost, of 255."""
        keep = cv2.multiply(255 - cover, 255 - shadow, scale=1 / 255)
        return cls(colour, cv2.merge([keep] * 3), left, top)

    def _overlap(self, image: Image, dx: int, dy: int) -> tuple[Image, Image, Image] | None:
        left, top = self.left + dx, self.top + dy
        x0, x1 = max(left, 0), min(left + self.keep.shape[1], image.shape[1])
        y0, y1 = max(top, 0), min(top + self.keep.shape[0], image.shape[0])
        if x0 >= x1 or y0 >= y1:
            return None
        own = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        return image[y0:y1, x0:x1], self.colour[own], self.keep[own]

    def paste(self, image: Image, dx: int = 0, dy: int = 0) -> None:
        if overlap := self._overlap(image, dx, dy):
            beneath, colour, keep = overlap
            cv2.multiply(beneath, keep, beneath, scale=1 / 255)
            cv2.add(beneath, colour, beneath)

    def light(self, share: Image) -> Sprite:
        """Dim it, in place, by the lamp's field."""
        if overlap := self._overlap(share, 0, 0):
            falling, colour, _ = overlap
            cv2.multiply(colour, falling, colour, scale=1 / 255)
        return self


def fill(canvas: Array, corners: Points, colour: tuple[float, ...]) -> None:
    """A convex polygon with corners between pixels. Its edge is hard, so that flush pieces show no seam."""
    fixed = np.rint(corners * (1 << SUBPIXEL_BITS)).astype(np.int32)
    cv2.fillConvexPoly(canvas, fixed, colour, cv2.LINE_8, SUBPIXEL_BITS)


def blurred(image: Array, sigma: float) -> Array:
    """Two box blurs cost the same at any width."""
    box = (round(sigma * 1.2) * 2 + 1,) * 2
    return cv2.blur(cv2.blur(image, box), box)
