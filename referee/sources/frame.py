"""One picture from a source."""

from __future__ import annotations

from dataclasses import dataclass

import cv2

from referee.arrays import Image

SMALL_WIDTH = 320
MOST_MISSED = 90


@dataclass(frozen=True, eq=False)
class Frame:
    """`time` is the moment of capture, in seconds on the source's own clock.

    `missed` has small copies of the frames that came since the last one read. They time a finish to the
    camera's frame, however long the reader was busy.
    """

    image: Image
    time: float
    missed: tuple[Frame, ...] = ()

    def small(self) -> Frame:
        height, width = self.image.shape[:2]
        scale = min(1.0, SMALL_WIDTH / width)
        return Frame(cv2.resize(self.image, (round(width * scale), max(1, round(height * scale)))), self.time)

    def flipped(self) -> Frame:
        return Frame(cv2.flip(self.image, 1), self.time, tuple(each.flipped() for each in self.missed))
